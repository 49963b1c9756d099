"""The gradient derived line by line, with one point's numbers."""

from lrviz.models.logistic import Logistic
from lrviz.scene.formula import Piece, class_name, term_values, terms_of
from lrviz.scene.working.items import Item, Spot, fine, label_at, line, number, remark, teaching_point
from lrviz.session.frame import Frame


def page(frame: Frame, spot: Spot | None) -> list[Item]:
    assert frame.run.now
    function, here = frame.run.now.function, teaching_point(frame, spot)
    k = label_at(frame, here)
    if not isinstance(function.model, Logistic) or len(function.encoding.classes) != 2 or k is None:
        return [remark("This derivation is for logistic regression with two classes.")]
    assert here.point is not None
    f, t = float(function.probabilities(here.x)[0, 0]), float(k == function.encoding.classes[0])
    name, value = terms_of(function).names[0], float(term_values(function, here.x)[0])
    x = number(value, 1 / terms_of(function).sizes[0], factor=True)
    who = line(
        f"Point {here.point + 1:,} is ",
        class_name(frame.points.classes, k),
        ": ŷ = ",
        Piece(f"{t:.0f}", "number"),
    )
    items: list[Item] = [[*who, *line(", ", "f = ", fine(f))], None]
    if function.model.loss == "square":
        dz = -(t - f) * f * (1 - f)
        items += [
            line("L = ½(ŷ − f)²"),
            line("∂L/∂f = −(ŷ − f) = ", fine(f - t)),
            line("∂f/∂z = σ′ = f (1 − f) = ", fine(f * (1 - f))),
            line("∂L/∂z = −(ŷ − f) f (1 − f) = ", fine(dz)),
        ]
    else:
        dz = -(t - f)
        items += [
            line("L = −[ŷ ln f + (1 − ŷ) ln(1 − f)]"),
            line("∂f/∂z = σ′ = f (1 − f) = ", fine(f * (1 - f))),
            line("∂ ln f/∂z = 1 − f = ", fine(1 - f)),
            line("∂ ln(1 − f)/∂z = −f = ", fine(-f)),
            line("∂L/∂z = −[ŷ(1 − f) − (1 − ŷ)f] ", "= −(ŷ − f) = ", fine(dz)),
        ]
    items += [line(f"∂z/∂w₁ = {name} = ", x), line("∂L/∂w₁ = ", fine(dz), " × ", x, " = ", fine(dz * value))]
    return items if here is spot else [*items, None, remark("Pick another point with the Probe tool.")]
