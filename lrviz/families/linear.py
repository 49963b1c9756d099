"""Linear regression, and its page beside logistic regression: the last of the three steps is the same."""

from collections.abc import Mapping, Sequence

from lrviz.explain.formula import Piece
from lrviz.explain.items import Cell, Item, Page, Subject, Table, fine, line, number, remark
from lrviz.families.base import Family
from lrviz.language import tr, tr_as
from lrviz.models.base import SingleLayer
from lrviz.models.features import Plain
from lrviz.models.linear import Linear
from lrviz.models.logistic import Logistic
from lrviz.models.losses import SQUARE
from lrviz.notation import noted
from lrviz.training.function import Function
from lrviz.training.setup import Setup


def _rival(subject: Subject, kind: type[SingleLayer]) -> tuple[Function, float] | None:
    for run in (subject.run, *subject.runs):
        if run.now and run.measure and isinstance(run.now.function.model, kind):
            function = run.now.function
            if function.model.criterion is not SQUARE and len(function.encoding.classes) == 2:
                return function, run.measure.loss
    return None


def _versus(subject: Subject) -> list[Item]:
    logistic = _rival(subject, Logistic)
    linear = _rival(subject, Linear)
    if logistic is None or linear is None:
        return [
            remark(tr("Compare logistic with linear regression, on two classes, to see them side by side."))
        ]
    here = subject.teaching_point
    assert here.point is not None
    target = float(subject.points.labels[here.point] == logistic[0].encoding.classes[0])
    f = float(logistic[0].probabilities(here.x)[0, 0]), float(linear[0].outputs(here.x)[0, 0])

    def step(row: int, title: str, formulas: tuple[str, str], name: str, values: list[Piece]) -> list[Item]:
        rows = [
            [Cell(line(noted(each))) for each in formulas],
            [Cell(line(name + " = ", value)) for value in values],
        ]
        if row > subject.rows:
            rows = [[Cell([Piece("?", "quiet")])] * 2]
        return [remark(f"{row} " + title), Table((), rows), None]

    whose = tr("f and ŷ = {target:.0f} are those of point {number:,}.", target=target, number=here.point + 1)
    rule = noted("w ← w + η(ŷ − f)x")
    return [
        Table(
            (),
            [
                [
                    Cell([Piece(title, "number")])
                    for title in (tr_as("regression", "Logistic"), tr_as("regression", "Linear"))
                ]
            ],
        ),
        *step(1, tr("Function"), ("f = σ(w·x + b)", "f = w·x + b"), noted("f"), [*map(fine, f)]),
        *step(
            2,
            tr("Loss"),
            (tr("cross entropy"), "½(ŷ − f)²"),
            tr("mean"),
            [number(logistic[1]), number(linear[1])],
        ),
        *step(
            3,
            tr("Update: the same rule") if subject.rows == 3 else tr_as("of the weights", "Update"),
            (rule, rule),
            noted("ŷ − f"),
            [fine(target - each) for each in f],
        ),
        remark(noted(whose)),
    ]


class LinearFamily(Family):
    model = Linear()
    title = tr("Linear regression")
    summary = tr("A regression line, cut at ½.")
    views = "loss", "weights"
    pages: Mapping[str, Page] = {"versus": Page(tr("LR vs linear"), _versus)}

    def page_beside(self, rivals: Sequence[Setup]) -> str | None:
        beside = any(type(setup.model) is Logistic and isinstance(setup.features, Plain) for setup in rivals)
        return "versus" if beside else None


FAMILY = LinearFamily()
