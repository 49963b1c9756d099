"""Logistic regression, with its gradient derived line by line."""

from collections.abc import Mapping

from lrviz.explain.formula import Piece, class_name, term_values, terms_of
from lrviz.explain.items import Item, Page, Subject, fine, line, number, remark, worded
from lrviz.explain.likelihood import NOT_FOR_CHAINS
from lrviz.explain.script import Script
from lrviz.explain.script_descent import Functions
from lrviz.families.base import Family
from lrviz.language import tr
from lrviz.models import logistic
from lrviz.models.base import Model
from lrviz.models.logistic import Logistic
from lrviz.models.losses import SQUARE
from lrviz.models.maxent import Maxent
from lrviz.notation import noted
from lrviz.training.setup import Setup


def _gradient(subject: Subject) -> list[Item]:
    function = subject.run.function
    here = subject.teaching_point
    k = subject.label_at(here)
    if function.model.chained:
        return [remark(NOT_FOR_CHAINS)]
    if not isinstance(function.model, Logistic) or len(function.encoding.classes) != 2 or k is None:
        return [remark(tr("This derivation is for logistic regression with two classes."))]
    assert here.point is not None
    f = float(function.probabilities(here.x)[0, 0])
    t = float(k == function.encoding.classes[0])
    name = terms_of(function).names[0]
    value = float(term_values(function, here.x)[0])
    x = number(value, 1 / terms_of(function).sizes[0], factor=True)
    who = worded(
        tr("Point {number} is {name}: {formula}"),
        number=Piece(f"{here.point + 1:,}"),
        name=class_name(subject.points.classes, k),
        formula=line(noted("ŷ = "), Piece(f"{t:.0f}", "number"), ", ", noted("f = "), fine(f)),
    )
    items: list[Item] = [who, None]
    if function.model.loss == "square":
        dz = -(t - f) * f * (1 - f)
        items += [
            line(noted("L = ½(ŷ − f)²")),
            line(noted("∂L/∂f = −(ŷ − f) = "), fine(f - t)),
            line(noted("∂f/∂z = σ′ = f (1 − f) = "), fine(f * (1 - f))),
            line(noted("∂L/∂z = −(ŷ − f) f (1 − f) = "), fine(dz)),
        ]
    else:
        dz = -(t - f)
        items += [
            line(noted("L = −[ŷ ln f + (1 − ŷ) ln(1 − f)]")),
            line(noted("∂f/∂z = σ′ = f (1 − f) = "), fine(f * (1 - f))),
            line(noted("∂ ln f/∂z = 1 − f = "), fine(1 - f)),
            line(noted("∂ ln(1 − f)/∂z = −f = "), fine(-f)),
            line(noted("∂L/∂z = −[ŷ(1 − f) − (1 − ŷ)f] "), noted("= −(ŷ − f) = "), fine(dz)),
        ]
    items += [line(f"∂z/∂w₁ = {name} = ", x), line("∂L/∂w₁ = ", fine(dz), " × ", x, " = ", fine(dz * value))]
    return (
        items
        if here is subject.spot
        else [*items, None, remark(tr("Pick another point with the Probe tool."))]
    )


class LogisticFamily(Family):
    model: Model = Logistic()
    title = tr("Logistic regression")
    summary = tr("LR for short: a straight boundary, and a probability on each side of it.")
    main = True
    views = "loss", "weights"
    own_layers = ("band",)
    pages: Mapping[str, Page] = {"gradient": Page(tr("Gradient"), _gradient)}

    def offers(self, setup: Setup) -> tuple[str, ...]:
        return ("slopes", "coefficients", *["constraints"] * bool(self.constrained(setup)))

    def constrained(self, setup: Setup) -> Model | None:
        model = setup.model
        assert isinstance(model, Logistic)
        return Maxent(l2=model.l2, class_weight=model.class_weight) if model.has_hessian else None

    def functions(self, script: Script) -> Functions:
        prefix = "" if script.two_classes else "softmax_"
        functions = {
            name: vars(logistic)[prefix + name] for name in ("predict", "loss", "gradient", "curvature")
        }
        if script.run.setup.model.criterion is SQUARE:
            functions |= {"loss": logistic.square_loss, "gradient": logistic.square_gradient}
        return functions


FAMILY = LogisticFamily()
