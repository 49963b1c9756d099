"""One point's loss and pull against its z, under both losses: square error is flat at the wrong end too."""

import numpy as np

from lrviz.arrays import Floats
from lrviz.gui.plots.marks import INK, Curve, Figure, Ink, Legend, Marks
from lrviz.gui.plots.ticks import HALVES, Axis, number_axis, reading
from lrviz.gui.plots.viewport import Room
from lrviz.gui.views.marked import MarkedView, Sample, reach_of, sample_of
from lrviz.gui.views.plot_view import Figures
from lrviz.language import mapped, tr
from lrviz.models.losses import CROSS_ENTROPY, SQUARE, Loss
from lrviz.session.frame import Frame

_TOP_LOSS = 3.0  # under square error; cross entropy gets room for all its points


def _heights(loss: Loss, margin: Floats) -> tuple[Floats, Floats]:
    """The loss and the pull of a point whose target is 1."""
    z = margin[None]
    t = np.ones((1, len(margin)))
    return loss.each(z, t), -loss.total(z, t)[1][0]


def _plot(sample: Sample, margin: Floats, row: int, room: Room) -> Figure:
    """Row 0 is the loss, and row 1 the pull."""
    used = sample.function.model.criterion
    reach = reach_of(margin)
    top = 1.05 if row else _TOP_LOSS if used is SQUARE else reach + 1
    viewport = room.viewport((-reach, reach, 0, top), (58, 8, 40 if row else 5, 7), (6, 6, 5, 3))
    left, right, bottom, ceiling = viewport.bounds
    steps = np.linspace(left, right, 120)
    losses = CROSS_ENTROPY, SQUARE if used is CROSS_ENTROPY else used
    inks = [INK if loss is used else Ink("faint") for loss in losses]
    marks: Marks = {
        loss.title.lower(): Curve(np.array([steps, _heights(loss, steps)[row]]), ink)
        for loss, ink in zip(losses, inks, strict=True)
    }
    margin = margin.clip(-reach, reach)
    marks |= sample.marks(np.array([margin, np.minimum(_heights(used, margin)[row], top)]))
    if row:
        marks |= sample.size_at((right, ceiling))
        axes = (
            # Translators: “wrong” and “right” say how a point is classified. Keep the spaces.
            number_axis(tr("← wrong      z      right →"), left, right, viewport.width, 50),
            Axis("|∂L/∂z|", HALVES),
        )
    else:
        titles = (mapped(str.lower, loss.title) for loss in losses)
        marks["key"] = Legend([(title, ink, 0) for title, ink in zip(titles, inks, strict=True)])
        axes = Axis(""), number_axis(tr("loss"), bottom, ceiling, viewport.height, 26)

    def read(z: float, _: float) -> str:
        value = float(_heights(used, np.array([z]))[row][0])
        name = tr("pull") if row else tr("loss")
        return reading("z", z, viewport.unit[0]) + ", " + reading(name, value, 0.001)

    return Figure(room, viewport, marks, axes, True, read)


def data(frame: Frame, room: Room) -> Figures:
    if isinstance(sample := sample_of(frame, two_classes=True), str):
        return sample
    margin = sample.function.outputs(sample.x)[0] * (2 * sample.targets - 1)
    upper = (room.height - 35) // 2
    bands = room.band(0, 0, upper), room.band(1, upper, room.height - upper)
    return [_plot(sample, margin, row, band) for row, band in enumerate(bands)]


class SlopesView(MarkedView):
    data = staticmethod(data)
