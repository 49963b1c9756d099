"""The plane and the views change language at once, and their logic does not."""

import re

from lrviz.gui.plots.plot import Plot
from lrviz.gui.plots.ticks import number_axis
from lrviz.language import local, tr
from tests.pseudo import pseudo_language

ENGLISH_WORD = re.compile("[a-z]{3}")


def test_a_title_with_an_offset_and_a_power_is_still_translated():
    title = number_axis(tr("value"), 5, 5 + 1e-7, 300).title
    with pseudo_language():
        assert "×10" in title and local(title) == title.replace("value", local(tr("value"))) != title


def test_the_note_the_key_an_axis_and_a_legend_follow_the_language(start):
    app = start("blobs", "--test-share 0.3")
    app.finish()
    [plot] = [each for each in app.widget("loss-view").findChildren(Plot) if each.isVisible()]

    def shown():
        legend = [label.text for _, label in plot.shown["key"][1].items]
        return [
            app.widget("note").text(),
            app.widget("key").text(),
            plot.getAxis("bottom").labelText,
            *legend,
        ]

    english = shown()
    with pseudo_language():
        app.player.refresh()
        assert not [text for text in shown() if ENGLISH_WORD.search(text)]
    app.player.refresh()
    assert shown() == english and all(map(ENGLISH_WORD.search, english))


def test_a_translated_choice_picks_the_same_distribution(start):
    app = start("three-classes")
    app.player.edit_show(views=("entropy", "loss"))
    with pseudo_language():
        app.player.refresh()
        app.choose("distribution", local(tr("Nearly always rock")))
    assert app.frame.scene.show.distribution == (0.98, 0.01, 0.01)
