"""The decision boundaries. Compared set-ups differ by line style, and each carries its name."""

from lrviz.explain.formula import threshold_text
from lrviz.gui.plane.layers.chain import has_context
from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import INK, QUIET, Curve, Marks
from lrviz.language import tr, tr_as

_ALONE = tr_as("the boundary for a point without its neighbours in a chain", "alone")


def names_on_lines(state: PlaneState) -> list[str]:
    frame = state.frame
    if len(frame.runs) > 1:
        return frame.names
    if frame.run.now and frame.threshold != 0.5:
        return [tr("threshold {value}", value=threshold_text(frame.run.now.function, frame.threshold))]
    return [_ALONE if has_context(frame) else ""]


def data(state: PlaneState) -> Marks:
    frame = state.frame
    shown = state.frame.revealed("boundary")
    marks = Marks()
    for index, (run, name) in enumerate(zip(frame.runs, names_on_lines(state), strict=True)):
        if not (run.picture and shown):
            continue
        if index == frame.scene.selected and state.surface:
            line = state.viewport.at_shares(state.surface.at_threshold(frame.threshold).boundary)
            ink = INK
        else:
            line = state.boundary_of(run.picture, frame.threshold)
            ink = QUIET
        width = (3.6 if index == 2 else 2.6) * shown  # dots need more, to weigh as much as a line
        marks[f"boundary {index + 1}"] = Curve(line, ink._replace(depth=shown), width, True, index, name)
    return marks
