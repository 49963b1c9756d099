"""Nothing that a user reads may change by accident. If a change is meant, record the grid anew."""

import json
from pathlib import Path

import pytest

from tests.pins.grid import CASES, FOLDER, name_of, observed

PINNED = dict(map(json.loads, (FOLDER / "pinned.jsonl").read_text(encoding="utf-8").splitlines()))


def nearly(value):
    """The last digits depend on the processor."""
    if isinstance(value, dict):
        return {key: nearly(each) for key, each in value.items()}
    if isinstance(value, list):
        return [nearly(each) for each in value]
    return pytest.approx(value, rel=1e-7, abs=1e-10) if isinstance(value, float) else value


@pytest.mark.parametrize(("flags", "rivals"), CASES, ids=[name_of(*case) for case in CASES])
def test_reports_notes_and_pages_read_as_they_did(flags, rivals):
    assert observed(flags, rivals) == nearly(PINNED[name_of(flags, rivals)])


@pytest.mark.parametrize("path", sorted((FOLDER / "released").glob("*.lrviz")), ids=lambda path: path.stem)
def test_a_scene_of_the_first_release_goes_on_as_it_did_there(fit, path: Path):
    """Each was saved after 4 steps, and `went-on.json` has what that release reported 6 steps later."""
    expected = json.loads((FOLDER / "released" / "went-on.json").read_text(encoding="utf-8"))[path.stem]
    report = fit(path, "--steps 6 --at 0.5 1")
    for answer in report["at"]:
        del answer["band"]  # which that release did not have
    assert {key: report[key] for key in expected} == nearly(expected)
