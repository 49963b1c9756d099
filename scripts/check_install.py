"""Install lrviz outside the checkout, from a wheel and from a git URL; try each of its parts."""

import json
import os
import re
import subprocess
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LANGUAGES = sorted(path.stem for path in (ROOT / "resources" / "languages").glob("*.po"))


def check_manual(installation: Path) -> None:
    """Raise unless every page of the manual is there with its pictures, and no film is."""
    contents = next(installation.rglob("lrviz/docs/README.md"))
    for page in (ROOT / "docs").glob("*.md"):
        text = contents.with_name(page.name).read_text(encoding="utf-8")
        for picture in re.findall(r"!\[.*\]\((.*)\)", text):
            assert (contents.parent / picture).exists() != picture.endswith(".gif"), picture


def try_out(lrviz: Path, installation: Path, folder: Path) -> None:
    """Raise unless this command works, with its data, lessons, decks, own code, manual and languages."""
    check_manual(installation)

    def run(arguments: str) -> str:
        plain = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        return subprocess.check_output([lrviz, *arguments.split()], cwd=folder, env=plain, encoding="utf-8")

    assert json.loads(run("fit beaver --model hmm --json"))["accuracy"] == 0.97
    for source, name, mark in (("blobs --steps 5", "a.gif", b"GIF8"), ("06-naive-bayes", "a.pdf", b"%PDF")):
        run(f"render {source} --size 320x200 -o {name}")
        assert (folder / name).read_bytes().startswith(mark)
        (folder / name).unlink()
    run("fit blobs --steps 5 --script a.py")  # which is cut from the source, so that must be there
    assert "def gradient(w, b, X, y):" in (folder / "a.py").read_text(encoding="utf-8")
    (folder / "a.py").unlink()
    (folder / "own.py").write_text("import numpy, statistics\ndef sigmoid(z): return 1 / (1 + numpy.exp(-z))")
    assert json.loads(run("fit blobs --code own.py --steps 5 --json"))["code"]["sigmoid"] == "right"
    (folder / "own.py").unlink()
    run("render 06-naive-bayes -o a.pdf")
    run("render a.pdf --slide 2 -o a.png")  # a deck
    for name in ("a.pdf", "a.png"):
        (folder / name).unlink()
    assert "true claims" in run("check 06-naive-bayes --language en")
    rows = "".join(f"{n},{n * n % 7},{'猫犬'[n % 2]}\n" for n in range(20))
    (folder / "表.csv").write_text("x,y,class\n" + rows, encoding="utf-8")
    assert "猫" in run("fit 表.csv --steps 5")
    (folder / "表.csv").unlink()
    assert "Two blobs" in run("fit blobs --steps 5 --language en")
    for code in LANGUAGES:
        assert "Two blobs" not in run(f"fit blobs --steps 5 --language {code}"), code
        assert any(installation.rglob(f"qtbase_{code}*.qm")), f"Qt's own words in {code}"


def environment(folder: Path) -> Path:
    """Make one, and give the folder of its programs."""
    venv.create(folder, with_pip=True, clear=True)
    return folder / ("Scripts" if os.name == "nt" else "bin")


def pip(programs: Path, command: str, *arguments: object) -> None:
    quietly = "--quiet", "--disable-pip-version-check"
    subprocess.check_call([programs / "python", "-m", "pip", command, *quietly, *map(str, arguments)])


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        programs = environment(folder / "environment")
        pip(programs, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
        pip(programs, "install", *folder.glob("*.whl"))
        try_out(programs / "lrviz", programs.parent, folder)
        print("The wheel works.")
        if (ROOT / ".git").exists():
            pip(programs, "install", "--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}")
            try_out(programs / "lrviz", programs.parent, folder)
            print("The git URL works.")


if __name__ == "__main__":
    main()
