"""A distribution over three outcomes, as bars that can be dragged, with its entropy in bits."""

import math

import numpy as np
from PySide6.QtCore import QPointF

from lrviz.analysis.entropy import entropy
from lrviz.arrays import Floats
from lrviz.explain.formula import Piece, class_name
from lrviz.explain.items import worded
from lrviz.gui.memo import Watch
from lrviz.gui.panels.inputs import combo_box
from lrviz.gui.player import Mouse, Player
from lrviz.gui.plots.marks import INK, QUIET, Bars, Figure, Ink, Label, Marks
from lrviz.gui.plots.viewport import NONE, Room
from lrviz.gui.saying import say
from lrviz.gui.views.plot_view import Figures, PlotView
from lrviz.gui.widgets import row
from lrviz.language import english, local, tr, tr_as
from lrviz.scene.probe import spot_of
from lrviz.scene.scene import EVEN
from lrviz.session.frame import Frame

# Translators: two players of rock, paper, scissors.
_PRESETS = {tr("Plays at random"): EVEN, tr("Nearly always rock"): (0.98, 0.01, 0.01)}
_PROBE = tr("The answer at the probe")
# Translators: a distribution that the user has made by dragging its bars.
_OWN = tr("Your own")
_OUTCOMES = tr_as("in the game", "rock"), tr_as("in the game", "paper"), tr_as("in the game", "scissors")
# Translators: this and the next stand at the two ends of a scale of entropy.
_CERTAIN = tr("certain")
_MOST = tr("most: {bits:.3f}", bits=math.log2(3))
_HALF = 0.33  # of a bar's width


def _can_follow(frame: Frame) -> bool:
    now = frame.run.now
    return bool(now and now.function.model.gives_probabilities and len(now.function.encoding.classes) == 3)


def _follows(frame: Frame) -> bool:
    return frame.scene.show.distribution is None and _can_follow(frame)


def shares_of(frame: Frame, mouse: Mouse) -> Floats | None:
    spot = spot_of(frame.scene, mouse.hover)
    now = frame.run.now
    if _follows(frame) and now:
        return now.function.probabilities(spot.x)[:, 0] if spot else None
    return np.array(frame.scene.show.distribution or EVEN)


def _gauge(bits: float, size: int, room: Room) -> Figure:
    most = math.log2(3)
    viewport = room.viewport((0, most, 0, 1), NONE, (8, 8, room.height - 2.3 * size - 5, 2.3 * size))
    total = [
        Piece("H = −Σ p log₂ p = "),
        *worded(tr("{entropy} bits"), entropy=Piece(f"{bits:.3f}", "number")),
    ]
    marks: Marks = {
        "track": Bars(np.array([[0, most, 0, 1]]), [Ink("line")]),
        "bits": Bars(np.array([[0, bits, 0, 1]]), [INK]),
        "total": Label((most / 2, 1), total, INK, size + 1, (0, -1.1 * size)),
        "least": Label((0, 0), _CERTAIN, QUIET, max(12, size - 1), (0, 0.8 * size), 0),
        "most": Label((most, 0), _MOST, QUIET, max(12, size - 1), (0, 0.8 * size), 1),
    }
    return Figure(room, viewport, marks)


def data(frame: Frame, room: Room) -> Figures:
    shares = shares_of(frame, room.mouse)
    now = frame.run.now
    size = round(min(18, max(12, room.width / 24)))
    if shares is None:
        return tr("Point at the plane.")
    classes = now.function.encoding.classes if now and _follows(frame) else None
    upper, lower = room.band(0, 0, 4.1 * size), room.band(1, 4.1 * size, room.height - round(4.1 * size))
    viewport = lower.viewport((-0.5, 2.5, 0, 1), NONE, (8, 8, 1.9 * size, 1.6 * size))
    x = np.arange(3.0)
    rim = 1.5 * viewport.unit[1]
    inks = [*map(Ink, classes)] if classes else [Ink("strong_edge")] * 3
    marks: Marks = {
        "tracks": Bars(np.column_stack([x - _HALF, x + _HALF, 0 * x, 0 * x + 1]), [Ink("line", 0.4)]),
        "shares": Bars(np.column_stack([x - _HALF, x + _HALF, 0 * x, shares]), inks),
        "rims": Bars(np.column_stack([x - _HALF, x + _HALF, shares - rim, shares + rim]), [INK]),
    }
    for at, share in enumerate(shares.tolist()):
        name = class_name(frame.points.classes, classes[at], 9) if classes else Piece(_OUTCOMES[at])
        marks[f"share {at + 1}"] = Label((at, share), f"{share:.3f}", INK, size, (0, -0.8 * size), bold=True)
        marks[f"name {at + 1}"] = Label((at, 0), [name], INK, size, (0, size))
    return [
        _gauge(float(entropy(shares)) / math.log(2), size, upper),
        Figure(lower, viewport, marks, dragged=True),
    ]


class EntropyView(PlotView):
    data = staticmethod(data)

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._controls = Watch()
        self._box = combo_box(
            "distribution", tr("Distribution"), tr("Choose a distribution, or drag the bars")
        )
        say(self._box, placeholderText=_OWN)
        self._box.activated.connect(
            lambda at: player.edit_show(distribution=_PRESETS.get(self._box.itemData(at)))
        )
        self.add_controls(row(4, self._box, 2))

    def show_frame(self, frame: Frame) -> None:
        shown = frame.scene.show.distribution or EVEN
        if self._controls.changed(shown, _can_follow(frame), _follows(frame)):
            self._box.clear()
            for title in (*_PRESETS, *[_PROBE] * _can_follow(frame)):
                self._box.addItem(local(title), english(title))
            name = next((name for name, shares in _PRESETS.items() if shares == shown), _OWN)
            self._box.setCurrentIndex(self._box.findData(english(_PROBE if _follows(frame) else name)))
        super().show_frame(frame)

    def depends_on(self) -> object:
        shares = shares_of(self.frame, self.player.mouse)
        return shares is not None and shares.tolist(), _follows(self.frame) and self.frame.points.classes

    def dragged(self, start: QPointF, at: QPointF) -> None:
        """The other two share the rest as they did."""
        shares = shares_of(self.frame, self.player.mouse)
        if shares is None or not self.figures:
            return
        viewport = self.figures[1].viewport
        held = np.arange(3) == min(2, max(0, round(viewport.place(start)[0])))
        share = round(min(1, max(0, viewport.place(at)[1])), 2)
        rest = np.where(held, 0, shares + 1e-12)
        dragged = tuple(np.where(held, share, (1 - share) * rest / rest.sum()).round(9).tolist())
        self.player.drag(lambda scene: scene.with_show(distribution=dragged))
