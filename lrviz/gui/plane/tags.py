"""Labels on the plane's lines, clear of each other and of the arrow w."""

import numpy as np
from PySide6.QtGui import QPainter

from lrviz.arrays import Floats
from lrviz.gui import theme
from lrviz.gui.drawing.marks import along
from lrviz.gui.drawing.text import text_width, write_tag
from lrviz.gui.plane.grip import grip_of
from lrviz.gui.plane.stage import Stage, Tag

_SHARES = np.array([0.06, 0.94, 0.17, 0.83, 0.3, 0.7])
_ROW = 23


def tag_line(stage: Stage, segments: Floats, text: str, turn: int, *, bold: bool = False) -> None:
    """It takes the first free place, beginning with the `turn`-th."""
    rect, grip = stage.viewport.rect, grip_of(stage.frame, stage.hand, stage.viewport)
    reach = min(250, text_width(text, theme.font(12, bold=True))) / 2 + 9
    taken = [
        *((tag.at, tag.reach) for tag in stage.tags),
        *((np.array([end.x(), end.y()]), 22) for end in grip or ()),
    ]
    shares = np.roll(_SHARES, -turn)
    # Counted from the upper end, so that a label stays put when the weights change sign.
    places = along(segments, shares if segments[0, 0, 1] <= segments[-1, 1, 1] else 1 - shares, shares=True)
    places = np.vstack([places, *(places[0] + (0, rows * _ROW) for rows in (1, -1, 2, -2, 3, -3))])
    places = places.clip((rect.left() + reach, rect.top() + 13), (rect.right() - reach, rect.bottom() - 13))
    free = (
        at for at in places if all((np.abs(at - other) >= (reach + its, _ROW)).any() for other, its in taken)
    )
    stage.tags.append(Tag(next(free, places[0]), reach, text, bold))


class Tags:
    """The layer that draws them, above all lines."""

    name: str | None = None

    def paint(self, painter: QPainter, stage: Stage) -> None:
        for tag in stage.tags:
            write_tag(painter, tag.at, tag.text, stage.viewport.rect, bold=tag.bold)
