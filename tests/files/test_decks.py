"""A PDF as a lesson: reading it, following its pages, and its handout."""

import shutil
import tomllib
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from lrviz.files.drafts import Draft
from lrviz.files.following import slides_after, with_marks
from lrviz.files.lesson_files import Outside, save_with_files
from lrviz.files.lessons import open_lesson
from tests.decks import Sheet, group_each_page, pages_of, sheets, streams_of, write_deck

RED, GREEN, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 0)
TALK = """deck = "talk.pdf"
[[slide]]
deck_page = 1
[[slide]]
deck_page = 2
box = [0.5, 0.2, 0.95, 0.8]
data = "xor"
views = []
[[slide]]
heading = "Between"
data = "blobs"
[[slide]]
deck_page = 3
notes = "Pause here."
[[slide]]
deck_page = [4, 6]
"""


@pytest.fixture
def talk(tmp_path):
    """As the editor saves it."""
    write_deck(tmp_path / "talk.pdf", sheets(6))
    path = tmp_path / "talk.toml"
    path.write_text(TALK)
    path.write_text(with_marks(Draft.of(TALK), open_lesson(path).deck).text)
    return path


@pytest.fixture
def rendered(command, tmp_path, qapp):
    def render(source, slide, *flags):
        assert command("render", source, "--slide", slide, "-o", tmp_path / "p.png", *flags) == (0, "", "")
        with Image.open(tmp_path / "p.png") as picture:
            return np.asarray(picture.convert("RGB"))

    return render


def extent(picture, colour):
    rows, columns = np.nonzero((picture == colour).all(axis=2))
    return pytest.approx([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1], abs=2)


@pytest.mark.parametrize(
    ("sheet", "square"),
    [
        (Sheet("wide"), [0, 656, 64, 720]),
        (Sheet("narrow", (480, 360)), [160, 640, 240, 720]),
        (Sheet("turned", (360, 640), rotation=90), [0, 0, 80, 80]),
        (Sheet("with notes", (1280, 360), beside="secret"), [0, 640, 80, 720]),
    ],
)
def test_a_page_keeps_its_shape(rendered, tmp_path, sheet, square):
    deck = write_deck(tmp_path / "mixed.PDF", [Sheet("first", (300, 900)), sheet])
    picture = rendered(deck, 2)
    assert square == extent(picture, RED)
    assert (picture == GREEN).all(axis=2).any() == (not sheet.beside)


def test_a_box_changes_nothing_outside_it_and_has_the_pages_colour(rendered, talk):
    write_deck(deck := talk.with_suffix(".pdf"), [each._replace(ground="1 1 0.8") for each in sheets(6)])
    before = deck.read_bytes()
    plain, live = rendered(deck, 2), rendered(talk, 2)
    rows, columns = np.nonzero((plain != live).any(axis=2))
    assert 640 <= columns.min() < columns.max() < 1216
    assert 144 <= rows.min() < rows.max() < 576
    assert not (live == GREEN).all(axis=2).any()
    assert live[146, 642].tolist() == [255, 255, 204]
    assert deck.read_bytes() == before


def placed(lesson):
    return [
        (slide.page + 1 if slide.page is not None else slide.heading, "box" if slide.box else slide.notes)
        for slide in lesson.slides
        if slide.live or slide.notes
    ]


def test_live_parts_and_notes_follow_their_pages(talk):
    a, b, c, d, e, f, new = sheets(7)
    reworded = b._replace(text=b.text.replace("logit", "other") + " 17")
    write_deck(talk.with_suffix(".pdf"), [new, a, c, d, reworded, e, f])
    lesson = open_lesson(talk)
    assert placed(lesson) == [(3, "Pause here."), (5, "box"), ("Between", "")]
    assert [slide.page for slide in lesson.slides] == [0, 1, 2, 3, 4, None, 5, 6]
    assert "1 new page" in lesson.news[0]


@pytest.mark.parametrize(("kept", "moved"), [((0, 1, 2), False), ((1, 2, 5), True)])
def test_plain_pages_that_are_deleted_leave_the_lesson(talk, kept, moved):
    write_deck(talk.with_suffix(".pdf"), [sheets(6)[at] for at in kept])
    lesson = open_lesson(talk)
    assert [what for _, what in placed(lesson)] == ["box", "", "Pause here."]
    assert len(lesson.slides) == 4
    assert lesson.news == ("talk.pdf has changed. What you added has moved with its page.",) * moved


def test_a_part_whose_page_is_gone_is_named_and_kept(talk, command):
    a, _, c, d, e, _ = sheets(6)
    write_deck(talk.with_suffix(".pdf"), [a, c, d, e])
    lesson = open_lesson(talk)
    assert placed(lesson) == [("From page 2, which is gone", ""), ("Between", ""), (2, "Pause here.")]
    assert "old page 2 could not be found" in command("check", talk)[2]


def test_a_lesson_whose_only_pages_are_gone_gets_those_of_the_new_deck(talk):
    text = 'deck = "talk.pdf"\n[[slide]]\ndeck_page = 6\n'
    talk.write_text(with_marks(Draft.of(text), open_lesson(talk).deck).text)
    write_deck(talk.with_suffix(".pdf"), sheets(6)[:2])
    lesson = open_lesson(talk)
    assert [slide.page for slide in lesson.slides] == [0, 1]
    assert lesson.news[0].startswith("talk.pdf has 2 new pages.")


def test_pages_with_the_same_text_keep_their_order(talk):
    same, new = sheets(2)
    write_deck(deck := talk.with_suffix(".pdf"), [same] * 6)
    talk.write_text(TALK)
    talk.write_text(with_marks(Draft.of(TALK), open_lesson(talk).deck).text)
    write_deck(deck, [new, *[same] * 6])
    assert placed(open_lesson(talk)) == [(3, "box"), ("Between", ""), (4, "Pause here.")]


@pytest.mark.parametrize(
    ("spoil", "sentence"),
    [
        (Path.unlink, "talk.pdf is missing."),
        (lambda path: write_deck(path, sheets(6), locked=True), "talk.pdf is locked with a password."),
        (lambda path: path.write_bytes(b"%PDF-1.4 and no more"), "talk.pdf is damaged, or is not a PDF."),
        (lambda path: path.write_bytes(b""), "talk.pdf is damaged, or is not a PDF."),
        (lambda path: write_deck(path, sheets(2001)), "talk.pdf has more than the limit of 2,000 pages."),
    ],
)
def test_a_bad_deck_gets_a_sentence_and_the_rest_plays(talk, command, rendered, spoil, sentence):
    spoil(talk.with_suffix(".pdf"))
    troubles = [slide.trouble and slide.trouble.sentence for slide in open_lesson(talk).slides]
    assert troubles == [sentence, sentence, None, *[sentence] * 4]
    assert command("check", talk) == (1, "", f"talk.toml: {sentence}\n")
    assert command("check", talk.with_suffix(".pdf")) == (1, "", f"{sentence}\n")
    assert rendered(talk, 3).std() > 10


@pytest.mark.parametrize("name", ["talk.pptx", "talk.key"])
def test_other_slides_must_be_exported(command, tmp_path, name):
    (tmp_path / name).write_bytes(b"PK")
    status, _, err = command("render", tmp_path / name, "-o", tmp_path / "a.png")
    assert (status, err.count("\n"), "exported as PDF first" in err) == (1, 1, True)


def test_a_lesson_keeps_to_its_folder(talk, table):
    (inner := talk.parent / "inner").mkdir()
    table([(0, 0, "a"), (1, 1, "b")])
    (path := inner / "my.toml").write_text(TALK.replace("talk.pdf", "../talk.pdf"))
    assert open_lesson(path).slides[0].trouble.outside
    assert open_lesson(path, trusting=True).slides[0].trouble is None
    path.write_text(slide := '[[slide]]\nheading = "A"\ndata = "../points.csv"\n')
    assert len(open_lesson(path).slides[0].scene.points) == 2
    path.write_text("format = 2\n" + slide)
    with pytest.raises(Outside, match="outside the lesson's folder"):
        open_lesson(path)


def test_a_link_is_judged_by_where_it_leads(talk):
    (inner := talk.parent / "inner").mkdir()
    with suppress(OSError):
        (inner / "talk.pdf").symlink_to(talk.with_suffix(".pdf"))
    if not (inner / "talk.pdf").is_symlink():
        pytest.skip("This user cannot make links.")
    assert open_lesson(Path(shutil.copy(talk, inner))).slides[0].trouble.outside


def test_a_copy_has_every_file(talk, table, tmp_path_factory):
    table([(0, 0, "a"), (1, 1, "b")])
    (talk.parent / "art").mkdir()
    Image.new("RGB", (4, 4)).save(talk.parent / "art" / "a.png")
    text = talk.read_text("utf-8") + '[[slide]]\nheading = "A"\ndata = "points.csv"\npicture = "art/a.png"\n'
    copy = tmp_path_factory.mktemp("stick") / "copy"
    save_with_files(Draft.of(text), talk, copy)
    assert sorted(path.name for path in copy.parent.rglob("*")) == [
        *("a.png", "copy", "points.csv", "talk.pdf", "talk.toml")
    ]
    assert not any(slide.trouble for slide in open_lesson(copy / "talk.toml").slides)
    assert tomllib.loads((copy / "talk.toml").read_text("utf-8"))["slide"][-1]["picture"] == "a.png"


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_handout_keeps_the_text_and_draws_the_live_part_in_its_box(talk, command, qapp, rotation):
    size = (450, 800) if rotation % 180 else (800, 450)
    write_deck(
        deck := talk.with_suffix(".pdf"), [each._replace(size=size, rotation=rotation) for each in sheets(6)]
    )
    assert command("render", talk, "-o", talk.with_name("out.pdf"))[0] == 0
    own, handout = pages_of(deck), pages_of(talk.with_name("out.pdf"))
    assert "Between" in handout.pop(2)[0]
    assert all(text in kept for (text, _), (kept, _) in zip(own, handout, strict=True))
    changes = [
        np.any(np.asarray(a) != np.asarray(b), axis=2) for (_, a), (_, b) in zip(own, handout, strict=True)
    ]
    assert [change.any() for change in changes] == [False, True, False, False, False, False]
    rows, columns = np.nonzero(changes[1])
    assert 399 <= columns.min() < 450 < 720 < columns.max() <= 761
    assert 89 <= rows.min() < 120 < 320 < rows.max() <= 361


def test_notes_are_in_a_handout_only_if_asked_for(talk, command, qapp):
    wide = [each._replace(size=(1600, 450), beside="secret") for each in sheets(6)]
    write_deck(talk.with_suffix(".pdf"), wide)
    for flags in ([], ["--notes"]):
        assert command("render", talk, "-o", talk.with_name("out.pdf"), *flags)[0] == 0
        text = " ".join(text for text, _ in pages_of(talk.with_name("out.pdf")))
        assert ("secret" in text, "slide 4\r\nPause here." in text) == (bool(flags), bool(flags))


@pytest.mark.parametrize("grouped", [False, True])
@pytest.mark.parametrize(("size", "rotation"), [((1600, 450), 0), ((1600, 450), 180), ((450, 1600), 90)])
def test_no_trace_of_the_notes_is_in_a_handouts_file(tmp_path, command, qapp, grouped, size, rotation):
    words = ("secret", "shown") if rotation else ("shown", "secret")
    deck = write_deck(tmp_path / "talk.pdf", [Sheet(words[0], size, rotation=rotation, beside=words[1])])
    if grouped:
        group_each_page(deck)
    assert b"secret" in streams_of(deck)
    handout = tmp_path / "out.pdf"
    assert command("render", deck, "-o", handout)[0] == 0
    [(text, picture)], [(_, whole)] = pages_of(handout), pages_of(deck)
    assert not any(each in streams_of(handout) for each in (b"secret", b"secret".hex().encode()))
    assert ("shown" in text) != grouped
    assert np.abs(np.asarray(picture, int) - np.asarray(whole)[:, :800]).mean() < 0.5


def test_a_handout_never_replaces_the_deck(talk, command, qapp):
    before = (deck := talk.with_suffix(".pdf")).read_bytes()
    assert "the deck itself" in command("render", talk, "-o", deck)[2]
    assert deck.read_bytes() == before


@pytest.mark.parametrize(
    ("old", "new", "places"),
    [
        ("ABC", "CAB", {0: 1, 1: 2, 2: 0}),
        ("ABC", "AXC", {0: 0, 1: 1, 2: 2}),
        ("ABC", "AC", {0: 0, 2: 1}),
        ("AAB", "AAB", {0: 0, 1: 1, 2: 2}),
        ("AAB", "XAB", {0: 0, 1: 1, 2: 2}),
        ("AAB", "XAAB", {0: 1, 1: 2, 2: 3}),
    ],
)
def test_slides_are_found_again_after_an_edit_even_if_their_headings_are_alike(tmp_path, old, new, places):
    def lesson(headings):
        slides = "".join(f'[[slide]]\nheading = "{each}"\ndata = "toy"\n' for each in headings)
        return open_lesson(tmp_path / "a.toml", slides)

    assert slides_after(lesson(old), lesson(new)) == places
