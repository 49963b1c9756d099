"""The two notations, and the typeset pages."""

import re

import pytest

from lrviz import notation
from lrviz.explain.items import line
from lrviz.gui.drawing.typeset import box_of
from tests.gui.talks import turn

BOOKS = "View", "Notation", "Target y, prediction ŷ"


@pytest.fixture(autouse=True)
def _usual_notation(monkeypatch):
    monkeypatch.setattr(notation.chosen, "name", "course")


@pytest.mark.parametrize("flags", ["blobs", "blobs --loss square", "blobs --model linear", "three-classes"])
def test_every_page_follows_the_notation(start, flags):
    app = start(*flags.split(maxsplit=1))
    app.player.edit_show(views=("maths", "sigmoid"), picked=3)
    texts = []
    for _ in range(2):
        for page in ("gradient", "probe"):
            app.player.edit_show(page=page)
            texts.append(app.text("maths-view"))
        before = app.picture("maths-view")
        app.menu(*BOOKS)
        assert (app.picture("maths-view") != before) == (len(texts) == 2)
    swapped = [re.sub(r"\b[ŷfy]\b", lambda m: "y" if m[0] == "ŷ" else "ŷ", text) for text in texts[:2]]
    assert texts[2:] == swapped != texts[:2]


def test_a_slide_follows_it_only_where_it_asks_to(start, tmp_path):
    (path := tmp_path / "a.toml").write_text(
        "[[slide]]\nheading = 'f'\ndata = 'xor'\ntext = '{ŷ} − {f}, not f'\n"
        "formula = '\\target - \\prediction'\n"
        "[[slide]]\nheading = 'f'\ntext = 'y − ŷ, not f'\nformula = '{y} - {\\hat{y}}'",
        encoding="utf-8",
    )
    app = start(str(path))
    assert app.text("slide") == "f\nŷ − f, not f"
    app.menu(*BOOKS)
    first = app.picture("slide")
    turn(app, "PgDown")
    under_the_count = first.rect().adjusted(0, 40, 0, 0)
    assert first.copy(under_the_count) == app.picture("slide").copy(under_the_count)


def test_a_slope_is_stacked_with_its_index_lowered(look):
    box = box_of(line("∂L/∂w₁ = 2"), 20, stacked=True)
    heights = {run.piece.text: run.y for run in box.runs}
    assert heights["𝐿"] < heights["="] == 0 < heights["𝑤"] < heights["1"]
    [(left, right)] = box.bars
    assert all(left < run.x < right for run in box.runs if run.y)
