"""Where the standalone app starts."""

import builtins
import os
import sys
from collections.abc import MutableMapping

from lrviz.cli import main


def hand_back(environment: MutableMapping[str, str], system: str) -> None:
    """Undo what PyInstaller has set, or ffmpeg and the browser would load this app's libraries.

    This process has read its own path already, and Qt also finds its plugins without being told.
    """
    if system == "linux":
        environment.pop("LD_LIBRARY_PATH", None)
        if users := environment.pop("LD_LIBRARY_PATH_ORIG", None):
            environment["LD_LIBRARY_PATH"] = users
        for name in ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
            environment.pop(name, None)
        # The child that runs a student's file is this app again, and must set its path afresh.
        environment["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    if system == "darwin":  # Finder's PATH lacks the folders where Homebrew puts ffmpeg
        environment["PATH"] = environment.get("PATH", os.defpath) + ":/opt/homebrew/bin:/usr/local/bin"


if __name__ == "__main__":
    hand_back(os.environ, sys.platform)
    vars(builtins).update(exit=sys.exit, quit=sys.exit)  # a frozen Python lacks them, and students use them
    raise SystemExit(main())
