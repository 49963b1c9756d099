"""With one predictor: a Gaussian model's P(C) P(x|C) for each class, which cross at its boundary."""

import numpy as np

from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import Area, Curve, Ink, Label, Marker, Marks, dots
from lrviz.session.interpolation import eased
from lrviz.wording import superscript

_TALLEST = 0.4  # of the height from 0 to 1


def data(state: PlaneState) -> Marks:
    frame = state.frame
    gaussians = state.function and state.function.gaussians
    marks = Marks()
    if not (state.function and gaussians and (frame.shows("ellipses") or frame.shows("densities"))):
        return marks
    grown, shown = (eased(frame.revealed(part)) for part in ("ellipses", "means"))
    deviations = np.sqrt(gaussians.covariances[:, 0, 0].clip(1e-250))
    peaks = gaussians.priors / deviations
    peaks *= grown * _TALLEST / peaks.max()
    x = state.along[0]
    for k, mean, deviation, peak in zip(
        state.function.encoding.classes, gaussians.means[:, 0], deviations, peaks, strict=True
    ):
        shares = peak * np.exp(-0.5 * ((x - mean) / deviation).clip(-40, 40) ** 2)
        bell = np.array([np.pad(x, 1, "edge"), state.heights.at(np.pad(shares, 1))])
        top = mean, float(state.heights.at(peak))
        if grown:
            marks[f"under bell {k + 1}"] = Area(bell, Ink(k, alpha=0.16))
            marks[f"bell {k + 1}"] = Curve(bell[:, 1:-1], Ink(k), 1.3)
        if shown:
            name = f"μ{superscript(k + 1)}"
            marks[f"mean {k + 1}"] = dots(top, Marker(k, round(30 - 20 * shown), "knob"))
            marks[name] = Label(top, name, Ink(alpha=shown), 16, (9, -13), 0, bold=True)
    return marks
