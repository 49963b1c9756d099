"""Where the shipped files are: inside the package when installed, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
MANUAL = _ROOT / "docs"
RESOURCES = _ROOT / "resources"
