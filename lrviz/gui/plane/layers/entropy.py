"""The entropy of the model's answer, in place of the field: brightest where it knows least."""

import math

from lrviz.analysis.entropy import conditional_entropy, entropy
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import Image, Ink, Marks, tag
from lrviz.gui.plots.shading import around
from lrviz.language import tr
from lrviz.models.losses import probabilities


def data(state: PlaneState) -> Marks:
    frame = state.frame
    surface = state.surface
    bounds = state.viewport.bounds
    if not (surface and frame.run.now and frame.revealed("boundary")):
        return {}
    share = entropy(probabilities(surface.z)) / math.log(len(surface.z))
    shown = frame.revealed("boundary")
    marks: Marks = {
        "entropy": Image(share, around(bounds, len(share)), [Ink("bright")], None, Ink("dim"), shown)
    }
    if frame.run.count and not frame.setup.model.chained:
        mean = conditional_entropy(frame.run.now.function, frame.points, 2000)
        text = tr("bright: unsure;  H(y | x) = {entropy:.3f} nats", entropy=mean)
        marks["mean entropy"] = tag(bounds[::2], text)
    return marks
