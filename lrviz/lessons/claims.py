"""A claim: a comparison of a live number with a number, a status or another live number."""

import operator
import re
from typing import NamedTuple

from lrviz.language import tr, tr_as
from lrviz.lessons.quantities import NAME, Named
from lrviz.limits import InputError
from lrviz.session.frame import Frame
from lrviz.training.run import STEP_LIMIT
from lrviz.training.state import Status

_FORM = re.compile(rf"({NAME}) *(<=|>=|<|>|=) *(\S+)(?: +by step (\d{{1,6}}))?")
_NUMBER = re.compile(r"-?\d{1,15}(?:\.(\d{1,15})|/([1-9]\d{0,14}))?")
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_EXACT = 1e-9
_ALIKE = 1e-6  # for two live numbers, which descent only ever brings near


class Claim(NamedTuple):
    text: str
    left: Named
    relation: str
    right: Named | float | str
    tolerance: float
    """A decimal is equal to whatever rounds to it."""
    by_step: int | None

    @classmethod
    def parsed(cls, text: str) -> "Claim":
        form = _FORM.fullmatch(text.strip().replace("−", "-").replace("≤", "<=").replace("≥", ">="))
        if form is None or int(form[4] or 0) > STEP_LIMIT:
            # Translators: the two examples are typed as they are.
            raise InputError(
                tr("“{text}” is not a claim such as “accuracy = 1 by step 400” or “p < 1/2”", text=text)
            )
        left = Named.parsed(form[1])
        relation = form[2]
        word = form[3]
        steps = int(form[4]) if form[4] else None
        if left.name == "status":
            if relation != "=" or word not in [*Status]:
                # Translators: “converged” is typed as it is.
                raise InputError(tr("“{text}” must say = and a status, such as converged", text=text))
            return cls(text, left, relation, word, 0, steps)
        if re.fullmatch(r"\d{1,3}(\.\d{1,9})?%", word):
            digits = len(word[:-1].partition(".")[2]) + 2
            word = f"{float(word[:-1]) / 100:.{digits}f}"
        if number := _NUMBER.fullmatch(word):
            value = float(word.partition("/")[0]) / int(number[2] or 1)
            tolerance = 0.5 * 10 ** -len(number[1]) if number[1] else _EXACT
            return cls(text, left, relation, value, tolerance, steps)
        if not re.fullmatch(NAME, word):
            raise InputError(tr("“{word}” is neither a number nor the name of one", word=word))
        return cls(text, left, relation, Named.parsed(word), _ALIKE, steps)

    def holds(self, frame: Frame) -> bool:
        left = self.left.value(frame)
        right = self.right.value(frame) if isinstance(self.right, Named) else self.right
        if left is None or right is None or isinstance(left, str) or isinstance(right, str):
            return left is not None and left == right
        if self.relation == "=":
            return abs(left - right) <= self.tolerance
        return bool(_ORDERS[self.relation](left, right))

    def found(self, frame: Frame) -> str:
        """What is so instead."""
        values = [side.value(frame) for side in (self.left, self.right) if isinstance(side, Named)]
        missing = tr_as("a number that a scene does not have", "missing")
        left, *right = (
            missing if value is None else value if isinstance(value, str) else f"{value:.7g}"
            for value in values
        )
        # Translators: two numbers that a claim compares.
        return tr("{left} against {right}", left=left, right=right[0]) if right else left
