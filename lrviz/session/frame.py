"""The Frame: everything that views draw, as values. It holds nothing that runs or changes."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lrviz.analysis.inference import Inference, Obstacle
from lrviz.analysis.learning import Curves
from lrviz.analysis.sequence import Labelling, labelling
from lrviz.data.points import PointSet
from lrviz.explain.items import Spot, Subject
from lrviz.explain.note import Note
from lrviz.families import family_of
from lrviz.families.base import Family
from lrviz.families.catalogue import NOT_FOR_ONE_PREDICTOR, layer_applies
from lrviz.families.naming import names_of
from lrviz.models.base import Descending
from lrviz.scene.scene import Scene, Show
from lrviz.session.inferring import Sureness
from lrviz.session.pace import Speed
from lrviz.training.function import Function
from lrviz.training.history import Entry
from lrviz.training.setup import Setup
from lrviz.training.state import RunState, Status

PARTS = ("points", "means", "ellipses", "boundary")
"""The parts of a closed-form model's reveal."""
_INTERPOLATED_UP_TO = 200
LAST_PART = len(PARTS) - 1


class Departure(NamedTuple):
    """The points on their earlier columns, while they glide to the new."""

    points: PointSet
    show: Show
    share: float = 0.0


@dataclass(frozen=True)
class Frame:
    scene: Scene
    runs: tuple[RunState, ...]
    playing: bool
    speed: Speed
    reveal: float
    """The part of a closed-form model's reveal, with a fraction while the next one appears."""
    notes: tuple[Note, ...]
    refusal: str | None
    """Why the last thing that was tried changed nothing."""
    can_undo: bool
    can_redo: bool
    best: Entry | None
    """The selected set-up's optimum, while its layer is on."""
    curves: Curves | None
    """The learning curves so far, while their view is on show."""
    morph: float
    """The scene's, or on its way there."""
    sureness: Sureness
    departure: Departure | None

    @property
    def inference(self) -> Inference | Obstacle | None:
        """The selected set-up's, once it is known."""
        return self.sureness.fits[self.scene.selected] if self.sureness.fits else None

    @property
    def points(self) -> PointSet:
        return self.scene.points

    @property
    def setup(self) -> Setup:
        return self.scene.setup

    @property
    def run(self) -> RunState:
        return self.runs[self.scene.selected]

    @property
    def family(self) -> Family:
        return family_of(self.setup)

    def subject(self, spot: Spot | None) -> Subject:
        show = self.scene.show
        state = self.threshold, self.playing, show.picked, show.earlier, show.rows
        return Subject(self.runs, self.scene.selected, self.names, spot, *state)

    @property
    def closed_form(self) -> bool:
        return not self.setup.model.steps

    @property
    def descends(self) -> bool:
        return isinstance(self.setup.model, Descending)

    @property
    def threshold(self) -> float:
        return self.scene.show.threshold if self.has_threshold else 0.5

    @property
    def has_threshold(self) -> bool:
        return len(self.setup.classes(self.points)) == 2 and not self.setup.model.chained

    def class_in_focus(self, current: int) -> int:
        """The class that a view of one class is about: the first of two, or of more the current one."""
        present = self.points.present
        return current if len(present) > 2 and current in present else min(present, default=0)

    def shows(self, layer: str) -> bool:
        return layer in self.scene.show.layers and self.offers(layer)

    def offers(self, layer: str) -> bool:
        unfit = NOT_FOR_ONE_PREDICTOR if self.points.single_feature else ("line",)
        return layer not in unfit and layer_applies(layer, self.setup)

    @property
    def revealing(self) -> bool:
        """Whether the transport reveals parts, as it does for a closed-form model on its own."""
        return self.closed_form and len(self.runs) == 1

    @property
    def leader(self) -> RunState:
        """The run that has come furthest, whose steps are the clock of all."""
        return max(
            (self.run, *self.runs),
            key=lambda run: (
                (run.entries[-1].step, run.status is not Status.CLOSED_FORM) if run.entries else (-1, False)
            ),
        )

    @cached_property
    def names(self) -> list[str]:
        return names_of(self.scene.setups, self.points)

    @cached_property
    def chain(self) -> tuple[Function, Labelling] | None:
        """A short chain is labelled by the drawn function, and a long one as its last step found."""
        run = self.run
        points = self.points
        if not (run.picture and run.now and run.picture.function.model.chained and self.setup.model.chained):
            return None
        function = run.picture.function if len(points) <= _INTERPOLATED_UP_TO else run.now.function
        if (
            not (function is run.now.function and run.measure and run.measure.decoded)
            or points.held_out.any()
        ):
            return function, labelling(function, points)
        marginals, rows = run.measure.decoded
        return function, Labelling(
            function.probabilities(points.x), marginals, np.array(function.encoding.classes)[rows]
        )

    def about(self, index: int | None) -> "Frame":
        """The frame as a view of that set-up sees it."""
        return self if index is None else replace(self, scene=replace(self.scene, selected=index))

    def revealed(self, part: str) -> float:
        """How far a part has appeared, from 0 to 1. A descending model hides nothing."""
        return min(1.0, max(0.0, self.reveal - PARTS.index(part) + 1)) if self.revealing else 1.0

    @property
    def loss_factor(self) -> int:
        """From the mean loss to the one on screen."""
        return self.run.count if self.setup.descent.sum and self.descends else 1
