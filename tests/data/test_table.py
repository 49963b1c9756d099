import pytest

from lrviz.data import extract as extracting
from lrviz.data.selection import Selection
from lrviz.data.table import TableBuilder
from lrviz.slices import completed


def extract(header, rows, **selection):
    builder = TableBuilder(header.split())
    builder.add([row.split(",") for row in rows], range(len(rows)))
    return completed(extracting.extract(builder.table(), Selection(**selection)))


@pytest.mark.parametrize(
    ("labels", "order"),
    [
        ("0 1", "1 0"),
        ("-1 1", "1 -1"),
        ("yes no", "yes no"),
        ("False True", "True False"),
        ("2 1", "1 2"),
        ("C2 C1", "C1 C2"),
        ("10 9 8", "8 9 10"),
        ("b C a", "a b C"),
    ],
)
def test_class_order(labels, order):
    points = extract("a b class", [f"{i},{i * i},{label}" for i, label in enumerate(labels.split())]).points
    assert points.classes == tuple(order.split())
    assert [points.classes[k] for k in points.labels] == labels.split()


ROWS = [f"{i + 1},p{i},{i % 2},{i * 0.5},{i * i},{'uv'[i % 3 > 0]},same" for i in range(12)]


def test_the_default_columns():
    result = extract("id name flag h w kind source", ROWS)
    assert (result.points.columns, result.label) == (("flag", "h"), "kind")
    named = extract("id name Label h w kind source", ROWS)
    assert (named.points.columns, named.label) == (("h", "w"), "Label")


def test_row_numbers_are_an_axis_only_if_nothing_else_is_left():
    assert extract("t v class", ["1,5,a", "2,3,b", "3,9,a"]).points.columns == ("t", "v")


def test_chosen_columns():
    assert extract("id name flag h w kind source", ROWS, x=" W ", y="4", label="3").points.columns == (
        "w",
        "h",
    )
    alone = extract("id name flag h w kind source", ROWS, x="h").points
    assert (alone.columns, alone.x[1].any()) == (("h", ""), False)


def test_rows_of_other_classes_are_not_counted_as_skipped():
    result = extract("a b class", ["1,2,x", "2,,x", "3,,z", "4,1,y", "5,5,"], classes=("Y", "x"))
    assert (result.skipped, result.points.classes, result.points.labels.tolist()) == (
        1,
        ("y", "x"),
        [1, 0, -1],
    )
