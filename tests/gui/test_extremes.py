"""Every view and layer, on an awkward table with extreme settings. A monkey seldom has all three at once."""

import numpy as np
import pytest
from PySide6.QtWidgets import QCheckBox, QComboBox

from lrviz.families import FAMILIES
from lrviz.gui.panels.inputs import Field
from tests.gui.monkeys import FIRST, LAST
from tests.gui.whole_way import see_everything

NUMBERS = "0", "1", "5e-324", "1e-300", "1e-160", "1e-20", "1e20", "1e50"
WEIGHTS = "1e50 -1e50 3", "1e-300 0 0", "0 0 0"


def awkward_rows(random):
    count = random.choice([4, 12, 60])
    labels = np.arange(count) % random.choice([2, 2, 2, 3])

    def column():
        noise = random.normal(size=count)
        shapes = noise, noise + 2 * labels, noise + 40 * labels, labels, noise > 0, np.arange(count) == 0
        units = random.choice([1, 1, 1, 1e-200, 1e-30, 1e-9, 1e9, 1e40, 0])
        return units * (random.choice([0, 0, 0, 1e9]) + shapes[random.integers(len(shapes))])

    columns = [column() for _ in range(random.choice([1, 2, 2, 2]))]
    return zip(*columns, np.array([*"abc"])[labels], strict=True), "u," * (len(columns) - 1) + "v,class"


def change_a_setting(app, random):
    controls = app.settings(Field, QComboBox, QCheckBox)
    control = controls[random.integers(len(controls))]
    if isinstance(control, Field):
        app.fill_unseen(control, random.choice(NUMBERS + WEIGHTS))
    elif isinstance(control, QCheckBox):
        control.click()
    elif control.count():
        control.setCurrentIndex(at := random.integers(control.count()))
        control.activated.emit(at)
    app.wait(0)


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
@pytest.mark.sweep
def test_every_view_takes_extremes(start, table, seed):
    random = np.random.default_rng(seed)
    app = start(table(*awkward_rows(random)), "--label class")
    app.patience = 0.03
    app.model(random.choice([*FAMILIES]))
    for _ in range(random.integers(8)):
        change_a_setting(app, random)
    app.key(*["Right"] * random.integers(4))
    see_everything(app)
