"""What every command's parser has."""

import argparse
from typing import Any, NoReturn

from lrviz import language
from lrviz.language import local


class _Choose(argparse.Action):
    def __call__(
        self, parser: argparse.ArgumentParser, flags: argparse.Namespace, code: Any, flag: str | None = None
    ) -> None:
        flags.language = code
        language.choose(code)


class Parser(argparse.ArgumentParser):
    def __init__(self, program: str, description: str, epilog: str | None = None) -> None:
        super().__init__(prog=program, description=description, epilog=epilog)
        self.add_argument(
            "--language", action=_Choose, choices=language.codes(), help="Speak this language for one run."
        )

    def error(self, message: str) -> NoReturn:
        super().error(local(message))
