"""The controls around the plane."""
