"""One point's loss and pull against its z, under both losses: square error is flat at the wrong end too."""

import numpy as np
from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QColor, QPainter

from lrviz.arrays import Floats
from lrviz.gui import theme
from lrviz.gui.drawing.axes import Axis, number_axis, paint_axes
from lrviz.gui.drawing.marks import draw_segments, joined
from lrviz.gui.drawing.still import Still
from lrviz.gui.drawing.text import write_haloed
from lrviz.gui.drawing.viewport import Viewport
from lrviz.gui.player import Player
from lrviz.gui.views.scores import ScoreView
from lrviz.models.losses import LOSSES, Loss
from lrviz.training.function import Function

_ENTROPY = LOSSES["cross-entropy"]
_TOP_LOSS = 3.0  # under square error; cross entropy gets room for all its points


def _heights(loss: Loss, margin: Floats) -> tuple[Floats, Floats]:
    """The loss and the pull of a point whose target is 1."""
    z, t = margin[None], np.ones((1, len(margin)))
    return loss.each(z, t), -loss.total(z, t)[1][0]


def _shown(used: Loss) -> tuple[Loss, Loss]:
    return _ENTROPY, LOSSES["square"] if used is _ENTROPY else used


class SlopesView(ScoreView):
    count_depth = 0.22

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._still = Still(opaque=True)

    def plot_scores(self, painter: QPainter, function: Function, z: Floats, target: Floats) -> None:
        margin, used = z * (2 * target - 1), function.model.criterion
        reach, height = self.reach(margin), (self.height() - 62) // 2
        viewports = [
            Viewport.of(
                (-reach, reach, 0, top), QRect(54, 8 + row * (height + 14), self.width() - 66, height)
            )
            for row, top in enumerate((_TOP_LOSS if used is LOSSES["square"] else reach + 1, 1.12))
        ]
        self._still.paint(
            painter, self.rect(), (viewports, used), lambda own: self._curves(own, viewports, used)
        )
        margin = margin.clip(-reach, reach)
        for viewport, heights in zip(viewports, _heights(used, margin), strict=True):
            self.mark(painter, viewport.pixels(np.array([margin, np.minimum(heights, viewport.bounds[3])])))
        look, low = theme.current(), np.array([-reach])
        for loss in _shown(used):  # named last, so that no point covers a name
            start = float(_heights(loss, low)[1][0])
            drop = 14 if loss is _ENTROPY else 30 if start > 0.5 else -20
            at, font = viewports[1].pixel(-reach, start) + QPointF(6, drop), theme.font(12, bold=loss is used)
            write_haloed(
                painter, at, loss.title.lower(), font, QColor(look.ink if loss is used else look.quiet)
            )

    def _curves(self, painter: QPainter, viewports: list[Viewport], used: Loss) -> None:
        look, (low, high, _, _) = theme.current(), viewports[0].bounds
        across = Axis(""), number_axis("← wrong      z      right →", low, high, viewports[0].width, 50)
        up = (
            number_axis("loss", 0, viewports[0].bounds[3], viewports[0].height, 26),
            Axis("|∂L/∂z|", ((0, "0"), (0.5, "½"), (1, "1"))),
        )
        margin = np.linspace(low, high, 200)
        for row, viewport in enumerate(viewports):
            paint_axes(painter, self.size(), viewport, across[row], up[row], True)
            for loss in _shown(used):
                heights, colour = _heights(loss, margin)[row], look.ink if loss is used else look.faint
                curve = viewport.pixels(np.array([margin, heights])[:, heights <= viewport.bounds[3]])
                draw_segments(painter, joined(curve), colour, 2)
