"""Contours of the loss over two parameters, with the path of descent. A click sets the start."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QTimer
from PySide6.QtWidgets import QSizePolicy

from lrviz.analysis.landscape import equal_penalty, landscape
from lrviz.arrays import Floats
from lrviz.explain.formula import parameter_names, parameters_in_use
from lrviz.gui.memo import Watch
from lrviz.gui.panels.inputs import combo_box
from lrviz.gui.player import Player
from lrviz.gui.plots.marks import (
    INK,
    QUIET,
    Area,
    Curve,
    Figure,
    Image,
    Ink,
    Label,
    Marker,
    Marks,
    arrows,
    dots,
    tag,
)
from lrviz.gui.plots.shading import around
from lrviz.gui.plots.ticks import number_axis
from lrviz.gui.plots.viewport import Room, Viewport
from lrviz.gui.views.base import waiting
from lrviz.gui.views.plot_view import Figures, PlotView
from lrviz.gui.views.timeline import series
from lrviz.gui.widgets import label, row
from lrviz.language import local, tr
from lrviz.scene import compare, model_edits
from lrviz.session.frame import Frame
from lrviz.training.descent import Objective
from lrviz.training.function import Function

_ROUGH = 26, 150  # nodes along a side, and points, while things move
_FINE = 48, 600  # and at rest
_FRAMES_BETWEEN = 4
_SETTLE_MS = 200
_WIDENING = 1.5
_ARROW = 38


def chosen(frame: Frame) -> tuple[int, int]:
    """The places in θ of the two axes."""
    across, up = frame.scene.show.parameters
    used = parameters_in_use(frame.run.now.function, frame.points) if frame.run.now else [0, 1]
    return (across, up) if across != up and {across, up} <= {*used} else (used[0], used[1])


def _theta(frame: Frame) -> Floats | None:
    """Of the drawn function, in the units of descent."""
    run = frame.run
    if not (run.descent and run.now and run.picture):
        return None
    same = len(run.picture.function.theta) == len(run.now.function.theta)
    return (run.picture.function if same else run.now.function).theta_for(run.descent.design.encoding.scaler)


@lru_cache(maxsize=4)
def _ground(
    objective: Objective, held: tuple[float, ...], axes: tuple[int, int], viewport: Viewport, rough: bool
) -> Marks:
    size, most = _ROUGH if rough else _FINE
    most //= objective.design.encoding.shape.outputs if rough else 1
    ground = landscape(objective, np.array(held), axes, viewport.bounds, size, most)
    marks: Marks = {
        "heights": Image(ground.heights**0.6, around(viewport.bounds, size), [Ink("strong_edge")]),
        "contours": Curve(viewport.at_shares(ground.contours()), Ink("quiet", alpha=0.55), 1, pairs=True),
    }
    if objective.design.count > _FINE[1]:
        text = tr("on {used} of {total:,} points", used=ground.points, total=objective.design.count)
        marks["sample"] = tag(viewport.bounds[::2], text)
    return marks


def _penalty(objective: Objective, axes: tuple[int, int], here: Floats, viewport: Viewport) -> Marks:
    model = objective.model
    both_weights = model.spread(1, 0, objective.design.encoding.shape)[list(axes)].all()
    if not (model.penalised and both_weights and np.abs(here).sum() > 4 * viewport.unit[0]):
        return {}
    outline = equal_penalty(model, here)
    corner = outline[:, outline[1].argmin()]
    return {
        "less penalty": Area(outline, Ink("card", alpha=0.5)),
        "equal penalty": Curve(outline, INK, 1.4),
        "name of equal penalty": Label(corner, tr("equal penalty"), QUIET, offset=(0, 11), backing="wash"),
    }


def data(frame: Frame, room: Room, held: Floats | None = None) -> Figures:
    """With `held`, the ground is rough, and is that of those parameters and not of the drawn ones."""
    run = frame.run
    theta = _theta(frame)
    axes = chosen(frame)
    if theta is None or run.descent is None or run.now is None:
        return waiting(frame)
    objective = run.descent
    scaler = run.descent.design.encoding.scaler
    history = series(
        run, lambda entry: entry.function.theta_for(scaler).tolist(), (scaler, frame.scene.selected)
    )
    path = history.values[:, list(axes)].T
    here = theta[list(axes), None]
    reach = 3.0 if objective.model.gives_probabilities else 1.0
    while reach < 1.12 * float(np.abs(path).max()):
        reach *= _WIDENING
    # Equal scales keep the gradient square to the contours.
    viewport = room.viewport((-reach, reach, -reach, reach), equal=True)
    others = (theta if held is None else held) * ~np.isin(np.arange(len(theta)), axes)
    marks = _ground(objective, tuple(others.tolist()), axes, viewport, held is not None).copy()
    marks |= _penalty(objective, axes, here, viewport)
    walked = np.hstack([path[:, : max(1, int(history.times.searchsorted(run.now.time - 1e-9)))], here])
    strides = np.hypot(*np.diff(viewport.pixels(walked), axis=0).T)
    swings = np.count_nonzero(strides > 5) > 60  # which would blot in full ink
    marks["path"] = Curve(walked, Ink(alpha=0.35), 1) if swings else Curve(walked, INK, 1.6)
    marks["steps"] = dots(walked[:, :-1][:, :40][:, strides[:40] > 5], Marker("ink", 4.4, "dot"))
    if run.measure and run.measure.slope is not None:
        downhill = -run.measure.slope[list(axes), None]
        if np.abs(downhill).max() > 1e-6:
            heading = downhill / np.reshape(viewport.unit, (2, 1))
            tip, name = (
                viewport.shifted(here, heading / np.hypot(*heading) * length)
                for length in (_ARROW, _ARROW + 18)
            )
            marks["downhill"] = Curve(arrows(here, tip, viewport, 7), QUIET, pairs=True)
            marks["name of downhill"] = Label(name[:, 0], "−∇L", QUIET, bold=True, backing="wash")
    marks["now"] = dots(here, Marker("ink", 10, "dot"))
    names = [parameter_names(run.now.function, frame.points.classes)[axis] for axis in axes]
    if frame.setup.standardizes(frame.points):
        titles = [tr("{parameter}, standardised", parameter=name) for name in names]
    else:
        # Translators: in the data's own units.
        titles = [tr("{parameter}, raw", parameter=name) for name in names]
    across = number_axis(titles[0], *viewport.bounds[:2], viewport.width, 45)
    up = number_axis(titles[1], *viewport.bounds[2:], viewport.height, 36)
    return [Figure(room, viewport, marks, (across, up), reading=viewport.reader(*names))]


class LandscapeView(PlotView):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._names = Watch()
        self._stirred = Watch()
        self._ground = Watch()
        self._held: Floats | None = None
        self._age = 0
        self._click = object()
        self._settling = QTimer(self, interval=_SETTLE_MS, singleShot=True)
        self._settling.timeout.connect(self.refresh)
        self._boxes = [
            combo_box("landscape-across", tr("The parameter across"), tr("The parameter that runs across")),
            combo_box("landscape-up", tr("The parameter up"), tr("The parameter that runs up")),
        ]
        for axis, box in enumerate(self._boxes):
            box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            box.activated.connect(lambda _, axis=axis: self._choose(axis, self._boxes[axis].currentData()))
        self.add_controls(
            row(6, label("→", "quiet"), self._boxes[0], 2, label("↑", "quiet"), self._boxes[1], 2, spacing=4)
        )

    def _choose(self, axis: int, index: int) -> None:
        own = chosen(self.frame)[axis]
        other = chosen(self.frame)[1 - axis]
        pair = index, own if other == index else other
        self.player.edit(lambda scene: scene.with_show(parameters=pair[::-1] if axis else pair))

    def depends_on(self) -> object:
        run = self.frame.run
        return run.picture, run.now, run.descent, self.frame.scene.show.parameters, self.frame.points.classes

    def refresh(self) -> None:
        frame = self.frame
        now = self.frame.run.now
        stale = now and self._names.changed(
            frame.setup.features.names,
            frame.points.classes,
            frame.points.present,
            frame.points.single_feature,
        )
        for axis, box in enumerate(self._boxes):
            if now and stale:
                box.clear()
                names = parameter_names(now.function, frame.points.classes)
                for index in parameters_in_use(now.function, frame.points):
                    box.addItem(local(names[index]), index)
            box.setEnabled(now is not None)
            box.setCurrentIndex(box.findData(chosen(frame)[axis]) if now else -1)
        super().refresh()

    def figures_in(self, room: Room) -> Figures:
        """The other parameters move the ground. While they do, it is rough, and redone only now and then."""
        theta = _theta(self.frame)
        subject = self.frame.run.descent, chosen(self.frame), room[:5]
        others = None if theta is None else np.delete(theta, chosen(self.frame)).tobytes()
        if self._stirred.changed(subject, others) and room.live:
            self._settling.start()
        self._age += 1
        if self._ground.changed(subject, others is None) or self._age >= _FRAMES_BETWEEN:
            self._held = theta
            self._age = 0
        return data(self.frame, room, self._held if self._settling.isActive() else None)

    def clicked(self, at: QPointF) -> None:
        run = self.frame.run
        index = self.frame.scene.selected
        if run.now and run.descent and self.figures and self.figures[0].viewport.rect.contains(at.toPoint()):
            encoding = run.descent.design.encoding
            theta = run.now.function.theta_for(encoding.scaler).copy()
            theta[list(chosen(self.frame))] = self.figures[0].viewport.place(at)
            start = tuple(Function(run.descent.model, encoding, theta).parameters.tolist())
            self._click = object()
            self.player.edit(
                lambda s: replace(
                    model_edits.change_descent(compare.select(s, index), start=start), selected=s.selected
                ),
                self._click,
            )

    def double_clicked(self) -> None:
        """Its first click has set a start, which was not meant."""
        if self.player.workspace.last_gesture is self._click:
            self.player.do(lambda workspace: workspace.undo())
        super().double_clicked()
