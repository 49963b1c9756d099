import pytest

from lrviz.limits import InputError
from lrviz.wording import brief, figure, typed_number, typed_numbers, typed_whole


@pytest.mark.parametrize(
    ("value", "size", "text"),
    [
        (0.1333333, 1, "0.133"),
        (-45.272, 1, "−45.27"),
        (-1e-9, 1, "0.000"),
        (5.79e-7, 1e-6, "5.79×10⁻⁷"),
        (-984771565.5, 1, "−984771565.5"),
        (3e40, 1, "3.00×10⁴⁰"),
    ],
)
def test_figures(value, size, text):
    assert figure(value, size) == text


def test_brief_counts():
    assert [brief(n) for n in (0, 999, 1234, 30_000, 999_999, 2_000_000)] == [
        "0",
        "999",
        "1.2k",
        "30k",
        "1M",
        "2M",
    ]


def test_typed_numbers():
    assert typed_numbers("(3, −7); 1e-2") == (3, -7, 0.01)
    assert typed_number("0,25") == 0.25
    assert typed_whole("1,000,000") == typed_whole("1e6") == 10**6
    with pytest.raises(InputError, match="with a point"):
        typed_number("1,500")
    with pytest.raises(InputError, match="whole"):
        typed_whole("2.5")
