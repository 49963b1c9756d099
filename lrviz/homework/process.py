"""The app's end of the child process. Every call here waits for its answer, so it belongs on a thread."""

import os
import pickle
import re
import signal
import subprocess
import sys
from contextlib import suppress
from typing import Any

from lrviz import limits
from lrviz.data.homework import Homework
from lrviz.homework.child import NO_KEYBOARD, Raised, Request, Returned
from lrviz.language import tr
from lrviz.limits import CodeError
from lrviz.wording import listed

SERVE = "--serve-own-code"
"""The argument by which the standalone app, which has no Python beside it, becomes the child."""
_MOST_PRINTED = 10_000  # characters


def _command() -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable, SERVE]
    paths = [*map(str, sys.path)]
    return [
        sys.executable,
        "-c",
        f"import sys; sys.path = {paths!a}; import lrviz.homework.child as c; c.serve()",  # English
    ]


def _kill(child: subprocess.Popen[bytes]) -> None:
    """Outside Windows, also the processes that the student's code has started."""
    if sys.platform == "win32":
        child.kill()
    elif child.returncode is None:  # else its number may be another's by now
        with suppress(OSError):  # they have all ended
            os.killpg(child.pid, signal.SIGKILL)


def error_of(homework: Homework, who: str, raised: Raised) -> CodeError:
    return _error(homework, who, _problem(raised), raised.line)


def _problem(raised: Raised) -> str:
    """Python's own words stay as they are."""
    if raised.kind == "SystemExit":
        return tr("it calls exit().")
    if raised.message == NO_KEYBOARD:
        return NO_KEYBOARD
    what = raised.kind
    if raised.message:
        what = raised.message if raised.kind == "EOFError" else f"{what}: {raised.message}"
    return what.rstrip(".") + "." * (not what.endswith("?"))


def _error(homework: Homework, who: str, problem: str, line: int | None) -> CodeError:
    """`problem` ends in its own full stop."""
    fields = {"file": homework.path.name, "problem": problem}
    if who and line:
        sentence = tr(
            "Your {function} failed in line {line} of {file}: {problem}", function=who, line=line, **fields
        )
    elif who:
        sentence = tr("Your {function} failed in {file}: {problem}", function=who, **fields)
    elif line:
        sentence = tr("{file} cannot be loaded (line {line}): {problem}", line=line, **fields)
    else:
        sentence = tr("{file} cannot be loaded: {problem}", **fields)
    return CodeError(sentence, line)


class Process:
    """It starts at the first call, and again at the first call after it has died."""

    def __init__(self, homework: Homework) -> None:
        self.homework = homework
        self.printed = ""
        self._child: subprocess.Popen[bytes] | None = None
        self._sent: dict[str, Any] = {}
        self._stopped = False

    def call(
        self, functions: tuple[str, ...], arguments: dict[str, Any], ours: frozenset[str]
    ) -> list[Returned | Raised]:
        """Raises CodeError if the child dies."""
        self.start()
        fresh = {name: value for name, value in arguments.items() if self._sent.get(name) is not value}
        self._sent |= fresh
        seconds = limits.MAX_CALL_SECONDS
        return self._exchange(Request(functions, fresh, ours, seconds), functions, seconds)

    def start(self) -> None:
        """Raises CodeError if the file cannot be loaded."""
        if self._child:
            return
        self._sent = {}
        self._child = subprocess.Popen(
            _command(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            # A plot must not wait for its window to be closed, and idle threads must not take the app's core.
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ, "MPLBACKEND": "Agg"},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            start_new_session=True,
        )
        if self._stopped:
            _kill(self._child)
        seconds = limits.MAX_LOAD_SECONDS
        [answer] = self._exchange((self.homework, seconds), ("",), seconds)
        if isinstance(answer, Raised):
            self.close()
            raise error_of(self.homework, "", answer)

    def _exchange(
        self, request: object, functions: tuple[str, ...], seconds: float
    ) -> list[Returned | Raised]:
        assert self._child and self._child.stdin and self._child.stdout
        try:
            self._child.stdin.write(pickle.dumps(request))
            self._child.stdin.flush()
            while isinstance(answer := pickle.load(self._child.stdout), str):
                self.printed = (self.printed + answer)[-_MOST_PRINTED:]
        except (OSError, EOFError, pickle.UnpicklingError):
            raise self._death(self.close(), functions, seconds) from None
        return list(answer)

    def _death(self, account: str, functions: tuple[str, ...], seconds: float) -> CodeError:
        """faulthandler lists the innermost call first, and writes file names in ASCII."""
        name = re.escape(self.homework.path.name.encode("ascii", "backslashreplace").decode())
        calls = re.findall(rf'[\\/]{name}", line (\d+) in (\S+)', account)
        who = next((own for _, own in calls[::-1] if own in functions), listed(functions, last="or"))
        if account.startswith("Timeout"):
            what = tr("it was still running after the limit of {seconds:g} seconds.", seconds=seconds)
        else:
            what = tr("it crashed Python.") if account else tr("it ended its own process.")
        return _error(self.homework, who, what, int(calls[0][0]) if calls else None)

    def stop(self) -> None:
        """For good, and from any thread. A call that is waiting then raises."""
        self._stopped = True
        if child := self._child:
            _kill(child)
            child.wait()

    def close(self) -> str:
        """End the child, and return what it wrote to standard error."""
        child, self._child = self._child, None
        if child is None:
            return ""
        assert child.stderr
        _kill(child)
        account = child.stderr.read()
        with suppress(OSError), child:  # which closes the pipes, though a request may be left in one
            pass
        return account.decode(errors="replace")
