"""Between an edit and the end of its first pass, the old function is drawn over the new points."""

import pytest

from lrviz.families import models
from lrviz.families.catalogue import LAYERS, VIEWS, view_applies


@pytest.mark.parametrize("model", sorted({*models()} - {"perceptron"}))  # which takes only two
@pytest.mark.sweep
def test_a_class_can_go_while_its_function_is_still_on_show(start, monkeypatch, model):
    app = start("three-classes", f"--model {model} --count 30 --steps 3")
    app.lag(monkeypatch)
    views = [name for name in VIEWS if view_applies(name, app.frame.setup) and name != "learning"]
    for pair in zip(views[::2], [*views[1::2], views[0]], strict=False):
        app.player.edit(lambda scene, pair=pair: scene.with_show(views=pair, layers=frozenset(LAYERS)))
        app.menu("Classes", "Remove this class")
        app.wait()
        assert app.frame.run.picture.function.encoding.classes == (0, 1)
        app.key("Ctrl+Z")
        app.wait()
        assert app.frame.run.picture.function.encoding.classes == (0, 1, 2)
