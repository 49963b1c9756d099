"""A lecturer's PDF. It is only ever read, and is open only during a call, so that it can be exported again.

PDFium is not thread-safe, so one thread makes every call, and closes all that it opens.
"""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrviz.files.disk import FileError, check_size
from lrviz.language import tr
from lrviz.lessons.slides import Box, Deck
from lrviz.limits import MAX_DECK_PAGES, InputError

Pixels = NDArray[np.uint8]
"""Rows, columns, and red, green, blue and one more byte."""
SUFFIX = ".pdf"
_OTHER_SLIDES = (".ppt", ".pptx", ".pps", ".ppsx", ".pptm", ".key", ".odp")
with_pdfium = ThreadPoolExecutor(1).submit
"""Makes a call on the one thread, and gives its future."""


def refuse_other_slides(path: Path) -> None:
    if path.suffix.lower() in _OTHER_SLIDES:
        raise FileError(
            tr("{file} must be exported as PDF first, which its own program can do.", file=path.name)
        )


def stamp_of(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


@contextmanager
def opened(path: Path) -> Iterator[Any]:
    import pypdfium2 as pdfium

    try:
        with closing(pdfium.PdfDocument(path)) as document:
            yield document
    except pdfium.PdfiumError as error:
        locked = getattr(error, "err_code", None) in (
            pdfium.raw.FPDF_ERR_PASSWORD,
            pdfium.raw.FPDF_ERR_SECURITY,
        )
        if locked:
            raise FileError(tr("{file} is locked with a password.", file=path.name)) from None
        raise FileError(tr("{file} is damaged, or is not a PDF.", file=path.name)) from None
    except OSError:
        raise FileError(tr("{file} is missing.", file=path.name)) from None


def open_deck(path: Path, *, with_notes: bool = True) -> Deck:
    def sizes() -> tuple[tuple[float, float], ...]:
        with opened(path) as document:
            if len(document) > MAX_DECK_PAGES:
                raise FileError(
                    tr(
                        "{file} has more than the limit of {limit:,} pages.",
                        file=path.name,
                        limit=MAX_DECK_PAGES,
                    )
                )
            return tuple(document.get_page_size(page) for page in range(len(document)))

    refuse_other_slides(path)
    stamp = stamp_of(path)
    if stamp is None:
        raise FileError(tr("{file} is missing.", file=path.name))
    check_size(path.name, stamp[1])
    return Deck(path, with_pdfium(sizes).result(), stamp, with_notes)


def pixels_of(document: Any, page: int, size: tuple[int, int], across: tuple[int, int] = (0, 1)) -> Pixels:
    """`across` is which part of the page's width, and of how many."""
    import pypdfium2 as pdfium

    width, height = size
    part, parts = across
    with (
        closing(document[page]) as own,
        closing(pdfium.PdfBitmap.new_native(width, height, pdfium.raw.FPDFBitmap_BGRx, True)) as bitmap,
    ):
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        flags = pdfium.raw.FPDF_REVERSE_BYTE_ORDER | pdfium.raw.FPDF_ANNOT
        pdfium.raw.FPDF_RenderPageBitmap(bitmap, own, -part * width, 0, parts * width, height, 0, flags)
        return np.array(bitmap.to_numpy())


def drawing(deck: Deck, page: int, size: tuple[int, int], *, notes: bool = False) -> Future[Pixels]:
    """What the room sees of a page, or its half with the notes. The result may raise InputError."""

    def draw() -> Pixels:
        with opened(deck.path) as document:
            return pixels_of(document, page, size, (notes, 1 + deck.has_notes(page)))

    return with_pdfium(draw)


def colour_round(deck: Deck, page: int, box: Box) -> str:
    """The page's own background: the commonest colour along the box's edge."""
    try:
        pixels = drawing(deck, page, (160, 120)).result()
    except InputError:
        return "#ffffff"
    left, top, right, bottom = (np.array(box) * (159, 119, 159, 119)).round().astype(int)
    inside = pixels[top : bottom + 1, left : right + 1, :3]
    edge = np.concatenate([inside[0], inside[-1], inside[:, 0], inside[:, -1]])
    colours, counts = np.unique(edge, axis=0, return_counts=True)
    return "#" + str(colours[counts.argmax()].tobytes().hex())
