"""The sentences on logistic regression's relatives: maximum entropy, and the chain models."""

from collections.abc import Iterator
from functools import partial

from lrviz.data.builtin import SEQUENCES
from lrviz.models.crf import Crf
from lrviz.models.maxent import Maxent
from lrviz.scene import point_edits
from lrviz.scene.note import Note
from lrviz.scene.scene import Scene
from lrviz.training.run import Run


def on_relatives(scene: Scene, run: Run) -> Iterator[Note]:
    model = run.setup.model
    if isinstance(model, Maxent):
        *features, constant = model.used(len(run.setup.features.names))
        if not any(features):
            yield Note(
                "With the constant alone, the most entropy is in answering with the class frequencies."
                if constant
                else "With no constraint, the most entropy is in calling every class equally likely."
            )
    if model.chained and scene.data.builtin not in (None, *SEQUENCES):
        sticky = partial(point_edits.use_builtin, name="sticky")
        yield Note("This set is not a real sequence, so its order misleads.", "Use the sticky chain", sticky)
    if isinstance(model, Crf) and not model.transitions:
        yield Note("With no transitions each point stands alone: this is logistic regression.")
