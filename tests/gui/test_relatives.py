"""Maximum entropy and the chain models, through the window."""

import numpy as np
from pytest import approx

from lrviz.gui import theme
from lrviz.gui.views.sequence import shown_of
from tests.cases import BASE


def answer(app, *place):
    return app.frame.run.now.function.probabilities(np.array(place, float)[:, None])[:, 0]


def test_constraints_close_and_can_be_switched_off(start):
    app = start("outlier")
    app.model("maxent")
    before = [app.marks("constraints")[name].boxes[0, 1] for name in ("data", "model")]
    app.key("Space")
    app.press("constraint-1")
    app.press("constraint-2")
    app.wait(10)
    after = [app.marks("constraints")[name].boxes[0, 1] for name in ("data", "model")]
    assert abs(before[0] - before[1]) > 0.01
    assert after[1] == approx(after[0]) == approx(6 / 16) == answer(app, 3, 3)[0]
    assert "class frequencies" in app.text("note")
    app.press("constraint-constant")
    assert answer(app, 3, 3).tolist() == [0.5, 0.5]
    app.key("Ctrl+Z")
    assert app.widget("constraint-constant").isChecked()


def test_a_switch_turns_logistic_regression_into_maximum_entropy(start):
    app = start()
    app.menu("View", "Lower view", "Constraints")
    app.press("constraint-2")
    assert (app.frame.setup.model.name, app.frame.run.now.function.parameters[1]) == ("maxent", 0)


def test_a_pinned_view_switches_the_constraint_of_its_own_set_up(start):
    app = start("blobs", "--model maxent")
    app.key("C")
    app.model("gaussian")
    app.player.edit_show(views=("constraints", "maths"), pins=(0, None))
    app.finish()
    app.press("constraint-2")
    maxent, gaussian = (setup.model for setup in app.frame.scene.setups)
    assert (maxent.dropped, gaussian.name) == ((1,), "gaussian")


def test_the_entropy_view_has_presets_drags_and_follows_the_probe(start):
    app = start("three-classes", "--steps 30")
    app.menu("View", "Upper view", "Entropy")

    def shares():
        return app.marks("entropy", 1)["shares"].boxes[:, 3]

    app.choose("distribution", "Nearly always rock")
    assert shares().tolist() == [0.98, 0.01, 0.01]
    app.drag_in("entropy", (0, 0.95), (0, 0.5), index=1)
    assert shares() == approx([0.5, 0.25, 0.25], abs=0.011)
    app.choose("distribution", "The answer at the probe")
    app.hover(0, -3)
    assert shares() == approx(answer(app, *app.player.mouse.hover.place))


def test_the_entropy_layer_is_brightest_near_the_boundary(start, table):
    app = start(table([(-2, 0, "a"), (2, 2, "b"), (2, 0, "b")]), "--start 3 0 0")
    app.menu("View", "Layers", "Colour by entropy")
    assert app.colour(0.1, 1).lightness() > app.colour(0.7, 1).lightness() > app.colour(1.9, 1).lightness()


def test_the_sequence_view_shows_the_path_and_picks_a_point(start):
    app = start("beaver")
    app.model("hmm")
    assert "97 of 100" in app.text("readout")
    view, picture = app.widget("sequence-view"), app.picture("sequence-view")
    height = sum(app.marks("sequence")["best path"].bounds[2:]) / 2
    early, late = (app.pixel_in("sequence", (at, height)) for at in (10, 90))
    assert [picture.pixelColor(at) for at in (early, late)] == [theme.LIGHT.of_class(k) for k in (1, 0)]
    app.drag_pixels(early, early, widget=view)
    assert app.frame.scene.show.picked == 10
    app.key("O")
    assert "The best path says resting" in app.text("maths-view")


def test_the_boundary_after_each_class(start):
    app = start("beaver", "--model hmm")
    w, _, b = app.frame.run.now.function.linear[0]
    for k, odds in enumerate((62 / 1, 2 / 38)):  # the counted steps, and one more of each
        near = [app.colour(-(b + np.log(odds)) / w, 0.5, (dx, 0)) for dx in (-1, 0, 1)]
        assert theme.LIGHT.of_class(k) in near


def test_from_the_hmm_to_the_crf_and_on_to_logistic_regression(start):
    app = start("sticky", "--model hmm")
    app.press("from-hmm")
    hmm, crf = app.frame.runs
    assert crf.now.loss == approx(hmm.now.loss)
    app.key("Right", "Right")
    assert app.frame.run.now.loss < hmm.now.loss
    app.press("transitions")
    assert not app.frame.run.now.function.transitions.any()
    assert "this is logistic regression" in app.text("note")


def test_a_long_chain_is_seen_a_stretch_at_a_time(start):
    app = start("sticky", "--model hmm --count 20000")
    app.press("moment", 1)
    assert shown_of(app.frame).tolist() == [*range(19_600, 20_000)]
    app.click(0, 0)
    assert "limit of 20,000" in app.text("note")


def test_a_chain_model_refuses_a_random_share(start, table):
    app = start(table(BASE), "--test-share 0.3")
    app.model("crf")
    assert app.frame.setup.model.name == "logistic"
    assert "in order" in app.text("note")
