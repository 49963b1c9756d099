"""A Gaussian model's means, with ellipses at one and two standard deviations."""

import numpy as np

from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import CARD, Area, Curve, Ink, Label, Marker, Marks, Scatter
from lrviz.gui.plots.viewport import Viewport
from lrviz.session.interpolation import eased
from lrviz.training.function import Function
from lrviz.wording import superscript

_ANGLES = np.linspace(0, 2 * np.pi, 65)
_CIRCLE = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])
_DEVIATIONS = np.linspace(-3.4, 3.4, 35)
_BELL = 46  # pixels


def data(state: PlaneState) -> Marks:
    frame = state.frame
    function = state.function and state.function.alone
    marks = Marks()
    gaussians = function and function.model.gaussians(function.theta)
    if not (function and gaussians):
        return marks
    if frame.shows("marginals") and frame.revealed("boundary") == 1:  # a chain has enough to show by then
        return marks
    scaler = function.encoding.scaler
    classes = function.encoding.classes
    _, means, covariances, *_ = gaussians
    grown = eased(frame.revealed("ellipses"))
    shown = eased(frame.revealed("means"))
    centres = (means * scaler.scale + scaler.centre).T
    for row, k in enumerate(classes if grown else ()):
        variances, axes = np.linalg.eigh(covariances[row])
        outline = grown * (axes * np.sqrt(variances.clip(0))) @ _CIRCLE * scaler.spread[:, None]
        marks[f"halo {k + 1}"] = Curve(centres[:, row, None] + outline, CARD, 4.4)
        marks[f"ellipse {k + 1}"] = Curve(centres[:, row, None] + outline, Ink(k), 2.2)
        marks[f"outer ellipse {k + 1}"] = Curve(centres[:, row, None] + 2 * outline, Ink(k), 1)
    if gaussians.diagonal and grown:
        marks |= _bells(function, state.viewport, grown)
    if shown:
        markers = [Marker(k, round(46 - 28 * shown), "knob") for k in classes] + [
            Marker(k, 7) for k in classes
        ]
        marks["means"] = Scatter(np.tile(centres, 2), markers, np.arange(len(markers)), shown)
        for k, centre in zip(classes, centres.T, strict=True):
            name = f"μ{superscript(k + 1)}"
            marks[name] = Label(centre, name, Ink(alpha=shown), 16, (12, -14), 0, bold=True, backing="wash")
    return marks


def _bells(function: Function, viewport: Viewport, grown: float) -> Marks:
    """With a diagonal Σ the density is the product of these two, along the bottom and the left."""
    assert function.gaussians
    _, means, covariances, *_ = function.gaussians
    marks = Marks()
    for axis in np.flatnonzero(function.encoding.scaler.spread).tolist():
        deviations = np.sqrt(covariances[:, axis, axis].clip(1e-250))
        other = 1 - axis
        for k, mean, deviation in zip(function.encoding.classes, means[:, axis], deviations, strict=True):
            heights = grown * _BELL * deviations.min() / deviation * np.exp(-0.5 * _DEVIATIONS**2)
            heights = viewport.bounds[2 * other] + heights * viewport.unit[other]
            bell = np.roll([mean + deviation * _DEVIATIONS, heights], axis, axis=0)
            marks[f"under bell {k + 1} of x{axis + 1}"] = Area(bell, Ink(k, alpha=0.28))
            marks[f"bell {k + 1} of x{axis + 1}"] = Curve(bell, Ink(k), 1.6)
    return marks
