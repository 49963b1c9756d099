"""A table whose file lists only some of its cells. A column is written out when it is looked at."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrviz.arrays import Ints
from lrviz.data.table import JOINT, Column, Table, distinct_names


class _Block(NamedTuple):
    """The listed cells of some rows, ordered by column."""

    height: int
    columns: Ints
    rows: Ints
    cells: NDArray[Any]


class _Chunks(Sequence[str]):
    def __init__(self, blocks: list[_Block], column: int, absent: str) -> None:
        self._blocks = blocks
        self._column = column
        self._absent = absent

    def __len__(self) -> int:
        return len(self._blocks)

    def __getitem__(self, index: Any) -> Any:
        block: _Block = self._blocks[index]
        listed = slice(*block.columns.searchsorted(np.array([0, 1], np.int32) + self._column))
        cells = np.full(block.height, self._absent, object)
        cells[block.rows[listed]] = block.cells[listed].tolist()
        return JOINT.join(cells.tolist())


class SparseBuilder:
    def __init__(self) -> None:
        self._blocks: list[_Block] = []
        self._rows: list[Ints] = []

    def add(self, rows: Sequence[dict[int, str]], numbers: Sequence[int]) -> None:
        """Each row's cells by column, and the rows' numbers in the file."""
        columns = np.fromiter((column for row in rows for column in row), np.int32)
        cells = np.array([cell for row in rows for cell in row.values()], np.dtypes.StringDType())
        positions = np.arange(len(rows), dtype=np.int32).repeat([*map(len, rows)])
        order = columns.argsort()
        self._blocks.append(_Block(len(rows), columns[order], positions[order], cells[order]))
        self._rows.append(np.array(numbers, np.int32))

    def table(self, names: dict[int, str], absent: dict[int, str]) -> Table:
        """`absent` is what a column's unlisted cells hold, where that is not 0."""
        columns = (
            Column(name, _Chunks(self._blocks, column, absent.get(column, "0")))
            for column, name in zip(names, distinct_names([*names.values()]), strict=True)
        )
        return Table(tuple(columns), np.concatenate(self._rows))
