"""Feature maps: new coordinates for the points, in which a line may be enough.

Each is a plain function of x₁ and x₂, which the app and a script both call, and a class with its options.
"""

from collections.abc import Callable
from typing import Annotated, ClassVar, Self

import msgspec
import numpy as np

from lrviz.arrays import Array, Floats
from lrviz.language import joined, tr, tr_as
from lrviz.limits import MAX_DEGREE
from lrviz.models.formulas import parsed, usable
from lrviz.models.options import Formulas, Numbers, Options, Whole
from lrviz.wording import figure, subscript, superscript

Place = tuple[float, float]


def distances(x1: Array, x2: Array, anchors: Array) -> Array:
    """x′ = (‖x − A‖, ‖x − B‖)"""
    return [np.sqrt((x1 - a) ** 2 + (x2 - b) ** 2) for a, b in (anchors[:2], anchors[2:])]


def lift(x1: Array, x2: Array, centre: Array) -> Array:
    """Φ = (v₁², v₂², √2·v₁v₂) with v = x − centre, so that Φ(a)·Φ(b) = (a·b)²"""
    v1 = x1 - centre[0]
    v2 = x2 - centre[1]
    return [v1 * v1, v2 * v2, np.sqrt(2) * v1 * v2]


def monomials(u1: Array, u2: Array, degree: int) -> Array:
    """u₁ⁱu₂ʲ with 1 ≤ i + j ≤ degree"""
    u1, u2 = np.clip([u1, u2], -1e15, 1e15)  # so that the square of an eighth power is still finite
    features = [u1, u2]
    for count in range(2, degree + 1):
        features += [each * u1 for each in features[-count:]] + [features[-1] * u2]
    return features


class Features(Options, frozen=True, tag_field="kind"):
    title: ClassVar[str]
    function: ClassVar[Callable[..., Array]]
    """From x₁, x₂ and the options, by name, to a list of features."""
    unit_free: ClassVar[bool] = False
    """Whether it takes u = (x − c)/s, with the columns' mean and spread at the run's start, for x."""
    always_finite: ClassVar[bool] = False

    @property
    def name(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def names(self) -> tuple[str, ...]:
        """In a formula."""
        raise NotImplementedError

    @property
    def titles(self) -> tuple[str, ...]:
        """For axes. Two maps with the same titles can go on from each other's weights."""
        return self.names

    @property
    def summary(self) -> str:
        """What tells it from others in a comparison."""
        return self.name

    @property
    def expressions(self) -> list[str]:
        """Its features as Python, if it has no function."""
        return []

    def legend(self, centre: Floats, scale: Floats) -> str:
        """What the names stand for, given the columns' c and s."""
        pairs = zip(self.names, self.titles, strict=True)
        return joined(",  ", (name + " = " + title for name, title in pairs if name != title))

    def apply(self, x: Floats) -> Floats:
        """A feature is NaN where it is not finite."""
        with np.errstate(all="ignore"):
            features = np.array(type(self).function(*x, **msgspec.structs.asdict(self)), float)
        return features if self.always_finite else usable(features)

    @property
    def handles(self) -> dict[str, Place]:
        """The places on the plane that can be dragged, by label."""
        return {}

    def with_handles(self, *places: Place) -> Self:
        return self


def _shifted(axis: int, centre: float, scale: Floats) -> str:
    name = f"x{subscript(axis + 1)}"
    text = figure(centre, scale[axis])
    return f"{name} {'+' if text.startswith('−') else '−'} {text.lstrip('−')}" if centre else name


class Plain(Features, frozen=True, tag="none"):
    title: ClassVar[str] = tr_as("feature transform", "None")
    always_finite: ClassVar[bool] = True

    @property
    def names(self) -> tuple[str, ...]:
        return "x₁", "x₂"

    @property
    def summary(self) -> str:
        return tr("plain features")

    def apply(self, x: Floats) -> Floats:
        return x


class Distance(Features, frozen=True, tag="distance"):
    title: ClassVar[str] = tr("Distance to A and B")
    function = distances
    always_finite: ClassVar[bool] = True
    anchors: Annotated[
        tuple[float, ...], Numbers(tr("Anchors"), tr("x₁ and x₂ of A, then of B."), 4, advanced=True)
    ] = (0.0, 0.0, 1.0, 1.0)

    @property
    def names(self) -> tuple[str, ...]:
        return "d₁", "d₂"

    @property
    def titles(self) -> tuple[str, ...]:
        return tr("distance to A"), tr("distance to B")

    @property
    def summary(self) -> str:
        return tr_as("feature transform", "distance")

    def legend(self, centre: Floats, scale: Floats) -> str:
        a, b = (f"({x:z.10g}, {y:z.10g})".replace("-", "−") for x, y in self.handles.values())
        return tr("d₁ and d₂ are the distances to A {a} and B {b}", a=a, b=b)

    @property
    def handles(self) -> dict[str, Place]:
        a1, a2, b1, b2 = self.anchors
        return {"A": (a1, a2), "B": (b1, b2)}

    def with_handles(self, *places: Place) -> Self:
        return self.changed(anchors=(*places[0], *places[1]))


class Lift(Features, frozen=True, tag="lift"):
    title: ClassVar[str] = tr("Quadratic lift")
    function = lift
    always_finite: ClassVar[bool] = True
    centre: Annotated[
        tuple[float, ...],
        Numbers(
            tr_as("of the quadratic lift", "Centre"), tr("x₁ and x₂ of the lift's centre."), 2, advanced=True
        ),
    ] = (0.0, 0.0)

    @property
    def names(self) -> tuple[str, ...]:
        return "v₁²", "v₂²", "√2v₁v₂"

    @property
    def summary(self) -> str:
        return tr_as("feature transform", "lift")

    def legend(self, centre: Floats, scale: Floats) -> str:
        return ",  ".join(f"v{subscript(i + 1)} = {_shifted(i, self.centre[i], scale)}" for i in (0, 1))

    @property
    def handles(self) -> dict[str, Place]:
        return {tr_as("a handle on the plane", "centre"): (self.centre[0], self.centre[1])}

    def with_handles(self, *places: Place) -> Self:
        return self.changed(centre=places[0])


class Polynomial(Features, frozen=True, tag="polynomial"):
    title: ClassVar[str] = tr("Polynomial")
    function = monomials
    unit_free: ClassVar[bool] = True
    always_finite: ClassVar[bool] = True
    degree: Annotated[
        int,
        Whole(tr_as("of a polynomial", "Degree"), tr("The highest power among the features."), 1, MAX_DEGREE),
    ] = 2

    @property
    def names(self) -> tuple[str, ...]:
        def factor(name: str, power: int) -> str:
            return "" if power == 0 else name if power == 1 else name + superscript(power)

        degrees = range(1, self.degree + 1)
        return tuple(factor("u₁", n - j) + factor("u₂", j) for n in degrees for j in range(n + 1))

    @property
    def summary(self) -> str:
        return tr("degree {degree}", degree=self.degree)

    def legend(self, centre: Floats, scale: Floats) -> str:
        return ",  ".join(
            f"u{subscript(i + 1)} = ({_shifted(i, centre[i], scale)}) / {figure(scale[i], scale[i])}"
            for i in (0, 1)
        )


class Custom(Features, frozen=True, tag="custom"):
    title: ClassVar[str] = tr_as("feature transform", "Your own")
    formula: Annotated[str, Formulas(tr("Formula"), tr("Features of x1 and x2, parted by semicolons."))] = (
        "x1; x2; x1*x2"
    )

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(f"φ{subscript(number + 1)}" for number in range(len(self.titles)))

    @property
    def titles(self) -> tuple[str, ...]:
        return tuple(formula.text for formula in parsed(self.formula))

    @property
    def summary(self) -> str:
        return "; ".join(self.titles)

    @property
    def expressions(self) -> list[str]:
        return [formula.as_python() for formula in parsed(self.formula)]

    def apply(self, x: Floats) -> Floats:
        return np.array([formula.values(x) for formula in parsed(self.formula)])


FEATURES: dict[str, type[Features]] = {
    kind().name: kind for kind in (Plain, Distance, Lift, Polynomial, Custom)
}
