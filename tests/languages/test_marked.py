"""Every sentence in the source is marked for translation, also those that no run happens to show."""

import ast
import re
from pathlib import Path

import pytest

import lrviz

ROOT = Path(lrviz.__file__).parent
MARKERS = {"tr": 1, "tr_n": 2, "tr_as": 2}
WORDS = re.compile(r"\b[A-Za-z][a-z']+ [a-z]+ [a-z]{2,}\b|\b[A-Z][a-z]+ [a-z]{2,}\b|^[A-Z][a-z]+ [^.]*\.$")
# Exported scripts are code, and the Python calls speak to a programmer.
ALWAYS_ENGLISH = "explain/script.py", "explain/script_descent.py", "api.py", "results.py"
SOURCES = [path for path in sorted(ROOT.rglob("*.py")) if not path.as_posix().endswith(ALWAYS_ENGLISH)]


def unmarked(source):
    """A line that ends in “# English” holds no words for a user, or words that are meant to stay English."""
    tree = ast.parse(source)
    lines = source.splitlines()
    fine = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and (count := MARKERS.get(ast.unparse(node.func))):
            for text in node.args[:count]:
                if not isinstance(text, ast.Constant):
                    yield f"line {node.lineno}: only a literal can be extracted"
                fine.add(text)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            fine.add(node.value)
        elif isinstance(node, ast.Dict):  # names of marks, and of other things
            fine.update(each for key in node.keys if key for each in ast.walk(key))
        elif isinstance(node, ast.Subscript):
            fine.update(ast.walk(node.slice))
        elif isinstance(node, ast.keyword) and node.arg in ("help", "metavar"):
            fine.update(ast.walk(node.value))
    for node in ast.walk(tree):
        words = isinstance(node, ast.Constant) and isinstance(node.value, str) and WORDS.search(node.value)
        if words and node not in fine and not lines[node.end_lineno - 1].endswith("# English"):
            yield f"line {node.lineno}: {node.value[:70]}"


@pytest.mark.parametrize("package", sorted({path.relative_to(ROOT).parts[0] for path in SOURCES}))
def test_every_sentence_is_marked(package):
    paths = (path for path in SOURCES if path.relative_to(ROOT).parts[0] == package)
    found = [
        f"{path.relative_to(ROOT)}, {each}" for path in paths for each in unmarked(path.read_text("utf-8"))
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize("source", ['raise InputError(f"{name} is not a table.")', 'tr(f"{n} points")'])
def test_an_unmarked_sentence_is_found(source):
    assert [*unmarked(source)]
