"""A cascade's units on the plane: the picked one's output, and each first-layer unit's own line."""

from lrviz.analysis.surface import Surface
from lrviz.gui.plane.state import PlaneState, grid_over
from lrviz.gui.plots.marks import QUIET, Curve, Image, Ink, Marks, tag
from lrviz.gui.plots.shading import around, shades
from lrviz.language import tr
from lrviz.models.base import Descending

_NODES = 72


def picked(state: PlaneState) -> Marks:
    function = state.function
    unit = state.frame.scene.show.unit
    model = state.frame.setup.model
    if not (function and unit and isinstance(model, Descending) and unit[0] < len(state.frame.setup.hidden)):
        return {}
    if function.model.structure != model.structure:
        return {}
    left, _, _, top = bounds = state.viewport.bounds
    values = function.layer_values(grid_over(bounds, _NODES).x)[unit[0] + 1][unit[1]]
    depths = shades(values.reshape(_NODES, _NODES), model.span)
    number = f"{unit[0] + 1}.{unit[1] + 1}"
    if unit[1] in model.silent(unit[0]):
        text = tr("unit {number}: switched off", number=number)
    else:
        text = tr("unit {number}: grey where h is high", number=number)
    return {
        "unit": Image(depths, around(bounds, _NODES), [Ink("quiet", 0.6)]),
        "name of the unit": tag((left, top), text, bold=True),
    }


def data(state: PlaneState) -> Marks:
    function = state.function
    marks = Marks()
    if not (function and isinstance(function.model, Descending) and function.layers[1:]):
        return marks
    first = function.layers[0]
    corners = (first @ grid_over(state.viewport.bounds, 2).inputs(function.encoding)).reshape(-1, 2, 2)
    surface = Surface(corners, (), straight=True)
    for unit in range(len(first)):
        if unit not in function.model.silent(0):
            line = state.viewport.at_shares(surface.level(unit, 0))
            marks[f"unit 1.{unit + 1}"] = Curve(line, QUIET, 1.4, pairs=True, tag=f"1.{unit + 1}")
    return marks
