"""Which letters stand for the target and the prediction. The source is written in the course's."""

import re
from dataclasses import dataclass

from lrviz.language import mapped, tr

NOTATIONS = {"course": tr("Target ŷ, prediction f"), "books": tr("Target y, prediction ŷ")}
_IN_BOOKS = {"ŷ": "y", "f": "ŷ", "y": "ŷ"}  # the course's y is what softmax predicts
_LETTER = re.compile(r"(?<![A-Za-z])[ŷfy](?![A-Za-z])")
_COMMANDS = {r"\target": "ŷ", r"\prediction": "f", r"\share": "y"}


@dataclass
class _Choice:
    name: str = "course"


chosen = _Choice()


def noted(formula: str) -> str:
    """Only for our own words, in which every lone ŷ, f and y is one of the three."""
    return mapped(_noted, formula)


def _noted(formula: str) -> str:
    return formula if chosen.name == "course" else _LETTER.sub(lambda match: _IN_BOOKS[match[0]], formula)


def noted_latex(formula: str) -> str:
    def letter(command: re.Match[str]) -> str:
        if command[0] not in _COMMANDS:
            return command[0]
        return "{" + noted(_COMMANDS[command[0]]).replace("ŷ", r"\hat{y}") + "}"

    return re.sub(r"\\[A-Za-z]+|\\.", letter, formula)
