"""What every command's parser has."""

import argparse
import re
import sys
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NoReturn

from lrviz import language
from lrviz.language import local, tr
from lrviz.limits import InputError

# Translators: Python's own complaints about a command line. {flag} is one such as --steps.
_COMPLAINTS = (
    tr("argument {flag}: {problem}"),
    tr("unrecognized arguments: {words}"),
    tr("the following arguments are required: {words}"),
    tr("invalid choice: {value} (choose from {choices})"),
    tr("invalid int value: {value}"),
    tr("invalid float value: {value}"),
    tr("expected one argument"),
    tr("expected at least one argument"),
    tr("expected {number} arguments"),
)


def _translated(message: str) -> str:
    """argparse hands its complaints over as finished English."""
    for complaint in _COMPLAINTS:
        pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.*?)", re.escape(complaint))
        if match := re.fullmatch(pattern, message, re.DOTALL):
            fields = match.groupdict()
            if "problem" in fields:
                fields["problem"] = _translated(fields["problem"])
            return local(complaint).format_map(fields)
    return local(message)


def _chosen(code: str) -> str:
    if code in language.codes():
        language.choose(code)
    return code


def choose_language(arguments: Sequence[str]) -> None:
    """Ahead of the parser, which stops at a fault in an earlier flag."""
    for flag, code in pairwise(word for argument in arguments for word in argument.split("=", 1)):
        if flag == "--language":
            _chosen(code)


def bad_value(problem: str) -> argparse.ArgumentTypeError:
    return argparse.ArgumentTypeError(local(problem))


def parsed_by(parse: Callable[[str], object], text: str) -> object:
    """For a flag's `type`, as argparse would put its own words in place of a refusal's."""
    try:
        return parse(text)
    except InputError as error:
        raise bad_value(str(error)) from None


class Parser(argparse.ArgumentParser):
    def __init__(self, program: str, description: str, epilog: str | None = None) -> None:
        super().__init__(prog=program, description=description, epilog=epilog)
        self.add_argument(
            "--language", type=_chosen, choices=language.codes(), help="Speak this language for one run."
        )

    def error(self, message: str) -> NoReturn:
        self.print_usage(sys.stderr)
        sentence = tr("{program}: error: {problem}", program=self.prog, problem=_translated(message))
        self.exit(2, local(sentence) + "\n")
