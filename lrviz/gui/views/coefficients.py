"""The table that a statistics package prints, with a sentence for each row, and a forest plot."""

import math

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication

from lrviz.analysis.inference import Inference, Obstacle
from lrviz.explain import coefficients
from lrviz.explain.formula import Piece
from lrviz.explain.items import Cell, Item, Table, line, prose, remark
from lrviz.gui.drawing.page import page_text, paint_page
from lrviz.gui.player import Player
from lrviz.gui.plots.marks import INK, QUIET, Curve, Figure, Label, Marker, Marks, dots, paired, upright
from lrviz.gui.plots.ticks import Axis, multiples, round_step
from lrviz.gui.plots.viewport import Room
from lrviz.gui.views.plot_view import Figures, PlotView
from lrviz.gui.widgets import button, row
from lrviz.language import local, mapped, tr, tr_as
from lrviz.scene.model_edits import resample
from lrviz.session.frame import Frame
from lrviz.training.state import Status
from lrviz.wording import listed, precise, shortened, superscript

_MOST_TERMS = 7
_ROOMY = 400  # pixels of height, from which there is room for the forest and the remarks
_ROW = 30
_DECADE = math.log(10)
_FEW_COLUMNS = "", tr("estimate"), tr("SE"), "p", tr_as("short for “odds ratio”", "ratio")


def _ratio_ticks(low: float, high: float, pixels: int) -> tuple[tuple[float, str], ...]:
    """Round ratios, at their logarithms."""
    if max(-low, high) > 10 * _DECADE:
        powers = multiples(
            max(1, round_step((high - low) / _DECADE * 60 / pixels)), low / _DECADE, high / _DECADE
        )
        return tuple(
            (power * _DECADE, f"10{superscript(round(power))}" if power else "1") for power in powers
        )
    if high - low < 1.2:
        ratios = multiples(
            round_step((math.exp(high) - math.exp(low)) * 55 / pixels), math.exp(low), math.exp(high)
        )
    else:
        ratios = [1.0, *(factor * 10.0**power for factor in (1, 2, 5) for power in range(-10, 11))]
    ticks: dict[float, str] = {}
    for ratio in ratios:
        at = math.log(ratio)
        if low <= at <= high and all(abs(at - other) > (high - low) * 40 / pixels for other in ticks):
            ticks[at] = precise(ratio, 9 if 0.001 <= ratio < 1e4 else 1).replace("1×", "")
    return tuple(ticks.items())


def _forest_height(fit: Inference, room: Room) -> int:
    return (_ROW * min(len(fit.terms) - 1, _MOST_TERMS) + 52) * (room.height >= _ROOMY)


def data(frame: Frame, room: Room) -> Figures:
    """The forest: each feature's odds ratio and its interval, on a log scale."""
    fit = frame.inference
    if not isinstance(fit, Inference):
        return coefficients.why_none(fit).text if isinstance(fit, Obstacle) else ""
    if not (height := _forest_height(fit, room)):
        return []
    terms = fit.terms[1 : 1 + _MOST_TERMS]
    middle, low, high = np.array([term.log_ratios for term in terms]).T
    rows = -np.arange(len(terms), dtype=float)
    bounds = min(0, low.min()), max(0, high.max(), low.min() + 1e-6), rows[-1] - 0.35, 0.75
    room = room.band(0, room.height - height, height)
    viewport = room.viewport(bounds, (8, 8, 40, 4), pad=(16, 16, 0, 0))
    left, right, bottom, top = viewport.bounds
    marks: Marks = {
        "no effect": Curve(upright([0], bottom, top), QUIET, 1, pairs=True),
        "intervals": Curve(paired(np.array([low, rows]), np.array([high, rows])), pairs=True),
        "ratios": dots(np.array([middle, rows]), Marker("ink", 9, "dot")),
    }
    for term, x, y in zip(terms, middle, rows, strict=True):
        name = shortened(coefficients.name_of(term), 24)
        align = (x - left) / (right - left)
        marks[f"name {1 - y:.0f}"] = Label((x, y), name, INK, 12, (0, -13), align, backing="wash")
    across = Axis(tr("odds ratio; 1 means no effect"), _ratio_ticks(left, right, viewport.width))
    return [Figure(room, viewport, marks, (across, Axis("")))]


def _table(header: tuple[str, ...], rows: list[list[str]]) -> Table:
    return Table(
        header,
        [[Cell(line(name)), *(Cell([Piece(text, "number")]) for text in rest)] for name, *rest in rows],
    )


def _heading(name: str, longest: int) -> str:
    return shortened(name.rpartition(" = ")[2] if len(name) > longest else name, longest)


def _waits(frame: Frame) -> bool:
    """Whether the curve on the plane rests short of the best fit."""
    return frame.run.status is Status.UNDER_WAY and not frame.playing


def items(frame: Frame, fit: Inference, room: Room) -> list[Item]:
    """Up to three terms stand side by side, which suits a narrow slot; more have a row each."""
    roomy = room.height >= _ROOMY
    rows = [*map(coefficients.cells, fit.terms[: 1 + _MOST_TERMS])]
    sentences = coefficients.sentences(fit, frame.points, frame.scene.data.label)
    if len(rows) <= 3:
        longest = max(7, room.width // (8 * len(rows) + 10))
        header = "", *(mapped(_heading, name, longest) for name, *_ in rows)
        page: list[Item] = [
            _table(header, [[*each] for each in zip(coefficients.COLUMNS, *rows, strict=True)][1:])
        ]
        page += [None, *map(prose, sentences[1:]), *[remark(sentences[0])] * roomy]
    else:
        page = [_table(_FEW_COLUMNS, [[each[at] for at in (0, 1, 2, 4, 5)] for each in rows])]
        # Translators: Copy is the button. There are always more than three terms.
        page.append(remark(tr("Copy gives every figure of all {count} terms.", count=len(fit.terms))))
    totals = [line(name + " ", Piece(value, "number"), "   ") for name, value in coefficients.totals(fit)]
    page += [None, *(totals[:2] if room.width < 300 else [totals[0] + totals[1]]), totals[2] + totals[3]]
    for earlier in frame.sureness.earlier[: 2 if roomy else 1]:
        terms = listed(earlier.terms)
        aic = coefficients.total(earlier.aic)
        if earlier.comparable:
            text = tr("With {terms}, AIC was {aic}; lower is better.", terms=terms, aic=aic)
        else:
            text = tr(
                "With {terms}, AIC was {aic}, but on other rows ({rows:,}), so the two cannot be compared.",
                terms=terms,
                aic=aic,
                rows=earlier.rows,
            )
        page.append(prose(text))
    crowded = len(rows) == 3 and not roomy
    lead = coefficients.AT_THE_OPTIMUM + (" " + coefficients.PLAY_TO_IT) * (_waits(frame) and not crowded)
    return [remark(lead), *page, *[None, remark(coefficients.GROUPED)] * (frame.points.grouped and roomy)]


class CoefficientsView(PlotView):
    data = staticmethod(data)
    enlarged_share = 62

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._copy = button(tr("Copy"), "copy-coefficients", "plain", tr("Copy the table, for a spreadsheet"))
        self._copy.clicked.connect(self._copy_table)
        # Translators: the confidence band.
        self._band = button(tr("Band"), "show-band", "plain", tr("Draw the 95% band on the plane"))
        self._band.setCheckable(True)
        self._band.clicked.connect(
            lambda: self.edit_own(lambda scene: scene.with_show(layers=scene.show.layers ^ {"band"}))
        )
        again = button(
            tr("Resample"), "resample", "plain", tr("Fit samples that are drawn again from these points")
        )
        again.clicked.connect(lambda: self.edit_own(resample))
        self.add_controls(row(4, self._band, again, None, self._copy, 2, spacing=4))

    def depends_on(self) -> object:
        frame = self.frame
        return (
            frame.inference,
            frame.sureness.earlier,
            frame.points.classes,
            frame.shows("band"),
            _waits(frame),
        )

    def refresh(self) -> None:
        self._copy.setEnabled(isinstance(self.frame.inference, Inference))
        self._band.setChecked(self.frame.shows("band"))
        super().refresh()
        self.update()

    def _copy_table(self) -> None:
        assert isinstance(self.frame.inference, Inference)
        QApplication.clipboard().setText(coefficients.spreadsheet(self.frame.inference))
        self.player.say(tr("The table is on the clipboard."), "quiet")

    def _page_room(self) -> Room:
        return Room(0, self.top_of_plot, self.room.width(), self.room.height() - self.top_of_plot)

    def text(self) -> str:
        """The page as plain lines."""
        fit = self.frame.inference
        if not isinstance(fit, Inference):
            return local(coefficients.why_none(fit).text) if fit else ""
        return page_text(items(self.frame, fit, self._page_room()))

    def draw(self, painter: QPainter) -> None:
        super().draw(painter)
        if isinstance(fit := self.frame.inference, Inference):
            room = self._page_room()
            page = QRectF(6, room.top + 4, room.width - 10, room.height - _forest_height(fit, room) - 6)
            paint_page(painter, page, items(self.frame, fit, room), largest=15)
