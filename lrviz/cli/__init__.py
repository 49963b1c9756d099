"""The command line: one file a command. Qt is loaded only to open a window or to render."""

import os
import sys
from collections.abc import Sequence

from lrviz import language
from lrviz.cli import check, fit, listing, render, window
from lrviz.cli.parsing import choose_language
from lrviz.cli.terminal import is_closed_pipe, prepare_streams, warn
from lrviz.homework.child import serve
from lrviz.homework.process import SERVE
from lrviz.homework.worker import stop_workers
from lrviz.language import tr
from lrviz.limits import InputError

COMMANDS = {"fit": fit.main, "render": render.main, "list": listing.main, "check": check.main}


def _run(arguments: Sequence[str]) -> int:
    try:
        choose_language(arguments)
        if arguments and arguments[0] in COMMANDS:
            return COMMANDS[arguments[0]](arguments[1:])
        return window.main(arguments)
    finally:
        sys.stdout.flush()  # or a closed pipe would be found only as Python exits


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if [*arguments] == [SERVE]:
        serve()
    prepare_streams()
    before = language.chosen.code
    try:
        return _run(arguments)
    except InputError as error:
        warn(str(error))
        return 1
    except ImportError as error:
        library, missing, _ = str(error).partition(": cannot open shared object file")  # English
        if not missing:
            raise
        warn(tr("Drawing needs the system library {library}; please install it.", library=library))
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again on exit
        return 1
    finally:
        stop_workers()
        language.choose(before)
