"""Typed features, such as “x1*x2; abs(x1 - x2)”.

Scenes travel between people, so a formula is never run as code. It is parsed against the tables below into a
list of numpy operations on floats, in postfix order.
"""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lrviz.arrays import Floats
from lrviz.language import tr
from lrviz.limits import MAX_FORMULA_LENGTH, MAX_FORMULAS, InputError

_VARIABLES = {"x1": 0, "x2": 1, "x₁": 0, "x₂": 1}
_CONSTANTS = {"pi": np.pi, "π": np.pi, "e": np.e}
FUNCTIONS: dict[str, np.ufunc] = {
    **{name: getattr(np, name) for name in ("sqrt", "exp", "log", "log2", "log10", "sign", "floor", "ceil")},
    **{name: getattr(np, name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "hypot")},
    **{
        prefix + name: getattr(np, "arc" + name)
        for prefix in ("a", "arc")
        for name in ("sin", "cos", "tan", "tan2")
    },
    **{"abs": np.absolute, "ln": np.log, "min": np.minimum, "max": np.maximum},
}
# Each with how tightly it binds on its left and on its right; a power groups to the right.
_OPERATORS: dict[str, tuple[np.ufunc, int, int]] = {
    **dict.fromkeys("+", (np.add, 1, 2)),
    **dict.fromkeys("-−–", (np.subtract, 1, 2)),
    **dict.fromkeys("*×·", (np.multiply, 3, 4)),
    **dict.fromkeys("/÷", (np.divide, 3, 4)),
    **dict.fromkeys(("^", "**"), (np.power, 7, 5)),
}
_SIGN = 5
_RAISED = {"²": 2.0, "³": 3.0}
_TOKEN = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|[^\W\d²³][^\W²³]*|\*\*|\S")
_LARGEST = 1e100  # beyond it, a feature's variance would overflow

Step = float | int | np.ufunc
"""A number, the index of a variable, or an operation on the values before it."""


def usable(values: Floats) -> Floats:
    """NaN where one is not a finite number of a usable size."""
    return np.where(np.abs(values) <= _LARGEST, values, np.nan)


class FormulaError(InputError):
    def __init__(self, sentence: str, span: tuple[int, int]) -> None:
        super().__init__(sentence)
        self.span = span
        """Of the characters at fault."""


class Formula(NamedTuple):
    text: str
    steps: tuple[Step, ...]

    def values(self, x: Floats) -> Floats:
        stack: list[Floats] = []
        with np.errstate(all="ignore"):
            for step in self.steps:
                if isinstance(step, np.ufunc):
                    stack[-step.nin :] = [step(*stack[-step.nin :])]
                else:
                    stack.append(x[step] if isinstance(step, int) else np.full(x.shape[1:], step))
        return usable(stack[0])

    def as_python(self) -> str:
        """Written from the steps, so that nothing of the typed text reaches a script."""
        stack: list[str] = []
        for step in self.steps:
            if isinstance(step, np.ufunc):
                stack[-step.nin :] = [f"np.{step.__name__}({', '.join(stack[-step.nin :])})"]
            else:
                stack.append(f"x{step + 1}" if isinstance(step, int) else repr(step))
        return stack[0] + " + 0 * x1" * (not any(isinstance(step, int) for step in self.steps))


class _Parser:
    def __init__(self, text: str, start: int, end: int) -> None:
        self._tokens = [(match[0], match.span()) for match in _TOKEN.finditer(text, start, end)]
        self._at = 0
        self.steps = list[Step]()
        self._expression(0)
        if self._next == ")":
            raise self._error(tr("This “)” has no “(” before it"))
        if self._next:
            raise self._stray()

    @property
    def _next(self) -> str:
        return self._tokens[self._at][0] if self._at < len(self._tokens) else ""

    def _error(self, what: str, at: int | None = None) -> FormulaError:
        span = self._tokens[min(self._at if at is None else at, len(self._tokens) - 1)][1]
        # Translators: {problem} is a sentence about a typed formula, without its full stop.
        return FormulaError(tr("{problem} (character {place}).", problem=what, place=span[0] + 1), span)

    def _stray(self) -> FormulaError:
        if self._next == ",":
            return self._error(tr("Features are parted by “;”, and decimals take a point"))
        if self._next[0].isalnum() or self._next == "(":
            return self._error(tr("An operator such as * is missing before “{text}”", text=self._next))
        return self._error(tr("“{text}” has no meaning here", text=self._next))

    def _expression(self, binding: int) -> None:
        self._operand()
        while self._next in _RAISED:
            self.steps += [_RAISED[self._next], np.power]
            self._at += 1
        while self._next in _OPERATORS and _OPERATORS[self._next][1] >= binding:
            operation, _, right = _OPERATORS[self._next]
            self._at += 1
            self._expression(right)
            self.steps.append(operation)

    def _operand(self) -> None:
        token = self._next
        name = token.lower()
        here = self._at
        self._at += 1
        if not token:
            raise self._error(tr("Something is missing after “{text}”", text=self._tokens[-1][0]))
        if token in "+-−–":
            self._expression(_SIGN)
            self.steps += [np.negative] * (token != "+")
        elif token == "(":
            self._expression(0)
            self._close(here)
        elif name in _VARIABLES or name in _CONSTANTS:
            self.steps.append(_VARIABLES.get(name, _CONSTANTS.get(name, 0)))
        elif name in FUNCTIONS:
            self._call(name, here)
        elif token[0] in ".0123456789" and token != ".":
            if float(token) > _LARGEST:
                raise self._error(tr("This number is past the limit of 1e100"), here)
            self.steps.append(float(token))
        elif token[0].isalpha() or token[0] == "_":
            advice = tr(
                "“{text}” is unknown: use x1, x2, pi, e and functions such as abs, sqrt, exp, log and sin",
                text=token[:20],
            )
            raise self._error(advice, here)
        else:
            raise self._error(tr("A number, x1 or x2 is missing before “{text}”", text=token), here)

    def _call(self, name: str, here: int) -> None:
        function = FUNCTIONS[name]
        usage = tr("Write it as {call}", call=f"{name}({', '.join(('x1', 'x2')[: function.nin])})")
        for opener in "(,"[: function.nin]:
            if self._next != opener:
                raise self._error(usage, here)
            self._at += 1
            self._expression(0)
        if self._next == ",":
            raise self._error(usage, here)
        self._close(here + 1)
        self.steps.append(function)

    def _close(self, opening: int) -> None:
        if self._next != ")":
            raise self._stray() if self._next else self._error(tr("This “(” is not closed"), opening)
        self._at += 1


@lru_cache(maxsize=32)
def parsed(text: str) -> tuple[Formula, ...]:
    parts = [*re.finditer(r"[^;\s](?:[^;]*[^;\s])?", text)]
    if not parts:
        raise FormulaError(tr("Type at least one feature, such as x1*x2."), (0, 0))
    if len(parts) > MAX_FORMULAS:
        raise FormulaError(
            tr("That is more than the limit of {most} features.", most=MAX_FORMULAS),
            parts[MAX_FORMULAS].span(),
        )
    for part in parts:
        if len(part[0]) > MAX_FORMULA_LENGTH:
            raise FormulaError(
                tr("A feature is longer than the limit of {most} characters.", most=MAX_FORMULA_LENGTH),
                part.span(),
            )
    return tuple(
        Formula(" ".join(part[0].split()), tuple(_Parser(text, *part.span()).steps)) for part in parts
    )
