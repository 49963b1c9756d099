"""What each of a student's functions was found to be, with the example that shows a fault."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QTextBrowser

from lrviz.gui import theme
from lrviz.gui.player import Player
from lrviz.gui.views.base import View
from lrviz.gui.widgets import column, named
from lrviz.homework.verdicts import Mark, Verdict
from lrviz.language import joined, local, tr, tr_as
from lrviz.training.state import RunState

_SIGNS = {Mark.RIGHT: "✓", Mark.WRONG: "✗", Mark.FAILED: "✗", Mark.MISSING: "–"}
# Translators: three rows of an example: its inputs, the student's result, and the right result.
_PROOF = tr_as("an example", "with"), tr_as("an example", "yours"), tr_as("an example", "wanted")


def _html(text: str) -> str:
    return escape(local(text))


def _quiet(text: str) -> str:
    return f"<span style='color: {theme.current().quiet}'>{text}</span>"


def _table(rows: Sequence[Sequence[str]], gap: int = 0) -> str:
    cells = ("".join(f"<td style='padding-right: 7px'>{cell}</td>" for cell in row) for row in rows)
    return f"<table cellspacing='0' style='margin-top: {gap}px'><tr>{'</tr><tr>'.join(cells)}</tr></table>"


def _line(verdict: Verdict) -> list[str]:
    cells = _SIGNS[verdict.mark], verdict.function, _html(verdict.word)
    if verdict.mark is Mark.MISSING:
        return [*map(_quiet, cells)]
    return (
        [*cells]
        if verdict.mark is Mark.RIGHT
        else [f"<b style='font-weight: 600'>{cell}</b>" for cell in cells]
    )


def _details(verdict: Verdict) -> str:
    sentences = _html(joined(" ", verdict.sentences))
    title = f"<b style='font-weight: 600'>{verdict.function}</b>&nbsp; " * (
        not verdict.failure
    )  # which names it
    text = f"<p style='margin: 9px 0 0 0'>{title}{sentences}</p>"
    if verdict.proof is None:
        return text
    rows = zip(_PROOF, verdict.proof, strict=True)
    return text + _table(
        [(_quiet(_html(title)), _html(value).replace(" = ", "&nbsp;=&nbsp;")) for title, value in rows], 3
    )


def page(run: RunState) -> str:
    if not run.verdicts:
        assert run.setup.model.homework
        name = run.setup.model.homework.path.name
        return _html(run.failure.sentence) if run.failure else _quiet(_html(tr("Loading {name}…", name=name)))
    told = sorted((each for each in run.verdicts if each.sentences), key=lambda each: each.mark is Mark.RIGHT)
    later = run.failure and not any(verdict.failure for verdict in run.verdicts)
    parts = [_table([*map(_line, run.verdicts)])]
    if run.failure and later:
        heading = _html(tr("On these points"))
        title = f"<b style='font-weight: 600'>{heading}</b>&nbsp; "
        parts.append(f"<p style='margin: 9px 0 0 0'>{title}{_html(run.failure.sentence)}</p>")
    parts += map(_details, told)
    if any(verdict.mark is Mark.MISSING for verdict in run.verdicts):
        # Translators: “ours” is lrviz's own function in Python.
        remark = _quiet(_html(tr("Ours stands in for what is not written.")))
        parts.append(f"<p style='margin: 9px 0 0 0'>{remark}</p>")
    return "".join(parts)


class VerdictsView(View):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._text = named(QTextBrowser(), "verdicts", tr("Each of your functions, tried on small examples"))
        self._text.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # it would take Space and the arrows
        self._text.setStyleSheet("QTextBrowser { border: none; padding: 0; }")
        self.setLayout(column(self._text))

    def depends_on(self) -> object:
        run = self.frame.run
        return run.setup.model.homework, run.verdicts, run.failure

    def refresh(self) -> None:
        self._text.setHtml(page(self.frame.run))

    def draw(self, painter: QPainter) -> None:
        """The text covers it."""
