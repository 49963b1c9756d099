"""The manual's pages as documents: their contents list, their headings' anchors, and searching them."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from PySide6.QtGui import QTextBlock, QTextDocument

from lrviz.language import tr
from lrviz.paths import MANUAL

CONTENTS = "README.md"
_PICTURE = chr(0xFFFC)  # what a picture is in a document's text
_LEAD = 14  # characters of an excerpt before its word
_SMALL_WORDS = {"what", "how", "is", "are", "a", "an", "the", "do", "i"}


class Entry(NamedTuple):
    title: str
    page: str
    """Empty for the heading of a group."""


class Hit(NamedTuple):
    page: str
    heading: str
    excerpt: str
    position: int


def contents() -> list[Entry]:
    """The headings of the contents page, and the link that opens each item under them."""
    text = (MANUAL / CONTENTS).read_text(encoding="utf-8")
    found = re.findall(r"^## (.+)|^- \[(.+?)\]\((.+?)\)", text, re.MULTILINE)
    return [Entry(tr("Contents"), CONTENTS), *(Entry(group or title, page) for group, title, page in found)]


def read_page(page: str) -> QTextDocument:
    """Films are left out: they are too large to install, and a document cannot play them."""
    text = (MANUAL / page).read_text(encoding="utf-8")
    document = QTextDocument()
    document.setUndoRedoEnabled(False)
    document.setMarkdown(re.sub(r"!\[.*\]\(.*\.gif\)", "", text))
    return document


def blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def anchor_of(heading: str) -> str:
    """As GitHub makes it, so that one link serves there and here."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def headings(document: QTextDocument) -> dict[str, QTextBlock]:
    return {
        anchor_of(block.text()): block for block in blocks(document) if block.blockFormat().headingLevel()
    }


def _sections(document: QTextDocument) -> list[list[QTextBlock]]:
    sections: list[list[QTextBlock]] = []
    for block in blocks(document):
        if block.blockFormat().headingLevel() or not sections:
            sections.append([])
        sections[-1].append(block)
    return sections


def _excerpt(text: str, at: int) -> str:
    start = text.rfind(" ", 0, max(0, at - _LEAD)) + 1
    return "…" * bool(start) + text[start:].replace(_PICTURE, "")


def search(documents: Mapping[str, QTextDocument], query: str) -> list[Hit]:
    """A hit for each section that has all the words. Those that are named after the query come first."""
    typed = query.lower().rstrip("?").split()
    words = [word for word in typed if word not in _SMALL_WORDS] or typed
    phrase = " ".join(words)
    ranked = []
    for page, document in documents.items() if words else ():
        for section in _sections(document):
            texts = [block.text().lower() for block in section]
            if not all(any(word in text for text in texts) for word in words):
                continue
            wanted = phrase if any(phrase in text for text in texts) else words[0]
            index = texts.index(wanted) if wanted in texts else [wanted in text for text in texts].index(True)
            block = section[index]
            at = texts[index].index(wanted)
            named = index == 0 or texts[index] == wanted  # a heading, or a table's word
            excerpt = _excerpt(block.next().text(), 0) if named else _excerpt(block.text(), at)
            rank = wanted != phrase, not (page == "glossary.md" and at < 2), not named, texts[index] != wanted
            ranked.append((rank, Hit(page, section[0].text(), excerpt, block.position() + at)))
    return [hit for _, hit in sorted(ranked, key=lambda pair: pair[0])]
