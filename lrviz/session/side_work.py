"""Long work for views and layers, which is done only while they are on show."""

import time
from functools import partial

from lrviz.analysis.learning import Curves, LearningCurves, Source
from lrviz.data.generators import GENERATORS
from lrviz.scene.scene import Dataset, Scene
from lrviz.session.clock import work_in_step
from lrviz.training.history import Entry
from lrviz.training.run import Run
from lrviz.training.setup import Descent, Setup

_NEWTON_STEPS = 60
_LONGEST_SLICE = 0.012  # of the learning curves, which nothing waits for


def _source(data: Dataset) -> Source:
    generator = GENERATORS.get(data.builtin or "")
    if generator and data.recipe and generator.classes == data.points.classes:
        return Source.generated(generator, data.recipe.noise, data.recipe.data_seed)
    return Source.among(data.points)


class SideWork:
    def __init__(self) -> None:
        self._best: Run | None = None
        self._learning: tuple[object, LearningCurves] | None = None

    @property
    def busy(self) -> bool:
        return bool((self._best and self._best.busy) or (self._learning and self._learning[1].busy))

    @property
    def best(self) -> Entry | None:
        return self._best.now if self._best and not self._best.busy else None

    @property
    def curves(self) -> Curves | None:
        return self._learning[1].curves if self._learning else None

    def advance(self, scene: Scene, deadline: float) -> None:
        self._find_best(scene, deadline)
        self._learn(scene, min(deadline, time.perf_counter() + _LONGEST_SLICE))

    def _find_best(self, scene: Scene, deadline: float) -> None:
        setup = scene.setup
        points = scene.points
        if "best" not in scene.show.layers or not setup.model.has_hessian:
            self._best = None
            return
        ideal = Setup(
            setup.model,
            setup.features,
            Descent("newton", standardize=setup.standardizes(points), start="zero"),
        )
        if self._best is None or self._best.problem != ideal.problem(points):
            self._best = Run(points, ideal)
            self._best.wanted = _NEWTON_STEPS
        work_in_step([self._best], deadline)

    def _learn(self, scene: Scene, deadline: float) -> None:
        if "learning" not in scene.show.views or any(setup.model.chained for setup in scene.setups):
            self._learning = None
            return
        key = [
            (setup.problem(scene.points), setup.descent.start, scene.data.builtin) for setup in scene.setups
        ]
        if self._learning is None or self._learning[0] != key:
            self._learning = key, LearningCurves(partial(_source, scene.data), scene.setups, scene.data.bayes)
        for _ in self._learning[1].work:
            if time.perf_counter() > deadline:
                return
