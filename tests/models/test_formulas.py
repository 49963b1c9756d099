"""Typed features."""

import math

import numpy as np
import pytest
from pytest import approx

import lrviz
from lrviz.models.formulas import FUNCTIONS, FormulaError, parsed
from tests.cases import BASE

X = np.array([[0.3, 2.0], [0.7, -1.5]])


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("x1*x2", lambda a, b: a * b),
        ("-x1^2", lambda a, b: -(a**2)),
        ("2^-x1*3", lambda a, b: 2**-a * 3),
        ("2^3^x1", lambda a, b: 2**3**a),
        ("x1**2 - x2 - 1", lambda a, b: a**2 - b - 1),
        ("x1/x2/2", lambda a, b: a / b / 2),
        ("−X1² × (x₂ + .5e1)³", lambda a, b: -(a**2) * (b + 5) ** 3),
        ("max(x1, -x2) + ln(e) * sin(pi*x1)", lambda a, b: max(a, -b) + math.sin(math.pi * a)),
        ("atan2(x2, x1)", lambda a, b: math.atan2(b, a)),
        ("1/2", lambda a, b: 0.5),
        ("(" * 99 + "x1" + ")" * 99, lambda a, b: a),
        ("-" * 198 + "x1", lambda a, b: a),
    ],
)
def test_a_formula_means_what_it_says(text, meaning):
    [formula] = parsed(f" {text} ; ")
    assert formula.values(X) == approx([meaning(*place) for place in X.T.tolist()])


@pytest.mark.parametrize(
    ("text", "culprit", "words"),
    [
        ("x1; 2x2", "x2", "operator such as \\*"),
        ("x1*x3", "x3", "unknown"),
        ("abs(x1", "(", "not closed"),
        ("x1)", ")", "no “\\(”"),
        ("x1 +", "+", "missing after"),
        ("x1, x2", ",", "parted by “;”"),
        ("sin x1", "sin", "sin\\(x1\\)"),
        ("min(x1)", "min", "min\\(x1, x2\\)"),
        ("__import__('os').system('x')", "__import__", "unknown"),
        ("x1.real", ".", "no meaning"),
        ("[x1][0]", "[", "missing before"),
        ("1e999", "1e999", "limit"),
        ("x1;" * 8 + "x2", "x2", "limit of 8"),
        ("1+" * 100 + "1", "1+" * 100 + "1", "limit of 200"),
        (" ; ", "", "at least one"),
    ],
)
def test_a_mistake_is_pointed_at(text, culprit, words):
    with pytest.raises(FormulaError, match=words) as caught:
        parsed(text)
    assert text[slice(*caught.value.span)] == culprit


def test_any_text_gives_floats_or_a_refusal_and_its_script_agrees():
    words = [*FUNCTIONS, *8 * ["x1", "x2", "(", ")", "9", "^", "*", "-", "/"], *",;.'²٣\0é_e", "1e99", " "]
    random, accepted = np.random.default_rng(0), 0
    for _ in range(20_000):
        try:
            formulas = parsed("".join(random.choice(words, random.integers(1, 7))))
        except FormulaError:
            continue
        for formula in formulas:
            ours, accepted = formula.values(X), accepted + 1
            with np.errstate(all="ignore"):
                theirs = eval(formula.as_python(), {"np": np, "x1": X[0], "x2": X[1]})
            assert ours[~np.isnan(ours)] == approx(theirs[~np.isnan(ours)])
    assert accepted > 500


def test_a_tower_of_powers_is_only_a_float():
    assert np.isnan(parsed("9^9^9^9")[0].values(X)).all()


def test_a_feature_that_is_not_finite_gets_a_sentence(command, table):
    def fit(formula, *flags):
        return command("fit", table(BASE), "--features", "custom", "--formula", formula, *flags)[::2]

    assert fit("x2; 1/(x1 - 2)") == (1, "The feature 1/(x1 - 2) is not finite at (2, 3) and 1 other point.\n")
    assert fit("log(x1)", "--at", -1, 0) == (
        1,
        "A feature is not finite at (-1, 0), so the model has no answer there.\n",
    )
    report = lrviz.fit(
        [row[:2] for row in BASE], [row[2] for row in BASE], features="custom", formula="log(x1)"
    )
    assert np.isnan(report.probabilities([(-1, 0), (1, 0)])).tolist() == [[True, True], [False, False]]


def test_one_product_solves_xor(command):
    output = command("fit", "xor", "--features", "custom", "--formula", "(x1-.5)*(x2-.5)")[1]
    assert "100 of 100" in output
