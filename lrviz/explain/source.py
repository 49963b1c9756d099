"""Cutting plain functions out of their files, with all that they use, so that they can stand in a script."""

import ast
import inspect
from textwrap import dedent
from types import FunctionType, ModuleType

import numpy as np


class Source:
    def __init__(self) -> None:
        self.imports = {"np": "import numpy as np"}  # English
        self.constants: dict[str, str] = {}
        self._functions: dict[str, FunctionType] = {}
        self.definitions: list[str] = []

    def written(self, value: object) -> str:
        """As Python. A function is cut out, and goes by its name."""
        if isinstance(value, np.ufunc):
            return f"np.{value.__name__}"
        if not isinstance(value, FunctionType):
            return repr(value)
        if value.__name__ not in self._functions:
            self._functions[value.__name__] = value
            self._cut(value)
        if self._functions[value.__name__] is not value:
            raise ValueError(f"A script cannot hold two functions called {value.__name__}.")  # English
        return value.__name__

    def _cut(self, function: FunctionType) -> None:
        """Without its type annotations, which name types that a script does not have."""
        text = dedent(inspect.getsource(function))
        [tree] = ast.parse(text).body
        assert isinstance(tree, ast.FunctionDef)
        for argument in tree.args.args:
            argument.annotation = None
        for name in _outer_names(tree):
            value = function.__globals__.get(name)
            if isinstance(value, ModuleType):
                self.imports.setdefault(name, f"import {value.__name__} as {name}")
            elif value is not None and (written := self.written(value)) != name:
                self.constants[name] = f"{name} = {written}"
        body = text.splitlines()[tree.body[0].lineno - 1 :]
        self.definitions.append("\n".join([f"def {tree.name}({ast.unparse(tree.args)}):", *body]))


def _outer_names(tree: ast.FunctionDef) -> list[str]:
    names = [
        node for node in ast.walk(tree) if isinstance(node, ast.Name) and node.lineno >= tree.body[0].lineno
    ]
    own = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    own |= {node.id for node in names if isinstance(node.ctx, ast.Store)}
    return [node.id for node in names if node.id not in own]
