"""A handout with a deck: its own pages as they are, with lrviz's drawing laid over some."""

import io
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing
from typing import Any, NamedTuple

from lrviz.files.decks import opened
from lrviz.lessons.slides import Deck

_PICTURE_PIXELS = 2400


class Leaf(NamedTuple):
    """A page of the handout: one of the deck's, one that lrviz has drawn, or the second over the first."""

    page: int | None
    drawn: int | None


def _to_page(page: Any) -> Any:
    """From the page as it is seen, with its origin at the bottom left, to its own coordinates."""
    import pypdfium2 as pdfium

    left, bottom, right, top = page.get_bbox()
    return {
        0: pdfium.PdfMatrix(1, 0, 0, 1, left, bottom),
        90: pdfium.PdfMatrix(0, 1, -1, 0, right, bottom),
        180: pdfium.PdfMatrix(-1, 0, 0, -1, right, top),
        270: pdfium.PdfMatrix(0, -1, 1, 0, left, top),
    }[page.get_rotation()]


def _remove(page: Any, parts: Iterable[Any]) -> None:
    for part in [*parts]:
        page.remove_obj(part)
        part.close()


def _flatten(page: Any) -> None:
    """Put a picture of the page in the place of all that is on it."""
    import pypdfium2 as pdfium

    left, bottom, right, top = page.get_bbox()
    picture = pdfium.PdfImage.new(page.pdf)
    scale = _PICTURE_PIXELS / max(page.get_size())
    with closing(page.render(scale, rotation=-page.get_rotation() % 360)) as bitmap:
        picture.set_bitmap(bitmap)
    picture.set_matrix(pdfium.PdfMatrix(right - left, 0, 0, top - bottom, left, bottom))
    _remove(page, page.get_objects(max_depth=1))
    page.insert_obj(picture)


def _without_notes(page: Any, seen: tuple[float, float]) -> None:
    """They are removed, since a crop would only hide them."""
    matrix = _to_page(page)
    left, bottom, right, top = notes = matrix.on_rect(seen[0] - 1, -1e4, 1e4, 1e4)

    def among_notes(part: Any) -> bool:
        bounds = part.get_bounds()
        return bool(left <= bounds[0] and bottom <= bounds[1] and bounds[2] <= right and bounds[3] <= top)

    _remove(page, filter(among_notes, page.get_objects(max_depth=1)))
    with closing(page.get_textpage()) as text:
        inseparable = text.get_text_bounded(*notes).strip()
    for set_box in (page.set_mediabox, page.set_cropbox):
        set_box(*matrix.on_rect(0, 0, *seen))
    if inseparable:  # they are in one group with the slide, and PDFium cannot take a part out of that
        _flatten(page)


def joined(deck: Deck, drawings: bytes, leaves: Sequence[Leaf], *, notes: bool) -> bytes:
    """It calls PDFium, so it must run on that one's thread."""
    import pypdfium2 as pdfium

    with ExitStack() as stack:
        source = stack.enter_context(opened(deck.path))
        drawn = stack.enter_context(closing(pdfium.PdfDocument(drawings)))
        handout = stack.enter_context(closing(pdfium.PdfDocument.new()))
        # All at once, so that they share their fonts.
        handout.import_pages(source, [leaf.page for leaf in leaves if leaf.page is not None])
        for at, leaf in enumerate(leaves):
            if leaf.page is None:
                handout.import_pages(drawn, [leaf.drawn], at)
                continue
            seen = deck.size_of(leaf.page)
            cut = deck.has_notes(leaf.page) and not notes
            with closing(handout[at]) as page:
                matrix = _to_page(page)
                if cut:
                    _without_notes(page, seen)
                if leaf.drawn is not None:
                    width, height = drawn.get_page_size(leaf.drawn)
                    with closing(drawn.page_as_xobject(leaf.drawn, handout)) as form:
                        overlay = form.as_pageobject()
                    overlay.transform(
                        pdfium.PdfMatrix().scale(seen[0] / width, seen[1] / height).multiply(matrix)
                    )
                    page.insert_obj(overlay)
                if cut or leaf.drawn is not None:
                    page.gen_content()
        # Saving would write what was removed too. A copy has only what its pages use.
        copy = stack.enter_context(closing(pdfium.PdfDocument.new()))
        copy.import_pages(handout)
        copy.save(buffer := io.BytesIO())
        return buffer.getvalue()
