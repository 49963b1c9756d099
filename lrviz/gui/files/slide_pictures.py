"""A lesson's slides as pictures, and all of them as a handout."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from lrviz.explain.formula import Piece
from lrviz.families.catalogue import PLOTS, view_applies
from lrviz.files import decks
from lrviz.files.disk import write_bytes
from lrviz.files.handouts import Leaf, joined
from lrviz.gui import theme
from lrviz.gui.files.page_poster import PagePoster, poster_for
from lrviz.gui.files.pictures import Pdf, export, new_buffer
from lrviz.gui.files.poster import Poster
from lrviz.gui.lesson.deck_view import shape_of
from lrviz.gui.lesson.ink import Stroke, paint_ink
from lrviz.gui.lesson.words import paint_paragraph, paragraph
from lrviz.language import local, tr
from lrviz.lessons.rehearsal import Rehearsal
from lrviz.lessons.slides import Lesson, Page
from lrviz.limits import InputError
from lrviz.scene.scene import Scene
from lrviz.session.workspace import Workspace, settled
from lrviz.slices import Job, awaited, between

_OVERLAY_WIDTH = 1120
_NOTE_SIZES = (22, 18, 15, 12, 9, 6)


class Extras(NamedTuple):
    """What a handout has beside the slides."""

    answers: bool = True
    notes: bool = False
    ink: Mapping[int, Sequence[Stroke]] = {}


def slide_picture(rehearsal: Rehearsal, slide: int, size: QSize) -> Job[QImage]:
    """As it opens."""
    page, moment = yield from rehearsal.page(rehearsal.lesson.index_of(slide, revealed=False))
    workspace = yield from settled(Workspace(moment.scene, for_views=False))
    workspace.seek_reveal(hidden=moment.answer_hidden)
    with closing(poster_for(workspace, "stage", (size.width(), size.height()), page)) as poster:
        return poster.image()


def _ready(rehearsal: Rehearsal, slide: int, subject: str, *, answers: bool) -> Job[tuple[Page, Scene, bool]]:
    """And whether a model's answer is hidden."""
    page, moment = yield from rehearsal.page(rehearsal.lesson.index_of(slide, revealed=answers))
    if page.slide.trouble:
        raise InputError(
            tr("Slide {number}: {problem}", number=slide + 1, problem=page.slide.trouble.sentence)
        )
    if subject != "stage" and not page.slide.live:
        raise InputError(
            tr("Slide {number} has no scene, and so no {view} to show.", number=slide + 1, view=subject)
        )
    if subject in PLOTS and not view_applies(subject, moment.scene.setup):
        raise InputError(
            tr("The model of slide {number} has no view called {view}.", number=slide + 1, view=subject)
        )
    return page, moment.scene, moment.answer_hidden


def export_slides(
    lesson: Lesson, slides: Sequence[int], path: Path, subject: str, size: tuple[int, int], extras: Extras
) -> Job[None]:
    """Only a PDF takes more than one."""
    if lesson.deck and path.resolve() == lesson.deck.path.resolve():
        raise InputError(
            tr("{name} is the deck itself, which lrviz never changes: choose another name.", name=path.name)
        )
    rehearsal = Rehearsal(lesson)
    if path.suffix.lower() != ".pdf":
        page, scene, hidden = yield from _ready(rehearsal, slides[0], subject, answers=extras.answers)
        return (yield from export(scene, path, subject, size, page, hidden=hidden))
    leaves = []
    with closing(Pdf(new_buffer())) as pdf:
        for done, slide in enumerate(slides):
            share = done / len(slides)
            leaves += yield from between(share, share, _leaves(pdf, rehearsal, slide, subject, size, extras))
            yield share
        if not pdf.count:  # an empty file cannot be opened
            pdf.new_page(QSizeF(*size))
        data = pdf.finished()
    if lesson.deck and any(leaf.page is not None for leaf in leaves):
        deck = lesson.deck
        joining = decks.with_pdfium(lambda: joined(deck, data, leaves, notes=extras.notes))
        data = yield from between(1, 1, awaited(joining))
    write_bytes(path, data)


def _leaves(
    pdf: Pdf, rehearsal: Rehearsal, index: int, subject: str, size: tuple[int, int], extras: Extras
) -> Job[list[Leaf]]:
    page, scene, hidden = yield from _ready(rehearsal, index, subject, answers=extras.answers)
    slide = page.slide
    strokes = extras.ink.get(index, ())
    on_page = slide.page if subject == "stage" else None
    leaves = [Leaf(on_page, None)]
    if on_page is None or slide.live or slide.has_words or strokes:
        workspace = yield from settled(Workspace(scene))
        workspace.seek_reveal(hidden=hidden)
        shape = shape_of(page)
        over = _OVERLAY_WIDTH, round(_OVERLAY_WIDTH * shape.height() / shape.width())
        poster = (
            Poster(workspace, subject, size, page)
            if on_page is None
            else PagePoster(workspace, over, page, with_page=False)
        )
        leaves = [Leaf(on_page, pdf.count)]
        with closing(poster):
            poster.paint(painter := pdf.new_page(poster.sheet))
        paint_ink(
            painter, QRectF(QPointF(), poster.sheet), [_placed(each, poster, painter) for each in strokes]
        )
    if extras.notes and slide.notes:
        leaves.append(Leaf(None, pdf.count))
        _paint_notes(pdf, tr("Notes on slide {number}", number=index + 1), slide.notes)
    return leaves


def _placed(stroke: Stroke, poster: Poster | PagePoster, painter: QPainter) -> Stroke:
    """Ink on the plane goes with the points that it marks."""
    if not (stroke.on_plane and poster.plane_place):
        return stroke
    viewport, transform = poster.plane_place
    width, height = poster.sheet.toTuple()
    to_shares = transform * painter.transform().inverted()[0] * QTransform.fromScale(1 / width, 1 / height)
    return stroke._replace(places=[to_shares.map(viewport.pixel(*place)) for place in stroke.on_plane])


def _paint_notes(pdf: Pdf, title: str, notes: str) -> None:
    sheet = QSizeF(_OVERLAY_WIDTH, 630)
    painter: QPainter = pdf.new_page(sheet)
    lines = [[Piece(title, "number")], [], *([Piece(line)] for line in local(notes).splitlines())]
    with theme.tinted(None), theme.printing(True):
        painter.fillRect(QRectF(QPointF(), sheet), QColor(theme.current().card))
        documents = [paragraph(lines, size, sheet.width() - 80) for size in _NOTE_SIZES]
    fitting = (each for each in documents if each.size().height() <= sheet.height() - 60)
    paint_paragraph(painter, next(fitting, documents[-1]), QPointF(40, 30))
