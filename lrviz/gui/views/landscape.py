"""Contours of the loss over two parameters, with the path of descent. A click sets the start."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRect, QTimer
from PySide6.QtGui import QColor, QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy

from lrviz.analysis.landscape import Landscape, landscape
from lrviz.arrays import Floats
from lrviz.gui import theme
from lrviz.gui.drawing.axes import AxesPicture, number_axis, plot_rect
from lrviz.gui.drawing.marks import arrows, draw_grid_image, draw_segments, image_from_channels, joined
from lrviz.gui.drawing.still import Still
from lrviz.gui.drawing.text import write_haloed, write_tag
from lrviz.gui.drawing.viewport import Viewport
from lrviz.gui.guard import guarded
from lrviz.gui.memo import Watch
from lrviz.gui.panels.inputs import combo_box
from lrviz.gui.player import Player
from lrviz.gui.views.base import View
from lrviz.gui.views.timeline import Series
from lrviz.gui.widgets import label, row
from lrviz.scene import compare, model_edits
from lrviz.scene.formula import parameter_names
from lrviz.training.descent import Objective
from lrviz.training.function import Function

_ROUGH, _FINE = (26, 150), (48, 600)  # nodes along a side, and points: while things move, and at rest
_FRAMES_BETWEEN = 4
_SETTLE_MS = 200
_WIDENING = 1.5
_ARROW = 38


class LandscapeView(View):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._axes, self._still, self._names = AxesPicture(), Still(), Watch()
        self._path = Series(
            lambda entry: entry.function.theta_for(self._objective.design.encoding.scaler).tolist()
        )
        self._ground: tuple[object, Floats, Landscape] | None = None
        self._age, self._units, self._viewport = 0, Watch(), Viewport.of((0, 1, 0, 1), QRect())
        self._stirred, self._settling = Watch(), QTimer(self, interval=_SETTLE_MS, singleShot=True)
        self._settling.timeout.connect(self.update)
        self._boxes = [
            combo_box(f"landscape-{name}", f"The parameter {name}", f"The parameter that runs {name}")
            for name in ("across", "up")
        ]
        for axis, box in enumerate(self._boxes):
            box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            box.activated.connect(lambda index, axis=axis: self._choose(axis, index))
        self.add_controls(
            row(6, label("→", "quiet"), self._boxes[0], 2, label("↑", "quiet"), self._boxes[1], 2, spacing=4)
        )

    @property
    def _objective(self) -> Objective:
        assert self.frame.run.descent
        return self.frame.run.descent

    def _chosen(self) -> tuple[int, int]:
        assert self.frame.run.now
        across, up = self.frame.scene.show.parameters
        return (
            (across, up)
            if across != up and max(across, up) < len(self.frame.run.now.function.theta)
            else (0, 1)
        )

    def _choose(self, axis: int, index: int) -> None:
        own, other = self._chosen()[axis], self._chosen()[1 - axis]
        pair = index, own if other == index else other
        self.player.edit(lambda scene: scene.with_show(parameters=pair[::-1] if axis else pair))

    def depends_on(self) -> object:
        run = self.frame.run
        return run.picture, run.now, run.descent, self.frame.scene.show.parameters

    def refresh(self) -> None:
        now = self.frame.run.now
        names = (
            parameter_names(now.function, self.frame.points.classes)
            if now and self._names_are_stale()
            else None
        )
        for axis, box in enumerate(self._boxes):
            if names:
                box.clear()
                box.addItems(names)
            box.setEnabled(now is not None)
            box.setCurrentIndex(self._chosen()[axis] if now else -1)
        self.update()

    def _names_are_stale(self) -> bool:
        return self._names.changed(
            self.frame.setup.features.names, self.frame.points.classes, self.frame.points.present
        )

    def plot(self, painter: QPainter) -> None:
        run, look = self.frame.run, theme.current()
        if run.descent is None or run.now is None or run.picture is None:
            return
        scaler, axes = run.descent.design.encoding.scaler, self._chosen()
        if self._units.changed(scaler):
            self._path.forget()
        series = self._path.of(run)
        shown = (
            run.picture.function
            if len(run.picture.function.theta) == len(run.now.function.theta)
            else run.now.function
        )
        theta, path = shown.theta_for(scaler), series.values[:, list(axes)]
        reach = 3.0 if run.descent.model.gives_probabilities else 1.0
        while reach < 1.12 * float(np.abs(path).max()):
            reach *= _WIDENING
        rect = plot_rect(self.size(), 8).adjusted(0, self.top_of_plot, 0, 0)
        viewport = self._viewport = Viewport.of((-reach, reach, -reach, reach), rect, equal=True)
        left, right, bottom, top = viewport.bounds  # equal scales keep the gradient square to the contours
        names, units = parameter_names(run.now.function, self.frame.points.classes), self._unit_word()
        across = number_axis(f"{names[axes[0]]}, {units}", left, right, viewport.width, 45)
        up = number_axis(f"{names[axes[1]]}, {units}", bottom, top, viewport.height, 36)
        self._axes.paint(painter, self.size(), viewport, across, up)
        ground = self._landscape(theta, axes, (right, top))
        self._still.paint(painter, viewport.rect, ground, lambda own: _paint_ground(own, viewport, ground))
        painter.setClipRect(viewport.rect)
        here = viewport.pixels(theta[list(axes), None])
        walked = viewport.pixels(path[: max(1, int(series.places.searchsorted(run.now.place - 1e-9)))].T)
        draw_segments(painter, joined(np.vstack([walked, here])), look.ink, 1.6)
        for corner in walked[:40][
            np.hypot(*np.diff(walked[:41], axis=0, append=here)[: len(walked[:40])].T) > 5
        ]:
            self.dot(painter, QPointF(*corner), QColor(look.ink), 2.2)
        if run.measure and run.measure.gradient is not None:
            downhill = run.measure.gradient[list(axes)] * (-1, 1)
            if np.abs(downhill).max() > 1e-6:
                heading = downhill / np.hypot(*downhill)
                draw_segments(painter, arrows(here, here + _ARROW * heading, 7), look.quiet, 2)
                at = QPointF(*(here[0] + (_ARROW + 16) * heading))
                write_haloed(painter, at, "−∇L", theme.font(12, bold=True), QColor(look.quiet), 0.5)
        self.dot(painter, QPointF(*here[0]), QColor(look.ink), 5)
        if run.count > _FINE[1]:
            corner = np.array([viewport.left, viewport.top + viewport.height], float)
            write_tag(painter, corner, f"on {ground.points} of {run.count:,} points", viewport.rect)

    def _unit_word(self) -> str:
        return "standardised" if self.frame.setup.standardizes(self.frame.points) else "raw"

    def _landscape(self, theta: Floats, axes: tuple[int, int], reach: tuple[float, float]) -> Landscape:
        """The other parameters move the ground. While they do, it is rough, and redone only now and then."""
        others, self._age = np.delete(theta, axes), self._age + 1
        if self._stirred.changed(self._objective, axes, reach, others.tobytes()) and self.isVisible():
            self._settling.start()
        moving = self._settling.isActive()
        key = self._objective, axes, reach, moving
        if self._ground and self._ground[0] == key:
            drift = float(np.abs(others - self._ground[1]).max(initial=0)) / min(reach)
            if drift == 0 or (moving and (drift < 0.01 or self._age < _FRAMES_BETWEEN)):
                return self._ground[2]
        size, most = _ROUGH if moving else _FINE
        most //= self._objective.design.encoding.shape.outputs if moving else 1
        self._ground, self._age = (key, others, landscape(self._objective, theta, axes, reach, size, most)), 0
        return self._ground[2]

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        run, index = self.frame.run, self.frame.scene.selected
        if run.now and run.descent and self._viewport.rect.contains(event.position().toPoint()):
            encoding = run.descent.design.encoding
            theta = run.now.function.theta_for(encoding.scaler).copy()
            theta[list(self._chosen())] = self._viewport.place(event.position())
            start = tuple(Function(run.descent.model, encoding, theta).parameters.tolist())
            self.player.edit(
                lambda s: replace(
                    model_edits.change_descent(compare.select(s, index), start=start), selected=s.selected
                )
            )


def _paint_ground(painter: QPainter, viewport: Viewport, ground: Landscape) -> None:
    look = theme.current()
    low, high = (np.array(QColor(shade).getRgb())[:3] for shade in (look.card, look.strong_edge))
    draw_grid_image(
        painter, viewport.rect, image_from_channels(low + (high - low) * ground.heights[:, :, None] ** 0.6)
    )
    draw_segments(painter, viewport.from_shares(ground.contours()), theme.faded(look.quiet, 0.55), 1)
