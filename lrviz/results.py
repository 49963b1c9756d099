"""What the calls for Python return. Both show themselves in a notebook."""

import html
import os
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from lrviz.arrays import Floats
from lrviz.data.arrays import coordinates_of, in_order, values_of, with_words_coded
from lrviz.data.points import UNLABELLED, PointSet, check_coordinates
from lrviz.homework.worker import stop_workers
from lrviz.language import english
from lrviz.limits import InputError
from lrviz.scene.scene import Scene
from lrviz.slices import completed
from lrviz.training.function import Function

Names = dict[str, str | None]
"""The report's `columns`."""


def asked(points: Any, names: Names, like: PointSet) -> Floats:
    fitted = [names["x"]] if like.single_feature else [names["x"], names["y"]]
    ordered = in_order(points, fitted)
    ordered = ordered[0] if ordered is not points and like.single_feature else ordered
    ordered = with_words_coded(ordered, like.words)[0] if any(like.words) else ordered
    return coordinates_of(ordered, one_feature=like.single_feature)


def _plain(value: Any) -> Any:
    """With an exact `str` for each phrase, which other libraries may refuse to save."""
    if isinstance(value, dict):
        return {_plain(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list):
        return [*map(_plain, value)]
    return english(value) if isinstance(value, str) else value


def _short(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_short, value[:6]))}{', …' * (len(value) > 6)}]"
    return f"{value:.4g}" if isinstance(value, float) else str(value)


class Report(dict[str, Any]):
    """What `lrviz fit --json` prints, as a dictionary whose keys are attributes too."""

    def __init__(self, values: dict[str, Any], function: Function | None, points: PointSet) -> None:
        super().__init__(_plain(values))
        self._function = function
        self._points = points
        self._names: Names = {**self["columns"]}

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None

    @cached_property
    def X(self) -> Floats:
        """A row for each point, with the held-out and the unlabelled ones."""
        return self._points.x[: 1 if self._points.single_feature else 2].T.copy()

    @cached_property
    def y(self) -> Any:
        """Each point's class, or None if it has no label."""
        labels = self._points.labels
        values = values_of(self._points.classes)[labels]
        return np.where(labels == UNLABELLED, np.array(None), values) if UNLABELLED in labels else values

    def probabilities(self, points: Any) -> Floats:
        """A row for each point, and a column for each of `classes`. A missing number or feature gives NaN.

        Columns that have the fitted names are matched by name, and any others by position.
        """
        if self._function is None:
            raise InputError(f"There is no fitted model. {self['notes'][0]}")
        if not self._function.model.gives_probabilities:
            raise InputError("This model gives scores, not probabilities; ask for them with at=.")
        x = asked(points, self._names, self._points)
        known = ~np.isnan(x[0] + x[1])
        check_coordinates(x[:, known])
        x = np.where(known, x, 0)
        return np.where(known & self._function.defined(x), self._function.probabilities(x), np.nan).T

    def _rows(self) -> list[tuple[str, str]]:
        keys = "model", "classes", "points", "status", "steps", "loss", "accuracy", "weights", "bias"
        rows = [(key, self.get(key)) for key in keys]
        rows.append(("test accuracy", (self.get("test") or {}).get("accuracy")))
        rows += (self.get("code") or {}).items()
        rows += [("note", note) for note in self.get("notes", ())]
        return [(key, _short(value)) for key, value in rows if value is not None]

    def _repr_html_(self) -> str:
        cell = "<{0} style='text-align: left'>{1}</{0}>".format
        rows = (f"<tr>{cell('th', key)}{cell('td', html.escape(value))}</tr>" for key, value in self._rows())
        return f"<table class='tex2jax_ignore mathjax_ignore'>{''.join(rows)}</table>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text("\n".join(f"{key:<14}{value}" for key, value in self._rows()))


class Picture:
    """What `lrviz render` draws."""

    def __init__(self, scene: Scene, show: str, size: tuple[int, int], *, dark: bool) -> None:
        from lrviz.gui.app import start_offscreen
        from lrviz.gui.files.pictures import png

        self._what = scene, show, size
        self._dark = dark
        start_offscreen(dark=dark)
        self._png = completed(png(scene, show, size))

    def _repr_png_(self) -> bytes:
        return self._png

    def save(self, path: str | os.PathLike[str]) -> None:
        """The ending chooses the format: .png, .svg, .pdf, or for a film of the run, .gif or .mp4."""
        from lrviz.gui.app import start_offscreen
        from lrviz.gui.files.pictures import export

        scene, show, size = self._what
        start_offscreen(dark=self._dark)
        try:
            completed(export(scene, Path(path), show, size))
        finally:
            stop_workers()
