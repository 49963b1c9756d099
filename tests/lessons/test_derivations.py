"""Every line of every derivation in the course is worked out. A line that cannot be read fails."""

import re

import numpy as np
import pytest

from lrviz.files.lessons import built_in, read_lesson
from tests.lessons.latex import World, false_lines
from tests.lessons.worlds import WORLDS


def derivations(name):
    """Each as its lines, with six worlds to try it in."""
    slides = [slide for slide in read_lesson(built_in()[name]).slides if slide.derivation]
    for slide, world in zip(slides, WORLDS.get(name, ()), strict=True):
        yield [line.latex for line in slide.derivation], [world(np.random.default_rng(n)) for n in range(6)]


@pytest.mark.parametrize("name", built_in())
def test_the_lines_of_a_derivation_are_equal(name):
    for lines, worlds in derivations(name):
        assert {line for world in worlds for line in false_lines(lines, world)} == set()


def is_refused(lines, worlds):
    try:
        with np.errstate(invalid="ignore", divide="ignore"):
            return any(false_lines(lines, world) for world in worlds)
    except SyntaxError:
        return True


@pytest.mark.parametrize("name", WORLDS)
def test_any_wrong_sign_would_be_noticed(name):
    for lines, worlds in derivations(name):
        whole = "\n".join(lines)
        for sign in re.finditer("[-+]", whole):
            other = "+" if sign[0] == "-" else "-"
            wrong = whole[: sign.start()] + other + whole[sign.end() :]
            wrong = re.sub(r"([={(\[] *)\+", r"\1", wrong)
            assert is_refused(wrong.split("\n"), worlds), wrong


@pytest.mark.parametrize("line", ["a = q", r"a \approx 2", "a", r"a = \int a", "a = (a"])
def test_a_line_that_cannot_be_worked_out_is_not_passed_over(line):
    with pytest.raises(SyntaxError):
        false_lines([line], World({"a": 2}))
