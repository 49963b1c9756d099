"""What runs up the plane where there is one predictor: a probability, odds, log-odds or a model's score."""

from typing import NamedTuple

import numpy as np

from lrviz.arrays import Floats
from lrviz.data.points import PointSet
from lrviz.explain.coefficients import event_of
from lrviz.gui.plots.ticks import Axis, multiples, round_step
from lrviz.language import tr
from lrviz.models.base import Model
from lrviz.models.losses import probabilities
from lrviz.scene.scene import Scene
from lrviz.wording import shortened

BAND = 0.12
"""Of the height from 0 to 1: how far a stack of points may reach out from its row."""
ROW = 0.075
"""Above two classes, each has a row of its own under the curves."""
_LOG_ODDS = 6.0
_FINITE = 0.045  # a curve ends this short of a row that stands for infinity
_SCORE = tr("the prediction f")
_OF_ANY_CLASS = {
    "probability": tr("P(a class)"),
    "odds": tr("odds of a class"),
    "log-odds": tr("log-odds of a class"),
}


class Heights(NamedTuple):
    scale: str
    """One of the scene's SCALES; or "score", for a model without probabilities."""
    low: float
    """Where the points of C2 lie, as `high` is for C1."""
    high: float
    rows: int
    """How many rows of points there are under the curves; none for two classes."""

    def at(self, share: Floats | float) -> Floats:
        return np.asarray(self.low + share * (self.high - self.low))

    @property
    def span(self) -> tuple[float, float]:
        shares = (-ROW * (self.rows + 0.7), 1.06) if self.rows else (-BAND - 0.05, 1 + BAND + 0.05)
        bottom, top = self.at(np.array(shares)).tolist()
        return bottom, top

    @property
    def middle(self) -> float:
        """Where two classes are equally likely."""
        return 1.0 if self.scale == "odds" else (self.low + self.high) / 2

    def of_log_odds(self, z: Floats) -> Floats:
        if self.scale == "log-odds":
            return z
        return np.asarray(np.exp(z.clip(None, 50)) if self.scale == "odds" else probabilities(z[None])[0])

    def of_scores(self, model: Model, z: Floats) -> Floats:
        """A row for each curve, from a function's outputs; one for two classes."""
        if not model.gives_probabilities:  # its two targets, 0 and 1 or ±1, lie on the two rows
            share = z if model.threshold else (z + 1) / 2
            return self.at(share) if self.scale in ("probability", "score") else np.full_like(z, np.nan)
        if self.scale == "score":
            return self.at(probabilities(z)[: len(z)])
        if len(z) == 1:
            return self.of_log_odds(z)
        rest = [np.logaddexp.reduce(np.delete(z, row, axis=0)) for row in range(len(z))]
        return self.of_log_odds(z - rest)

    def held(self, heights: Floats) -> Floats:
        """Kept between the rows, for a mark that must be seen."""
        return heights.clip(self.low, self.high)

    def cut(self, heights: Floats) -> Floats:
        """A curve ends where it leaves the plot, or comes to a row that stands for infinity."""
        bottom, top = self.span
        if self.scale in ("odds", "log-odds"):
            bottom, top = self.at(np.array([_FINITE if self.low else -1, 1 - _FINITE])).tolist()
        outside = (heights < bottom) | (heights > top)
        beside = np.pad(outside, [(0, 0)] * (heights.ndim - 1) + [(1, 1)], "edge")
        return np.where(outside & beside[..., :-2] & beside[..., 2:], np.nan, heights.clip(bottom, top))


def heights_of(scene: Scene) -> Heights:
    points = scene.points
    model = scene.setup.model
    rows = len(points.classes) + bool(len(points.unlabelled)) if len(points.classes) > 2 else 0
    if not model.gives_probabilities:
        return Heights("score", 0.0 if model.threshold else -1.0, 1.0, rows)
    if scene.show.scale == "odds":
        usual = (points.counts[0] + 1) / (len(points) - points.counts[0] + 1)
        return Heights("odds", 0.0, round_step(max(1.5, 6 * usual)), rows)
    if scene.show.scale == "log-odds":
        return Heights("log-odds", -_LOG_ODDS, _LOG_ODDS, rows)
    return Heights("probability", 0.0, 1.0, rows)


def _title(heights: Heights, points: PointSet, label: str | None) -> str:
    if heights.scale == "score":
        return _SCORE
    if heights.rows:
        return _OF_ANY_CLASS[heights.scale]
    event = shortened(event_of(points, label, 0), 30)
    if heights.scale == "odds":
        return tr("odds of {event}", event=event)
    return tr("log-odds of {event}", event=event) if heights.scale == "log-odds" else f"P({event})"


def axis_of(heights: Heights, points: PointSet, label: str | None) -> Axis:
    step = {"probability": 0.25, "log-odds": 2, "odds": heights.high / (4 if heights.high == 2 else 5)}
    values = multiples(step.get(heights.scale, 0.5), heights.low, heights.high)
    ticks = {value: f"{value:zg}".replace("-", "−") for value in values}
    if heights.scale in ("odds", "log-odds"):
        ticks |= {values[-1]: "∞"} | ({values[0]: "−∞"} if heights.low else {})
    return Axis(_title(heights, points, label), tuple(ticks.items()))
