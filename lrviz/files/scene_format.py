"""The layout of a .lrviz file. docs/scene-format.md describes it.

Every released format must stay readable: a change that older readers would misread raises FORMAT, and adds
a migration and a sample file in tests/files/samples/.
"""

from typing import Annotated, Any

from msgspec import Meta, Struct

from lrviz.data.numbers import Decimal
from lrviz.data.points import Words
from lrviz.data.selection import Selection
from lrviz.limits import MAX_CLASSES, MAX_KEPT_COLUMNS, MAX_NUMBER, MAX_SETUPS
from lrviz.scene.scene import Recipe, Show, Split
from lrviz.scene.split_edits import LEAST_THRESHOLD
from lrviz.training.setup import Descent

FORMAT = 2
"""The newest. A scene is saved in the earliest that can hold it."""
NAMES_OF_FORMAT_2 = {"coefficients", "band", "line", "challenger", "one-predictor"}
"""The views, layers and sets that a reader of format 1 would refuse."""

Tagged = Any
"""A model or a feature map: an object whose "kind" says which."""
Index = Annotated[int, Meta(ge=0, le=10**15)]
Number = Annotated[float, Meta(ge=-1e250, le=1e250)]
Coordinate = Annotated[float, Meta(ge=-4 * MAX_NUMBER, le=4 * MAX_NUMBER)]
Size = Annotated[float, Meta(ge=0, le=1e250)]
Share = Annotated[float, Meta(ge=0, le=1)]
Row = Annotated[int, Meta(ge=0, le=10**9)]
Label = Annotated[int, Meta(ge=-1, lt=MAX_CLASSES)]


class SavedTable(Struct, omit_defaults=True):
    columns: Annotated[dict[str, list[str]], Meta(min_length=1, max_length=MAX_KEPT_COLUMNS)]
    """Each column's cells as the table wrote them, in runs that tabs part."""
    rows: Annotated[list[Row], Meta(min_length=1)]
    label: str | None = None
    decimal: Decimal | None = None
    semicolons: bool = False
    public: bool = False


class SavedOrigin(Struct):
    table: Index
    selection: Selection
    chosen: list[str]
    available: tuple[str, ...]
    as_read: bool


class SavedData(Struct, omit_defaults=True):
    title: str
    classes: Annotated[tuple[str, ...], Meta(min_length=2, max_length=MAX_CLASSES)]
    x1: list[float]
    x2: list[float]
    labels: list[Label]
    held_out: list[Index] = []
    columns: tuple[str, str] | None = None
    label: str | None = None
    skipped: Index = 0
    notes: tuple[str, ...] = ()
    builtin: str | None = None
    recipe: Recipe | None = None
    hidden: list[Label] | None = None
    split: Split | None = None
    words: tuple[Words, Words] = (None, None)
    grouped: bool = False
    ids: list[Row] | None = None
    origin: SavedOrigin | None = None


class SavedScaler(Struct):
    centre: list[Number]
    spread: list[Size]


class SavedUnits(Struct):
    features: Tagged
    basis: SavedScaler
    scaler: SavedScaler


class SavedStep(Struct, array_like=True):
    step: Index
    edit: Index
    units: Index
    loss: Size
    parameters: list[Number]
    memory: list[list[Number]] = []
    likelihood: Number | None = None


class SavedRun(Struct):
    classes: tuple[Label, ...]
    units: list[SavedUnits]
    edits: list[tuple[Index, Annotated[float, Meta(ge=0, le=1e9)]]]
    """The first step after each edit, and where it lies on the time axis."""
    current: bool
    """Whether the last period ran on the saved points and options."""
    now: SavedStep
    history: Annotated[list[SavedStep], Meta(min_length=1)]


class SavedSetup(Struct):
    model: Tagged
    features: Tagged
    descent: Descent
    pinned: bool = False
    run: SavedRun | None = None


class SavedShow(Struct):
    bounds: tuple[Number, Number, Number, Number]
    layers: list[str]
    views: tuple[str, str]
    enlarged: Annotated[int, Meta(ge=0, le=1)] | None = None
    pins: tuple[Index | None, Index | None] = (None, None)
    probe: tuple[Coordinate, Coordinate] | None = None
    picked: Index | None = None
    page: str = "probe"
    parameters: tuple[Index, Index] = (0, 1)
    threshold: Annotated[float, Meta(ge=LEAST_THRESHOLD, le=1 - LEAST_THRESHOLD)] = 0.5
    cell: tuple[Label, Label] | None = None
    ghosts: Index | None = None
    earlier: Index | None = None
    unit: tuple[Index, Index] | None = None
    layer: Index | None = None
    axes: tuple[Index, ...] = ()
    morph: Share = 1.0
    turn: tuple[Coordinate, Coordinate] = Show.turn
    distribution: tuple[Share, Share, Share] | None = Show.distribution
    moment: Share = 0.0
    rows: Annotated[int, Meta(ge=0, le=3)] = 3
    scale: str = Show.scale
    resampled: Index | None = None


class Header(Struct):
    format: Annotated[int, Meta(ge=1)]


class SavedScene(Header):
    show: SavedShow
    setups: Annotated[list[SavedSetup], Meta(min_length=1, max_length=MAX_SETUPS)]
    data: SavedData
    selected: Index = 0
    shelf: list[SavedSetup] = []
    kept: list[SavedData] = []
    tables: list[SavedTable] = []
