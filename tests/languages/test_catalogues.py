"""Each catalogue has every string of today, no other, and the fields of its source."""

import json
import re
import runpy
from pathlib import Path

import pytest

from lrviz import language
from lrviz.language import in_language, joined, local, tr, tr_n
from lrviz.limits import InputError
from tests.pseudo import pseudo_language

ROOT = Path(__file__).parents[2]
TOOLS = runpy.run_path(str(ROOT / "scripts" / "catalogues.py"))
PATHS = sorted(language.FOLDER.glob("*.po"))
CODES = [path.stem for path in PATHS]
MENDING = "run scripts/catalogues.py, and translate what it leaves empty"


@pytest.fixture(scope="module")
def wanted():
    return {(message.context, message.id) for message in TOOLS["template"]() if message.id}


def marks(text):
    """Fields and live numbers, flags, and whether bold text is closed and a menu has its access key."""
    found = {*re.findall(r"\{\{|\}\}|\{[^{}]*\}|(?<![\w-])--[a-z][-a-z]*", text, re.ASCII)}
    return found, text.count("**") % 2, len(re.findall(r"&[^&]", text.replace("&&", "")))


def forms(text):
    return [text] if isinstance(text, str) else [*text]


def test_the_languages():
    assert language.codes() == ["en", *CODES]
    assert {"zh", "ko"} <= {*CODES}


@pytest.mark.parametrize("path", PATHS, ids=CODES)
def test_a_catalogue_is_whole_and_current(path, wanted):
    catalogue = TOOLS["read"](path)
    messages = [message for message in catalogue if message.id]
    have = {(message.context, message.id) for message in messages}
    assert (wanted - have, have - wanted, catalogue.obsolete) == (set(), set(), {}), MENDING
    assert [each.id for each in messages if each.fuzzy or not all(forms(each.string))] == [], MENDING
    assert [
        each.id
        for each in messages
        for text in forms(each.string)
        if marks(text) != marks(forms(each.id)[-1])
    ] == []
    compiled = language.catalogue_of(path.stem)
    plain = (each for each in messages if not (each.context or each.pluralizable))
    assert [each.id for each in plain if compiled.gettext(each.id) != each.string] == [], MENDING


def test_a_phrase_is_its_english_and_remembers_its_parts():
    count = tr_n("{count} point", "{count} points", 1)
    error = InputError(tr("No {what} in “{name}”.", what=count, name="my table") + " " + tr("Stop.") * True)
    phrase = joined(" ", [str(error), "{mine}"])
    assert (phrase, json.dumps(phrase)[:6]) == ("No 1 point in “my table”. Stop. {mine}", '"No 1 ')
    with pseudo_language():
        assert local(phrase) == "Ｎｏ 1 ｐｏｉｎｔｓ ｉｎ “my table”. Ｓｔｏｐ. {mine}"
        assert local("Stop.") == "Stop."


@pytest.mark.parametrize("code", CODES)
def test_json_and_saved_files_do_not_depend_on_the_language(command, table, tmp_path, code):
    rows = [(0, 0, "a"), (1, "", "a"), (1, 1, "b"), (2, 1, "b")]
    for source in (table(rows), "xor-corners", "challenger"):
        results = []
        for flags in ([], ["--language", code]):
            saved = tmp_path / "a.lrviz", tmp_path / "a.py"
            out = command("fit", source, "--json", "--save", saved[0], "--script", saved[1], *flags)[1]
            results.append((json.loads(out), *map(Path.read_bytes, saved)))
        assert results[0] == results[1]


@pytest.mark.parametrize("code", CODES)
def test_the_command_line_is_english_unless_asked(command, monkeypatch, code):
    for name in ("LANG", "LANGUAGE", "LC_ALL"):
        monkeypatch.setenv(name, code)
    for arguments in (["fit", "xor-corners"], ["fit", "nowhere.csv"], ["list"], ["check", "06-naive-bayes"]):
        status, *english = command(*arguments)
        same, *translated = command(*arguments, "--language", code)
        assert status == same
        assert not re.search("[\u3400-\ud7af]", "".join(english))
        assert re.search("[\u3400-\ud7af]", "".join(translated))


@pytest.mark.parametrize("code", CODES)
def test_a_language_has_its_own_name_a_glossary_and_a_readme(code):
    assert in_language(code, language.OWN_NAME) != "English"
    assert (language.FOLDER / f"{code}-glossary.md").is_file()
    assert f"README.{code}.md" in (ROOT / "README.md").read_text(encoding="utf-8")
