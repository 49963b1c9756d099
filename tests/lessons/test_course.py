"""The form that every built-in lesson keeps to, and the live numbers that it relies on."""

import re

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy.special import expit

from lrviz.files.lessons import built_in, open_lesson, read_lesson
from lrviz.lessons.quantities import QUANTITIES, Named
from lrviz.lessons.rehearsal import Rehearsal
from lrviz.session.workspace import Workspace, settled
from lrviz.slices import completed
from tests.cases import RELEASED_LESSONS

each_lesson = pytest.mark.parametrize("name", built_in())


def test_the_order_names_every_file_and_every_released_lesson():
    folder = built_in()["yes-or-no"].parent
    assert sorted(built_in().values()) == sorted(folder.glob("*.toml"))
    assert {path.stem for path in RELEASED_LESSONS.iterdir()} < built_in().keys()


def test_the_lessons_as_they_were_released_still_pass(command):
    status, out, err = command("check", *RELEASED_LESSONS.iterdir())
    assert (status, err, len(out.splitlines())) == (0, "", 13)


@each_lesson
def test_a_lesson_opens_with_a_question_and_ends_with_what_to_remember(name):
    lesson = read_lesson(built_in()[name])
    first, *_, last = lesson.slides
    assert first.is_title and first.heading.endswith("?")
    assert 3 <= len(last.bullets) <= 4
    assert lesson.slides[lesson.cover].live


@each_lesson
def test_slides_are_short_and_have_their_notes(name):
    lesson = read_lesson(built_in()[name])
    assert len(lesson.slides) <= 13
    for slide in lesson.slides:
        assert re.fullmatch(r"Say: .+\nAsk: .+\nWatch for: .+", slide.notes)
        assert len(slide.notes.split()) <= 65
        assert len(slide.derivation) <= 5 and all(line.why for line in slide.derivation)
        least = 0 if slide.bullets or slide.derivation else 1
        assert all(least <= len(re.findall(r"[.?](?: |$)", beat.text)) <= 3 for beat in slide.beats)


@each_lesson
def test_the_target_and_the_prediction_follow_the_notation(name):
    """A feature function keeps its f, and a class or a path its y, in lessons that mark no letter."""
    slides = read_lesson(built_in()[name]).slides
    marked = [text for s in slides for text in (s.ask, s.try_it, *s.bullets, *(b.text for b in s.beats))]
    marked += [text for s in slides for text in (s.formula, *(x for line in s.derivation for x in line))]
    rest, marks = re.subn(r"\{[ŷfy]\}|\\target|\\prediction|\\share", "", " ".join(marked))
    rest += " ".join(f" {slide.heading} {slide.notes}" for slide in slides)
    assert not re.findall(r"ŷ|\\hat", rest)
    letters = re.findall(r"(?<![A-Za-z])(?:y|f(?!_i|ᵢ))(?![A-Za-z])", rest)
    if name in ("11-maximum-entropy", "12-sequences"):
        assert (marks, {*letters}) == (0, {"y"})
    else:
        assert letters == []


@pytest.fixture
def numbers(tmp_path):
    def of(keys):
        (tmp_path / "my.toml").write_text(f'[[slide]]\nheading = "A"\n{keys}')
        scene = completed(Rehearsal(open_lesson(tmp_path / "my.toml")).moment(0)).scene
        frame = completed(settled(Workspace(scene, for_views=False))).frame()
        assert all(Named(name, None).text(frame) for name in QUANTITIES)
        return {name: Named(name, None).value(frame) for name in QUANTITIES}, frame.points

    return of


def test_the_numbers_of_the_best_fit_are_those_of_statsmodels_wherever_descent_is(numbers):
    found, points = numbers('data = "challenger"\nprobe = [60, 0]')
    fit = sm.GLM(points.labels == 0, sm.add_constant(points.x[0]), sm.families.Binomial()).fit(tol=1e-13)
    names = "se", "p_value", "deviance", "aic", "ratio_low", "ratio_high", "band_low", "band_high"
    band = fit.get_prediction([1, 60]).conf_int()[0]
    wanted = fit.bse[1], fit.pvalues[1], fit.deviance, fit.aic, *np.exp(fit.conf_int()[1]), *band
    assert [found[name] for name in names] == approx(wanted, rel=1e-5)


def test_the_numbers_at_a_picked_point(numbers):
    found, _ = numbers(
        "points = [[1, 2, 1], [3, 0, 2], [-1, 0, 2], [2, 1, 2]]\nweights = [0.5, 0, -0.2]\npick = [2]"
    )
    p = expit(1.3)
    wanted = {"chance": p, "odds": p / (1 - p), "odds_ratio": np.exp(0.5), "slope": p * (1 - p)}
    wanted |= {"miss": -p, "point_loss": -np.log(1 - p), "nonzero": 1}
    wanted |= {"found": 1, "missed": 0, "false_alarms": 2, "false_positive_rate": 2 / 3}
    assert {name: found[name] for name in wanted} == approx(wanted)


@pytest.mark.parametrize(
    ("keys", "lacking"),
    [
        ('data = "blobs"\nl2 = 0.1', ["se", "aic", "band_low"]),
        ('data = "toy"', ["se", "p_value"]),
        ('data = "blobs"\nmodel = "svm"', ["odds", "odds_ratio", "slope", "miss", "se"]),
        ('data = "three-classes"', ["odds", "odds_ratio", "slope", "deviance"]),
        ('data = "xor"\nmodel = "cascade"', ["odds_ratio", "nonzero"]),
        ('data = "blobs"\nmodel = "knn"', ["odds_ratio", "nonzero"]),
        ('data = "sticky"\nmodel = "hmm"', ["miss", "point_loss"]),
        ('data = "blobs"\nweights = [1000, 1000, 0]', ["odds", "odds_ratio"]),
    ],
)
def test_a_number_that_would_be_false_is_missing(numbers, keys, lacking):
    found, _ = numbers(f"{keys}\npick = [1]")
    assert [name for name in lacking if found[name] is not None] == []
