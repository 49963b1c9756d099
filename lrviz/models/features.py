"""Feature maps: new coordinates for the points, in which a line may be enough."""

from typing import Annotated, ClassVar, Self

import numpy as np

from lrviz.arrays import Floats
from lrviz.limits import MAX_DEGREE
from lrviz.models.formulas import parsed
from lrviz.models.options import Formulas, Numbers, Options, Whole
from lrviz.wording import subscript, superscript

Place = tuple[float, float]


class Features(Options, frozen=True, tag_field="kind"):
    title: ClassVar[str]
    unit_free: ClassVar[bool] = False
    """Whether it takes u = (x − c)/s, with the columns' mean and spread at the run's start, for x."""

    @property
    def name(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def names(self) -> tuple[str, ...]:
        raise NotImplementedError

    @property
    def titles(self) -> tuple[str, ...]:
        """For axes. Two maps with the same titles can go on from each other's weights."""
        return self.names

    def apply(self, x: Floats) -> Floats:
        raise NotImplementedError

    @property
    def handles(self) -> dict[str, Place]:
        """The places on the plane that can be dragged, by label."""
        return {}

    def with_handles(self, *places: Place) -> Self:
        return self


class Plain(Features, frozen=True, tag="none"):
    title: ClassVar[str] = "None"

    @property
    def names(self) -> tuple[str, ...]:
        return "x₁", "x₂"

    def apply(self, x: Floats) -> Floats:
        return x


class Distance(Features, frozen=True, tag="distance"):
    """x′ = (‖x − A‖, ‖x − B‖)."""

    title: ClassVar[str] = "Distance to A and B"
    anchors: Annotated[
        tuple[float, ...], Numbers("Anchors", "x₁ and x₂ of A, then of B.", 4, advanced=True)
    ] = (0.0, 0.0, 1.0, 1.0)

    @property
    def names(self) -> tuple[str, ...]:
        return "d₁", "d₂"

    @property
    def titles(self) -> tuple[str, ...]:
        return "distance to A", "distance to B"

    def apply(self, x: Floats) -> Floats:
        return np.sqrt([(x[0] - a) ** 2 + (x[1] - b) ** 2 for a, b in self.handles.values()])

    @property
    def handles(self) -> dict[str, Place]:
        a1, a2, b1, b2 = self.anchors
        return {"A": (a1, a2), "B": (b1, b2)}

    def with_handles(self, *places: Place) -> Self:
        return self.changed(anchors=(*places[0], *places[1]))


class Lift(Features, frozen=True, tag="lift"):
    """Φ = (v₁², v₂², √2·v₁v₂) with v = x − centre, so that Φ(a)·Φ(b) = (a·b)²."""

    title: ClassVar[str] = "Quadratic lift"
    centre: Annotated[
        tuple[float, ...], Numbers("Centre", "x₁ and x₂ of the lift's centre.", 2, advanced=True)
    ] = (0.0, 0.0)

    @property
    def names(self) -> tuple[str, ...]:
        return "v₁²", "v₂²", "√2v₁v₂"

    def apply(self, x: Floats) -> Floats:
        v1, v2 = x[0] - self.centre[0], x[1] - self.centre[1]
        return np.array([v1 * v1, v2 * v2, np.sqrt(2) * v1 * v2])

    @property
    def handles(self) -> dict[str, Place]:
        return {"centre": (self.centre[0], self.centre[1])}

    def with_handles(self, *places: Place) -> Self:
        return self.changed(centre=places[0])


class Polynomial(Features, frozen=True, tag="polynomial"):
    """The monomials u₁ⁱu₂ʲ with 1 ≤ i + j ≤ degree."""

    title: ClassVar[str] = "Polynomial"
    unit_free: ClassVar[bool] = True
    degree: Annotated[int, Whole("Degree", "The highest power among the features.", 1, MAX_DEGREE)] = 2

    @property
    def names(self) -> tuple[str, ...]:
        def factor(name: str, power: int) -> str:
            return "" if power == 0 else name if power == 1 else name + superscript(power)

        degrees = range(1, self.degree + 1)
        return tuple(factor("u₁", n - j) + factor("u₂", j) for n in degrees for j in range(n + 1))

    def apply(self, x: Floats) -> Floats:
        u = x.clip(-1e15, 1e15)  # so that the square of an eighth power is still finite
        blocks = [u]
        for _ in range(1, self.degree):
            blocks.append(np.concatenate([blocks[-1] * u[0], blocks[-1][-1:] * u[1]]))
        return np.concatenate(blocks)


class Custom(Features, frozen=True, tag="custom"):
    """The user's own. A feature is NaN where it is not finite."""

    title: ClassVar[str] = "Your own"
    formula: Annotated[str, Formulas("Formula", "Features of x1 and x2, parted by semicolons.")] = (
        "x1; x2; x1*x2"
    )

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(f"φ{subscript(number + 1)}" for number in range(len(self.titles)))

    @property
    def titles(self) -> tuple[str, ...]:
        return tuple(formula.text for formula in parsed(self.formula))

    def apply(self, x: Floats) -> Floats:
        return np.array([formula.values(x) for formula in parsed(self.formula)])


FEATURES: dict[str, type[Features]] = {
    kind().name: kind for kind in (Plain, Distance, Lift, Polynomial, Custom)
}
