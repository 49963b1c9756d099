"""The commands in another language, whose letters are wide."""

import json
import unicodedata

import pytest

import lrviz
from lrviz import language
from lrviz.cli import main
from tests.pseudo import Pseudo

wide = Pseudo().gettext


@pytest.fixture
def run(monkeypatch, capsys):
    real = language.catalogue_of
    monkeypatch.setattr(language, "codes", lambda: ["en", "xx"])
    monkeypatch.setattr(language, "catalogue_of", lambda code: Pseudo() if code == "xx" else real(code))

    def run(*arguments, code="xx"):
        try:
            main([*map(str, arguments), "--language", code])
        except SystemExit as exit:
            assert exit.code == 2
        return "".join(capsys.readouterr())

    return run


def width(text):
    return sum(1 + (unicodedata.east_asian_width(letter) in ("W", "F")) for letter in text)


def test_a_report_lines_up(run):
    head, *_, matrix = run("fit", "gaussians").rstrip().split("\n\n")
    rows = head.splitlines()[1:]
    assert wide("converged") in head
    assert len({width(row) - width(row.partition(" ")[2].lstrip()) for row in rows}) == 1
    assert matrix.startswith(wide("true \\ predicted"))
    assert len({*map(width, matrix.splitlines())}) == 1


def test_notes_are_translated_in_the_text_but_not_in_json(run):
    arguments = "fit", "gaussians", "--model", "knn", "--neighbours", 1, "--test-share", 0.5
    assert wide("The test loss is infinite") in run(*arguments)
    printed = run(*arguments, "--json")
    assert printed == run(*arguments, "--json", code="en")
    assert json.loads(printed)["notes"][-1].startswith("The test loss is infinite")


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--steps", "few"], "is not a whole number"),
        (["--l2", "much"], "invalid float value"),
        (["--model", "oracle"], "invalid choice"),
        (["--oracle"], "unrecognized arguments"),
        (["--degree", 2], "goes with"),
        (["--l2", -1], "L2 penalty must be"),
    ],
)
def test_a_fault_before_the_language_flag_is_translated(run, flags, words):
    assert wide(words) in run("fit", "blobs", *flags)


def test_verdicts_are_translated_but_not_what_python_says(run, tmp_path):
    path = tmp_path / "mine.py"
    path.write_text("def sigmoid(z): return z\ndef predict(w, b, X): input()\ndef loss(w, b, X, y): 1 / 0\n")
    printed = run("check", path)
    for words in ("wrong", "wanted", "classic slips", "nobody can type here", "not written"):
        assert wide(words) in printed
    assert f"{path.name}: ZeroDivisionError: division by zero." in printed


def test_python_gets_exact_strings():
    from sklearn.naive_bayes import GaussianNB
    from sklearn.pipeline import make_pipeline

    report = lrviz.fit([[0, 0], [1, 2], [3, 1], [4, 4]], [0, 0, 1, 1], make_pipeline(GaussianNB()))
    assert (type(report.model), report.model) == (str, "GaussianNB pipeline")
