"""With one predictor: linear regression's line through the 0s and 1s, which leaves the range from 0 to 1."""

import numpy as np

from lrviz.gui.plane.state import PlaneState, in_pairs
from lrviz.gui.plots.marks import QUIET, Curve, Marks
from lrviz.language import tr

_NAME = tr("linear regression")


def data(state: PlaneState) -> Marks:
    points = state.frame.points
    (x, _), labels = points.training
    if len(points.present) != 2 or state.heights.scale == "score" or not np.ptp(x):
        return {}
    y = labels == points.present[0]
    centred = (x - x.mean()) / np.ptp(x)
    shares = y.mean() + (centred @ y) / (centred @ centred) * (state.along[0] - x.mean()) / np.ptp(x)
    if state.heights.scale != "probability":  # outside 0 and 1 it has no odds
        with np.errstate(divide="ignore", invalid="ignore"):
            shares = state.heights.of_log_odds(np.log(shares / (1 - shares)))
    return {"line": Curve(in_pairs(state.line_through(shares)), QUIET, 1.8, pairs=True, tag=_NAME)}
