"""Set up .venv if need be, then run lrviz. It needs nothing but a Python from 3.11 to 3.15.

python run.py [ARGUMENTS]         as `lrviz [ARGUMENTS]`
python run.py test [ARGUMENTS]    the tests; the arguments go to pytest
"""

import ctypes
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

# Before anything that an older Python could not evaluate. Qt's bindings set the upper end.
if not (3, 11) <= sys.version_info[:2] <= (3, 15):
    sys.exit("lrviz needs a Python from 3.11 to 3.15, and this is {}.{}.".format(*sys.version_info))

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# The system libraries that Qt loads, and the Debian package of each.
LIBRARIES = {
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
}


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def apt_install(packages: list[str], reason: str) -> None:
    if not shutil.which("apt-get"):
        say(f"{reason} Debian's names for what is missing are: {' '.join(packages)}")
        return
    root = os.geteuid() == 0
    sudo = [] if root else ["sudo"]
    update, install = [*sudo, "apt-get", "update"], [*sudo, "apt-get", "install", "-y", *packages]
    say(f"{reason} This installs it:\n\n    {' '.join(update)} && {' '.join(install)}\n")
    if not root and not (
        sys.stdin.isatty() and input("Run it now? [Y/n] ").strip().lower() in ("", "y", "yes")
    ):
        sys.exit("Run that line, and then start again.")
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    subprocess.run(update, stdout=sys.stderr, env=environment)  # one broken source need not stop the rest
    if subprocess.run(install, stdout=sys.stderr, env=environment).returncode:
        sys.exit("apt-get could not install the packages.")


def install(extras: str) -> None:
    """Install the project into .venv, unless it is there with today's dependencies and translations."""
    sources = [ROOT / "pyproject.toml", *sorted(ROOT.glob("resources/languages/*.po"))]
    wanted = hashlib.sha256(b"".join(map(Path.read_bytes, sources)) + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed{extras}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
        try:
            import ensurepip  # noqa: F401
        except ImportError:
            apt_install(["python3.{1}-venv".format(*sys.version_info)], "Python's venv module is incomplete.")
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    say("Installing into .venv; this takes a minute, once.")
    command = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", f".{extras}"]
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit("pip could not install lrviz; its reason is above.")
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    if sys.platform == "linux" and not {"fit", "list", "-h", "--help", "--version"} & set(arguments[:1]):
        missing = [package for library, package in LIBRARIES.items() if not loads(library)]
        if missing:
            apt_install(missing, "Qt needs system software that is not here.")
    install("[dev]" if testing else "")
    if testing:
        return subprocess.run([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT).returncode
    command = [str(PYTHON), "-m", "lrviz", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that signals reach the app itself
    return subprocess.run(command).returncode


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
