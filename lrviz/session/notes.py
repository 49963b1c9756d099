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
from lrviz.language import tr, tr_n
from lrviz.models.generative import Generative
from lrviz.scene.model_edits import start_size
from lrviz.scene.scene import Scene
from lrviz.session.inferring import Sureness
from lrviz.training.design import Undefined
from lrviz.training.optimisers import OPTIMISERS
from lrviz.training.state import RunState, Status
from lrviz.wording import listed, quoted

_ALSO_CLASSES = ("none", "nil")  # as in none, mild, severe


def notes_on(scene: Scene, run: RunState) -> list[Note]:
    """The most pressing first."""
    on_table = [Note("table", sentence) for sentence in scene.data.notes]
    if run.failure:
        # Translators: a line of code.
        show = Remedy(tr("Show the line"), "view", {"name": "code", "slot": 0}) if run.failure.line else None
        return [Note("failed", run.failure.sentence, show)]
    if len(run.setup.classes(run.points)) < 2:
        return [_on_missing_classes(scene), *on_table]
    if run.undefined:
        return [_on_undefined(run.undefined, run.points)]
    notes = [*on_divergence(run), *_on_marks(scene)]
    if run.descent and run.descent.model.class_weight and run.descent.design.class_weights is None:
        text = tr("The typed class weights do not fit these classes, so all points count the same.")
        notes.append(Note("unfit weights", text, Remedy(tr("Drop them"), "model", {"class_weight": ()})))
    if run.setup.model.chained and scene.data.builtin not in (None, *SEQUENCES):
        sticky = Remedy(tr("Use the sticky chain"), "data", {"name": "sticky"})
        notes.append(
            Note("no sequence", tr("This set is not a real sequence, so its order misleads."), sticky)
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
    text = tr("There are no labelled points yet: a boundary needs points of two classes.")
    if points.present:
        name = quoted(points.classes[points.present[0]])
        text = tr("All labelled points are {name}: add points of a second class.", name=name)
    hopeless = len(points.unlabelled) < len(points.classes) or (isinstance(model, Generative) and model.em)
    remedy = None if hopeless else Remedy(tr("Find classes by EM"), "use EM")
    return Note("too few classes", text, remedy)  # English


def _on_undefined(found: Undefined, points: PointSet) -> Note:
    x1, x2 = points.x[:, found.own.argmax()].tolist()
    fields = {"feature": found.feature, "x1": x1, "x2": x2}
    if others := int(found.own.sum()) - 1:
        text = tr_n(
            "The feature {feature} is not finite at ({x1:.6g}, {x2:.6g}) and {count:,} other point.",
            "The feature {feature} is not finite at ({x1:.6g}, {x2:.6g}) and {count:,} other points.",
            others,
            **fields,
        )
    else:
        text = tr("The feature {feature} is not finite at ({x1:.6g}, {x2:.6g}).", **fields)
    label = tr_n("Remove {count:,} point", "Remove {count:,} points", int(found.points.sum()))
    return Note("not finite", text, Remedy(label, "erase", {"erased": found.points}))


def _on_marks(scene: Scene) -> Iterator[Note]:
    """A class whose name may mean that the label is missing. Of two, only “?” is doubted."""
    names = [name for name, count in zip(scene.points.classes, scene.points.counts, strict=True) if count]
    marks = [name for name in names if is_missing(name) and name.casefold() not in _ALSO_CLASSES]
    if marks and (len(names) - len(marks) >= 2 or marks == ["?"]):
        doubted = listed([*map(quoted, marks)])
        text = tr_n("{names} is a class here.", "{names} are classes here.", len(marks), names=doubted)
        text += " " + tr("If that marks a missing label, treat those points as unlabelled (--unlabelled).")
        yield Note("marks", text, Remedy(tr("Treat as unlabelled"), "unlabel", {"names": marks}))


def _on_test_set(scene: Scene) -> Iterator[Note]:
    points = scene.points
    lacking = [points.classes[k] for k in points.present if points.counts[k] == points.training_counts[k]]
    if len(points.test) and lacking:
        text = tr_n(
            "The test set has no point of {names}, so it is not tested.",
            "The test set has no point of {names}, so they are not tested.",
            len(lacking),
            names=listed([*map(quoted, lacking)], last="or"),
        )
        yield Note("untested", text)
    elif (share := scene.data.split.test_share) and not len(points.test):
        text = tr("The test set is empty: a share of {share:g} holds out no point.", share=share)
        yield Note("untested", text)


def _on_columns(run: RunState) -> Iterator[Note]:
    spreads = run.design.columns.spread if run.design else (1, 1)
    names = run.points.columns or ("x₁", "x₂")
    constant = [name for name, spread in zip(names, spreads, strict=True) if name and not spread]
    if not constant:
        return
    if run.count == len(run.points):
        text = tr_n(
            "{columns} is the same for every point, so it says nothing about the class.",
            "{columns} are the same for every point, so they say nothing about the class.",
            len(constant),
            columns=listed(constant),
        )
    else:
        text = tr_n(
            "{columns} is the same for every training point, so it says nothing about the class.",
            "{columns} are the same for every training point, so they say nothing about the class.",
            len(constant),
            columns=listed(constant),
        )
    yield Note("constant", text)


def _on_settings(scene: Scene, run: RunState) -> Iterator[Note]:
    """Those that suited an earlier model."""
    if run.descent is None:
        return
    why = OPTIMISERS[run.setup.descent.optimizer].objection(run.descent.model)
    if why and "optimizer" in run.setup.descent_options:
        # Translators: the reason is a sentence without its full stop, on what an optimiser needs.
        yield Note("unfit optimiser", tr("{reason}, so this is plain descent.", reason=why))
    if isinstance(start := run.setup.descent.start, tuple) and len(start) != start_size(scene):
        yield Note(
            "unfit start", tr("The typed start does not fit this model any more, so the start is random.")
        )
