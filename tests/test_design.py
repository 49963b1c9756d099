"""The rules of docs/code.md that import-linter and ruff cannot check."""

import ast
import pickle
from pathlib import Path

import pytest

import lrviz
from lrviz.cli.window import workspace_from
from lrviz.families import FAMILIES

ROOT = Path(lrviz.__file__).parent
TREES = {path.relative_to(ROOT).as_posix(): ast.parse(path.read_bytes()) for path in ROOT.rglob("*.py")}


def test_no_file_is_longer_than_400_lines():
    assert [name for name in TREES if (ROOT / name).read_bytes().count(b"\n") > 400] == []


def test_shared_code_names_no_family():
    named = {
        (path, node.value)
        for path, tree in TREES.items()
        if not path.startswith(("families/", "models/"))
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and str(node.value).removeprefix("model-") in FAMILIES
    }
    assert named == {("api.py", "logistic")}  # the default of `model=`


def test_no_class_reads_a_private_name_that_another_sets():
    found = {}
    for path, tree in TREES.items():
        for kind in (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)):
            own, read = set(), set()
            for node in ast.walk(kind):
                if isinstance(node, ast.FunctionDef):
                    own.add(node.name)
                elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                    own.add(node.id)
                elif isinstance(node, ast.Attribute) and ast.unparse(node.value) in ("self", "super()"):
                    inherited = isinstance(node.value, ast.Call)
                    (own if isinstance(node.ctx, ast.Store) else read).add(node.attr + "()" * inherited)
            private = {name for name in read - own if name.startswith("_") and not name.startswith("__")}
            found |= {(path, kind.name): private} if private - {"_replace"} else {}
    assert found == {}


@pytest.mark.parametrize(
    "flags", ["--optimizer newton", "--model gaussian --em --keep-labels 3", "--rate 1e9"]
)
def test_a_frame_is_a_value(flags):
    """A generator or a closure could not be pickled, and later steps would change what is shared."""
    workspace = workspace_from(f"blobs {flags} --steps 2".split())
    workspace.edit(lambda scene: scene.with_show(views=("learning", "maths"), page="update"))
    workspace.advance(0, 0.05)
    frame = workspace.frame()
    before = pickle.dumps(frame)
    copy = pickle.loads(before)
    workspace.take(3)
    workspace.advance(1, 0.05)
    assert pickle.dumps(frame) == before
    assert [note.text for note in copy.notes] == [note.text for note in frame.notes]
