"""An arrow at each point, as long as its pull on the function, towards where it would rather be."""

import numpy as np
from PySide6.QtGui import QPainter

from lrviz.analysis.pulls import MOST_MARKS, marked, pulls
from lrviz.gui import theme
from lrviz.gui.drawing.marks import arrows, draw_segments
from lrviz.gui.drawing.text import write_tag
from lrviz.gui.plane.stage import Stage

_FULL_PULL = 46  # pixels
_SHORTEST = 1.5


class PullsLayer:
    name: str | None = "pulls"

    def paint(self, painter: QPainter, stage: Stage) -> None:
        frame, viewport, picture = stage.frame, stage.viewport, stage.frame.run.picture
        if picture is None or picture.function.encoding.classes != frame.points.present:
            return
        indices = marked(frame.points, frame.scene.show.picked)
        x, labels = frame.points.x[:, indices], frame.points.labels[indices]
        strength, direction = pulls(picture.function, x, labels, viewport.unit)
        length, heading = _FULL_PULL * np.minimum(strength, 3), direction.T * (1, -1)
        tails = viewport.pixels(x) + heading * (0.55 * stage.marker_size)
        for k in frame.points.present:
            seen = (labels == k) & (length > _SHORTEST)
            shafts = arrows(tails[seen], tails[seen] + heading[seen] * length[seen, None], 5.5)
            draw_segments(painter, shafts, theme.current().of_class(k), 1.7 if len(indices) < 200 else 1)
        if len(frame.points) > MOST_MARKS:
            corner = np.array([viewport.left, viewport.top + viewport.height], float)
            write_tag(
                painter, corner, f"pulls of {len(indices)} of {len(frame.points):,} points", viewport.rect
            )
