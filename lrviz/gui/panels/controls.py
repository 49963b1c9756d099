"""A control for each kind of option. A model's panel is made of these, from its declaration alone."""

import math
from collections.abc import Callable, Sequence
from textwrap import fill
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from lrviz.gui.panels.formula_field import FormulaField
from lrviz.gui.panels.inputs import Field, Slider, combo_box
from lrviz.gui.saying import add_item, say
from lrviz.gui.scaling import scale_of, sized
from lrviz.gui.widgets import column, icon_button, label, named, row, tooltip
from lrviz.language import tr, tr_as
from lrviz.limits import MAX_LAYERS, MAX_UNITS
from lrviz.models.formulas import FUNCTIONS
from lrviz.models.options import (
    Amount,
    Choice,
    ClassWeights,
    Count,
    Few,
    Formulas,
    Layers,
    Numbers,
    Option,
    Priors,
    Share,
    Start,
    Switch,
    Whole,
)
from lrviz.wording import typed_number, typed_numbers, typed_whole

Commit = Callable[[Callable[[], Any], object], None]
"""Takes a function that gives the new value or raises InputError, and the gesture that it is part of."""

_TITLE_WIDTH = 76
_WEIGHTS_ROOM = 158


class Control(QWidget):
    def __init__(self, name: str, option: Any, commit: Commit) -> None:
        super().__init__()
        self.name = name
        self.option = option
        self.commit = commit
        self.build()

    def title(self, width: int = _TITLE_WIDTH) -> QWidget:
        title = say(label(self.option.title), toolTip=tooltip(self.option.help))
        title.setMinimumWidth(width)
        return title

    def build(self) -> None:
        raise NotImplementedError

    def show_value(self, value: Any, automatic: Any = None) -> None:
        """`automatic` is the value in force where the option is None."""
        raise NotImplementedError

    def set(self, value: Any, gesture: object = None) -> None:
        self.commit(lambda: value, gesture)

    def made_field(self, parse: Callable[[str], Any], *, takes_spaces: bool = False) -> Field:
        field = Field(
            lambda text: self.commit(lambda: parse(text), None),
            takes_spaces=takes_spaces or parse is typed_numbers,
        )
        return named(field, self.name, self.option.title, self.option.help)


class SwitchControl(Control):
    def build(self) -> None:
        self._box = named(
            say(QCheckBox(), text=self.option.title), self.name, self.option.title, self.option.help
        )
        self._box.clicked.connect(lambda on: self.set(on))
        self.setLayout(row(self._box))

    def show_value(self, value: Any, automatic: Any = None) -> None:
        self._box.setChecked(bool(automatic if value is None else value))


class ChoiceControl(Control):
    def build(self) -> None:
        self._box = combo_box(self.name, self.option.title, self.option.help)
        for value, text in self.option.labels.items():
            add_item(self._box, text, value)
        self._box.activated.connect(lambda index: self.set(self._box.itemData(index)))
        if self.option.step > 1:  # the step's heading is its title
            self.setLayout(row(self._box))
            return
        wide = max(map(len, self.option.labels.values())) > 12
        self.setLayout(
            column(self.title(), self._box, spacing=4)
            if wide
            else row(self.title(), self._box, stretched=self._box)
        )

    def show_value(self, value: Any, automatic: Any = None) -> None:
        self._box.setCurrentIndex(self._box.findData(value))


class AmountControl(Control):
    """A slider on a log scale, and a field. An empty field shows the automatic value in grey."""

    def build(self) -> None:
        self.slider = named(Slider(self._slid), f"{self.name}-slider", self.option.title, self.option.help)
        self.field = self.made_field(self._parse)
        sized(self.field, 76)  # any automatic rate fits
        self.setLayout(row(self.title(46), self.slider, self.field, stretched=self.slider))

    def _parse(self, text: str) -> float | None:
        if text.strip().casefold() in ("", "off", "auto"):
            return None if self.option.automatic else 0.0
        return typed_number(text)

    def _slid(self, share: float, gesture: object) -> None:
        value = float(f"{self.option.low * (self.option.high / self.option.low) ** share:.2g}")
        self.set(0.0 if self.option.may_be_zero and not share else value, gesture)

    def show_value(self, value: Any, automatic: Any = None) -> None:
        self.field.settle("" if value is None else f"{value:.10g}")
        say(
            self.field,
            placeholderText=tr_as("in an empty field", "auto") if automatic is None else f"{automatic:g}",
        )
        low, high = self.option.low, self.option.high
        self.slider.settle(math.log((value or automatic or low) / low) / math.log(high / low))


class CountControl(AmountControl):
    """A whole number over a wide range."""

    def _parse(self, text: str) -> float | None:
        return typed_whole(text)

    def _slid(self, share: float, gesture: object) -> None:
        low, high = self.option.slider
        self.set(round(float(f"{low * (high / low) ** share:.2g}")), gesture)

    def show_value(self, value: Any, automatic: Any = None) -> None:
        self.field.settle(str(value))
        low, high = self.option.slider
        self.slider.settle(math.log(value / low) / math.log(high / low))


class WholeControl(Control):
    """Minus, the number, plus."""

    def build(self) -> None:
        self._value = 0
        self.field = self.made_field(typed_whole)
        sized(self.field, 46)
        self.field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        less = tr("{title}: one less", title=self.option.title)
        more = tr("{title}: one more", title=self.option.title)
        self._less = icon_button("minus", f"{self.name}-less", less, "step")
        self._more = icon_button("plus", f"{self.name}-more", more, "step")
        for stepper, change in ((self._less, -1), (self._more, 1)):
            sized(stepper, 26, 26)
            stepper.clicked.connect(lambda _=False, change=change: self.set(self._value + change))
        self.setLayout(row(self.title(), None, self._less, self.field, self._more, spacing=3))

    def show_value(self, value: Any, automatic: Any = None) -> None:
        self._value = value
        self.field.settle(str(value))
        self._less.setEnabled(value > self.option.least)
        self._more.setEnabled(value < self.option.most)


class LayersControl(Control):
    def build(self) -> None:
        self._units: tuple[int, ...] = ()
        depth = Whole(
            tr("Hidden layers"), tr("How many layers of units stand before the output."), 1, MAX_LAYERS
        )
        self._depth = WholeControl(
            "layers", depth, lambda read, _: self.commit(lambda: self._deepened(read()), None)
        )
        self._rows = [self._row(layer) for layer in range(MAX_LAYERS)]
        self.setLayout(column(self._depth, *self._rows, spacing=4))

    def _row(self, layer: int) -> WholeControl:
        def commit(read: Callable[[], int], gesture: object) -> None:
            self.commit(lambda: (*self._units[:layer], read(), *self._units[layer + 1 :]), gesture)

        title = tr("Units in layer {number}", number=layer + 1)
        return WholeControl(f"units-{layer + 1}", Whole(title, self.option.help, 1, MAX_UNITS), commit)

    def _deepened(self, depth: int) -> tuple[int, ...]:
        self._depth.option.check(depth)
        return (self._units + self._units[-1:] * MAX_LAYERS)[:depth]

    def show_value(self, value: Any, automatic: Any = None) -> None:
        self._units = value
        self._depth.show_value(len(value))
        for layer, control in enumerate(self._rows):
            control.setVisible(layer < len(value))
            control.show_value(value[min(layer, len(value) - 1)])


def _written(numbers: tuple[float, ...]) -> str:
    return "  ".join(f"{number:z.12g}" for number in numbers)


class NumbersControl(Control):
    def build(self) -> None:
        self.field = self.made_field(typed_numbers)
        self.setLayout(row(self.title(46), self.field, stretched=self.field))

    def show_value(self, value: Any, automatic: Any = None) -> None:
        self.field.settle(_written(value))


class WeightsControl(NumbersControl):
    """Live numbers, with as many digits as the field has room for."""

    def build(self) -> None:
        self.field = self.made_field(typed_numbers)
        self.setLayout(row(self.title(0), self.field, stretched=self.field))

    def show_value(self, value: Any, automatic: Any = None) -> None:
        texts = ["  ".join(f"{number:z.{digits}g}" for number in value) for digits in (4, 3, 2)]
        room = _WEIGHTS_ROOM * scale_of(self)
        fitting = (text for text in texts if self.field.fontMetrics().horizontalAdvance(text) < room)
        self.field.settle(next(fitting, texts[0]))


class FormulasControl(Control):
    def build(self) -> None:
        field = FormulaField(self.set)
        functions = fill(", ".join(FUNCTIONS), 60)
        tip = (
            self.option.help + "\n" + tr("It takes + − * / ^, pi, e, and\n{functions}.", functions=functions)
        )
        self.field = named(field, "formulas", self.option.title, tip)
        sentence = label("", "refusal")
        sentence.setObjectName("mistake")
        sentence.setWordWrap(True)
        sentence.hide()
        field.judged.connect(lambda text: say(sentence, text=text))
        field.judged.connect(lambda text: sentence.setVisible(bool(text)))
        self.setLayout(column(field, sentence, spacing=4))

    def show_value(self, value: Any, automatic: Any = None) -> None:
        self.field.settle(value)


class ShareControl(AmountControl):
    def _parse(self, text: str) -> float | None:
        text = text.strip()
        return typed_number(text[:-1]) / 100 if text.endswith("%") else typed_number(text or "0")

    def _slid(self, share: float, gesture: object) -> None:
        self.set(round(0.9 * share / 0.05) / 20, gesture)

    def show_value(self, value: Any, automatic: Any = None) -> None:
        self.field.settle(f"{value:g}")
        self.slider.settle(value / 0.9)


class FewControl(AmountControl):
    """The slider's far end, like an empty field, means all."""

    _STOPS = (0, 1, 2, 3, 5, 10, 20, 50, None)

    def _parse(self, text: str) -> float | None:
        return None if text.strip().casefold() in ("", "all") else typed_whole(text)

    def _slid(self, share: float, gesture: object) -> None:
        self.set(self._STOPS[round(share * (len(self._STOPS) - 1))], gesture)

    def show_value(self, value: Any, automatic: Any = None) -> None:
        self.field.settle("" if value is None else str(value))
        say(self.field, placeholderText=tr_as("in an empty field", "all"))
        below = sum(value is None or stop < value for stop in self._STOPS if stop is not None)
        self.slider.settle(below / (len(self._STOPS) - 1))


class PriorsControl(Control):
    """The slider is the first class's prior, and the others share the rest as they did."""

    def build(self) -> None:
        self._priors: Sequence[float] = (0.5, 0.5)
        self.slider = named(
            Slider(self._slid), "prior-slider", tr("The first class's prior"), self.option.help
        )
        self.field = self.made_field(self._parse, takes_spaces=True)
        self.setLayout(column(row(self.title(46), self.slider, stretched=self.slider), self.field, spacing=4))

    def _with_first(self, first: float) -> tuple[float, ...]:
        rest = self._priors[1:]
        return first, *(float(f"{(1 - first) * prior / sum(rest):.4g}") for prior in rest)

    def _parse(self, text: str) -> tuple[float, ...]:
        numbers = typed_numbers(text)
        return self._with_first(numbers[0]) if len(numbers) == 1 and 0 < numbers[0] < 1 else numbers

    def _slid(self, share: float, gesture: object) -> None:
        self.set(self._with_first(min(0.99, max(0.01, round(share, 2)))), gesture)

    def show_value(self, value: Any, automatic: Any = None) -> None:
        self._priors = automatic or (0.5, 0.5)
        self.field.settle(_written(value))
        self.field.setPlaceholderText("  ".join(f"{prior:.2f}" for prior in automatic or ()))
        self.slider.settle(self._priors[0])


class NamedOrTypedControl(Control):
    """The field shows the numbers in force, so typing begins from ones that fit."""

    def build(self) -> None:
        self._numbers: tuple[float, ...] = ()
        self._box = combo_box(f"{self.name}-kind", self.option.title, self.option.help)
        for text in (*self.option.named.values(), tr_as("numbers that the user types", "Typed")):
            add_item(self._box, text)
        self._box.activated.connect(self._pick)
        self.field = self.made_field(typed_numbers)
        say(self.field, placeholderText=self.option.example)
        self.setLayout(column(row(self.title(46), self._box, stretched=self._box), self.field, spacing=4))

    def _pick(self, index: int) -> None:
        if index < len(self.option.named):
            self.set([*self.option.named][index])
            return
        if self._numbers:
            self.set(self._numbers)
        self.field.setFocus()
        self.field.selectAll()

    def show_value(self, value: Any, automatic: Any = None) -> None:
        typed = value not in self.option.named
        self._numbers = value if typed else tuple(float(f"{number:.4g}") for number in automatic or ())
        self._box.setCurrentIndex([*self.option.named, value].index(value))
        self.field.settle(_written(self._numbers))


_CONTROLS: dict[type[Option], type[Control]] = {
    Switch: SwitchControl,
    Choice: ChoiceControl,
    Amount: AmountControl,
    Whole: WholeControl,
    Count: CountControl,
    Layers: LayersControl,
    Numbers: NumbersControl,
    Start: NamedOrTypedControl,
    ClassWeights: NamedOrTypedControl,
    Share: ShareControl,
    Formulas: FormulasControl,
    Few: FewControl,
    Priors: PriorsControl,
}


def control_for(name: str, option: Option, commit: Commit) -> Control:
    return _CONTROLS[type(option)](name, option, commit)
