"""Every point at its z and on its target, with a stick to the curve: the stick is ŷ − f."""

import numpy as np

from lrviz.gui.plots.marks import INK, Curve, Figure, Ink, Marks, paired, upright
from lrviz.gui.plots.ticks import HALVES, Axis, number_axis, reading
from lrviz.gui.plots.viewport import Room
from lrviz.gui.views.marked import MarkedView, reach_of, sample_of
from lrviz.gui.views.plot_view import Figures
from lrviz.language import tr
from lrviz.models.losses import sigmoid
from lrviz.notation import noted
from lrviz.session.frame import Frame


def data(frame: Frame, room: Room) -> Figures:
    if isinstance(sample := sample_of(frame, two_classes=True), str):
        return sample
    model = sample.function.model
    z = sample.function.outputs(sample.x)[0]
    targets = sample.targets
    squashes = model.gives_probabilities
    middle = model.threshold
    reach = reach_of(z - middle, 6 if squashes else 1.5)
    low, high = middle - reach, middle + reach
    viewport = room.viewport((low, high, 0, 1) if squashes else (low, high, low, high), pad=(7, 7, 12, 12))
    left, right, bottom, top = viewport.bounds
    z = z.clip(low, high)
    steps = np.linspace(left, right, 120)
    f, curve = (sigmoid(z), sigmoid(steps)) if squashes else (z, steps)
    on_target = np.array([z, targets])
    on_curve = np.array([z, f])
    marks: Marks = {"middle": Curve(upright([middle], bottom, top), Ink("faint"), 1, pairs=True)}
    for k, target in zip(sample.function.encoding.classes, (1, 0), strict=True):
        own = targets == target
        marks[f"misses {k + 1}"] = Curve(
            paired(on_target[:, own], on_curve[:, own]), Ink(k, 0.7), 1, pairs=True
        )
    picked = sample.indices == frame.scene.show.picked
    marks["curve"] = Curve(np.array([steps, curve]), INK, 2.2)
    marks["picked miss"] = Curve(paired(on_target[:, picked], on_curve[:, picked]), INK, 2.2, pairs=True)
    marks |= sample.marks(on_target) | sample.size_at((right, 0.22 if squashes else bottom))
    across = number_axis("z" if squashes else "w · x + b", left, right, viewport.width, 50)
    whole = squashes and top - bottom > 1
    up = (
        Axis(noted(tr("f = σ(z), and ŷ")), HALVES)
        if whole
        else number_axis(noted(tr("f, and ŷ")), bottom, top, viewport.height, 40)
    )

    def read(z: float, _: float) -> str:
        f = float(sigmoid(np.array(z))) if squashes else z
        return f"{reading('z', z, viewport.unit[0])}, {reading(noted('f'), f, 0.001)}"

    return [Figure(room, viewport, marks, (across, up), True, read)]


class SigmoidView(MarkedView):
    data = staticmethod(data)
