"""The Scene: everything that is undone, or built from the command line."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

import numpy as np

from lrviz.analysis.sampling import bayes_function
from lrviz.data.extract import Extract
from lrviz.data.generators import GENERATORS
from lrviz.data.points import EMPTY_BOUNDS, Bounds, PointSet
from lrviz.families.catalogue import FIRST_LAYERS, usual_views
from lrviz.language import tr, tr_as
from lrviz.limits import MAX_POINTS
from lrviz.models.base import Shape
from lrviz.models.options import Amount, Count, Few, Options, Share, Whole
from lrviz.training.function import Function
from lrviz.training.setup import MAX_SEED, Setup

PASTED = tr("Pasted table")
SCALES = {"probability": tr("Probability"), "odds": tr("Odds"), "log-odds": tr("Log-odds")}
EVEN = (1 / 3, 1 / 3, 1 / 3)


class Recipe(Options, frozen=True):
    """A generator's settings."""

    count: Annotated[
        int, Count(tr_as("how many to generate", "Points"), tr("How many points to generate."), 2, MAX_POINTS)
    ]
    noise: Annotated[
        float, Amount(tr("Noise"), tr("The standard deviation of each coordinate."), 0.02, 2, True)
    ]
    data_seed: Annotated[
        int,
        Whole(
            tr_as("which random one to generate", "Sample"),
            tr("The seed that picks the sample."),
            0,
            MAX_SEED,
        ),
    ] = 0


class Split(Options, frozen=True):
    """What is kept from the models."""

    test_share: Annotated[
        float, Share(tr("Held out"), tr("The share of each class that is only tested on."))
    ] = 0.0
    keep_labels: Annotated[
        int | None,
        Few(
            tr_as("how many to keep in each class", "Labels"),
            tr("Hide all labels but this many in each class."),
            0,
            MAX_POINTS,
        ),
    ] = None
    split_seed: Annotated[int, Whole(tr("Seed"), tr("The seed that picks those points."), 0, MAX_SEED)] = 0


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
    """The table behind the points, from which other columns can be chosen."""
    split: Split = field(default_factory=Split)

    @property
    def bayes(self) -> Function | None:
        """The true model, where it is known."""
        generator = GENERATORS["gaussians"]
        true = self.builtin == "gaussians" and self.points.classes == generator.classes
        return bayes_function(generator, self.recipe.noise) if true and self.recipe else None

    @property
    def second_table(self) -> int:
        """How many points are held out other than by a share."""
        return 0 if self.split.test_share else int(np.count_nonzero(self.points.held_out))

    @property
    def as_read(self) -> bool:
        """Whether its points are still its table's. Holding out and hiding labels are not edits of them."""
        read = self.origin.points if self.origin else None
        points = self.points
        if read is None or read.x is not points.x:
            return False
        return read is points or (
            read.classes == points.classes and np.array_equal(read.labels, points.truth)
        )

    @property
    def is_work(self) -> bool:
        """Whether these points exist nowhere else."""
        source = self.as_read and self.origin and self.origin.table.source
        in_a_file = bool(source and source.name != PASTED)
        return self.builtin is None and len(self.points) > 0 and not in_a_file

    def shares_table(self, other: "Dataset") -> bool:
        return bool(self.origin and other.origin and self.origin.table is other.origin.table)


@dataclass(frozen=True)
class Show:
    """What is on show. Changing it is not an edit that undo takes back."""

    bounds: Bounds = EMPTY_BOUNDS
    layers: frozenset[str] = FIRST_LAYERS
    views: tuple[str, str] = usual_views(Setup())
    enlarged: int | None = None
    """The slot that stands alone beside the plane."""
    pins: tuple[int | None, int | None] = (None, None)
    """The set-up that each slot shows; None follows the selected one."""
    probe: tuple[float, float] | None = None
    picked: int | None = None
    """The point that is lit in every view. The probe stands on it."""
    page: str = "probe"
    """Of the Maths view."""
    rows: int = 3
    """How many rows of the comparison with linear regression are filled in."""
    parameters: tuple[int, int] = (0, 1)
    """The indices in θ of the loss landscape's axes."""
    threshold: float = 0.5
    """The probability from which a point is called the first of two classes."""
    cell: tuple[int, int] | None = None
    """The true and the predicted class of the points that are lit from the confusion matrix."""
    ghosts: int | None = None
    """The seed of the points that a generative model has drawn."""
    earlier: int | None = None
    """The point that was picked before the picked one."""
    unit: tuple[int, int] | None = None
    """The layer and the index, both from 0, of the unit that is picked in the network."""
    layer: int | None = None
    """The hidden layer whose space is on show; None for the last."""
    axes: tuple[int, ...] = ()
    """The features or units that a space is drawn on; none for the view's own choice."""
    morph: float = 1.0
    """How far the spaces have gone from the plane's coordinates to their own."""
    turn: tuple[float, float] = (-0.62, 0.3)
    """The angles from which three dimensions are seen, round and from above, in radians."""
    distribution: tuple[float, float, float] | None = EVEN
    """The Entropy view's; None follows the probe."""
    moment: float = 0.0
    """How far along a long chain the Sequence view looks, from 0 to 1."""
    scale: str = "probability"
    """What runs up the plane where there is one predictor: one of SCALES."""
    resampled: int | None = None
    """The seed of the bootstrap samples whose fits are drawn."""

    @property
    def visible_views(self) -> tuple[str, ...]:
        """An enlarged view hides the other."""
        return self.views if self.enlarged is None else (self.views[self.enlarged],)

    @property
    def lit(self) -> list[int]:
        """The picked point, and the one before it while the kernel is worked out for the two."""
        paired = self.page == "kernel" and "maths" in self.views
        return [index for index in (self.picked, self.earlier if paired else None) if index is not None]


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

    @property
    def shape(self) -> Shape:
        return Shape(len(self.setup.features.names), max(2, len(self.points.present)))

    def with_setup(self, **changes: Any) -> "Scene":
        setups = [*self.setups]
        setups[self.selected] = replace(self.setup, **changes)
        return replace(self, setups=tuple(setups))

    def with_show(self, **changes: Any) -> "Scene":
        return replace(self, show=replace(self.show, **changes))


Edit = Callable[[Scene], Scene]
