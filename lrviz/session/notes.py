"""The notes under the plane, in their order: those on the scene, and those of its family on the run."""

from collections.abc import Iterator

from lrviz.analysis.inference import Obstacle
from lrviz.data.builtin import SEQUENCES
from lrviz.data.numbers import is_missing
from lrviz.data.points import PointSet
from lrviz.explain.coefficients import why_none
from lrviz.explain.descent_notes import on_divergence
from lrviz.explain.label_notes import on_unlabelled
from lrviz.explain.note import Note, Remedy
from lrviz.families import family_of
from lrviz.families.catalogue import layer_applies
from lrviz.models.generative import Generative
from lrviz.scene.model_edits import start_size
from lrviz.scene.scene import Scene
from lrviz.session.inferring import Sureness
from lrviz.training.design import Undefined
from lrviz.training.optimisers import OPTIMISERS
from lrviz.training.state import RunState, Status

_ALSO_CLASSES = ("none", "nil")  # as in none, mild, severe


def notes_on(scene: Scene, run: RunState) -> list[Note]:
    """The most pressing first."""
    # A scene saves these as sentences.
    on_table = [Note("table", "{sentence}", {"sentence": sentence}) for sentence in scene.data.notes]
    if run.failure:
        show = Remedy("Show the line", "view", {"name": "code", "slot": 0}) if run.failure.line else None
        return [Note("failed", "{sentence}", {"sentence": run.failure.sentence}, show)]
    if len(run.setup.classes(run.points)) < 2:
        return [_on_missing_classes(scene), *on_table]
    if run.undefined:
        return [_on_undefined(run.undefined, run.points)]
    notes = [*on_divergence(run), *_on_marks(scene)]
    if run.descent and run.descent.model.class_weight and run.descent.design.class_weights is None:
        text = "The typed class weights do not fit these classes, so all points count the same."
        notes.append(Note("unfit weights", text, {}, Remedy("Drop them", "model", {"class_weight": ()})))
    if run.setup.model.chained and scene.data.builtin not in (None, *SEQUENCES):
        sticky = Remedy("Use the sticky chain", "data", {"name": "sticky"})
        notes.append(
            Note("no sequence", "This set is not a real sequence, so its order misleads.", {}, sticky)
        )
    notes += [*family_of(run.setup).notes(run), *_on_test_set(scene), *_on_columns(run), *on_table]
    # A few labels are nearly always separable or flat, which is then not the news.
    few = len(run.points.unlabelled) > run.count and run.status is not Status.DIVERGED
    notes = [*on_unlabelled(run), *notes] if few else [*notes, *on_unlabelled(run)]
    return [*notes, *_on_settings(scene, run)]


def on_sureness(scene: Scene, sureness: Sureness) -> Iterator[Note]:
    """Why the band or the resamples that were asked for are not there."""
    fit = sureness.fits[scene.selected] if sureness.fits else None
    banded = "band" in scene.show.layers and layer_applies("band", scene.setup)
    if (
        isinstance(fit, Obstacle)
        and (banded or scene.show.resampled is not None)
        and len(scene.points.present) > 1
    ):
        yield why_none(fit)


def _on_missing_classes(scene: Scene) -> Note:
    points = scene.points
    model = scene.setup.model
    text = "There are no labelled points yet: a boundary needs points of two classes."
    if points.present:
        text = "All labelled points are {classes:“and”}: add points of a second class."
    hopeless = len(points.unlabelled) < len(points.classes) or (isinstance(model, Generative) and model.em)
    fields = {"classes": [points.classes[k] for k in points.present]}
    return Note("too few classes", text, fields, None if hopeless else Remedy("Find classes by EM", "use EM"))


def _on_undefined(found: Undefined, points: PointSet) -> Note:
    x1, x2 = points.x[:, found.own.argmax()].tolist()
    others = int(found.own.sum()) - 1
    text = "The feature {feature} is not finite at ({x1:.6g}, {x2:.6g})"
    fields = {
        "feature": found.feature,
        "x1": x1,
        "x2": x2,
        "others": others,
        "count": int(found.points.sum()),
    }
    erase = Remedy("Remove {count:of point}", "erase", {"erased": found.points})
    return Note("not finite", text + (" and {others:of other point}." if others else "."), fields, erase)


def _on_marks(scene: Scene) -> Iterator[Note]:
    """A class whose name may mean that the label is missing. Of two, only “?” is doubted."""
    names = [name for name, count in zip(scene.points.classes, scene.points.counts, strict=True) if count]
    marks = [name for name in names if is_missing(name) and name.casefold() not in _ALSO_CLASSES]
    if marks and (len(names) - len(marks) >= 2 or marks == ["?"]):
        text = "{names:“and”} is a class here. " if len(marks) == 1 else "{names:“and”} are classes here. "
        text += "If that marks a missing label, treat those points as unlabelled (--unlabelled)."
        yield Note(
            "marks", text, {"names": marks}, Remedy("Treat as unlabelled", "unlabel", {"names": marks})
        )


def _on_test_set(scene: Scene) -> Iterator[Note]:
    points = scene.points
    lacking = [points.classes[k] for k in points.present if points.counts[k] == points.training_counts[k]]
    if len(points.test) and lacking:
        ending = "it is not tested." if len(lacking) == 1 else "they are not tested."
        yield Note("untested", "The test set has no point of {names:“or”}, so " + ending, {"names": lacking})
    elif (share := scene.data.split.test_share) and not len(points.test):
        yield Note(
            "untested", "The test set is empty: a share of {share:g} holds out no point.", {"share": share}
        )


def _on_columns(run: RunState) -> Iterator[Note]:
    spreads = run.design.columns.spread if run.design else (1, 1)
    names = run.points.columns or ("x₁", "x₂")
    if constant := [name for name, spread in zip(names, spreads, strict=True) if name and not spread]:
        verb, pronoun = ("is", "it says") if len(constant) == 1 else ("are", "they say")
        whose = "point" if run.count == len(run.points) else "training point"
        text = f"{{columns:and}} {verb} the same for every {whose}, so {pronoun} nothing about the class."
        yield Note("constant", text, {"columns": constant})


def _on_settings(scene: Scene, run: RunState) -> Iterator[Note]:
    """Those that suited an earlier model."""
    if run.descent is None:
        return
    why = OPTIMISERS[run.setup.descent.optimizer].objection(run.descent.model)
    if why and "optimizer" in run.setup.descent_options:
        yield Note("unfit optimiser", why + ", so this is plain descent.")
    if isinstance(start := run.setup.descent.start, tuple) and len(start) != start_size(scene):
        yield Note("unfit start", "The typed start does not fit this model any more, so the start is random.")
