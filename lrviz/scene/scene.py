"""The Scene: everything that is undone, or built from the command line."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from lrviz.data.extract import Extract
from lrviz.data.points import EMPTY_BOUNDS, Bounds, PointSet
from lrviz.limits import MAX_POINTS
from lrviz.models.options import Amount, Count, Options, Whole
from lrviz.scene.catalogue import FAMILIES, FIRST_LAYERS
from lrviz.training.setup import MAX_SEED, Setup

PASTED = "Pasted table"


class Recipe(Options, frozen=True):
    """A generator's settings."""

    count: Annotated[int, Count("Points", "How many points to generate.", 2, MAX_POINTS)]
    noise: Annotated[float, Amount("Noise", "The standard deviation of each coordinate.", 0.02, 2, True)]
    data_seed: Annotated[int, Whole("Sample", "The seed that picks the sample.", 0, MAX_SEED)] = 0


@dataclass(frozen=True)
class Dataset:
    points: PointSet
    title: str
    builtin: str | None = None
    """The built-in set that this is, untouched. None for the user's own points."""
    recipe: Recipe | None = None
    label: str | None = None
    """The column that a table's classes came from."""
    skipped: int = 0
    """A table's rows without a usable number."""
    notes: tuple[str, ...] = ()
    """What happened when the table was read."""
    origin: Extract | None = None
    """The table behind the points, from which other columns can be chosen. It is not saved."""

    @property
    def is_work(self) -> bool:
        """Whether these points exist nowhere else."""
        source = self.origin and self.origin.points is self.points and self.origin.table.source
        in_a_file = bool(source and source.name != PASTED)
        return self.builtin is None and len(self.points) > 0 and not in_a_file


@dataclass(frozen=True)
class Show:
    """What is on show. Changing it is not an edit that undo takes back."""

    bounds: Bounds = EMPTY_BOUNDS
    layers: frozenset[str] = FIRST_LAYERS
    views: tuple[str, str] = FAMILIES["logistic"].views
    enlarged: int | None = None
    """The slot that stands alone beside the plane."""
    pins: tuple[int | None, int | None] = (None, None)
    """The set-up that each slot shows; None follows the selected one."""
    probe: tuple[float, float] | None = None
    picked: int | None = None
    """The point that is lit in every view. The probe stands on it."""
    page: str = "probe"
    """Of the Maths view."""
    parameters: tuple[int, int] = (0, 1)
    """The places in θ of the loss landscape's axes."""


@dataclass(frozen=True)
class Scene:
    data: Dataset
    setups: tuple[Setup, ...] = field(default_factory=lambda: (Setup(),))
    selected: int = 0
    show: Show = Show()
    shelf: tuple[Setup, ...] = ()
    """The other model families that have been tried, as they were left."""
    kept: tuple[Dataset, ...] = ()
    """The user's own sets that are not on the plane now."""

    @property
    def points(self) -> PointSet:
        return self.data.points

    @property
    def setup(self) -> Setup:
        return self.setups[self.selected]

    def with_setup(self, **changes: Any) -> "Scene":
        setups = [*self.setups]
        setups[self.selected] = replace(self.setup, **changes)
        return replace(self, setups=tuple(setups))

    def with_show(self, **changes: Any) -> "Scene":
        return replace(self, show=replace(self.show, **changes))
