"""Whether a window can be opened. Qt aborts the process where it cannot, so this is asked first."""

import os
import sys

from lrviz.language import tr
from lrviz.limits import InputError


def check_display() -> None:
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        raise InputError(
            tr("There is no display to open a window on; “lrviz fit” and “lrviz render” need none.")
        )
