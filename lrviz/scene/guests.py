"""The user's own code in a scene: a student's file, or a classifier from Python."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from msgspec.structs import asdict

from lrviz.arrays import Floats
from lrviz.data.homework import Homework
from lrviz.families import HOSTS
from lrviz.language import tr, tr_n
from lrviz.limits import UsageError
from lrviz.models.options import options_of
from lrviz.scene.compare import add_setup, with_fitting_views, with_usual_views
from lrviz.scene.configure import configured
from lrviz.scene.scene import Scene, Split
from lrviz.training.setup import Setup
from lrviz.wording import listed


def with_guest(scene: Scene, guest: object) -> Scene:
    """In place of the set-ups on show."""
    setups = [setup for family in HOSTS for setup in family.hosting(guest, scene.setup)]
    hosted = replace(scene, setups=tuple(setups), selected=len(setups) - 1).with_show(pins=(None, None))
    return with_fitting_views(with_usual_views(scene, hosted))


def with_homework(scene: Scene, homework: Homework, given: Collection[str], prefix: str = "") -> Scene:
    """`given` names the options that made the scene. One that the student's code cannot follow is refused."""

    def values(setup: Setup) -> dict[str, object]:
        return {"model": setup.model.name, "optimizer": setup.optimiser} | asdict(setup.model)

    hosted = with_guest(scene, homework)
    before, after = values(scene.setup), values(hosted.setups[0])
    for name in (name for name in before if name in given and before[name] != after.get(name)):
        spelled = prefix + (name.replace("_", "-") if prefix else name)
        raise UsageError(
            tr(
                "{code} is for plain logistic regression, and does not go with this {option}",
                code=f"{prefix}code",
                option=spelled,
            )
        )
    return hosted


def with_model(
    scene: Scene, model: object, table: Callable[[Floats], object], options: dict[str, Any]
) -> Scene:
    """`model` is a name, or a classifier that takes its rows as `table` makes them."""
    if model is None or isinstance(model, str):
        return configured(scene, options | ({} if model is None else {"model": model}))
    for stray in sorted(options.keys() - {"threshold", "seed", *options_of(Split)}):
        raise UsageError(
            f"{stray} does not go with a scikit-learn classifier, which has its own options"  # English
        )
    hosted = with_guest(configured(scene, options), (model, table))
    if "threshold" in options and not hosted.setup.model.gives_probabilities:
        raise UsageError("threshold goes with a classifier that gives probabilities")  # English
    return hosted


def homework_in(scene: Scene) -> Homework | None:
    return next(filter(None, (setup.model.homework for setup in scene.setups)), None)


def reloaded(scene: Scene, homework: Homework) -> Scene:
    """With the file's new text. All set-ups begin again."""

    def renewed(setup: Setup) -> Setup:
        model = setup.model.changed(file=homework) if setup.model.homework else setup.model
        return replace(setup, model=model, progress=None)

    return replace(scene, setups=tuple(map(renewed, scene.setups)))


def shelved_guest(scene: Scene) -> Setup | None:
    return next((setup for setup in scene.shelf if setup.model.guest), None)


def compare_with_guest(scene: Scene) -> Scene:
    """Bring back the one that another model has displaced."""
    guest = shelved_guest(scene)
    assert guest
    shelf = tuple(setup for setup in scene.shelf if setup is not guest)
    return replace(add_setup(scene), shelf=shelf).with_setup(**vars(guest))


def _guest_name(setup: Setup) -> str:
    if own := setup.model.homework:
        return tr("code in {file}", file=own.path.name)
    return tr("model {name}", name=setup.model.name)


def left_out(scene: Scene) -> str:
    """What to say when the scene is saved, and when it is opened; nothing if it has no guest."""
    names = dict.fromkeys(_guest_name(setup) for setup in scene.setups if setup.model.guest)
    if not names:
        return ""
    # Translators: {guests} lists one or more of “code in {file}” and “model {name}”.
    return tr_n(
        "The {guests} was left out of the scene, which never holds code.",
        "The {guests} were left out of the scene, which never holds code.",
        len(names),
        guests=listed([*names]),
    )


def without_guests(scene: Scene) -> Scene:
    """The scene as a file may hold it."""
    scene = replace(scene, shelf=tuple(setup for setup in scene.shelf if not setup.model.guest))
    if not (note := left_out(scene)):
        return scene
    setups = tuple(setup for setup in scene.setups if not setup.model.guest) or (Setup(),)
    data = replace(scene.data, notes=tuple(dict.fromkeys((note, *scene.data.notes))))
    selected = 0 if scene.setup.model.guest else setups.index(scene.setup)
    bare = replace(scene, data=data, setups=setups, selected=selected).with_show(pins=(None, None))
    return with_fitting_views(with_usual_views(scene, bare))
