"""Exporting a scene as a picture or a film."""

import re
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPainter, QPdfWriter, QTransform
from PySide6.QtSvg import QSvgGenerator

from lrviz.files import films
from lrviz.files.disk import write_bytes
from lrviz.gui.files.page_poster import PagePoster, poster_for
from lrviz.gui.files.poster import Poster
from lrviz.language import tr
from lrviz.lessons.slides import Page
from lrviz.limits import MAX_FILM_PIXELS, InputError
from lrviz.scene.scene import Scene
from lrviz.session.replay import FRAMES_A_SECOND, replay
from lrviz.session.workspace import Workspace, settled
from lrviz.slices import Job
from lrviz.wording import listed, printable

_DOTS_A_UNIT = 8  # a PDF's dots to a unit of the sheet, so that text is not placed on a coarse grid


def picture(
    settling: Job[Workspace], subject: str, size: tuple[int, int], page: Page | None = None
) -> Job[QImage]:
    """From a workspace of its own, so that the user can go on working."""
    with closing(poster_for((yield from settling), subject, size, page)) as poster:
        return poster.image()


def export_still(
    settling: Job[Workspace], path: Path, subject: str, size: tuple[int, int], page: Page | None
) -> Job[None]:
    _write_still((yield from settling), path, subject, size, page)


def _write_still(
    workspace: Workspace, path: Path, subject: str, size: tuple[int, int], page: Page | None
) -> None:
    with closing(poster_for(workspace, subject, size, page)) as poster:
        write_bytes(path, _STILLS[path.suffix.lower()](poster, new_buffer()))


def png(scene: Scene, subject: str, size: tuple[int, int]) -> Job[bytes]:
    with closing(Poster((yield from settled(Workspace(scene))), subject, size)) as poster:
        return _png(poster, new_buffer())


def export(
    scene: Scene,
    path: Path,
    subject: str,
    size: tuple[int, int],
    page: Page | None = None,
    *,
    hidden: bool = False,
) -> Job[None]:
    """The path's ending chooses the format. `hidden` holds back the answer of a closed-form model."""
    suffix = path.suffix.lower()
    if suffix not in _STILLS | films.WRITERS:
        endings = listed([*_STILLS, *films.WRITERS])
        raise InputError(tr("{name} must end in one of {endings}.", name=path.name, endings=endings))
    if suffix in films.WRITERS and size[0] * size[1] > MAX_FILM_PIXELS:
        raise InputError(tr("The limit for a film is as many pixels as 3840×2160 has."))
    workspace = yield from settled(Workspace(scene))
    workspace.seek_reveal(hidden=hidden)
    if suffix in _STILLS:
        _write_still(workspace, path, subject, size, page)
        return
    films.check_writable(path)
    frames = [workspace.frame()] if hidden else (yield from replay(workspace))
    with closing(poster_for(workspace, subject, size, page)) as poster:

        def pixels(index: int) -> bytes:
            poster.show(frames[index])
            image = poster.image().convertToFormat(QImage.Format.Format_RGBX8888)
            return bytes(image.constBits())

        yield from films.WRITERS[suffix](path, films.Film(size, len(frames), FRAMES_A_SECOND, pixels))


def new_buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def _png(poster: Poster | PagePoster, buffer: QBuffer) -> bytes:
    QImageWriter(buffer, b"png").write(poster.image())
    return bytes(buffer.data().data())


def _svg(poster: Poster | PagePoster, buffer: QBuffer) -> bytes:
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the earlier version cannot clip
    generator.setOutputDevice(buffer)
    generator.setResolution(96)
    generator.setSize(poster.size)
    generator.setViewBox(QRectF(0, 0, poster.sheet.width(), poster.sheet.height()))
    generator.setTitle("lrviz")
    with QPainter(generator) as painter:
        poster.paint(painter)
    text = printable(bytes(buffer.data().data()).decode())
    return re.sub(r'(font-family="[^"]*)"', r'\1, Helvetica, Arial, sans-serif"', text).encode()


class Pdf:
    """Pages of any sizes, written one at a time."""

    def __init__(self, buffer: QBuffer) -> None:
        self._buffer = buffer
        self._writer = QPdfWriter(buffer)
        self._writer.setCreator("lrviz")
        self._writer.setResolution(72 * _DOTS_A_UNIT)
        self._painter = QPainter()
        self.count = 0

    def new_page(self, sheet: QSizeF) -> QPainter:
        """Its painter counts in the units of the sheet."""
        size = QPageSize(sheet, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
        self._writer.setPageSize(size)
        self._writer.setPageMargins(QMarginsF())
        self._writer.newPage() if self.count else self._painter.begin(self._writer)
        self.count += 1
        self._painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        self._painter.setTransform(QTransform.fromScale(_DOTS_A_UNIT, _DOTS_A_UNIT))
        return self._painter

    def close(self) -> None:
        if self._painter.isActive():
            self._painter.end()

    def finished(self) -> bytes:
        self.close()
        return bytes(self._buffer.data().data())


def _pdf(poster: Poster | PagePoster, buffer: QBuffer) -> bytes:
    with closing(Pdf(buffer)) as pdf:
        poster.paint(pdf.new_page(poster.sheet))
        return pdf.finished()


_STILLS: dict[str, Callable[[Poster | PagePoster, QBuffer], bytes]] = {
    ".png": _png,
    ".svg": _svg,
    ".pdf": _pdf,
}
