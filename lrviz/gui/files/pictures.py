"""Exporting a scene as a picture or a film."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from lrviz.families.catalogue import PLOTS, view_applies
from lrviz.files import films
from lrviz.files.disk import write_bytes
from lrviz.gui.files.poster import Poster
from lrviz.lessons.rehearsal import Rehearsal
from lrviz.lessons.slides import Lesson, Page
from lrviz.limits import InputError
from lrviz.scene.scene import Scene
from lrviz.session.replay import FRAMES_A_SECOND, replay
from lrviz.session.workspace import Workspace, settled
from lrviz.slices import Job
from lrviz.wording import listed

_DOTS_A_UNIT = 8  # a PDF's dots to a unit of the sheet, so that text is not placed on a coarse grid


def picture(scene: Scene, subject: str, size: tuple[int, int]) -> Job[QImage]:
    """From a workspace of its own, so that the user can go on working."""
    with closing(Poster((yield from settled(Workspace(scene))), subject, size)) as poster:
        return poster.image()


def png(scene: Scene, subject: str, size: tuple[int, int]) -> Job[bytes]:
    with closing(Poster((yield from settled(Workspace(scene))), subject, size)) as poster:
        return _png(poster, _buffer())


def export(
    scene: Scene, path: Path, subject: str, size: tuple[int, int], page: Page | None = None
) -> Job[None]:
    """The path's ending chooses the format."""
    suffix = path.suffix.lower()
    if suffix not in _STILLS | films.WRITERS:
        raise InputError(f"{path.name} must end in one of {listed([*_STILLS, *films.WRITERS])}.")
    workspace = yield from settled(Workspace(scene))
    if suffix in _STILLS:
        with closing(Poster(workspace, subject, size, page)) as poster:
            write_bytes(path, _STILLS[suffix](poster, _buffer()))
        return
    films.check_writable(path)
    frames = yield from replay(workspace)
    with closing(Poster(workspace, subject, size, page)) as poster:

        def pixels(index: int) -> bytes:
            poster.show(frames[index])
            image = poster.image().convertToFormat(QImage.Format.Format_RGBX8888)
            return bytes(image.constBits())

        yield from films.WRITERS[suffix](path, films.Film(size, len(frames), FRAMES_A_SECOND, pixels))


def export_slides(
    lesson: Lesson, slides: Sequence[int], path: Path, subject: str, size: tuple[int, int]
) -> Job[None]:
    """Each as it stands after its reveal. Only a PDF takes more than one."""
    rehearsal = Rehearsal(lesson)
    with ExitStack() as stack:
        posters = []
        for slide in slides:
            page, moment = yield from rehearsal.page(lesson.index_of(slide, revealed=True))
            if subject in PLOTS and not view_applies(subject, moment.scene.setup):
                raise InputError(f"The model of slide {slide + 1} has no view called {subject}.")
            if len(slides) == 1:
                return (yield from export(moment.scene, path, subject, size, page))
            workspace = yield from settled(Workspace(moment.scene))
            posters.append(stack.enter_context(closing(Poster(workspace, subject, size, page))))
            yield slide / len(slides)
        write_bytes(path, _pdf(posters[0], _buffer(), *posters[1:]))


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def _png(poster: Poster, buffer: QBuffer) -> bytes:
    QImageWriter(buffer, b"png").write(poster.image())
    return bytes(buffer.data().data())


def _svg(poster: Poster, buffer: QBuffer) -> bytes:
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the earlier version cannot clip
    generator.setOutputDevice(buffer)
    generator.setResolution(96)
    generator.setSize(poster.size)
    generator.setViewBox(QRectF(0, 0, poster.sheet.width(), poster.sheet.height()))
    generator.setTitle("lrviz")
    with QPainter(generator) as painter:
        poster.paint(painter)
    fallbacks = b'font-family="Inter, Helvetica, Arial, sans-serif"'
    return bytes(buffer.data().data()).replace(b'font-family="Inter"', fallbacks)


def _pdf(poster: Poster, buffer: QBuffer, *further: Poster) -> bytes:
    writer = QPdfWriter(buffer)
    writer.setCreator("lrviz")
    writer.setResolution(72 * _DOTS_A_UNIT)
    writer.setPageSize(
        QPageSize(poster.sheet, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        painter.scale(_DOTS_A_UNIT, _DOTS_A_UNIT)
        poster.paint(painter)
        for page in further:
            writer.newPage()
            page.paint(painter)
    return bytes(buffer.data().data())


_STILLS: dict[str, Callable[[Poster, QBuffer], bytes]] = {".png": _png, ".svg": _svg, ".pdf": _pdf}
