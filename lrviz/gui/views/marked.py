"""What the views with a mark for each point share: the sample, its size, and the glow."""

from typing import NamedTuple

import numpy as np

from lrviz.analysis.pulls import MOST_MARKS, marked
from lrviz.arrays import Bools, Floats, Ints
from lrviz.gui.plots.marks import Marker, Marks, dots, points, tag
from lrviz.gui.plots.ticks import round_step
from lrviz.gui.views.base import waiting
from lrviz.gui.views.plot_view import PlotView
from lrviz.language import tr
from lrviz.session.frame import Frame
from lrviz.training.function import Function


class Sample(NamedTuple):
    frame: Frame
    function: Function
    indices: Ints

    @property
    def x(self) -> Floats:
        return self.frame.points.x[:, self.indices]

    @property
    def targets(self) -> Floats:
        """ŷ, of two classes."""
        return np.asarray(self.frame.points.labels[self.indices] == self.frame.points.present[0], float)

    def marks(self, xy: Floats, name: str = "points", among: Bools | None = None, larger: int = 0) -> Marks:
        """A marker for each point at these places, or for some, and a glow on those that are picked."""
        size = larger + (9 if len(self.indices) < 120 else 7)
        xy, indices = (xy, self.indices) if among is None else (xy[:, among], self.indices[among])
        lit = xy[:, np.isin(indices, self.frame.scene.show.lit)] if self.frame.scene.show.lit else None
        glow: Marks = (
            {} if lit is None else {f"picked {name}": dots(lit, Marker("ink", 24 + 2 * larger, "glow"))}
        )
        return glow | {name: points(xy, self.frame.points.labels[indices], size, indices)}

    def size_at(self, at: tuple[float, float]) -> Marks:
        count = len(self.frame.points)
        if count <= MOST_MARKS:
            return {}
        return {"sample": tag(at, tr("{shown} of {total:,} points", shown=len(self.indices), total=count))}


def sample_of(frame: Frame, *, two_classes: bool = False) -> Sample | str:
    """Or the sentence that says why there is none."""
    picture = frame.run.picture
    if not (picture and frame.run.now and frame.revealed("boundary")):
        return waiting(frame)
    if two_classes and len(frame.points.present) > 2:
        return tr("This view is for two classes, which have one z. The probe shows each class's.")
    if not picture.function.suits(frame.setup.model, frame.setup.features, frame.points.present):
        return ""
    indices = marked(frame.points, frame.scene.show.picked)
    indices = indices[picture.function.defined(frame.points.x[:, indices])]
    return Sample(frame, picture.function, indices) if len(indices) else ""


def reach_of(z: Floats, least: float = 6) -> float:
    """Half an axis of z. It changes in jumps, and a few far points do not stretch it: they sit at its end."""
    z = np.where(np.abs(z) < 1e50, z, 0)  # a certain point has no z
    most = float(np.sort(np.abs(z))[int(0.95 * (len(z) - 1))])
    return least if most <= least else round_step(most)


class MarkedView(PlotView):
    def depends_on(self) -> object:
        frame = self.frame
        return frame.run.picture, frame.points, frame.scene.show.lit, bool(frame.revealed("boundary"))
