"""ARFF, LIBSVM text, files that are not what their name says, and sparse or very wide tables."""

import datetime
import io
import tracemalloc
import zipfile

import numpy as np
import openpyxl
import pytest
from pytest import approx
from scipy.io import arff
from sklearn.datasets import dump_svmlight_file

from lrviz.cli import main
from lrviz.data.selection import Selection
from lrviz.files.far_cells import closed_up
from lrviz.files.sources import open_table
from lrviz.limits import InputError
from lrviz.slices import completed
from tests.cases import BASE
from tests.cli.test_hard_cases import parameters
from tests.files.test_course_tables import TABLES
from tests.files.test_tables import ROWS, rows_of

HEAD = "@relation r\n@attribute mass numeric\n@attribute 'tilt' real % degrees\n"
HEAD += "@attribute class{Café,'Thé'}\n@data\n"


def lines(form):
    return "".join(form.format(*row, other="2 Thé" * (row[2] == "Thé")) + "\n" for row in ROWS)


@pytest.mark.parametrize(
    "text",
    [
        HEAD + lines("{},{},{}"),
        (HEAD + lines("{},{},{}")).replace("\n", "\r\n"),
        (HEAD + lines("{},{},{}")).replace("\n", "\r"),
        "% 1, 2, three\n" + HEAD.replace("@data", "@DATA") + lines("{} , {}\t, '{}' % 5, 6"),
        HEAD + lines('{} {}\t"{}"'),
        HEAD + lines("{{0 {}, 1 {}, {other}}}").replace("1 0.0, ", ""),
        HEAD.replace("@data", "@inputs mass, tilt\n@outputs class\n@data") + lines("{}, {}, {}"),
    ],
)
@pytest.mark.parametrize("name", ["t.arff", "t.txt"])
def test_arff(read, text, name):
    data = read(text, name)
    assert (rows_of(data), data.points.columns, data.notes) == (ROWS, ("mass", "tilt"), ())


def test_arff_agrees_with_scipy_and_a_missing_class_is_no_label(read):
    text = "@relation r\n@attribute a numeric\n@attribute b numeric\n@attribute k {x,y}\n@data\n"
    text += "1.250,2,x\n3,?,y\n4,1e3,y\n5,6,?\n7,8,x\n"
    rows = [row for row in arff.loadarff(io.StringIO(text))[0].tolist() if not np.isnan(row[1])]
    points = read(text, "t.arff").points
    assert points.x.T.tolist() == [[a, b] for a, b, _ in rows]
    assert [[*points.classes, "?"][k] for k in points.labels] == [k.decode() for _, _, k in rows]


@pytest.mark.parametrize(
    ("text", "name", "words"),
    [
        (HEAD + "1,2\n", "t.arff", "Row 6 has 2 cells where the file declares 3"),
        (HEAD + "1,2,Thé, {5}\n", "t.arff", "weight"),
        (HEAD + "{0 1, 7 2}\n", "t.arff", "pairs"),
        (HEAD, "t.arff", "no rows"),
        ("a,b,class\n1,2,x\n", "t.arff", "@data"),
        ("1 1:2 2:3\n0 1:1 2:2\n1 1:1 2\n", "t.txt", "Row 3 is not LIBSVM"),
        ("1 1:2 2:3\n0 1:1 1:2\n", "t.txt", "Row 2 gives the same feature twice"),
        ("1 1:2 2:3\n0 1:1 70000:2\n", "t.txt", "limit of 50,000"),
        ("1," * 50_000 + "1\n", "t.csv", "limit of 50,000"),
        (b"a,b,class\n" + 40 * b"1,2,x\n" + b"3,\0,y\n", "t.csv", "Row 42 of t.csv holds a NUL byte"),
        (b"a,b\n1,\0\n2,3\n", "t.csv", "NUL"),
        ("a\tb\tclass\n1\t2\tx\n", "t.xls", "plain text, not a workbook"),
        ("a\tb\tclass\n1\t2\tx\n".encode("utf-16"), "t.xlsx", "plain text, not a workbook"),
        ("<html><table><tr><td>1", "t.xls", "HTML"),
        (b"", "t.xlsx", "is empty"),
    ],
    ids=lambda value: "" if len(value) > 45 or not isinstance(value, str) or "\n" in value else None,
)
def test_what_is_wrong_is_said(read, text, name, words):
    with pytest.raises(InputError, match=words):
        read(text, name)


def test_libsvm(fit):
    report = fit(TABLES / "sparse.libsvm")
    assert parameters(report) == approx([0.57927739, 0.27085582, -1.6211641], abs=1e-6)
    assert report["columns"] == {"x": "1", "y": "2", "label": "label"}


@pytest.mark.parametrize(
    "options", [{"zero_based": False}, {"comment": "made, in 2024"}, {"query_id": range(60)}]
)
def test_libsvm_as_scikit_learn_writes_it(read, options):
    rng, file = np.random.default_rng(0), io.BytesIO()
    X, y = rng.normal(size=(60, 9)).round(3) * (rng.random((60, 9)) < 0.4), rng.integers(3, size=60)
    dump_svmlight_file(X, y, file, **options)
    first = int(not options.get("zero_based", True))
    data = read(file.getvalue(), "train", x=str(first + 2), y=str(first + 8))
    assert rows_of(data) == [(a, b, str(k)) for a, b, k in zip(X[:, 2], X[:, 8], y, strict=True)]


def test_times_of_day_are_not_taken_for_libsvm(read):
    assert rows_of(read("1 12:30 5 a\n2 13:45 6 b\n4 9:15 1 a\n", "t.txt"))[0] == (1, 5, "a")


def book_with(path, **cells):
    book = openpyxl.Workbook()
    for row in [("a", "b", "class"), *BASE]:
        book.active.append(row)
    for place, value in cells.items():
        book.active[place] = value
    book.save(path)
    return path


@pytest.mark.parametrize("cells", [{"XFD2000": "x"}, {"XFD1048576": 5}, {"XFD3": 5, "E900000": "note"}])
def test_a_stray_cell_takes_no_room(read, tmp_path, cells):
    path = book_with(tmp_path / "t.xlsx", **cells)
    sheet = openpyxl.load_workbook(io.BytesIO(closed_up(path.read_bytes(), "Sheet").data)).active
    assert sheet.max_row * sheet.max_column < 100
    assert rows_of(read(None, "t.xlsx")) == [(a, b, str(y)) for a, b, y in BASE]


def test_a_row_far_down_keeps_its_number(read, tmp_path):
    book_with(tmp_path / "t.xlsx", A700000="x", A800000=7, B800000=8, C800000=1)
    data = read(None, "t.xlsx")
    assert (rows_of(data)[-1], data.notes[0].endswith("row 700000.")) == ((7, 8, "1"), True)


def test_an_empty_workbook(read, tmp_path):
    openpyxl.Workbook().save(tmp_path / "t.xlsx")
    with pytest.raises(InputError, match="is empty"):
        read(None, "t.xlsx")


def test_a_workbook_that_makes_calamine_panic_gets_one_sentence(tmp_path, capfd):
    good = book_with(tmp_path / "good.xlsx", A3=datetime.date(2020, 1, 1))
    with zipfile.ZipFile(good) as source, zipfile.ZipFile(tmp_path / "t.xlsx", "w") as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(b">43831<", b">-1e300<"))
    assert main(["fit", str(tmp_path / "t.xlsx")]) == 1
    [line] = capfd.readouterr().err.splitlines()
    assert line.startswith("t.xlsx cannot be read as a workbook")


@pytest.mark.parametrize("separator", [",", "\t", " "])
def test_a_wide_table_is_read_in_slices(tmp_path, separator):
    genes = np.random.default_rng(0).normal(size=(20, 4000)).round(3)
    rows = [
        [*(f"g{n}" for n in range(4000)), "tumour"],
        *([*map(str, row), "ab"[n % 2]] for n, row in enumerate(genes)),
    ]
    (path := tmp_path / "t.txt").write_text("\n".join(map(separator.join, rows)))
    data = completed(open_table(path, Selection(x="g3999", y="g7")))
    assert (data.points.x.tolist(), data.label) == (genes[:, [3999, 7]].T.tolist(), "tumour")
    assert sum(1 for _ in open_table(path, Selection())) > 4000


def test_memory_follows_the_listed_cells_of_a_sparse_table(tmp_path):
    (path := tmp_path / "t.svm").write_text(
        "".join(f"{n % 2} 1:{n % 7} 2:{n % 5} {n + 3}:1\n" for n in range(10_000))
    )
    tracemalloc.start()
    try:
        assert len(completed(open_table(path, Selection(), "ascii")).points) == 10_000
        assert tracemalloc.get_traced_memory()[1] < 20e6  # its 100 million cells would take 200 MB
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("seed", range(4))
def test_a_mangled_file_gives_points_or_a_sentence(read, seed):
    random = np.random.default_rng(seed)
    pieces = [*",:{}'\"%#?\n \\@-1", "@data", "@attribute", "99999999999"]
    for _ in range(150):
        name = random.choice(["comments.arff", "sparse.libsvm", "doses.csv", "frequencies.csv"])
        content = [*(TABLES / name).read_text(encoding="utf-8")]
        for _ in range(random.integers(1, 6)):
            at = random.integers(len(content) + 1)
            content[at : at + random.choice([0, 1, 3, 20])] = random.choice(pieces, random.integers(3))
        try:
            points = read("".join(content), name, encoding="utf-8").points
        except InputError as error:
            assert str(error).endswith(".")
        else:
            assert len(points) > 0
            assert np.isfinite(points.x).all()
