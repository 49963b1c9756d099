"""Outlines to aim at: the best boundary on these points, and the Bayes boundary of the true classes."""

from lrviz.gui.plane.state import PlaneState
from lrviz.gui.plots.marks import CARD, QUIET, Curve, Marks
from lrviz.language import tr
from lrviz.training.function import Function
from lrviz.wording import figure

_NODES = 72


def _outline(state: PlaneState, name: str, function: Function, text: str) -> Marks:
    line = state.line_of(
        function, 2 if function.straight and function.encoding.shape.outputs == 1 else _NODES
    )
    return {
        name: Curve(line, QUIET, 8, pairs=True, tag=text),
        f"inside {name}": Curve(line, CARD, 5.6, pairs=True),
    }


def data(state: PlaneState) -> Marks:
    best = state.frame.best
    if best is None:
        return {}
    loss = figure(best.loss * state.frame.loss_factor)
    # Separable classes have no best function, only ever better ones.
    text = tr("best: loss {loss}", loss=loss) if best.loss > 1e-3 else tr("loss near 0")
    return _outline(state, "best", best.function, text)


def bayes(state: PlaneState) -> Marks:
    function = state.frame.scene.data.bayes
    return _outline(state, "bayes", function, tr("Bayes")) if function else {}
