"""Put points on a plane and watch logistic regression learn. Importing this loads no Qt."""

from lrviz.api import Report, explore, fit
from lrviz.limits import InputError

__all__ = ["InputError", "Report", "explore", "fit"]
