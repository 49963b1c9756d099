"""Tables as courses hand them out: the right columns are taken, and a guess is never silent."""

import json
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from tests.cases import BASE
from tests.cli.test_hard_cases import parameters, says

TABLES = Path(__file__).with_name("tables")
OPTIMUM = [0.57927739, 0.27085582, -2.4712973]


def columns(report):
    return tuple(report["columns"][role] for role in ("x", "y", "label"))


@pytest.fixture
def refusal(command):
    """The one line that a refused `lrviz fit` prints."""

    def run(*arguments, status=1):
        found, out, err = command("fit", *arguments)
        assert (found, out) == (status, "")
        assert status == 2 or err.count("\n") == 1
        return err

    return run


@pytest.mark.parametrize(
    ("name", "flags", "used"),
    [
        ("row-names-with-gap.csv", "", ("salt", "smoke", "ill")),
        ("serial-numbers.csv", "", ("thickness", "size", "class")),
        ("hash-column.csv", "", ("Attack", "Defence", "Rare")),
        ("constant-id.csv", "", ("u", "g", "class")),
        ("two-class-columns.csv", "--label default", ("balance", "income", "default")),
        ("comments.arff", "", ("daily dose", "age", "class")),
        ("points.txt", f"--label-file {TABLES / 'labels.txt'}", ("column 1", "column 2", None)),
        ("many-classes.tsv", "--label type --classes K0 A0", ("colour", "brightness", "type")),
        ("many-classes.tsv", "--classes K0 A0", ("colour", "brightness", "type")),
        ("gbk.csv", "", ("密度", "含糖率", "好瓜")),
        ("cp950.csv", "--classes 恒星 星系", ("顏色指數", "視星等", "分類")),
    ],
)
def test_each_kind_of_table_gives_the_same_fit(fit, name, flags, used):
    report = fit(TABLES / name, flags)
    assert (columns(report), report["points"], report["skipped"]) == (used, 8, int(name == "comments.arff"))
    assert parameters(report) == approx(OPTIMUM, abs=1e-6)
    assert not says(report, "taken for")


def beside_base(table, header, first):
    return table([(cell, *row) for cell, row in zip(first, BASE, strict=True)], header)


GAPS, SERIALS = (
    [1, 2, 3, 4, 6, 7, 9, 10],
    [1000417, 1002211, 1015988, 1015988, 870311, 1018043, 1033562, 61797],
)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("rownames", GAPS),
        ("", [5, 2, 7, 0, 1, 9, 4, 3]),
        ("PassengerId", [892, 17, 5, 44, 45, 46, 301, 2]),
        ("patient.no", GAPS[::-1]),
        ("Sample code number", SERIALS),
        ("ID", [1, 1, 2, 2, 3, 3, 4, 4]),
        ("Zeile", GAPS),
        ("Kennung", SERIALS),
        ("plate", [1237648704577142822 + 65537 * n for n in range(8)]),
        ("site", [7] * 8),
    ],
)
def test_what_only_identifies_a_row_is_no_axis(fit, table, name, cells):
    assert columns(fit(beside_base(table, f"{name},a,b,ill", cells), "--steps 0")) == ("a", "b", "ill")


def test_serial_numbers_without_a_header_are_passed_over_with_a_note(fit, table):
    rows = [(serial, *row) for serial, row in zip(SERIALS, BASE, strict=True)]
    report = fit(table(rows[1:], ",".join(map(str, rows[0]))))
    assert (parameters(report), says(report, "“column 1” looks like")) == (approx(OPTIMUM, abs=1e-6), True)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("age", GAPS),
        ("Alter", [20, 23, 24, 25, 26, 28, 29, 30]),
        ("year", range(1990, 1998)),
        ("price", [221913, 538007, 180001, 604111, 510303, 1225009, 257501, 291851]),
        ("timestamp", [1700000000 + 61 * n for n in range(8)]),
        ("Number", [3, 3, 4, 5, 4, 2, 2, 3]),
        ("lipid", [181, 240, 199, 205, 310, 170, 222, 260]),
        ("glycemic index", [55, 70, 38, 41, 90, 62, 47, 83]),
    ],
)
def test_a_measurement_in_whole_numbers_is_an_axis(fit, table, name, cells):
    assert columns(fit(beside_base(table, f"{name},a,b,ill", cells), "--steps 0")) == (name, "a", "ill")


def test_an_identifier_is_no_axis_even_where_few_are_left(fit, table, refusal):
    assert columns(fit(table([(n, a, y) for n, (a, _, y) in enumerate(BASE)], "id,a,ill"))) == (
        "a",
        None,
        "ill",
    )
    alone = table([(n, y) for n, (_, _, y) in enumerate(BASE)], "id,ill")
    assert "“id” only identifies rows" in refusal(alone)
    assert columns(fit(alone, "--x id --steps 0")) == ("id", None, "ill")


def test_another_column_that_could_be_the_class_is_named(fit, table):
    assert fit(TABLES / "two-class-columns.csv")["notes"] == [
        "“student” was taken for the class; it could also be “default” (--label)."
    ]
    outcome_first = table([(y, a, n % 2) for n, (a, _, y) in enumerate(BASE)], "chd,age,smoker")
    assert says(fit(outcome_first), "it could also be “chd”")
    assert says(fit(TABLES / "many-classes.tsv", "--steps 0"), "it could also be “type”")


def test_values_that_each_occur_once_are_never_guessed(fit, table, refusal):
    named = table([(*row, name) for row, name in zip(BASE, "ABCDEFGH", strict=True)], "a,b,ill,group")
    assert columns(fit(named)) == ("a", "b", "ill")
    assert "--label-file" in refusal(table([(1.5, 2.5), (2.5, 0.5), (4.5, 1.5)], "a,b"))


def test_a_thin_guess_names_the_ways_out(fit):
    [note] = [
        note for note in fit(TABLES / "points.txt", "--steps 0")["notes"] if "5 values in 8 rows" in note
    ]
    assert all(
        flag in note for flag in ("--label)", "--label-file", "--successes", "--trials", "--frequency")
    )


def test_grouped_counts_are_the_rows_written_out(fit, table):
    groups = [(1, 2), (2, 5), (4, 9), (8, 14), (16, 19)]
    report = fit(TABLES / "doses.csv", "--successes killed --trials tested")
    assert (report["points"], report["classes"]) == (100, ["killed", "not killed"])
    assert parameters(report) == approx([0.33259306, 0, -1.84888473], abs=1e-6)
    assert (columns(report), report["notes"]) == (("dose", None, None), [])
    written = table([(dose, int(n < killed)) for dose, killed in groups for n in range(20)], "dose,class")
    failures = table([(dose, killed, 20 - killed) for dose, killed in groups], "dose,killed,alive", "f.csv")
    for model in ("logistic", "gaussian", "cascade"):
        counted = fit(failures, f"--successes killed --failures alive --model {model} --steps 20")
        plain = fit(written, f"--model {model} --steps 20")
        assert (counted["loss"], counted["confusion"]) == (plain["loss"], plain["confusion"])


def test_counts_are_read_from_a_test_table_too(fit):
    path = TABLES / "doses.csv"
    report = fit(path, f"--successes 3 --trials 2 --test {path}")
    assert report["test"]["confusion"] == report["confusion"]


def test_a_frequency_column(fit, table):
    report = fit(TABLES / "frequencies.csv", "--frequency Freq")
    assert (report["points"], columns(report), report["notes"]) == (100, ("exposed", None, "ill"), [])
    assert parameters(report) == approx([np.log(3.5), 0, -0.84729786], abs=1e-6)
    assert says(fit(TABLES / "frequencies.csv"), "“Freq” may say how many (--frequency)")
    turned = table([("yes", 1, 30), ("no", 1, 20), ("yes", 0, 15), ("no", 0, 35)], "ill,exposed,Freq")
    assert fit(turned, "--frequency Freq")["loss"] == report["loss"]
    rows = [(*row, 1) for row in BASE] + [(9, 9, 0, 0), (8, 8, 1, "")]
    report = fit(table(rows, "a,b,class,w"), "--frequency w")
    assert (parameters(report), report["skipped"]) == (approx(OPTIMUM, abs=1e-6), 1)


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("dose,tested,killed", [(1, 20, 2), (2, 20, 5), (4, 20, 9)]),
        ("logdose,n,y", [(1.69, 59, 6), (1.72, 60, 13), (1.76, 62, 18), (1.78, 59, 28), (1.81, 60, 52)]),
        ("Dosis,Tiere,tot", [(1, 20, 0), (2, 20, 0), (4, 20, 9), (8, 20, 20), (16, 20, 20)]),
        ("dose,dead,alive", [(1, 2, 18), (2, 5, 15), (4, 9, 11), (8, 14, 6)]),
        ("dose,total,dead", [(1, 20, 2), (2, 25, 5), (4, 20, 9), (8, 25, 14)]),
    ],
)
def test_counts_without_their_flags_are_not_fitted(table, refusal, header, rows):
    sentence = refusal(table(rows, header))
    assert "--successes" in sentence
    assert ("--failures" if "alive" in header else "--trials") in sentence


def test_counts_beside_a_column_of_words_are_pointed_out(fit, table):
    rows = [(sex, dose, 20, 3 * dose + len(sex)) for sex in ("m", "fe") for dose in (0, 1, 2, 3, 4)]
    assert says(fit(table(rows, "sex,ldose,n,dead"), "--steps 0"), "take “dead” for the successes")


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ((4, 20, 21), "In row 3, “s” is 21, which is more than the 20 of “n”"),
        ((4, 20, 0.45), "In row 3, “s” is 0.45, but counts are whole"),
        ((4, -1, 0), "“n” is -1"),
        ((4, 2_000_000, 1), "2,000,020, more than the limit of 2,000,000"),
        ((4, 1e40, 1), "more than the limit"),
    ],
)
def test_bad_counts(table, refusal, row, words):
    assert words in refusal(table([(1, 20, 2), row], "x,n,s"), "--successes", "s", "--trials", "n")


@pytest.mark.parametrize(
    "flags",
    [
        "--trials 2",
        "--successes 3",
        "--successes 3 --trials 2 --failures 1",
        "--successes 3 --trials 2 --label 1",
    ],
)
def test_count_flags_that_do_not_go_together(refusal, flags):
    assert "--successes" in refusal(TABLES / "doses.csv", *flags.split(), status=2).splitlines()[-1]


NO_YES = ["no"] * 4 + ["yes"] * 4


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(NO_YES),
        "\ufeffdiagnosis\r\n" + "\r\n".join(NO_YES) + "\r\n\r\n",
        "Results of 2024\n\nsep=,\ndiagnosis,\n" + ",\n".join(NO_YES),
        "# made by hand\n" + "\n\n".join(NO_YES),
        "id,label\n" + "\n".join(f"{n},{label}" for n, label in enumerate(NO_YES)),
        ",0\n" + "\n".join(f"{n},{int(label == 'yes')}" for n, label in enumerate(NO_YES)),
        '"x"\n' + "\n".join(f'"{n + 1}" "{label}"' for n, label in enumerate(NO_YES)),
        "\n".join(["type 0"] * 4 + ["type 1"] * 4),
    ],
)
def test_label_files_as_people_save_them(fit, tmp_path, text):
    (tmp_path / "y.txt").write_bytes(text.encode())
    report = fit(TABLES / "points.txt", f"--label-file {tmp_path / 'y.txt'}")
    assert (parameters(report), report["notes"]) == (approx(OPTIMUM, abs=1e-6), [])


def test_a_blank_label_is_an_unlabelled_point(fit, table, tmp_path):
    (tmp_path / "y.txt").write_text("\n".join(["no", "", *NO_YES[1:]]) + "\n")
    rows = [BASE[0][:2], (9, 9), *(row[:2] for row in BASE[1:])]
    report = fit(table(rows, "a,b"), f"--label-file {tmp_path / 'y.txt'}")
    assert (parameters(report), report["unlabelled"]) == (approx(OPTIMUM, abs=1e-6), 1)


def test_labels_that_do_not_match_the_points(refusal, table):
    short = table([[label] for label in NO_YES[1:]], "class", "y.csv")
    assert "7 labels under “class”, but the points have 8 rows" in refusal(
        TABLES / "points.txt", "--label-file", short
    )
    points = table([(n, *row[:2]) for n, row in enumerate(BASE)], "id,a,b")
    shuffled = table([*enumerate(NO_YES)][::-1], "id,class", "y.csv")
    assert "in another order" in refusal(points, "--label-file", shuffled)


def test_classes_are_picked_from_any_number_of_values(fit, table, refusal):
    rows = [(n % 5, n % 7, f"k{n}") for n in range(9000)] + [(a, b, "AB"[y]) for a, b, y in BASE]
    path = table(rows)
    assert parameters(fit(path, "--classes b a")) == approx(OPTIMUM, abs=1e-6)
    assert "than the limit of 10" in refusal(path)
    assert "11 classes" in refusal(path, "--classes", *(f"k{n}" for n in range(11)))


def test_the_last_of_a_repeated_flag_wins_with_a_warning(command, table):
    status, out, err = command("fit", table(BASE), "--x", "x1", "--x", "x2", "--json")
    assert (status, columns(json.loads(out)), "--y" in err, err.count("\n")) == (
        0,
        ("x2", None, "class"),
        True,
        1,
    )


def test_a_format_1_lesson_keeps_its_columns_and_a_slide_can_count(fit, tmp_path):
    for name in ("row-names-with-gap.csv", "two-class-columns.csv", "doses.csv", "points.txt", "labels.txt"):
        (tmp_path / name).write_bytes((TABLES / name).read_bytes())
    keys = [
        'data = "row-names-with-gap.csv"',
        'data = "two-class-columns.csv"',
        'data = "doses.csv"\nsuccesses = "killed"\ntrials = "tested"',
        'data = "points.txt"\nlabel_file = "labels.txt"',
    ]
    (lesson := tmp_path / "a.toml").write_text(
        "".join(f'[[slide]]\nheading = "A"\n{each}\n' for each in keys)
    )
    assert [columns(fit(lesson, f"--slide {n} --steps 0")) for n in (1, 2, 3, 4)] == [
        ("row.names", "salt", "ill"),
        ("balance", None, "income"),
        ("dose", None, None),
        ("column 1", "column 2", None),
    ]
