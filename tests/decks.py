"""PDF decks for tests, written byte by byte, so that they owe nothing to the library that reads them."""

import re
import zlib
from contextlib import closing
from typing import NamedTuple

import pypdfium2 as pdfium

from lrviz.files.decks import with_pdfium

WORDS = "odds logit sigmoid boundary gradient likelihood entropy penalty feature weight bias sample"


class Sheet(NamedTuple):
    """With text at the top left, a red square at the bottom left, and a green figure on the right."""

    text: str
    size: tuple[int, int] = (800, 450)
    ground: str = "1 1 1"
    rotation: int = 0
    beside: str = ""
    """Text on its right half."""


def sheets(count):
    """No two have a word in common."""
    names = ["".join(chr(97 + int(digit)) for digit in str(page)) for page in range(count)]
    return [Sheet(" ".join(word + name for word in WORDS.split())) for name in names]


def _drawing(sheet):
    width, height = sheet.size
    return (
        f"{sheet.ground} rg 0 0 {width} {height} re f 1 0 0 rg 0 0 40 40 re f "
        f"0 1 0 rg {0.6 * width} {0.3 * height} {0.3 * width} {0.4 * height} re f "
        f"0 g BT /F 10 Tf 20 {height - 30} Td ({sheet.text}) Tj ET "
        f"BT /F 10 Tf {width / 2 + 20} 30 Td ({sheet.beside}) Tj ET"
    )


def write_deck(path, pages, *, locked=False):
    kids = " ".join(f"{4 + 2 * at} 0 R" for at in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ]
    for sheet in pages:
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {sheet.size[0]} {sheet.size[1]}] "
            f"/Rotate {sheet.rotation} /Resources << /Font << /F 3 0 R >> >> "
            f"/Contents {len(objects) + 2} 0 R >>"
        )
        objects.append(f"<< /Length {len(_drawing(sheet))} >>\nstream\n{_drawing(sheet)}\nendstream")
    objects.append(f"<< /Filter /Standard /V 1 /R 2 /P -4 /O <{'1' * 64}> /U <{'2' * 64}> >>")
    text = "%PDF-1.4\n"
    table = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    lock = f"/Encrypt {len(objects)} 0 R /ID [<00> <00>]" * locked
    end = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {lock} >>\nstartxref\n{len(text)}\n%%EOF\n"
    path.write_bytes((text + table + end).encode())
    return path


def group_each_page(path):
    """As a program does that places one PDF's pages in another."""

    def write():
        with closing(pdfium.PdfDocument(path.read_bytes())) as old, closing(pdfium.PdfDocument.new()) as new:
            for at, page in enumerate(old):
                rotation = page.get_rotation()
                page.set_rotation(0)
                with (
                    closing(new.new_page(*page.get_mediabox()[2:])) as copy,
                    closing(old.page_as_xobject(at, new)) as group,
                ):
                    copy.insert_obj(group.as_pageobject())
                    copy.set_rotation(rotation)
                    copy.gen_content()
            new.save(path)

    with_pdfium(write).result()


def streams_of(path):
    """All that is in the file, whether or not a page shows it."""
    streams = re.findall(rb"stream\r?\n(.*?)endstream", path.read_bytes(), re.DOTALL)
    return b"".join(zlib.decompressobj().decompress(each) if each[:1] == b"x" else each for each in streams)


def pages_of(path):
    """Each page's selectable text, and its picture."""

    def read():
        with closing(pdfium.PdfDocument(path)) as document:
            return [
                (page.get_textpage().get_text_range(), page.render().to_pil().copy()) for page in document
            ]

    return with_pdfium(read).result()
