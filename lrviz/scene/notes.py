"""The sentences under the plane: what has happened, and the way out."""

from collections.abc import Iterator
from functools import partial

from lrviz.data.numbers import is_missing
from lrviz.models.generative import Generative
from lrviz.scene import model_edits, point_edits
from lrviz.scene.descent_notes import on_descent, on_divergence, on_no_help
from lrviz.scene.generative_notes import on_estimates, on_unlabelled, use_em
from lrviz.scene.note import Note
from lrviz.scene.relative_notes import on_relatives
from lrviz.scene.scene import Scene
from lrviz.training.optimisers import OPTIMISERS
from lrviz.training.run import Run, Status
from lrviz.wording import counted, listed, subscript

_ALSO_CLASSES = ("none", "nil")  # as in none, mild, severe


def notes_on(scene: Scene, run: Run) -> list[Note]:
    """The most pressing first."""
    if len(run.setup.classes(run.points)) < 2:
        return [_on_missing_classes(scene), *map(Note, scene.data.notes)]
    if run.trouble:
        count = int(run.trouble.points.sum())
        erase = partial(point_edits.erase_points, erased=run.trouble.points)
        return [Note(str(run.trouble), f"Remove {counted(count, 'point')}", erase)]
    notes = [*on_divergence(run), *_on_marks(scene), *on_relatives(scene, run), *on_descent(run)]
    notes += on_estimates(run)
    if run.status is Status.CLOSED_FORM:
        notes += on_no_help(run)
    notes += [*_on_test_set(scene), *_on_columns(scene, run), *map(Note, scene.data.notes)]
    # A few labels are nearly always separable or flat, which is then not the news.
    few = len(run.points.unlabelled) > len(run.points.training[1]) and run.status is not Status.DIVERGED
    notes = [*on_unlabelled(run), *notes] if few else [*notes, *on_unlabelled(run)]
    if run.descent and run.descent.optimiser is not OPTIMISERS[run.setup.descent.optimizer]:
        notes.append(Note(f"{OPTIMISERS[run.setup.descent.optimizer].needs}, so this is plain descent."))
    start = run.setup.descent.start
    if run.descent and isinstance(start, tuple) and len(start) != model_edits.start_size(scene):
        notes.append(Note("The typed start does not fit this model any more, so the start is random."))
    return notes


def _on_missing_classes(scene: Scene) -> Note:
    points, model = scene.points, scene.setup.model
    if points.present:
        text = f"All labelled points are “{points.classes[points.present[0]]}”: add points of a second class."
    else:
        text = "There are no labelled points yet: a boundary needs points of two classes."
    if len(points.unlabelled) < len(points.classes) or (isinstance(model, Generative) and model.em):
        return Note(text)
    return Note(text, "Find classes by EM", use_em)


def _on_marks(scene: Scene) -> Iterator[Note]:
    """A class whose name may mean that the label is missing. Of two, only “?” is doubted."""
    names = [name for name, count in zip(scene.points.classes, scene.points.counts, strict=True) if count]
    marks = [name for name in names if is_missing(name) and name.casefold() not in _ALSO_CLASSES]
    if marks and (len(names) - len(marks) >= 2 or marks == ["?"]):
        verb = "is a class" if len(marks) == 1 else "are classes"
        yield Note(
            f"{listed([f'“{name}”' for name in marks])} {verb} here. "
            "If that marks a missing label, treat those points as unlabelled (--unlabelled).",
            "Treat as unlabelled",
            partial(point_edits.unlabel_classes, names=marks),
        )


def _on_test_set(scene: Scene) -> Iterator[Note]:
    points = scene.points
    lacking = [
        f"“{points.classes[k]}”" for k in points.present if points.counts[k] == points.training_counts[k]
    ]
    if len(points.test) and lacking:
        verb = "it is" if len(lacking) == 1 else "they are"
        yield Note(f"The test set has no point of {listed(lacking, last='or')}, so {verb} not tested.")
    elif scene.data.split.test_share and not len(points.test):
        yield Note(f"The test set is empty: a share of {scene.data.split.test_share:g} holds out no point.")


def _on_columns(scene: Scene, run: Run) -> Iterator[Note]:
    if run.design is None:
        return
    names = scene.points.columns or tuple(f"x{subscript(axis)}" for axis in (1, 2))
    constant = [
        name for name, spread in zip(names, run.design.columns.spread, strict=True) if name and not spread
    ]
    if constant:
        verb, pronoun = ("is", "it says") if len(constant) == 1 else ("are", "they say")
        whose = "point" if len(scene.points.trained) == len(scene.points) else "training point"
        yield Note(
            f"{listed(constant)} {verb} the same for every {whose}, so {pronoun} nothing about the class."
        )
