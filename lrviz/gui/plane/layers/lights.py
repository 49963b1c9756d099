"""Glows behind the points of a cell of the confusion matrix, and behind the picked one."""

from lrviz.analysis.metrics import judged, verdicts_at
from lrviz.analysis.pulls import MOST_MARKS
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import Marker, Marks, dots


def data(state: PlaneState) -> Marks:
    frame = state.frame
    run = state.frame.run
    size = state.marker_size
    marks = Marks()
    if run.now and (cell := frame.scene.show.cell):
        indices = judged(frame.points)
        indices = indices[frame.points.labels[indices] == cell[0]]
        said = verdicts_at(run.now.function, frame.points, indices, frame.threshold)
        lit = state.drawn.x[:, indices[said == cell[1]][:MOST_MARKS]]
        marks["cell"] = dots(lit, Marker("ink", size + 18, "glow"))
    if frame.scene.show.lit:
        marks["picked"] = dots(state.drawn.x[:, frame.scene.show.lit], Marker("ink", size + 22, "glow"))
    return marks
