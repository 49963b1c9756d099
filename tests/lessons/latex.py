"""Works out the value of the LaTeX in a derivation.

A world gives each symbol, spelled as in the lesson but without spaces, a value or a function of the world.
"""

import math
import re
from itertools import pairwise

import numpy as np

_STEP = 1e-5
_SPACES = re.compile(r"\s|\\,|\\left|\\right|\\[bB]igg?")
_NUMBER = re.compile(r"\d+")
_FRACTIONS = r"\frac", r"\dfrac", r"\tfrac"
_FUNCTIONS = {r"\ln": np.log, r"\exp": np.exp, r"\sigma": lambda z: 1 / (1 + np.exp(-z))}
_REPEATS = {r"\sum": sum, r"\prod": math.prod}
_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_ENDS = "+", "-", "=", ">", *_BRACKETS.values()


class World:
    def __init__(self, symbols, ranges=None, **indices):
        """`ranges` has the values that each index runs over, and `indices` the value that it has now."""
        self.symbols = symbols
        self.ranges = ranges or {}
        self.indices = indices

    def __getitem__(self, name):
        if name in self.indices:
            return self.indices[name]
        value = self.symbols[name]
        return value(self) if callable(value) else value

    def at(self, **indices):
        return World(self.symbols, self.ranges, **self.indices | indices)

    def nudged(self, name, step):
        """Of a symbol with indices, only the entry that they now point to moves."""
        own = [index for index in self.indices if index in name.partition("_")[2]]

        def moved(world):
            value = self.symbols[name]
            here = all(world[index] == self[index] for index in own)
            return (value(world) if callable(value) else value) + step * here

        return World(self.symbols | {name: moved}, self.ranges, **self.indices)


def _times(a, b):
    return a @ b if np.ndim(a) and np.ndim(b) else a * b


def _slope(value, name):
    return lambda world: (value(world.nudged(name, _STEP)) - value(world.nudged(name, -_STEP))) / (2 * _STEP)


def _joined(operation, left, right):
    return lambda world: operation(left(world), right(world))


class _Reader:
    """Each method reads one part of the text, and returns it as a function of a world."""

    def __init__(self, latex, world):
        self.rest = _SPACES.sub("", latex)
        self._names = sorted(world.symbols, key=len, reverse=True)
        self._indices = sorted(world.ranges, key=len, reverse=True)

    def take(self, *words):
        word = next((word for word in words if self.rest.startswith(word)), "")
        self.rest = self.rest[len(word) :]
        return word

    def expect(self, *words):
        if word := self.take(*words):
            return word
        raise SyntaxError(f"cannot read “{self.rest}”")

    def expression(self):
        value = _joined(np.subtract, lambda _: 0, self._term()) if self.take("-") else self._term()
        while sign := self.take("+", "-"):
            value = _joined(np.add if sign == "+" else np.subtract, value, self._term())
        return value

    def _term(self, ends=()):
        value = self._power()
        while self.rest and not self.rest.startswith((*_ENDS, *ends)):
            operation = np.divide if self.take("/", r"\cdot") == "/" else _times
            value = _joined(operation, value, self._power())
        return value

    def _power(self):
        base = self._atom()
        if self.take("^T") or not self.take("^"):  # a vector is a row or a column, as its place demands
            return base
        return _joined(np.float_power, base, self._atom())

    def _atom(self):
        if name := self.take(*self._names):
            return lambda world: world[name]
        if opening := self.take(*_BRACKETS):
            inside = self.expression()
            self.expect(_BRACKETS[opening])
            return inside
        if number := _NUMBER.match(self.rest):
            self.take(number[0])
            return lambda _: int(number[0])
        if self.take(*_FRACTIONS):
            return self._derivative() if self.take(r"{\partial") else _joined(np.divide, *self._two())
        if name := self.take(*_FUNCTIONS):
            argument = self._power()
            return lambda world: _FUNCTIONS[name](argument(world))
        if name := self.take(*_REPEATS):
            return self._repeat(name)
        if self.take(r"\sqrt"):
            return _joined(np.float_power, self._atom(), lambda _: 0.5)
        self.expect("e")
        return lambda _: math.e

    def _two(self):
        return self._atom(), self._atom()

    def _derivative(self):
        above = None if self.rest.startswith("}") else self.expression()
        self.expect(r"}{\partial")
        name = self.expect(*self._names)
        self.expect("}")
        return _slope(above or self._term(), name)

    def _repeat(self, name):
        """It takes in the rest of its term, up to another over the same index."""
        braced = self.expect("_{", "_") == "_{"
        index = self.expect(*self._indices)
        limits = None
        if self.take("="):
            first = self.expression()
            self.expect("}^")
            limits = _joined(lambda low, high: range(low, high + 1), first, self._atom())
        elif braced:
            self.expect("}")
        body = self._term(ends=[f"{name}_{{{index}="])

        def value(world):
            values = limits(world) if limits else world.ranges[index]
            return _REPEATS[name](body(world.at(**{index: each})) for each in values)

        return value


def false_lines(lines, world):
    """Those with a relation that does not hold. One that opens with a relation goes on from the last."""
    false = []
    last = None
    for line in lines:
        reader = _Reader(line, world)
        sides = [last if reader.rest.startswith(("=", ">")) else reader.expression()(world)]
        relations = []
        while reader.rest or not relations:
            relations.append(reader.expect("=", ">"))
            sides.append(reader.expression()(world))
        if not all(map(_holds, relations, pairwise(sides))):
            false.append(line)
        last = sides[-1]
    return false


def _holds(relation, sides):
    left, right = sides
    if np.shape(left) != np.shape(right):
        return False
    return left > right if relation == ">" else np.allclose(left, right, rtol=2e-5, atol=1e-8)
