"""A handout with a deck: its own pages as they are, with lrviz's drawing laid over some."""

import io
from collections.abc import Sequence
from contextlib import ExitStack, closing
from typing import Any, NamedTuple

from lrviz.files.decks import opened
from lrviz.lessons.slides import Deck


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


def _without_notes(page: Any, seen: tuple[float, float]) -> None:
    """They are removed, since a crop would only hide them."""
    matrix = _to_page(page)
    left, bottom, right, top = matrix.on_rect(seen[0] - 1, -1e4, 1e4, 1e4)
    for part in [*page.get_objects(max_depth=1)]:
        bounds = part.get_bounds()
        if left <= bounds[0] and bottom <= bounds[1] and bounds[2] <= right and bounds[3] <= top:
            page.remove_obj(part)
            part.close()
    for set_box in (page.set_mediabox, page.set_cropbox):
        set_box(*matrix.on_rect(0, 0, *seen))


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
        handout.save(buffer := io.BytesIO())
        return buffer.getvalue()
