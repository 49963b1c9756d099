"""A slide's words as fields, where they stand on the slide. What is typed counts when a field is left."""

from typing import Any

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QWidget,
)

from lrviz.files.slide_keys import MOST_HEADING, MOST_TEXT
from lrviz.gui.guard import guarded
from lrviz.gui.saying import say
from lrviz.gui.widgets import column, named, row, styled
from lrviz.language import tr, tr_as
from lrviz.lessons.slides import Line, Slide
from lrviz.limits import MAX_DERIVATION

_LINES = {
    "heading": tr("Heading"),
    "formula": tr("A formula in LaTeX"),
    "ask": tr("A question for the room"),
    "answer": tr("Its answer, shown at the next press"),
    "try": tr("Something to try"),
}
_BOXES = {
    # Translators: {loss} and the stars are typed as they are.
    "text": (tr("Text. **This** is bold, and {loss} is a live number."), 46),
    "bullets": (tr("Bullets, one a line"), 84),
    "notes": (tr("Speaker's notes, which the room never sees"), 62),
}


class WordsForm(QWidget):
    left = Signal()
    """A field has been."""
    typed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._shown: dict[str, Any] = {}
        self._lines = {key: self._line(key, hint) for key, hint in _LINES.items()}
        self._boxes = {
            key: say(QPlainTextEdit(tabChangesFocus=True), placeholderText=hint)
            for key, (hint, _) in _BOXES.items()
        }
        for key, box in self._boxes.items():
            styled(named(box, f"edit-{key}", _BOXES[key][0]), "words").setFixedHeight(_BOXES[key][1])
            box.installEventFilter(self)
        self._steps: list[tuple[QLineEdit, QLineEdit]] = []
        """A derivation's lines, each with its reason."""
        self._step_rows = column(spacing=2)
        self._derivation = named(
            QScrollArea(widgetResizable=True), "edit-derivation", tr("A line for each press")
        )
        self._derivation.setWidget(holder := QWidget())
        holder.setLayout(column(self._step_rows, None))
        self._derivation.setFrameShape(QScrollArea.Shape.NoFrame)
        self._derivation.setFixedHeight(112)
        self.notes = self._boxes["notes"]
        """It stands under the slide."""
        top = row(self._lines["heading"], self._lines["formula"], spacing=4)
        top.setStretch(0, 2)
        top.setStretch(1, 1)
        question = row(*(self._lines[key] for key in ("ask", "answer", "try")), spacing=4)
        self.setLayout(
            column(top, self._boxes["text"], question, self._boxes["bullets"], self._derivation, spacing=4)
        )

    def _line(self, key: str, hint: str) -> QLineEdit:
        line = styled(named(say(QLineEdit(), placeholderText=hint), f"edit-{key}", hint), "words")
        line.setMaxLength(MOST_HEADING if key == "heading" else MOST_TEXT)
        line.returnPressed.connect(line.clearFocus)
        line.installEventFilter(self)
        return line

    def _show_derivation(self, lines: tuple[Line, ...]) -> None:
        """With an empty row under it, for the next line."""
        rows = min(MAX_DERIVATION, len(lines) + 1) * bool(lines)
        for number in range(len(self._steps) + 1, rows + 1):
            step = (
                self._line(f"line-{number}", tr("The next line, in LaTeX")),
                self._line(f"why-{number}", tr_as("the reason for a line of a derivation", "Why")),
            )
            self._step_rows.addLayout(row(*step, spacing=4))
            self._steps.append(step)
        typed = tuple(Line(each["line"], each["why"]) for each in self._values()["derivation"])
        for at, step in enumerate(self._steps):
            for field, text in zip(step, lines[at] if at < len(lines) else ("", ""), strict=True):
                if typed != lines:
                    field.setText(text)
                field.setVisible(at < rows or bool(step[0].text()))
        self._derivation.setVisible(bool(lines))

    def _values(self) -> dict[str, Any]:
        values: dict[str, Any] = {key: line.text().strip() for key, line in self._lines.items()}
        values |= {key: box.toPlainText().strip() for key, box in self._boxes.items()}
        values["bullets"] = [line.strip() for line in values["bullets"].splitlines() if line.strip()]
        texts = ((line.text().strip(), why.text().strip()) for line, why in self._steps)
        return values | {"derivation": [{"line": line, "why": why} for line, why in texts if line]}

    def type_heading(self) -> None:
        self._lines["heading"].setFocus()
        self._lines["heading"].selectAll()

    def changes(self) -> dict[str, Any]:
        """As a slide's keys; None removes one."""
        changed = {
            key: value or None
            for key, value in self._values().items()
            if value != self._shown.get(key, value)
        }
        if "answer" in changed:
            changed["reveal"] = {"text": changed.pop("answer")}
        return changed

    def mark_taken(self) -> None:
        self._shown = self._values()

    def show_slide(self, slide: Slide) -> None:
        answer = slide.beats[-1].text * slide.beats[-1].revealed
        lines = {
            "heading": slide.heading,
            "formula": slide.formula,
            "ask": slide.ask,
            "answer": answer,
            "try": slide.try_it,
        }
        boxes = {"text": slide.beats[0].text, "bullets": "\n".join(slide.bullets), "notes": slide.notes}
        for key, text in lines.items():
            if self._lines[key].text().strip() != text:
                self._lines[key].setText(text)
                self._lines[key].setCursorPosition(0)
        for key, text in boxes.items():
            if self._boxes[key].toPlainText().strip() != text:
                self._boxes[key].setPlainText(text)
        self._show_derivation(slide.derivation)
        on_page = slide.page is not None
        for key in ("heading", "formula", "try"):
            self._lines[key].setVisible(not on_page or bool(lines[key]))
        self._boxes["text"].setVisible(not on_page or bool(boxes["text"]))
        self._boxes["bullets"].setVisible(
            bool(slide.bullets or not (on_page or slide.live or slide.is_title or slide.derivation))
        )
        self.mark_taken()

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.left.emit()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.text():
            self.typed.emit()
        pastes = isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste)
        # A pasted picture is for the slide, whichever field has the keys.
        return (
            pastes
            and event.type() == QEvent.Type.ShortcutOverride
            and not QApplication.clipboard().image().isNull()
        )
