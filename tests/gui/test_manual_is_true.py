"""The manual is true: its commands and code run, and its links and menu paths lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PySide6.QtWidgets import QMenu

from lrviz.cli import COMMANDS
from lrviz.data.builtin import TITLES
from lrviz.families.catalogue import LAYERS, VIEWS, pages
from lrviz.gui.app import dispose, opened
from lrviz.gui.panels.manual.pages import contents, headings, read_page
from tests.decks import sheets, write_deck
from tests.gui.driver import Driver
from tests.gui.talks import play_out

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"
TEXTS = {path: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *sorted(DOCS.glob("*.md")))}
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.M | re.S)
RECIPES = DOCS / "contributor.md", DOCS / "code.md"
# These install, build, measure or run all the tests. Only their files can be checked here.
TOO_LONG = "run.py", "pip", "pytest", "scripts/standalone.py", "scripts/benchmark.py"
HOMEWORK = """import numpy as np
def sigmoid(z): return np.exp(-np.logaddexp(0, -z))
def predict(w, b, X): return sigmoid(X @ w + b)
def loss(w, b, X, y): return np.mean(np.logaddexp(0, (1 - 2 * y) * (X @ w + b)))
def gradient(w, b, X, y): return X.T @ (predict(w, b, X) - y) / len(X), np.mean(predict(w, b, X) - y)
"""


def page_name(path):
    return path.relative_to(ROOT).as_posix()


def prose(path):
    return " ".join(FENCE.sub("", TEXTS[path]).split())


@pytest.fixture
def samples(tmp_path, monkeypatch):
    """Work in a folder that has the files which the manual names."""
    monkeypatch.chdir(tmp_path)
    random = np.random.default_rng(0)
    size = random.normal(size=(2, 40))
    yes = size.sum(axis=0) + random.normal(0, 2, 40) > 0
    people = {"height": 170 + 9 * size[0], "weight": 70 + 9 * size[1], "sex": np.where(yes, "m", "f")}
    pd.DataFrame(people).to_excel("my.xlsx", index=False)
    heart = {"age": 50 + 9 * size[0], "famhist": np.where(size[1] > 0, "yes", "no"), "chd": yes * 1}
    pd.DataFrame(heart).to_csv("heart.csv", index=False)
    Path("doses.csv").write_text("dose,tested,killed\n1,20,2\n2,20,5\n4,20,9\n8,20,14\n")
    write_deck(Path("talk.pdf"), sheets(2))
    for path in map(Path, ("homework.py", "submissions/a/homework.py")):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(HOMEWORK)


@pytest.fixture
def visitor(monkeypatch):
    """In place of the event loop: somebody who gives an empty plane some points, and closes the window."""

    def run(start):
        app = Driver.__new__(Driver)
        app.window = opened(start)
        app.player = app.window.player
        app.window.show()
        app.finish()
        if not app.places:
            for key, x in zip("1212", (-0.5, 0.2, 0.4, 0.9), strict=True):
                app.key(key)
                app.click(x, x * x)
        left = app.player.own
        dispose(app.window)
        return left

    monkeypatch.setattr("lrviz.gui.app.run", run)


def run_line(line, lrviz):
    program, *words = shlex.split(line, comments=True)
    program = Path(program).name
    if any(word in TOO_LONG for word in (program, *words)):
        assert all((ROOT / word).exists() for word in words if word.endswith(".py")), line
    elif program == "python":
        subprocess.run([sys.executable, *words], check=True, capture_output=True)
    else:
        assert program == "lrviz", line
        lrviz([str(name) for word in words for name in (Path().glob(word) if "*" in word else [word])])
        if "-o" in words:
            assert Path(words[words.index("-o") + 1]).stat().st_size > 1000


@pytest.mark.parametrize(
    "page", [path for path in TEXTS if "```" in TEXTS[path] and path not in RECIPES], ids=page_name
)
def test_its_commands_and_code_run(page, start, samples, visitor, command, capsys):
    def lrviz(words):
        status, _, err = command(*words)
        assert (status, err) == (0, ""), words

    names = {}
    for language, code in FENCE.findall(TEXTS[page]):
        if language == "python":
            exec(code, names)
            promised = re.findall(r"^print\(.*\)  # (.*)", code, re.M)
            assert capsys.readouterr().out.splitlines() == promised
        elif language == "toml":
            Path("my.toml").write_text(code, encoding="utf-8")
            lrviz(["check", "my.toml"])
        elif language == "formula":
            lrviz(["fit", "xor", "--features", "custom", "--formula", code.strip(), "--steps", "5"])
        else:
            assert language == "sh"
            for line in code.splitlines():
                run_line(line, lrviz)
    for line in re.findall(r"`(lrviz [^`A-Z\[]+)`", prose(page)):
        words = line.split()[1:]
        if words[0] not in COMMANDS or words[1:]:
            lrviz(words)


def test_its_recipes_work_on_a_copy_of_the_source(tmp_path, monkeypatch):
    for folder in ("lrviz", "resources", "assets"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("pictures"))
    monkeypatch.chdir(tmp_path)

    def insert(path, before, text):
        source = Path(path).read_text(encoding="utf-8")
        assert before in source
        Path(path).write_text(source.replace(before, text + before, 1), encoding="utf-8")

    def lrviz(words):
        environment = os.environ | {"PYTHONPATH": str(tmp_path), "QT_QPA_PLATFORM": "offscreen"}
        subprocess.run([sys.executable, "-m", "lrviz", *words], check=True, env=environment)

    text = "".join(TEXTS[page] for page in RECIPES)
    files = re.findall(r"`(lrviz/[\w/]+\.py)`[^\n]*:\n\n```python\n(.*?)```", text, re.S)
    assert len(files) == text.count("```python")
    for path, code in files:
        if Path(path).exists():
            insert(path, "FEATURES: dict", code)
        else:
            Path(path).write_text(code, encoding="utf-8")
    insert("lrviz/models/features.py", "Custom)\n}", "Polar, ")
    insert("lrviz/families/__init__.py", '    "linear",', '"squared_hinge",')
    insert("lrviz/families/catalogue.py", '"maths": tr(', '"scores": tr("Scores"), ')
    insert("lrviz/families/catalogue.py", '"loss": _descends', '"scores": _always, ')
    insert("lrviz/gui/views/__init__.py", "VIEWS: dict", "from lrviz.gui.views.scores import ScoresView\n")
    insert("lrviz/gui/views/__init__.py", '"loss": ', '"scores": ScoresView, ')
    for language, code in FENCE.findall(text):
        assert language in ("python", "sh")
        for line in code.splitlines() if language == "sh" else ():
            run_line(line, lrviz)
    run_line("python hinge.py", lrviz)
    lrviz(["fit", "rings", "--features", "polar", "--steps", "5"])


def test_every_link_anchor_and_picture_exists(look):
    broken = []
    for page in TEXTS:
        for link in re.findall(r"\]\((.*?)\)", prose(page)):
            file, _, anchor = link.partition("#")
            target = (page.parent / file).resolve() if file else page
            # The Help window can show only what is installed with it.
            shipped = page.parent == ROOT or target.parent in (DOCS, ROOT / "assets" / "pictures")
            if not (target.exists() and shipped) or (
                anchor and anchor not in headings(read_page(target.name))
            ):
                broken.append((page.name, link))
    assert broken == []


def test_the_contents_and_the_readme_name_every_page():
    titles = {path.name: text.splitlines()[0][2:] for path, text in TEXTS.items() if path.parent == DOCS}
    listed = {entry.page: entry.title for entry in contents() if entry.page}
    assert listed == titles | {"README.md": "Contents"}
    assert set(re.findall(r"\(docs/([\w-]+\.md)", TEXTS[ROOT / "README.md"])) == set(titles)


def test_the_wheel_takes_the_manual_with_its_stills():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    taken = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    stills = {name for page in TEXTS for name in re.findall(r"assets/pictures/[\w-]+\.png", prose(page))}
    assert {name: f"lrviz/{name}" for name in ("docs", *stills)}.items() <= taken.items()


def test_every_menu_path_is_in_the_window(start):
    def paths(menu, above):
        for action in menu.actions():
            path = (*above, action.text().replace("&", ""))
            yield " > ".join(path)
            if inner := QMenu.menuInAction(action):
                inner.aboutToShow.emit()
                yield from paths(inner, path)

    app = start()
    real = {*paths(app.window.menuBar(), ()), *paths(app.widget("layers-menu").menu(), ("Layers",))}
    named = {bold for page in TEXTS for bold in re.findall(r"\*\*(.+?)\*\*", prose(page)) if " > " in bold}
    assert len(named) > 30
    assert named - real == set()


def test_the_scene_file_names_every_layer_view_and_page():
    assert {*LAYERS, *VIEWS, *pages()} - set(re.findall(r"`(\w+)`", prose(DOCS / "scene-format.md"))) == set()


def test_the_students_walk_through_shows_what_it_says(start):
    def final_accuracy():
        app.player.set_speed("max")
        play_out(app)
        return app.frame.run.measure.correct / len(app.places)

    app = start()
    app.key("Space")
    assert final_accuracy() > 0.8
    app.menu("Data", TITLES["challenger"])
    final_accuracy()
    walk = prose(DOCS / "student.md")
    assert re.search(r"ends at (\S+)\.", walk)[1] in app.text("formula")
    assert re.search(r"odds of damage by [\d.]+", walk)[0] in app.text("coefficients-view")
    app.menu("Data", "XOR")
    assert final_accuracy() == pytest.approx(0.5, abs=0.1)
    app.model("cascade")
    assert final_accuracy() == 1
