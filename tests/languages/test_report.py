"""A frame's notes speak the user's language, and a report never does."""

import pickle

import msgspec

from lrviz.cli.window import workspace_from
from lrviz.language import local
from lrviz.session.report import report, report_so_far
from tests.pseudo import pseudo_language


def at_rest(flags):
    workspace = workspace_from(flags.split())
    workspace.advance(0)
    return workspace


def test_a_note_and_its_button_are_translated_when_they_are_shown():
    [note] = pickle.loads(pickle.dumps(at_rest("blobs --keep-labels 3 --model gaussian").frame().notes))
    assert note.text.startswith("This fit leaves out 74 unlabelled points, and gets ")
    with pseudo_language():
        assert not any(letter.isascii() and letter.isalpha() for letter in local(note.text + note.button))


def test_a_report_is_the_same_plain_data_in_any_language():
    fitted = at_rest("moons --keep-labels 40 --steps 3")
    unfitted = at_rest("moons --keep-labels 0")
    english = [report(fitted), report_so_far(unfitted)]
    assert english[0]["inference"] and all(each["notes"] for each in english)
    with pseudo_language():
        assert msgspec.json.decode(msgspec.json.encode([report(fitted), report_so_far(unfitted)])) == english
