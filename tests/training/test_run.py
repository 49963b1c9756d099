import numpy as np
import pytest

from lrviz.data.builtin import TITLES
from lrviz.models.features import Polynomial
from lrviz.models.logistic import Logistic
from lrviz.scene.sources import builtin
from lrviz.slices import completed
from lrviz.training.history import MAX_ENTRIES, Entry, Period, record, step_at
from lrviz.training.run import Run
from lrviz.training.setup import Descent, Setup
from tests.cases import overlapping, trained

SLOW = Setup(descent=Descent(rate=0.001))


@pytest.mark.parametrize("name", sorted(TITLES.keys() - {"empty", "one-predictor", "toy"}))
def test_the_start_is_visibly_wrong(name):
    points = builtin(name).points
    for seed in range(5):
        assert trained(points, Setup(descent=Descent(seed=seed)), 0).measure.correct <= 0.55 * len(points)


@pytest.mark.parametrize("classes", [2, 5])
@pytest.mark.parametrize(
    "setup", [Setup(), Setup(descent=Descent(sum=True)), Setup(Logistic(), Polynomial(6))]
)
def test_the_automatic_rate_never_raises_the_loss(setup, classes):
    losses = [entry.loss for entry in trained(overlapping(classes), setup, 60).entries]
    assert (np.diff(losses) <= 1e-12).all()
    assert losses[-1] < 0.8 * losses[0]


def test_any_step_can_be_revisited_though_the_history_is_thinned():
    points = overlapping(2)
    run = trained(points, SLOW, 3000)
    assert len(run.entries) < 300
    for target in (2999, 1234, 0, 3000):
        run.seek(target)
        completed(run.work())
        assert run.now.step == target
        assert np.array_equal(run.now.function.theta, trained(points, SLOW, target).now.function.theta)
    assert run.entries[-1].step == 3000


def test_the_history_is_bounded_however_often_it_is_edited():
    entries, period = [], Period(None)
    for step in range(30_000):
        record(entries, Entry(step, None, 0, period))
        if step % 40 == 39:
            period = Period(None, step, entries[-1].time)
            record(entries, Entry(step, None, 0, period))
        assert len(entries) <= MAX_ENTRIES
    assert (entries[0].step, entries[-1].step) == (0, 29_999)
    assert (np.diff([entry.time for entry in entries]) >= 0).all()
    assert all(step_at(entries, entry.time) == entry.step for entry in entries)


@pytest.mark.parametrize("edited_every", [41, 100_000])
def test_the_thinned_history_keeps_both_sides_of_a_swing(edited_every):
    entries, period = [], Period(None)
    for step in range(5000):
        if step % edited_every == edited_every - 1:
            period = Period(None, step, entries[-1].time)
        record(entries, Entry(step, None, 0, period))
    assert len(entries) < 2000
    for part in np.array_split([entry.step % 2 for entry in entries], 20):
        assert 0.25 < part.mean() < 0.75


def test_work_that_is_dropped_at_every_yield_gives_the_same_result():
    points = overlapping(2, 20_000)
    run, slices = Run(points, Setup()), 0
    run.wanted = 4
    while run.busy:
        next(run.work(), None)
        slices += 1
    assert slices > 20
    assert np.array_equal(run.now.function.theta, trained(points, Setup(), 4).now.function.theta)
