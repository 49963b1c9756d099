"""The hints that come from reading a student's file, and not from running it."""

import ast
import warnings
from difflib import get_close_matches

from lrviz.data.homework import FUNCTIONS
from lrviz.homework.verdicts import Mark, Verdict


def with_hints_from_text(verdict: Verdict, text: str) -> Verdict:
    """The text has been loaded, so it parses."""
    with warnings.catch_warnings(action="ignore"):
        defined = {node.name: node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)}
    name = verdict.function
    own = defined.get(name)
    if verdict.mark is Mark.MISSING and own is None:
        near = get_close_matches(name, [other.lower() for other in defined.keys() - FUNCTIONS.keys()], 1, 0.8)
        return verdict._replace(hints=("misspelt",) * len(near))
    if own is None or verdict.mark is Mark.RIGHT:
        return verdict
    if verdict.mark is Mark.MISSING:
        kinds = {type(node) for node in ast.walk(own)}
        computes = kinds & {ast.BinOp, ast.Call} and not kinds & {ast.Return, ast.Raise}
        return verdict._replace(hints=("no return",) * bool(computes))
    arguments = [argument.arg.lower() for argument in own.args.args]
    wanted = [argument.lower() for argument in FUNCTIONS[name]]
    swapped = arguments != wanted and sorted(arguments) == sorted(wanted)
    return verdict._replace(hints=("order",)) if swapped else verdict
