"""What Windows, macOS and a frozen app do differently, with stand-ins where this system is another."""

import errno
import io
import os
import plistlib
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from lrviz.cli import main, terminal
from lrviz.files import disk, scenes, tables
from lrviz.limits import InputError

ROOT = Path(__file__).parents[1]


@pytest.fixture
def windows(monkeypatch):
    stand_in = type("Windows", (), {"platform": "win32", "__getattr__": lambda _, name: getattr(sys, name)})
    for module in (terminal, disk):
        monkeypatch.setattr(module, "sys", stand_in())
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)


def test_a_pipe_on_windows_gets_utf_8(windows, monkeypatch):
    pipe = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.setattr(sys, "stdout", pipe)
    assert main(["fit", "blobs", "--steps", "3"]) == 0
    assert "σ".encode() in pipe.buffer.getvalue()


def test_a_closed_pipe_is_no_fault():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([sys.executable, "-m", "lrviz", "list"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


def test_windows_calls_a_closed_pipe_an_invalid_argument(windows):
    assert terminal.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))
    assert not terminal.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "what?.csv"))


def test_it_runs_without_streams_as_under_pythonw():
    code = "import sys, lrviz.cli as c; sys.stdout = sys.stderr = None; sys.exit(c.main(['fit', 'blobs']))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_file_that_excel_holds_is_explained(windows, monkeypatch, tmp_path):
    def held(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    path = tmp_path / "marks.csv"
    path.write_bytes(b"old")
    if os.name != "nt":
        monkeypatch.setattr(Path, "replace", held)
    with path.open("rb"), pytest.raises(InputError, match="open in another program, such as Excel"):
        disk.write_bytes(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


@pytest.mark.skipif(os.name != "nt", reason="only Windows reserves these names")
@pytest.mark.parametrize("name", ["what?.csv", "a|b.csv", "nul", "aux.csv", "con.csv", "ab:c.csv"])
def test_a_reserved_name_is_written_or_refused_in_a_sentence(name, tmp_path):
    """Windows 11 allows some that Windows 10 does not."""
    try:
        disk.write_bytes(tmp_path / name, b"new")
    except InputError:
        assert [*tmp_path.iterdir()] == []
    else:
        assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [(name, b"new")]


def test_names_may_be_in_any_script(command, table, tmp_path):
    folder = tmp_path / "강의 é"
    folder.mkdir()
    source = table([(n, n * n % 7, "猫犬"[n % 2]) for n in range(20)], name="강의 é/表.csv")
    (folder / "作业.py").write_text("def sigmoid(z):\n    return 1 / 0\n", encoding="utf-8")
    assert command("fit", source, "--steps", 3, "--script", folder / "脚本.py")[0] == 0
    assert "gradient" in (folder / "脚本.py").read_text(encoding="utf-8")
    assert "line 2 of 作业.py" in " ".join(command("check", folder / "作业.py")[1].split())


@pytest.mark.parametrize("users", [{}, {"LD_LIBRARY_PATH": "/opt/lib"}])
def test_other_programs_get_none_of_the_frozen_apps_libraries(users):
    environment = {f"{name}_ORIG": value for name, value in users.items()}
    environment |= {"LD_LIBRARY_PATH": "/app/_internal", "QT_PLUGIN_PATH": "/app/_internal/plugins"}
    runpy.run_path(str(ROOT / "packaging" / "start.py"))["hand_back"](environment, "linux")
    assert environment == users | {"PYINSTALLER_RESET_ENVIRONMENT": "1"}


def test_the_mac_bundle_is_sealed_with_its_notices_and_kinds_of_file(tmp_path, monkeypatch):
    def seal(command):
        sealed.append(plistlib.loads((contents / "Info.plist").read_bytes()))
        assert (contents / "Resources" / "licences" / "Qt").is_dir()

    sealed = []
    contents = tmp_path / "lrviz.app" / "Contents"
    contents.mkdir(parents=True)
    (contents / "Info.plist").write_bytes(plistlib.dumps({"CFBundleExecutable": "lrviz"}))
    monkeypatch.syspath_prepend(ROOT / "scripts")
    finish = runpy.run_path(str(ROOT / "scripts" / "standalone.py"))["finish_bundle"]
    monkeypatch.setattr(subprocess, "check_call", seal)
    finish(contents.parent, ROOT / "packaging" / "licences", "1.2")
    [info] = sealed
    [scene] = info["UTExportedTypeDeclarations"]
    own, others = info["CFBundleDocumentTypes"]
    assert (info["CFBundleExecutable"], own["LSItemContentTypes"]) == ("lrviz", [scene["UTTypeIdentifier"]])
    assert scene["UTTypeTagSpecification"]["public.filename-extension"] == [scenes.SUFFIX[1:]]
    known = {*tables.TEXTS, *tables.WORKBOOKS, ".toml", ".pdf"}
    assert {f".{ending}" for ending in others["CFBundleTypeExtensions"]} <= known
