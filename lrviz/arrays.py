"""Array types. Points are columns: n points of d features have the shape (d, n)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Bools = NDArray[np.bool_]
Array = Any
"""In the plain functions that open a model's file: a number, an array with a row a point, or several."""
