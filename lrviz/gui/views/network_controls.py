"""The Network view's controls: units and layers added in place, and the picked unit's weights."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QToolButton, QWidget

from lrviz.gui.memo import Watch
from lrviz.gui.panels.inputs import Field
from lrviz.gui.player import Player
from lrviz.gui.saying import say
from lrviz.gui.scaling import scale_of, sized
from lrviz.gui.views.diagram import Diagram
from lrviz.gui.widgets import icon_button, label, named, row
from lrviz.language import tr, tr_as
from lrviz.limits import MAX_LAYERS, MAX_UNITS
from lrviz.models.base import Descending
from lrviz.scene import model_edits
from lrviz.scene.compare import select
from lrviz.session.frame import Frame
from lrviz.wording import subscript, typed_numbers

Hidden = tuple[int, ...]


def _resized(hidden: Hidden, depth: int, change: int) -> Hidden:
    """A layer goes with its last unit."""
    return tuple(filter(None, (*hidden[:depth], hidden[depth] + change, *hidden[depth + 1 :])))


class LayerButtons:
    """A minus and a plus over each hidden layer, and a plus over the output that adds a layer."""

    def __init__(self, player: Player, view: QWidget) -> None:
        self._player = player
        self._view = view
        self._watch = Watch()
        self._placed = Watch()
        self._hidden: Hidden = ()
        self._setup = 0
        self._pairs = [
            [
                self._button(
                    drawing, f"{name}-{depth + 1}", title, partial(_resized, depth=depth, change=change)
                )
                for drawing, name, title, change in (
                    ("minus", "remove-unit", tr("Remove a unit, or the layer with its last one"), -1),
                    ("plus", "add-unit", tr("Add a unit to this layer"), 1),
                )
            ]
            for depth in range(MAX_LAYERS)
        ]
        self._deeper = self._button(
            "layer", "add-layer", tr("Add a hidden layer"), lambda hidden: hidden + hidden[-1:]
        )

    def _button(self, drawing: str, name: str, title: str, change: Callable[[Hidden], Hidden]) -> QToolButton:
        def act() -> None:
            self._player.edit(
                lambda scene: model_edits.change_model(
                    select(scene, self._setup), hidden=change(self._hidden)
                )
            )

        button = icon_button(drawing, name, title, "small")
        button.setParent(self._view)
        sized(button, 20, 22)
        button.clicked.connect(act)
        return button

    def show_frame(self, frame: Frame) -> None:
        self._setup = frame.scene.selected
        hidden = self._hidden = frame.setup.hidden if frame.run.now else ()
        if self._watch.changed(hidden):
            self._deeper.setVisible(0 < len(hidden) < MAX_LAYERS)
            for depth, (less, more) in enumerate(self._pairs):
                less.setVisible(depth < len(hidden))
                more.setVisible(depth < len(hidden))
                less.setEnabled(hidden != (1,))
                more.setEnabled(hidden[depth : depth + 1] != (MAX_UNITS,))

    def arrange(self, diagram: Diagram) -> None:
        scale = scale_of(self._view)
        _, *columns, last = (round(scale * centres[0, 0]) for centres in diagram.centres)
        if self._placed.changed(columns, last):
            self._deeper.move(last - round(10 * scale), 0)
            for (less, more), x in zip(self._pairs, columns, strict=False):
                less.move(x - round(19 * scale), 0)
                more.move(x - round(scale), 0)


class UnitEditor(QWidget):
    """The picked unit's weights and bias, or the one weight of a picked edge, in the user's units."""

    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player = player
        self._watch = Watch()
        self._indices = range(0)
        self.source: int | None = None
        """The input whose edge is picked."""
        self._title = label()
        self._field = named(
            Field(self._typed, takes_spaces=True), "unit-weights", tr("Weights"), tr("Type other weights")
        )
        switch = say(QCheckBox(), text=tr_as("a unit is switched on", "On"))
        self._on = named(switch, "unit-on", tr("Unit on"), tr("A unit that is off gives 0"))
        self._on.clicked.connect(self._switch)
        self.setLayout(row(4, self._title, self._field, self._on, stretched=self._field))
        self.hide()

    def _typed(self, text: str) -> None:
        self._watch = Watch()
        self._player.edit(
            lambda scene: model_edits.set_some_weights(scene, self._indices, typed_numbers(text))
        )

    def _switch(self) -> None:
        self._watch = Watch()
        self._player.edit(
            lambda scene: model_edits.switch_unit(scene, scene.show.unit) if scene.show.unit else scene
        )

    def show_frame(self, frame: Frame) -> None:
        unit = frame.scene.show.unit
        function = frame.run.now.function if frame.run.now else None
        function = function if unit and frame.scene.selected == self._player.frame.scene.selected else None
        if not self._watch.changed(unit, self.source, function):
            return
        self.setVisible(function is not None)
        if not (unit and function and isinstance(function.model, Descending)):
            self.source = None
            return
        layers = function.model.layers(function.parameters, function.encoding.shape)
        depth, index = unit
        length = layers[depth].shape[1]
        first = sum(layer.size for layer in layers[:depth]) + index * length
        source = self.source if self.source is not None and self.source < length - 1 else None
        indices = range(first, first + length)
        self._indices = indices if source is None else indices[source : source + 1]
        say(self._title, text="w, b" if source is None else f"w{subscript(source + 1)}")
        self._field.settle("  ".join(f"{function.parameters[at]:z.4g}" for at in self._indices))
        self._on.setVisible(depth < len(layers) - 1)
        self._on.setChecked(index not in function.model.silent(depth))
