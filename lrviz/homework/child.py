"""The child process that runs a student's file. It answers pickled requests on its standard streams."""

import faulthandler
import io
import os
import pickle
import sys
import threading
import traceback
import warnings
from collections.abc import Callable
from copy import copy
from functools import partial
from queue import SimpleQueue
from types import ModuleType
from typing import Any, NamedTuple, NoReturn

import numpy as np

from lrviz.data.homework import FUNCTIONS, Homework
from lrviz.language import english, tr
from lrviz.models import logistic

NO_KEYBOARD = tr("it asks for input, and nobody can type here.")
_MOST_PRINTED = 4000  # characters, in one request
_MOST_MESSAGE = 200
_OURS = {name: getattr(logistic, name) for name in FUNCTIONS}


class Request(NamedTuple):
    functions: tuple[str, ...]
    arguments: dict[str, Any]
    """Those that differ from the last request's."""
    ours: frozenset[str]
    """The functions for which ours stand in."""
    seconds: float


class Returned(NamedTuple):
    value: Any
    """An array, a tuple of them, None, or the name of a type that holds no numbers."""
    changed: str | None = None
    """An argument that the call has changed."""


class Raised(NamedTuple):
    kind: str
    message: str
    line: int | None


class _Printed(io.TextIOBase):
    """Lines are sent at once, so that those before a crash are not lost."""

    def __init__(self, send: Callable[[object], None]) -> None:
        self._send = send
        self._line = ""
        self.room = _MOST_PRINTED

    def write(self, text: str) -> int:
        if self.room > 0:
            self._line += text[: self.room] + "…\n" * (len(text) >= self.room)
            self.room -= len(text)
            if "\n" in self._line:
                self.flush()
        return len(text)

    def flush(self) -> None:
        line, self._line = self._line, ""
        if line:
            self._send(line)


class _NoKeyboard(io.TextIOBase):
    def readline(self, size: int = -1) -> NoReturn:  # type: ignore[override]
        raise EOFError(english(NO_KEYBOARD))


def _numbers(value: object) -> Any:
    if value is None or value is Ellipsis:
        return None
    try:
        return np.array(value, float)
    except Exception:
        return type(value).__name__


def _plain(name: str, value: object) -> Any:
    """Nothing of the student's own classes, which the parent could not unpickle."""
    if name != "gradient" or not isinstance(value, tuple | list):
        return _numbers(value)
    parts = tuple(map(_numbers, value))
    return None if all(part is None for part in parts) else parts


def _raised(error: BaseException, path: str) -> Raised:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    if isinstance(error, SyntaxError) and error.filename == path:
        return Raised(type(error).__name__, error.msg, error.lineno)
    message = " ".join(str(error).split())
    message = message[:_MOST_MESSAGE] + "…" * (len(message) > _MOST_MESSAGE)
    return Raised(type(error).__name__, message, lines[-1] if lines else None)


def _one_a_row(function: Callable[..., Any]) -> Callable[..., Any]:
    """Their function as ours can call it, whether it returns a list or a column."""

    def flat(*arguments: Any) -> Any:
        rows = np.shape(arguments[-1])[:1] if len(arguments) > 1 else np.shape(arguments[0])
        values = _numbers(function(*arguments))
        fits = isinstance(values, np.ndarray) and values.size == np.prod(rows)
        return values.reshape(rows) if fits else np.full(rows, np.nan)

    return flat


def _on_arrays(function: Callable[..., Any]) -> Callable[..., Any]:
    """Our function as theirs can call it."""

    def call(*arguments: Any, **named: Any) -> Any:
        return function(*map(np.asarray, arguments), **{key: np.asarray(each) for key, each in named.items()})

    return call


class _File:
    def __init__(self, homework: Homework) -> None:
        self._homework = homework
        self._module = sys.modules["homework"] = ModuleType("homework")
        self._theirs: dict[str, Any] = {}
        self._arguments: dict[str, Any] = {}
        self._ours: frozenset[str] | None = None

    def load(self) -> Returned | Raised:
        path = self._homework.path
        sys.argv = [str(path)]
        sys.path.insert(0, str(path.parent))
        sys.dont_write_bytecode = True
        self._module.__file__ = str(path)
        try:
            os.chdir(path.parent)
            exec(compile(self._homework.text, str(path), "exec", dont_inherit=True), vars(self._module))
        except BaseException as error:
            return _raised(error, str(path))
        self._theirs = {name: vars(self._module).get(name) for name in FUNCTIONS}
        return Returned(None)

    def take(self, request: Request) -> None:
        """Theirs and ours call each other: their gradient may use our predict, and that their sigmoid."""
        self._arguments |= request.arguments
        if request.ours == self._ours:
            return
        self._ours = request.ours
        for name, theirs in self._theirs.items():
            ours = name in request.ours
            setattr(self._module, name, _on_arrays(_OURS[name]) if ours else theirs)
            setattr(logistic, name, _OURS[name] if ours else _one_a_row(theirs))

    def call(self, name: str) -> Returned | Raised:
        """Some code needs the labels as floats, and some, which indexes with them, as integers."""
        answer = self._call(name, float)
        indexes = isinstance(answer, Raised) and answer.kind in ("IndexError", "TypeError")
        again = self._call(name, int) if indexes and "y" in FUNCTIONS[name] else answer
        return again if isinstance(again, Returned) else answer

    def _call(self, name: str, labels: type) -> Returned | Raised:
        function = getattr(self._module, name)
        given = {key: copy(self._arguments[key]) for key in FUNCTIONS[name]}
        if "y" in given:
            given["y"] = given["y"].astype(labels, copy=False)
        try:
            value = None if function is None else _plain(name, function(*given.values()))
        except NotImplementedError:
            return Returned(None)
        except BaseException as error:
            return _raised(error, str(self._homework.path))
        changed = (key for key in given if not np.array_equal(given[key], self._arguments[key]))
        return Returned(value, next(changed, None))


def _to_nowhere(*descriptors: int) -> None:
    for each in descriptors:
        os.dup2(os.open(os.devnull, os.O_RDWR), each)


def serve() -> NoReturn:
    """Standard error carries only faulthandler's account of a crash, or of a call that took too long."""
    incoming, outgoing, account = (os.fdopen(os.dup(fd), mode) for fd, mode in enumerate(("rb", "wb", "wb")))
    _to_nowhere(0, 1, 2)
    if sys.platform != "win32":  # a fork that kept the pipes open would hide this process's end from the app
        os.register_at_fork(after_in_child=partial(_to_nowhere, *(f.fileno() for f in (outgoing, account))))
    requests = SimpleQueue[Any]()

    def listen() -> None:
        try:
            while True:
                requests.put(pickle.load(incoming))
        finally:
            os._exit(0)  # the app has gone, however it ended

    def send(message: object) -> None:
        outgoing.write(pickle.dumps(message))
        outgoing.flush()

    def timed(seconds: float, act: Callable[..., object], *arguments: object) -> object:
        # This watchdog needs no Python, so it also ends a loop inside a library.
        faulthandler.dump_traceback_later(seconds, exit=True, file=account)
        answer = act(*arguments)
        faulthandler.cancel_dump_traceback_later()
        printed.flush()
        return answer

    threading.Thread(target=listen, daemon=True).start()
    faulthandler.enable(account)
    warnings.simplefilter("ignore", RuntimeWarning)  # an overflow is judged by its result
    sys.stdout = sys.stderr = printed = _Printed(send)
    sys.stdin = _NoKeyboard()
    homework, seconds = requests.get()
    file = _File(homework)
    send([timed(seconds, file.load)])
    while True:
        request = requests.get()
        printed.room = _MOST_PRINTED
        file.take(request)
        send([timed(request.seconds, file.call, name) for name in request.functions])
