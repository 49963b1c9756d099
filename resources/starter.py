"""Logistic regression for two classes.

Write one function at a time, and save: lrviz loads the file again, and tells you what it finds.
Until you have written a function, lrviz uses its own.

X is (N, D), a row for each point.  w is (D,), and b is a float.
y is (N,), with 1 for the first class and 0 for the second.
"""

import numpy as np


def sigmoid(z):
    """sigma(z) = 1 / (1 + e^-z), for each entry of the array z."""


def predict(w, b, X):
    """f = sigma(w . x + b), for each row x of X. The result is (N,)."""


def loss(w, b, X, y):
    """L = the mean over the points of -[y ln f + (1 - y) ln(1 - f)]. The result is one number.

    It must stay finite when f rounds to 0 or to 1.
    """


def gradient(w, b, X, y):
    """Return the pair (dw, db), where dw is (D,) and db is one number.

    dL/dw = the mean over the points of (f - y) x
    dL/db = the mean over the points of (f - y)
    """
