"""A table of classes against classes, as cells with a marker at the head of each row and column."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF

from lrviz.arrays import Floats
from lrviz.gui.plots.marks import INK, Bars, Ink, Label, Marks, points


def cells_in(room: QRectF, count: int) -> Floats:
    """Row by row, as the boxes of a diagram."""
    down, across = np.divmod(np.arange(count**2), count)
    width, height = room.width() / count, room.height() / count
    left, top = room.left() + across * width, -room.top() - down * height
    return np.column_stack([left, left + width - 1, top - height + 1, top])


def matrix_marks(
    cells: Floats, classes: Sequence[int], inks: list[Ink], texts: list[str], size: int
) -> Marks:
    """A number that its cell is too small for is left out."""
    count = len(classes)
    x, y = cells[:, :2].mean(axis=1), cells[:, 2:].mean(axis=1)
    width, height = cells[0, 1] - cells[0, 0], cells[0, 3] - cells[0, 2]
    heads = np.hstack(
        [
            [np.full(count, cells[0, 0] - 0.7 * size), y[::count]],
            [x[:count], np.full(count, cells[0, 3] + 0.6 * size)],
        ]
    )
    marks: Marks = {
        "cells": Bars(cells, inks),
        "heads": points(heads, np.tile(classes, 2), min(0.75 * size, 0.8 * width, 0.8 * height)),
    }
    for at, text in enumerate(texts):
        if (fitting := min(size + 1, int(1.4 * (width - 1) / len(text)))) >= 7:
            marks[f"cell {at // count + 1}, {at % count + 1}"] = Label(
                (x[at], y[at]), text, INK, fitting, bold=True
            )
    return marks
