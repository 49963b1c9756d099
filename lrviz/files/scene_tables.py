"""The tables in a saved scene. Only the usable columns go in: never names, and never identifiers."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lrviz.data.builtin import REAL_SETS
from lrviz.data.extract import Extract
from lrviz.data.selection import ROLES, Selection
from lrviz.data.table import JOINT, Column, Table
from lrviz.files.scene_format import SavedOrigin, SavedTable
from lrviz.language import tr, tr_n
from lrviz.limits import InputError
from lrviz.scene.columns import in_use
from lrviz.scene.scene import Dataset, Scene
from lrviz.wording import listed, quoted


def _kept(scene: Scene) -> dict[Table, dict[Column, None]]:
    """A built-in set needs none, and nor does a table that is past the limits."""
    tables: dict[Table, dict[Column, None]] = {}
    for data in (scene.data, *scene.kept):
        if data.origin and data.builtin is None and data.origin.usable is not data.origin.chosen:
            tables.setdefault(data.origin.table, {}).update(dict.fromkeys(data.origin.usable))
    return tables


def _is_private(data: Dataset) -> bool:
    return bool(
        data.points.columns and data.builtin is None and not (data.origin and data.origin.table.public)
    )


def private_kept(scene: Scene) -> list[Dataset]:
    """The sets in the data menu that come from the user's own tables."""
    return [*filter(_is_private, scene.kept)]


def unshown_columns(scene: Scene) -> str:
    """What saving would pass on of the user's own tables, beside what is on the plane; nothing if none."""
    origin = scene.data.origin
    private = origin and not origin.table.public
    columns = _kept(replace(scene, kept=())).get(origin.table, ()) if origin and private else ()
    names = [quoted(column.name) for column in columns if origin and column not in origin.chosen]
    titles = [quoted(data.title) for data in private_kept(scene)]
    others = tr_n(
        "{count:,} other column of your table ({names})",
        "{count:,} other columns of your table ({names})",
        len(names),
        names=listed(names, 6),
    )
    # Translators: a noun phrase, for what a saved scene would pass on of the tables with these titles.
    in_menu = tr("what the data menu has of {titles}", titles=listed(titles, 4))
    return listed([others] * bool(names) + [in_menu] * bool(titles))


def only_columns_shown(scene: Scene) -> Scene:
    """Other tables in the data menu go too."""
    others = (data for data in scene.kept if not _is_private(data))
    data, *kept = (replace(each, origin=None) for each in (scene.data, *others))
    return replace(scene, data=data, kept=tuple(kept))


def saved_tables(scene: Scene) -> tuple[list[SavedTable], list[SavedOrigin | None]]:
    """And the origin of the set on the plane, and then of each kept one."""
    kept = _kept(scene)
    tables = [
        SavedTable(
            {
                column.name: [chunk.replace("\t", " ").replace(JOINT, "\t") for chunk in column.chunks]
                for column in table.columns
                if column in columns
            },
            table.rows.tolist(),
            table.label.name if table.label in columns and table.label else None,
            table.decimal,
            table.semicolons,
            table.public,
        )
        for table, columns in kept.items()
    ]
    return tables, [_saved_origin(data, [*kept]) for data in (scene.data, *scene.kept)]


def _saved_origin(data: Dataset, tables: Sequence[Table]) -> SavedOrigin | None:
    origin = data.origin
    if origin is None or origin.table not in tables or data.builtin:
        return None
    # By name, since a column's number changes when others are left out.
    given = origin.selection.given
    names = {role: origin.table.column(given[role]).name if role in given else None for role in ROLES}
    selection = replace(origin.selection, **(names | in_use(data)))  # type: ignore[arg-type]
    chosen = [column.name for column in origin.chosen]
    return SavedOrigin(tables.index(origin.table), selection, chosen, origin.available, data.as_read)


def table_from(saved: SavedTable) -> Table:
    columns = {}
    for name, runs in saved.columns.items():
        if sum(run.count("\t") + 1 for run in runs) != len(saved.rows) or any(JOINT in run for run in runs):
            raise InputError(tr("a column has not one cell for each row"))
        columns[name] = Column(name, [run.replace("\t", JOINT) for run in runs])
    return Table(
        tuple(columns.values()),
        np.array(saved.rows, np.int32),
        semicolons=saved.semicolons,
        decimal=saved.decimal,
        label=columns.get(saved.label or ""),
        public=saved.public,
    )


def with_origin(data: Dataset, saved: SavedOrigin | None, tables: Sequence[Table]) -> Dataset:
    if data.builtin in REAL_SETS and data.points.columns:
        x, y = data.points.columns
        try:
            read = REAL_SETS[data.builtin].extract(Selection(x, y or None, data.label))
        except InputError:  # then it has no other columns to offer
            return data
        selection = replace(
            read.selection, classes=tuple(k for k in data.points.classes if k in read.available)
        )
        return replace(data, origin=replace(read, points=data.points, selection=selection))
    if saved is None:
        return data
    if saved.table >= len(tables) or data.points.columns is None:
        raise InputError(tr("a table is missing"))
    table = tables[saved.table]
    for name in (*saved.selection.given.values(), *filter(None, in_use(data).values())):
        table.column(name)
    points = data.points
    read_points = (
        points.changed(labels=points.truth) if saved.as_read else points.only(np.zeros(len(points), bool))
    )
    chosen = tuple(map(table.column, saved.chosen))
    origin = Extract(
        read_points,
        table,
        saved.selection,
        data.label,
        saved.available,
        data.skipped,
        (),
        (),
        chosen,
        table.columns,
    )
    return replace(data, origin=origin)
