"""Saving and opening scenes."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any, Union

import msgspec
import numpy as np
from numpy.typing import NDArray

from lrviz.data.builtin import TITLES
from lrviz.data.generators import GENERATORS
from lrviz.data.points import UNLABELLED, PointSet, can_be_shown, check_coordinates
from lrviz.families import models
from lrviz.families.catalogue import LAYERS, VIEWS, pages
from lrviz.files import scene_format as saved
from lrviz.files.disk import check_size, read_bytes, write_bytes
from lrviz.files.scene_tables import saved_tables, table_from, with_origin
from lrviz.language import english, mapped, tr
from lrviz.lessons.slides import FULL_STOPS
from lrviz.limits import InputError
from lrviz.models.features import FEATURES, Plain
from lrviz.scene.compare import with_fitting_views
from lrviz.scene.guests import without_guests
from lrviz.scene.point_edits import MY_POINTS
from lrviz.scene.scene import SCALES, Dataset, Scene, Show, Split
from lrviz.training.function import Encoding, Function
from lrviz.training.history import Entry, Period, Progress
from lrviz.training.scaling import Scaler
from lrviz.training.setup import Setup

SUFFIX = ".lrviz"
_PART = 20_000
_MOST_HISTORY_NUMBERS = 100_000  # so that a large cascade saves without a pause


def with_suffix(path: Path) -> Path:
    """A scene is known by its ending, and must never take the place of the table that it came from."""
    return path if path.name.lower().endswith(SUFFIX) else Path(f"{path}{SUFFIX}")


def save_scene(scene: Scene, path: Path) -> None:
    write_bytes(path, encoded(scene))


def open_scene(path: Path) -> Scene:
    return decoded(read_bytes(path).removeprefix(b"\xef\xbb\xbf"), path.name)


def encoded(scene: Scene) -> bytes:
    scene = without_guests(scene)
    fields: dict[str, Any] = vars(scene.show) | {"layers": sorted(scene.show.layers)}
    show = saved.SavedShow(**fields)
    setups, shelf = ([_saved_setup(s, scene.points) for s in group] for group in (scene.setups, scene.shelf))
    tables, origins = saved_tables(scene)
    own, *kept = map(_saved_data, (scene.data, *scene.kept), origins)
    version = 2 if tables else _format_of(scene)
    whole = saved.SavedScene(version, show, setups, own, scene.selected, shelf, kept, tables)
    data = msgspec.json.encode(whole, enc_hook=_plain) + b"\n"
    check_size(tr("This scene"), len(data))  # or it could not be opened again
    return data


def _plain(value: Any) -> str | float:
    """For what msgspec does not know: a phrase, or one of numpy's numbers."""
    return english(value) if isinstance(value, str) else float(value)


def _format_of(scene: Scene) -> int:
    show = scene.show
    sets = (scene.data, *scene.kept)
    names = {*show.views, *show.layers, *(data.builtin for data in sets)}
    newer = names & saved.NAMES_OF_FORMAT_2 or show.scale != Show.scale or show.resampled is not None
    if newer or any(any(data.points.words) or data.points.grouped for data in sets):
        return 2
    return max(setup.model.scene_format for setup in (*scene.setups, *scene.shelf))


def decoded(data: bytes, name: str | None) -> Scene:
    """A scene in a lesson has no name."""
    try:
        version = msgspec.json.decode(data, type=saved.Header).format
        if version <= saved.FORMAT:
            return _scene(msgspec.json.decode(data, type=saved.SavedScene))
    except (msgspec.DecodeError, InputError, UnicodeError, RecursionError) as error:
        reason = mapped(_as_clause, str(error))
        raise InputError(
            tr("it is damaged, or is not a scene ({reason}).", reason=reason)
            if name is None
            else tr("{file} is damaged, or is not a scene ({reason}).", file=name, reason=reason)
        ) from None
    raise InputError(
        tr("it is in format {version}, which needs a newer lrviz than this one.", version=version)
        if name is None
        else tr(
            "{file} is in format {version}, which needs a newer lrviz than this one.",
            file=name,
            version=version,
        )
    )


def _as_clause(sentence: str) -> str:
    return sentence.replace(". - at", " at").rstrip(FULL_STOPS)


def _in_json(numbers: NDArray[Any]) -> Any:
    """In parts, since no other thread can run during one call."""
    parts = (numbers[start : start + _PART].tolist() for start in range(0, len(numbers), _PART))
    return msgspec.Raw(b"[" + b",".join(msgspec.json.encode(part)[1:-1] for part in parts) + b"]")


def _saved_data(data: Dataset, origin: saved.SavedOrigin | None) -> saved.SavedData:
    points = data.points
    x1, x2 = map(_in_json, points.x)
    return saved.SavedData(
        data.title,
        points.classes,
        x1,
        x2,
        _in_json(points.labels),
        _in_json(np.flatnonzero(points.held_out)),
        points.columns,
        data.label,
        data.skipped,
        data.notes,
        data.builtin,
        data.recipe,
        None if points.hidden is None else _in_json(points.hidden),
        None if data.split == Split() else data.split,
        points.words,
        points.grouped,
        _in_json(points.numbers) if origin and points.numbers is not None else None,
        origin,
    )


def _saved_setup(setup: Setup, points: PointSet) -> saved.SavedSetup:
    progress = setup.progress if setup.model.steps and setup.keeps(setup.progress, points) else None
    run = _saved_run(progress, setup.problem(points)) if progress else None
    return saved.SavedSetup(setup.model, setup.features, setup.descent, setup.pinned, run)


def _saved_run(progress: Progress, problem: object) -> saved.SavedRun:
    entries = progress.entries
    now = progress.now
    stride = 1 + len(entries) * len(now.function.theta) // _MOST_HISTORY_NUMBERS
    stride |= 1  # an even one would keep one side of a swing
    latest = next(entry for entry in entries if entry.period is entries[-1].period)
    kept = [e for i, e in enumerate(entries) if i % stride == 0 or e is latest or e is entries[-1]]
    edits = {period: i for i, period in enumerate(dict.fromkeys(entry.period for entry in entries))}
    units = {each: i for i, each in enumerate(dict.fromkeys(e.function.encoding for e in (*kept, now)))}

    def step(entry: Entry) -> saved.SavedStep:
        function = entry.function
        return saved.SavedStep(
            entry.step,
            edits[entry.period],
            units[function.encoding],
            entry.loss,
            function.theta.tolist(),
            [each.tolist() for each in entry.memory],
            entry.likelihood,
        )

    def scaler(each: Scaler) -> saved.SavedScaler:
        return saved.SavedScaler(each.centre.tolist(), each.spread.tolist())

    return saved.SavedRun(
        now.function.encoding.classes,
        [saved.SavedUnits(each.features, scaler(each.basis), scaler(each.scaler)) for each in units],
        [(period.step, period.time) for period in edits],
        entries[-1].period.problem == problem,
        step(now),
        [*map(step, kept)],
    )


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise InputError(otherwise)


def _scene(whole: saved.SavedScene) -> Scene:
    tables = [*map(table_from, whole.tables)]
    data, *kept = (with_origin(_dataset(each), each.origin, tables) for each in (whole.data, *whole.kept))
    show = whole.show
    setups, shelf = (tuple(_setup(s, data.points) for s in group) for group in (whole.setups, whole.shelf))
    _require(whole.selected < len(setups), tr("the selected set-up is missing"))
    _require(can_be_shown(show.bounds), tr("the bounds hold nothing"))
    _require(set(show.layers) <= LAYERS.keys(), tr("a layer is unknown"))
    _require(set(show.views) <= VIEWS.keys() and show.page in pages(), tr("a view is unknown"))
    _require(
        show.distribution is None or abs(sum(show.distribution) - 1) < 1e-6, tr("shares do not sum to 1")
    )
    _require(show.scale in SCALES, tr("the scale is unknown"))
    shown = replace(Show(**msgspec.structs.asdict(show)), layers=frozenset(show.layers))
    return with_fitting_views(Scene(data, setups, whole.selected, shown, shelf, tuple(kept)))


def _dataset(data: saved.SavedData) -> Dataset:
    count = len(data.labels)
    _require(len(data.x1) == len(data.x2) == count, tr("x1, x2 and labels differ in length"))
    _require(max(data.labels, default=0) < len(data.classes), tr("a label has no class"))
    _require(max(data.held_out, default=-1) < count, tr("a held-out point is missing"))
    _require(len({*data.classes} - {""}) == len(data.classes), tr("a class has no name of its own"))
    _require(data.builtin is None or data.builtin in TITLES, tr("the built-in set is unknown"))
    generator = GENERATORS.get(data.builtin or "")
    _require(data.recipe is None or (generator and generator.noise), tr("the recipe has no generator"))
    x = np.array([data.x1, data.x2], float)
    held_out = np.zeros(count, bool)
    check_coordinates(x)
    held_out[data.held_out] = True
    labels = np.array(data.labels, np.int8)
    hidden = None if data.hidden is None else np.array(data.hidden, np.int8)
    _require(
        hidden is None or (len(hidden) == count and (hidden < len(data.classes)).all()),
        tr("a hidden label is amiss"),
    )
    points = PointSet(x, labels, held_out & (labels != UNLABELLED), data.classes, data.columns, hidden)
    _require(data.ids is None or len(data.ids) == count, tr("ids and labels differ in length"))
    _require(data.columns or not (any(data.words) or data.grouped), tr("words or groups have no columns"))
    numbers = None if data.ids is None else np.array(data.ids, np.int32)
    points = replace(points, words=data.words, grouped=data.grouped, numbers=numbers)
    whole = Dataset(points, _title(data), data.builtin, data.recipe, data.label, data.skipped, data.notes)
    return replace(whole, split=data.split or Split())


def _title(data: saved.SavedData) -> str:
    """A title that lrviz gave, with or without a number after it, can be translated again."""
    own = TITLES[data.builtin] if data.builtin else MY_POINTS
    if numbered := re.fullmatch(rf"{re.escape(own)}( \d+)", data.title):
        return own + numbered[1]
    return own if data.title == own else data.title


def _one_of(kinds: Mapping[str, type], tagged: Any) -> Any:
    return msgspec.convert(tagged, Union[*kinds.values()])


def _setup(setup: saved.SavedSetup, points: PointSet) -> Setup:
    bare = Setup(
        _one_of(models(), setup.model), _one_of(FEATURES, setup.features), setup.descent, None, setup.pinned
    )
    _require(
        bare.model.takes_features or isinstance(bare.features, Plain), tr("this model takes no features")
    )
    return replace(bare, progress=_progress(setup.run, bare, points)) if setup.run else bare


def _progress(run: saved.SavedRun, setup: Setup, points: PointSet) -> Progress:
    model = setup.model
    if not model.steps or run.classes != setup.classes(points) or len(run.classes) < 2:
        raise InputError(tr("a run does not suit its model or its classes"))

    def scaler(each: saved.SavedScaler, length: int) -> Scaler:
        _require(len(each.centre) == len(each.spread) == length, tr("a scaler has the wrong length"))
        return Scaler(np.array(each.centre), np.array(each.spread))

    names = setup.features.titles
    encodings = [
        Encoding(
            _one_of(FEATURES, u.features),
            scaler(u.basis, 2),
            scaler(u.scaler, len(names)),
            run.classes,
            points.terms,
        )
        for u in run.units
    ]
    _require(all(each.features.titles == names for each in encodings), tr("a run has other features"))
    last = run.history[-1].edit
    periods = [
        Period(setup.problem(points) if run.current and index == last else None, step, time)
        for index, (step, time) in enumerate(run.edits)
    ]

    def entry(step: saved.SavedStep) -> Entry:
        if step.edit >= len(periods) or step.units >= len(encodings):
            raise InputError(tr("a step refers to nothing"))
        encoding = encodings[step.units]
        period = periods[step.edit]
        if len(step.parameters) != model.size(encoding.shape):
            raise InputError(tr("a step has the wrong number of parameters"))
        if period.step > step.step:
            raise InputError(tr("a step precedes its edit"))
        memory = tuple(map(np.array, step.memory)) if period.problem else ()
        lengths = setup.optimiser.memory_lengths(len(step.parameters))
        if [*map(len, memory)] not in ([], lengths):
            raise InputError(tr("a step has another optimiser's memory"))
        function = Function(model, encoding, np.array(step.parameters))
        if not model.is_valid(function.theta):
            raise InputError(tr("a step's parameters are not a function"))
        return Entry(step.step, function, step.loss, period, memory, step.likelihood)

    entries = tuple(map(entry, run.history))
    now = entry(run.now)
    ordered = all(a.step <= b.step and a.time <= b.time + 1e-9 for a, b in pairwise(entries))
    _require(ordered and entries[0].step <= now.step <= entries[-1].step, tr("the steps are out of order"))
    return Progress(entries, now)
