"""A file as people really save it gives the same points as a clean one."""

import csv
import unicodedata

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt

from lrviz.limits import InputError
from lrviz.paths import RESOURCES

ROWS = [
    (1234.5, -0.25, "Café"),
    (987.25, 1.5, "Thé"),
    (20500.0, -3.125, "Café"),
    (1500.75, 0.0, "Thé"),
    (12.0, 2.0, "Thé"),
    (4321.125, -1.0, "Café"),
    (77.5, 0.5, "Thé"),
]


def rows_of(data):
    points = data.points
    return [(x, y, points.classes[k]) for x, y, k in zip(*points.x.tolist(), points.labels, strict=True)]


def text(line, header="mass,tilt,class", change=lambda row: row):
    lines = [change(line.format(*row, i=i, n=i + 1)) for i, row in enumerate(ROWS)]
    return "\n".join([header, *lines] if header else lines) + "\n"


def continental(line):
    return line.translate(str.maketrans(",.", ".,"))


CLEAN = text("{},{},{}")
SPACED = "{:10} {:8} {}"
FORMS = {
    "clean": CLEAN,
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": text("{};{};{}", "mass;tilt;class", continental),
    "decimal commas in quotes": text('"{}";"{}";{}', "mass;tilt;class", continental).replace(";", ","),
    "thousands": text('"{:,}",{},{}'),
    "thousands with points": text("{:,};{};{}", "mass;tilt;class", continental),
    "thousands with spaces": text("{:_};{};{}", "mass;tilt;class", continental).replace("_", "\u202f"),
    "thousands with apostrophes": text("{:_},{},{}").replace("_", "’"),
    "a typeset minus": CLEAN.replace("-", "−"),
    "exponents": text("{:.9E},{:+e},{}"),
    "money and units": text("${},{} mm,{}"),
    "units on every number": text("{} kg,{} mm,{}"),
    "unordered ids": text("{i}7,{},{},{}", "student_id,mass,tilt,class").replace("\n07", "\n997"),
    "a row of means and one of deviations": CLEAN + "4093,0,Mean\n7000,1.7,SD\n",
    "a declared separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "title rows": "Survey of 2024\nExported on,3\n\n" + CLEAN,
    "title rows from a sheet": "Survey,,\n,,\n" + CLEAN + ",,\n,,\n",
    "a row of units": text("{},{},{}", "mass,tilt,class\nkg,deg,"),
    "a row of units in brackets": text("{},{},{}", "mass,tilt,class\n[kg],[deg],[-]"),
    "row numbers": text("{n},{},{},{}", "n,mass,tilt,class"),
    "pandas's index": text("{i},{},{},{}", ",mass,tilt,class"),
    "R's row names": text('"{n}",{},{},"{}"', '"mass","tilt","class"'),
    "R's write.table": text('"{n}" {} {} "{}"', '"mass" "tilt" "class"'),
    "a header that begins with a hash": text("{n},{},{},{}", "#,mass,tilt,class"),
    "a hash and trailing separators": text("{n},{},{},{},", "#,mass,tilt,class,"),
    "blank rows": CLEAN.replace("\n", "\n\n"),
    "padded cells": text(' {} ,\u00a0{}\u00a0, "{}" ', " mass , tilt , class "),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "letter case": CLEAN.replace("Thé", "THÉ", 1),
    "another Unicode form": CLEAN.replace("Café", unicodedata.normalize("NFD", "Café"), 2),
    "a total": CLEAN + "28653,-0.375,Total\n",
    "comments": "# made by hand, in 2024\n" + CLEAN.replace("Thé\n", "Thé\n# 1,2,Thé\n", 1),
    "a markdown table": text("| {} | {} | {} |", "| mass | tilt | class |\n|---|--:|---|"),
    "aligned": text(SPACED, "      mass     tilt class"),
    "aligned with decimal commas": text(SPACED, "      mass     tilt class", continental),
    "aligned by tabs": text("{}\t\t{}\t{}", "mass\t\ttilt\tclass").replace("20500.0\t", "20500.0"),
    "a catalogue": text(
        SPACED, "# A catalogue, version 2\n#\n#     mass     tilt class\n#     (kg)    (deg) -"
    ),
    "a catalogue that lists its columns": text(SPACED, "#  1 mass  In kg\n#  2 tilt  In degrees\n#  3 class"),
    "a catalogue with a rule": text(SPACED, "      mass     tilt class\n---------- -------- -----"),
    "a catalogue with spaces in names": text("NGC {n}00  " + SPACED, "name           mass     tilt class"),
    "a catalogue with gaps": text(SPACED + "  ", "      mass     tilt class  note").replace(
        "Café  ", "Café   odd"
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_points(read, form):
    data = read(FORMS[form])
    assert rows_of(data) == ROWS
    assert (data.points.classes, data.points.columns, data.skipped) == (("Thé", "Café"), ("mass", "tilt"), 0)


@pytest.mark.parametrize("line", ["{},{},{}", "{n};{};{};{}", SPACED])
def test_no_header(read, line):
    assert rows_of(read(text(line, None))) == ROWS


@pytest.mark.parametrize("header", ["0,1,2", "2019,2020,class", "2019,2020,result"])
def test_a_header_of_numbers(read, header):
    assert rows_of(read(text("{},{},{}", header) + text("{},{},{}", None))) == 2 * ROWS


@pytest.mark.parametrize("name", ["penguins", "iris", "galaxies", "beaver"])
def test_the_shipped_data_saved_by_a_german_spreadsheet(read, name):
    clean = (RESOURCES / "datasets" / f"{name}.csv").read_text(encoding="utf-8")
    saved = "Tabelle 1\n\n" + clean.replace(",", ";").replace(".", ",")
    assert rows_of(read(saved.replace("\n", "\r\n").encode("utf-16"))) == rows_of(read(clean))


def test_rows_without_a_number_are_counted_and_named(read):
    data = read(
        "mass,tilt,class\nNA,,Thé\n" + text("{},{},{}", None) + "#N/A,1,Thé\n5,inf,Café\n1,2,\nSource: us\n"
    )
    assert (len(data.points), data.points.labels[-1], data.skipped) == (8, -1, 4)
    assert data.notes == ("4 rows without a usable number were left out: rows 2, 10, 11 and 13.",)


def test_an_empty_cell_in_aligned_columns(read):
    data = read(text(SPACED, "      mass     tilt class").replace("     1.5", 8 * " "))
    assert (rows_of(data), data.skipped) == (ROWS[:1] + ROWS[2:], 1)


@pytest.mark.parametrize("numberless", ["-----------------------------", "NA    NA    NA    NA    no"])
def test_empty_cells_in_aligned_columns_below_a_line_without_numbers(read, numberless):
    lines = [
        "a     b     c     d     class",
        "1.5   2.5   3.5   4.5   yes",
        numberless,
        "1.7   2.7   3.7   4.7   yes",
        "1.8               4.8   no",
        "1.9   2.9   3.9   4.9   yes",
        "2.0   3.0   4.0   5.0   no",
        "2.1   3.1   4.1   5.1   no",
    ]
    rows = rows_of(read("\n".join(lines), x="a", y="d"))
    assert rows[:3] == [(1.5, 4.5, "yes"), (1.7, 4.7, "yes"), (1.8, 4.8, "no")]


def test_merged_labels_are_named_and_can_be_kept_apart(read):
    genes = "a,b,class\n1,2,AA\n2,5,Aa\n3,1,aa\n7,7,AA\n"
    assert read(genes).notes == ("“AA”, “Aa” and “aa” were taken as one class.",)
    assert read(genes, match_case=True).points.classes == ("AA", "Aa", "aa")


AMBIGUOUS = 'a,b,class\n7,1,x\n"1,234",2,y\n"2,500",9,x\n'


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (AMBIGUOUS, "In row 3, “1,234” under “a” could be 1234 or 1.234"),
        ("a;b;class\n40;1.293;x\n31;826;y\n", "In row 2, “1.293” under “b” could be 1.293 or 1293"),
        (CLEAN + "1,5,2,5,Thé\n", "Row 9 has 5 cells where the table has 3 columns"),
        ("a b class\n1 2 x\n3 4 y\n55 x\n666 7 y\n", "Row 4 has 2 cells"),
        (CLEAN + "1e51,0,Thé\n", "In row 9, the number under “mass” is past the limit of 1e50"),
        (CLEAN + '1,2,"Thé\n' + 20_000 * "1,2,Café\n", "quote"),
        (CLEAN + '1,2,"Thé\n3,4,Café\n', "quote"),
        (
            "a,b,class\n" + "".join(f"{i},{i * i},k{i}\n" for i in range(11)),
            "11 classes, more than the limit of 10",
        ),
        ("", "no rows"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not"),
    ],
    ids=lambda value: "" if len(value) > 60 or "\n" in str(value) else None,
)
def test_what_is_unclear_is_refused_with_its_cause(read, content, words):
    with pytest.raises(InputError) as refusal:
        read(content)
    assert words in str(refusal.value)


def test_the_decimal_mark_can_be_given_or_follows_the_table(read):
    assert read(AMBIGUOUS, decimal="point").points.x[0].tolist() == [7, 1234, 2500]
    assert read(AMBIGUOUS, decimal="comma").points.x[0].tolist() == [7, 1.234, 2.5]
    assert read("a;b;class\n1.234;0,5;x\n2.500;1,5;y\n").points.x[0].tolist() == [1234, 2500]
    assert read("a;b;class\n1.234;0.5;x\n2.500;1.5;y\n").points.x[0].tolist() == [1.234, 2.5]


def test_evidence_far_down_a_long_file_counts(read):
    data = read("a;b;class\n" + 3000 * "1,250;3;x\n2;1;y\n" + "0,5;1;y\n")
    assert data.points.x[0, [0, -1]].tolist() == [1.25, 0.5]


def test_an_encoding_that_is_not_unicode_is_named_and_can_be_set(read):
    content = CLEAN.replace("Café", "椭圆星系").replace("Thé", "旋涡星系").encode("gbk")
    guessed = read(content)
    assert guessed.origin.table.encoding in guessed.notes[0]
    chosen = read(content, encoding="GBK")
    assert (set(chosen.points.classes), chosen.notes) == ({"椭圆星系", "旋涡星系"}, ())
    for encoding, words in (
        ("utf-8", "Row 2 of t.csv is not text"),
        ("klingon", "no encoding"),
        ("hex", "no encoding"),
    ):
        with pytest.raises(InputError, match=words):
            read(content, encoding=encoding)


def test_too_many_rows_are_refused(read, monkeypatch):
    monkeypatch.setattr("lrviz.data.points.MAX_POINTS", 6)
    with pytest.raises(InputError, match="limit of 6 points"):
        read(CLEAN)


SHEET = [["Measurements"], [], ["mass", "tilt", "class"], *([x, y, float(c == "Thé")] for x, y, c in ROWS)]


def write_workbook(path, sheets):
    if path.suffix == ".xls":
        book = xlwt.Workbook()
        for name, rows in sheets.items():
            sheet = book.add_sheet(name)
            for r, row in enumerate(rows):
                for c, value in enumerate(row):
                    sheet.write(r, c, value)
        book.save(str(path))
    else:
        with pd.ExcelWriter(path) as writer:
            for name, rows in sheets.items():
                pd.DataFrame([(row + [None] * 3)[:3] for row in rows]).to_excel(
                    writer, sheet_name=name, header=False, index=False
                )


@pytest.mark.parametrize("name", ["t.xlsx", "t.xls", "t.ods"])
def test_workbooks(read, tmp_path, name):
    write_workbook(tmp_path / name, {"Read me": [["Notes"]], "Empty": [], "Data": SHEET, "Few": SHEET[:6]})
    data = read(None, name)
    assert rows_of(data) == [(x, y, str(int(c == "Thé"))) for x, y, c in ROWS]
    assert (data.points.classes, data.origin.table.sheet) == (("1", "0"), "Data")
    assert len(read(None, name, sheet="few").points) == 3
    with pytest.raises(InputError, match="the sheets are Read me, Empty, Data and Few"):
        read(None, name, sheet="Other")
    with pytest.raises(InputError, match="cannot be read as a workbook"):
        read((tmp_path / name).read_bytes()[:300], name)


def test_a_workbooks_numbers_are_not_read_as_text_is(read, tmp_path):
    book = openpyxl.Workbook()
    for row in (
        [],
        [None, "a", "b", "class"],
        [None, 1.234, "0,5", True],
        [None, 2.125, "1,5", False],
        [None, 3, "?", True],
    ):
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    data = read(None, "t.xlsx")
    assert rows_of(data) == [(1.234, 0.5, "True"), (2.125, 1.5, "False")]
    assert data.notes[0].endswith("row 5.")


@pytest.mark.parametrize("seed", range(8))
def test_a_mangled_file_gives_points_or_a_sentence(read, seed):
    random, pieces = (
        np.random.default_rng(seed),
        [*",;\t\"#\n\r -.e1|%('", "1,234", "1e999", "class", "٣", "²", "P(a)"],
    )
    for _ in range(120):
        content = [*FORMS[random.choice([*FORMS])]]
        for _ in range(random.integers(1, 12)):
            at = random.integers(len(content) + 1)
            content[at : at + random.choice([0, 1, 3, 40])] = random.choice(pieces, random.integers(3))
        try:
            points = read("".join(content), encoding="utf-8").points
        except InputError as error:
            assert str(error).endswith(".")
        else:
            assert len(points) > 0
            assert np.isfinite(points.x).all()


def test_any_clean_table_survives(read, tmp_path):
    random = np.random.default_rng(0)
    for _ in range(150):
        count, separator = random.integers(2, 30), random.choice([*",;\t"])
        x = (
            (random.normal(size=(count, 2)) * 10.0 ** random.integers(-5, 9))
            .round(random.integers(7))
            .tolist()
        )
        names = [["0", "1"], ["a b", "c;d"], ["x,y", 'q"r'], ["-1", "1"], ["NA", "None"]][random.integers(5)]
        rows = [(*place, names[i % 2]) for i, place in enumerate(x)]
        with (tmp_path / "t.csv").open("w", newline="") as file:
            csv.writer(file, delimiter=separator).writerows(
                [("a b", "c", "kind")][: random.integers(2)] + rows
            )
        assert rows_of(read(None)) == rows
