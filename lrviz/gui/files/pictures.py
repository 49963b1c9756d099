"""Exporting a scene as a picture or a film."""

from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from lrviz.files import films
from lrviz.files.disk import write_bytes
from lrviz.gui.files.poster import Poster
from lrviz.limits import InputError
from lrviz.scene.replay import FRAMES_A_SECOND, replay
from lrviz.scene.scene import Scene
from lrviz.scene.workspace import Workspace
from lrviz.slices import Job
from lrviz.wording import listed

_FINENESS = 8  # a PDF's dots to a unit of the sheet, so that text is not placed on a coarse grid


def _settled(scene: Scene) -> Job[Workspace]:
    """A workspace of its own, so that the user can go on working."""
    workspace = Workspace(scene)
    while workspace.busy:
        workspace.advance(1, 0.01)
        yield 0.0
    return workspace


def picture(scene: Scene, subject: str, size: tuple[int, int]) -> Job[QImage]:
    with closing(Poster((yield from _settled(scene)), subject, size)) as poster:
        return poster.image()


def export(scene: Scene, path: Path, subject: str, size: tuple[int, int]) -> Job[None]:
    """The path's ending chooses the format."""
    suffix = path.suffix.lower()
    if suffix not in _STILLS | films.WRITERS:
        raise InputError(f"{path.name} must end in one of {listed([*_STILLS, *films.WRITERS])}.")
    workspace = yield from _settled(scene)
    if suffix in _STILLS:
        with closing(Poster(workspace, subject, size)) as poster:
            buffer = QBuffer()
            buffer.open(QBuffer.OpenModeFlag.WriteOnly)
            write_bytes(path, _STILLS[suffix](poster, buffer))
        return
    films.check_writable(path)
    frames = yield from replay(workspace)
    with closing(Poster(workspace, subject, size)) as poster:

        def pixels(index: int) -> bytes:
            poster.show(frames[index])
            image = poster.image().convertToFormat(QImage.Format.Format_RGBX8888)
            return bytes(image.constBits())

        yield from films.WRITERS[suffix](path, films.Film(size, len(frames), FRAMES_A_SECOND, pixels))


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


def _pdf(poster: Poster, buffer: QBuffer) -> bytes:
    writer = QPdfWriter(buffer)
    writer.setCreator("lrviz")
    writer.setResolution(72 * _FINENESS)
    writer.setPageSize(
        QPageSize(poster.sheet, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        painter.scale(_FINENESS, _FINENESS)
        poster.paint(painter)
    return bytes(buffer.data().data())


_STILLS = {".png": _png, ".svg": _svg, ".pdf": _pdf}
