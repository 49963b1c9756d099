"""What the views of a feature or hidden space share: their controls, and the glide from the plane."""

from typing import ClassVar

import numpy as np
from PySide6.QtWidgets import QSizePolicy

from lrviz.analysis.space import Space
from lrviz.arrays import Floats
from lrviz.data.points import Bounds
from lrviz.gui.memo import Watch
from lrviz.gui.panels.inputs import Slider, combo_box
from lrviz.gui.player import Player
from lrviz.gui.plots.viewport import Room
from lrviz.gui.scaling import sized
from lrviz.gui.views.marked import MarkedView, Sample
from lrviz.gui.widgets import column, icon_button, label, named, row
from lrviz.language import local, tr
from lrviz.session.frame import Frame
from lrviz.session.workspace import Workspace

# Translators: a space is seen from the side on which its boundary looks like a line.
EDGE_ON = tr("Edge-on")


def bounds_of(x: Floats, margin: float) -> Floats:
    """A row (low, high) for each row of x."""
    low, high = x.min(axis=1), x.max(axis=1)
    room = np.where(high - low > 1e-9 * np.abs(high) + 1e-90, margin * (high - low), 1 + 1e-3 * np.abs(high))
    return np.column_stack([low - room, high + room])


def flat(bounds: Floats) -> Bounds:
    left, right, bottom, top = bounds.ravel().tolist()
    return left, right, bottom, top


def shares(x: Floats, bounds: Floats) -> Floats:
    """From 0 to 1 within each row's bounds."""
    return np.asarray((x - bounds[:, :1]) / np.diff(bounds))


def axes_of(frame: Frame, dimensions: int, count: int) -> tuple[int, ...]:
    """The chosen ones, if they fit a space of `count` dimensions. None at all means edge-on."""
    axes = frame.scene.show.axes
    if len({*axes}) == len(axes) == dimensions < count and max(axes) < count:
        return axes
    return () if dimensions == 2 < count else tuple(range(dimensions))


def progress_of(frame: Frame) -> tuple[float, float]:
    """The morph, slow at both ends; and how far what belongs to the space alone has faded in."""
    return frame.morph**2 * (3 - 2 * frame.morph), max(0.0, 4 * frame.morph - 3)


def marker_growth(sample: Sample, room: Room) -> int:
    return 3 * (room.width > 400) + 3 * (len(sample.indices) <= 30)


class SpaceView(MarkedView):
    dimensions: ClassVar[int]

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._choices = Watch()
        self._chosen = Watch()
        morph = icon_button("play", "glide", tr("Glide between the plane and this space  (M)"), "small")
        morph.clicked.connect(player.glide)
        self._slider = named(Slider(self._slid), "morph", tr("From the plane to this space"))
        self._layer = combo_box("space-layer", tr("Hidden layer"), tr("The layer whose space is shown"))
        self._layer.activated.connect(lambda at: player.edit_show(layer=at, axes=()))
        self._boxes = [
            combo_box(
                f"space-axis-{n + 1}", tr("Axis {number}", number=n + 1), tr("What runs along this axis")
            )
            for n in range(self.dimensions)
        ]
        for axis, box in enumerate(self._boxes):
            box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            box.activated.connect(lambda at, axis=axis: self._choose(axis, self._boxes[axis].itemData(at)))
        sized(self._layer, 82)
        top = row(2, morph, self._slider, self._layer, 2, spacing=4, stretched=self._slider)
        self._arrows = [label(arrow, "quiet") for arrow in "→↑" * (self.dimensions == 2)]
        parts = [part for n, box in enumerate(self._boxes) for part in (*self._arrows[n : n + 1], box)]
        boxes = row(*parts, spacing=1)
        for box in self._boxes:
            boxes.setStretchFactor(box, 1)
        self.add_controls(column(top, boxes, spacing=2))

    def _slid(self, share: float, gesture: object) -> None:
        def slide(workspace: Workspace) -> None:
            workspace.edit(lambda scene: scene.with_show(morph=share))
            workspace.morph = share

        self.player.do(slide)

    def space(self) -> Space | None:
        now = self.frame.run.now
        layer = self.frame.scene.show.layer if self.dimensions == 2 else None
        return Space(now.function, layer) if now else None

    def _choose(self, axis: int, chosen: int | None) -> None:
        space = self.space()
        axes = [*(axes_of(self.frame, self.dimensions, len(space.titles)) if space else ())] or [0, 1]
        if chosen is not None:
            axes = [axes[axis] if other == chosen else other for other in axes]
            axes[axis] = chosen
        self._chosen = Watch()
        self.player.edit_show(axes=() if chosen is None else tuple(axes))

    def show_frame(self, frame: Frame) -> None:
        self.frame = frame
        space = self.space()
        titles = space.titles if space else ()
        layers = len(frame.setup.hidden)
        if self._choices.changed(titles, layers):
            self._layer.clear()
            self._layer.addItems([local(tr("Layer {number}", number=depth + 1)) for depth in range(layers)])
            self._layer.setVisible(layers > 1 and self.dimensions == 2)
            for box in self._boxes:
                box.clear()
                if self.dimensions == 2:
                    box.addItem(local(EDGE_ON), None)
                for index, title in enumerate(titles):
                    box.addItem(local(title), index)
            for part in (*self._boxes, *self._arrows):
                part.setVisible(len(titles) > self.dimensions)
        axes = axes_of(frame, self.dimensions, len(titles))
        if self._chosen.changed(titles, layers, axes, space and space.depth, frame.morph):
            self._slider.settle(frame.morph)
            self._layer.setCurrentIndex(space.depth - 1 if space else -1)
            for axis, box in enumerate(self._boxes):
                box.setCurrentIndex(box.findData(axes[axis]) if axes else 0)
        super().show_frame(frame)

    def depends_on(self) -> object:
        show = self.frame.scene.show
        return super().depends_on(), self.frame.morph, show.axes, show.layer, show.turn, show.threshold
