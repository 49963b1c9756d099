"""The Point tool: a click adds a point; a drag takes a handle, else a point, else pans."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF

from lrviz.gui.plane.boundary_handles import Handles, boundary_handles, feature_handles
from lrviz.gui.plane.layers.handles import RADIUS
from lrviz.gui.plane.tools.base import REACH, Pan, Stroke
from lrviz.language import tr, tr_as
from lrviz.scene import model_edits, point_edits
from lrviz.scene.scene import Scene

CLICK_PIXELS = 6


class PointTool(Stroke):
    title = tr_as("a tool", "Point")
    key = "P"

    @classmethod
    def hint(cls, name: str) -> str:
        # Translators: {name} is the name of a class, or “no class”.
        return tr("Click to add a point of {name}, or drag one to move it.", name=name)

    @classmethod
    def short_hint(cls, name: str) -> str:
        return tr("Click to add a point of {name}.", name=name)

    def press(self) -> None:
        self._drag: Callable[[QPointF], None] | None = None

    def move(self, at: QPointF) -> None:
        if self._drag is None and QLineF(self.start, at).length() >= CLICK_PIXELS:
            self._drag = self._grab()
        if self._drag:
            self._drag(at)

    def release(self) -> None:
        if self._drag is None:
            x = np.array(self.place(self.start))[:, None]
            self.player.click(lambda scene: point_edits.add_points(scene, x, self.label_at(self.start)))

    @property
    def moving(self) -> bool:
        return self._drag is not None

    def _grab(self) -> Callable[[QPointF], None]:
        frame = self.player.frame
        for label, place in feature_handles(frame).items():
            if QLineF(self.viewport.pixel(*place), self.start).length() <= RADIUS + 4:
                return self._carrying(partial(model_edits.move_handle, label=label), *place)
        handles = boundary_handles(frame, self.player.mouse, self.viewport)
        for end in handles or ():
            if handles and QLineF(end, self.start).length() <= REACH + 2:
                return self._holding(handles, moves=end is handles.knob)
        place, index = self.spot(self.start)
        if index is None:
            return Pan(self.player, self.viewport, self.start, self.label).move
        return self._carrying(partial(point_edits.move_point, index=index), *place)

    def _holding(self, handles: Handles, *, moves: bool) -> Callable[[QPointF], None]:
        """The knob carries the arrow along; the arrow's tip turns about the knob."""
        player = self.player
        model = self.player.frame.setup.model
        player.workspace.held = True

        def drag(at: QPointF) -> None:
            held = type(handles)(handles.knob + (at - self.start) * moves, handles.tip + at - self.start)
            player.mouse = replace(player.mouse, pivot=self.viewport.place(held.knob))
            player.drag(
                partial(model_edits.set_weights, parameters=held.parameters(self.viewport, model)), self
            )

        return drag

    def _carrying(self, edit: Callable[..., Scene], x: float, y: float) -> Callable[[QPointF], None]:
        """On an axis of two words, it goes to the one that the pointer is nearer to."""
        words = self.player.frame.points.words
        offset = self.viewport.pixel(x, y) - self.start
        offset = QPointF(offset.x() * (not words[0]), offset.y() * (not words[1]))
        return lambda at: self.player.drag(partial(edit, to=self.place(at + offset)), self)
