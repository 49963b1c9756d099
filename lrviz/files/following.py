"""When a deck is exported again, each slide of its lesson follows its page."""

from dataclasses import replace

from lrviz.files.deck_marks import MARK, found_again, marks_of
from lrviz.files.disk import fingerprint
from lrviz.files.drafts import Draft, Entry, page_entry
from lrviz.language import tr, tr_n
from lrviz.lessons.slides import Deck, Lesson
from lrviz.wording import listed


def is_current(marks: str, deck: Deck) -> bool:
    return marks.split()[:1] in ([], [fingerprint(deck.path)])


def with_marks(draft: Draft, deck: Deck) -> Draft:
    """The file's fingerprint, and then a line for each page."""
    return draft.changed(deck_marks="\n".join([fingerprint(deck.path) or "", *marks_of(deck), ""]))


def _page_of(entry: Entry) -> int | None:
    page = entry.in_range or entry.keys.get("deck_page")
    return page - 1 if isinstance(page, int) else None


def followed(draft: Draft, deck: Deck) -> tuple[Draft, tuple[str, ...]]:
    """And the sentences that say what has happened. A slide between pages stays after the page before it."""
    old = MARK.findall(draft.keys["deck_marks"])
    places = found_again(old, marks_of(deck))
    pages = [*map(_page_of, draft.entries)]
    used = [page for page in pages if page is not None]
    groups: list[tuple[int, list[Entry]]] = [(-1, [])]
    unplaced = []
    for entry, page in zip(draft.entries, pages, strict=True):
        if page in places and page is not None:
            groups.append((places[page], [entry.on_page(places[page] + 1)]))
        elif page is None:
            groups[-1][1].append(entry)
        elif (keys := entry.keys).keys() != {"deck_page"}:
            unplaced.append(str(page + 1))
            heading = keys.get("heading") or f"From page {page + 1}, which is gone"  # English
            layout = None if "box" in keys else "text"
            groups[-1][1].append(entry.changed(deck_page=None, box=None, heading=heading, layout=layout))
    if used == sorted(used):  # unless the lesson has an order of its own
        groups.sort(key=lambda group: group[0])
    # Pages that were left out stay out, unless the lesson would have no slide at all.
    known = places.values() if any(group for _, group in groups) else ()
    added = sorted({*range(len(deck.sizes))} - {*known})
    for page in added:
        before = max(range(len(groups)), key=lambda at: (groups[at][0] < page, groups[at][0], at))
        groups.insert(before + 1, (page, [page_entry(page + 1)]))
    entries = tuple(entry for _, group in groups for entry in group)
    news = []
    if unplaced:
        news.append(
            tr_n(
                "{file} has changed, and its old page {pages} could not be found: "
                "what you put there now stands alone.",
                "{file} has changed, and its old pages {pages} could not be found: "
                "what you put there now stands alone.",
                len(unplaced),
                file=deck.path.name,
                pages=listed(unplaced),
            )
        )
    if added:
        news.append(
            tr_n(
                "{file} has {count:,} new page. What you added has moved with its page.",
                "{file} has {count:,} new pages. What you added has moved with its page.",
                len(added),
                file=deck.path.name,
            )
        )
    elif any(page != place for page, place in places.items()):
        news.append(tr("{file} has changed. What you added has moved with its page.", file=deck.path.name))
    return with_marks(replace(draft, entries=entries), deck), tuple(news)


def slides_after(old: Lesson, new: Lesson) -> dict[int, int]:
    """Where each slide has gone, when a lesson has been edited or read again."""
    marks = MARK.findall(Draft.of(old.text).keys.get("deck_marks", "")) if old.deck != new.deck else []
    pages = found_again(marks, marks_of(new.deck)) if marks and new.deck else None
    names = [
        (slide.heading, slide.page if pages is None or slide.page is None else pages.get(slide.page, -1))
        for slide in old.slides
    ]
    free = {at: (slide.heading, slide.page) for at, slide in enumerate(new.slides)}
    found = {}
    if len(names) == len(free):
        found = {at: at for at, name in enumerate(names) if free[at] == name}
        free = {at: name for at, name in free.items() if at not in found}
    for at, name in enumerate(names):
        alike = (place for place in free if free[place] == name)
        if at not in found and (place := next(alike, None)) is not None:
            found[at] = place
            del free[place]
    if len(names) == len(new.slides):  # what is left in its place, and on its page, has a new heading
        found |= {at: at for at, (_, page) in free.items() if at not in found and page == names[at][1]}
    return found
