"""Logistic and linear regression side by side, in the three steps. The last row is the same."""

from lrviz.models.base import SingleLayer
from lrviz.models.linear import Linear
from lrviz.models.logistic import Logistic
from lrviz.models.losses import LOSSES
from lrviz.scene.formula import Piece
from lrviz.scene.working.items import Cell, Item, Spot, Table, fine, line, number, remark, teaching_point
from lrviz.session.frame import Frame
from lrviz.training.function import Function


def _rival(frame: Frame, kind: type[SingleLayer]) -> tuple[Function, float] | None:
    for run in (frame.run, *frame.runs):
        if run.now and run.measure and isinstance(run.now.function.model, kind):
            function = run.now.function
            if function.model.criterion is not LOSSES["square"] and len(function.encoding.classes) == 2:
                return function, run.measure.loss
    return None


def page(frame: Frame, spot: Spot | None) -> list[Item]:
    logistic, linear = _rival(frame, Logistic), _rival(frame, Linear)
    if logistic is None or linear is None:
        return [remark("Compare logistic with linear regression, on two classes, to see them side by side.")]
    here = teaching_point(frame, spot)
    assert here.point is not None
    target = float(frame.points.labels[here.point] == logistic[0].encoding.classes[0])
    f = float(logistic[0].probabilities(here.x)[0, 0]), float(linear[0].outputs(here.x)[0, 0])

    def step(title: str, formulas: tuple[str, str], name: str, values: list[Piece]) -> list[Item]:
        rows = [
            [Cell(line(each)) for each in formulas],
            [Cell(line(f"{name} = ", value)) for value in values],
        ]
        if int(title[0]) > frame.scene.show.rows:
            title, rows = title.partition(":")[0], [[Cell([Piece("?", "quiet")])] * 2]
        return [remark(title), Table((), rows), None]

    rule = "w ← w + η(ŷ − f)x"
    return [
        Table((), [[Cell([Piece(title, "number")]) for title in ("Logistic", "Linear")]]),
        *step("1 Function", ("f = σ(w·x + b)", "f = w·x + b"), "f", [*map(fine, f)]),
        *step("2 Loss", ("cross entropy", "½(ŷ − f)²"), "mean", [number(logistic[1]), number(linear[1])]),
        *step("3 Update: the same rule", (rule, rule), "ŷ − f", [fine(target - each) for each in f]),
        remark(f"f and ŷ = {target:.0f} are those of point {here.point + 1:,}."),
    ]
