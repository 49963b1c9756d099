"""The points that a family marks, such as the next minibatch."""

from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import Curve, Marker, Marks, dots, paired, tag
from lrviz.scene.probe import spot_of


def data(state: PlaneState) -> Marks:
    frame = state.frame
    marks = Marks()
    spot = spot_of(frame.scene, state.mouse.hover if state.mouse.tool == "probe" else None)
    for name, chosen, text, linked in (
        frame.family.callouts(frame.subject(spot)) if frame.revealed("boundary") else ()
    ):
        x = state.drawn.x[:, frame.points.trained[chosen]]
        marks[name] = dots(x, Marker("ink", state.marker_size + 14, "glow"))
        if linked and spot:
            marks[f"lines to {name}"] = Curve(paired(state.shown_at(spot), x), width=1.4, pairs=True)
        if text:
            marks[f"name of {name}"] = tag(x[:, 0], text, bold=True)._replace(offset=(0, -28))
    return marks
