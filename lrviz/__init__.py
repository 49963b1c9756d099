"""Put points on a plane and watch logistic regression learn. Importing this loads no Qt."""

__version__ = "0.1.0"
