"""The editor's changes to a lesson. Each makes a new draft from the lesson as it was last read."""

from dataclasses import asdict, replace
from typing import Any

from lrviz.files import slide_scenes
from lrviz.files.drafts import Draft, Entry
from lrviz.files.lessons import saved_scene
from lrviz.files.scene_tables import only_columns_shown
from lrviz.files.slide_keys import CHANGES
from lrviz.language import tr
from lrviz.lessons.differences import difference
from lrviz.lessons.rehearsal import Rehearsal
from lrviz.lessons.slides import Box, Lesson, Moment, Staging
from lrviz.limits import InputError
from lrviz.scene.configure import option_names, respelled
from lrviz.scene.scene import Scene
from lrviz.slices import completed
from lrviz.training.history import Progress, index_at


def _of_the_scene(keys: dict[str, Any]) -> dict[str, None]:
    """Those of these keys that make or change a scene, to be removed."""
    names = {*slide_scenes.KEYS, *CHANGES, *option_names(), "steps", "run", "claims"} - {"formula"}
    return {key.replace("-", "_"): None for key in keys if {*respelled({key.replace("-", "_"): 0})} <= names}


def _staging_keys(staging: Staging) -> dict[str, Any]:
    usual = asdict(Staging())
    return {key: value for key, value in asdict(staging).items() if value != usual[key]}


def scene_keys(scene: Scene, staging: Staging) -> dict[str, Any]:
    """Views that the slide has named follow the scene's."""
    if staging.views:
        staging = replace(staging, views=scene.show.visible_views)
    return _staging_keys(staging) | {"scene": saved_scene(only_columns_shown(scene))}


def _moment(rehearsal: Rehearsal, slide: int, *, revealed: bool) -> Moment:
    return completed(rehearsal.moment(rehearsal.lesson.index_of(slide, revealed=revealed)))


def standing_alone(draft: Draft, rehearsal: Rehearsal, *slides: int) -> Draft:
    """The first live slide from each of these on gets its own scene, so that it can lose the one before."""
    every = rehearsal.lesson.slides
    for first in slides:
        index = next((at for at in range(first, len(every)) if every[at].live), None)
        if index is not None and every[index].scene is None and "scene" not in draft.entries[index].keys:
            before = _moment(rehearsal, index - 1, revealed=True)
            own = draft.entries[index].keys
            staging = {key: value for key, value in _staging_keys(before.staging).items() if key not in own}
            if "model" in own or "features" in own:  # for which the earlier views may give way
                staging.pop("views", None)
            draft = draft.with_keys(index, **staging, scene=saved_scene(only_columns_shown(before.scene)))
    return draft


def reworded(draft: Draft, lesson: Lesson, slide: int, words: dict[str, Any]) -> Draft:
    """A slide keeps its kind when its last bullet goes, and has no reveal without an answer or a change."""
    draft = draft.with_keys(slide, **words)
    keys = draft.entries[slide].keys
    if keys.get("reveal") == {}:
        draft = draft.with_keys(slide, reveal=None)
    kinds = {"deck_page", "layout", "bullets", "derivation", "picture"}
    return (
        draft.with_keys(slide, layout="text")
        if not lesson.slides[slide].live and kinds.isdisjoint(keys)
        else draft
    )


def inserted(draft: Draft, rehearsal: Rehearsal, at: int, entry: Entry) -> Draft:
    has_scene = not entry.keys.keys().isdisjoint(slide_scenes.SOURCES)
    return (standing_alone(draft, rehearsal, at) if has_scene else draft).spliced(at, at, entry)


def entry_of(rehearsal: Rehearsal, slide: int) -> Entry:
    """One that can go anywhere."""
    draft = Draft.of(rehearsal.lesson.text)
    return (
        standing_alone(draft, rehearsal, slide) if rehearsal.lesson.slides[slide].live else draft
    ).entries[slide]


def deleted(draft: Draft, rehearsal: Rehearsal, slide: int) -> Draft:
    if len(draft.entries) == 1:
        raise InputError(tr("A lesson needs at least one slide."))
    live = rehearsal.lesson.slides[slide].live
    return standing_alone(draft, rehearsal, *[slide + 1] * live).spliced(slide, slide + 1)


def moved(draft: Draft, rehearsal: Rehearsal, slide: int, to: int) -> Draft:
    """`to` is its place afterwards."""
    live = rehearsal.lesson.slides[slide].live
    draft = standing_alone(draft, rehearsal, *[slide, slide + 1, to + (to > slide)] * live)
    return draft.spliced(slide, slide + 1).spliced(to, to, draft.entries[slide])


def kept_as_slide(
    draft: Draft, slide: int, scene: Scene, staging: Staging, *, same_run: bool = False
) -> Draft:
    """Its claims go, as they were about another scene; unless only what is on show has changed."""
    keys = _of_the_scene(draft.entries[slide].keys) | {"layout": None}
    if same_run:
        keys.pop("claims", None)
    return draft.with_keys(slide, **(keys | scene_keys(scene, staging)))


def boxed(draft: Draft, rehearsal: Rehearsal, slide: int, box: Box | None, scene: Scene) -> Draft:
    """A page that was not live shows the plane of this scene. Without a box, it is a plain page again."""
    if box and rehearsal.lesson.slides[slide].live:
        return draft.with_keys(slide, box=box)
    draft = standing_alone(draft, rehearsal, slide + 1)
    if box:
        scene = scene.with_show(layers=scene.show.layers - {"wrong"})  # a page has no key to explain rings
        return draft.with_keys(slide, box=box, **scene_keys(scene, Staging(views=(), function=False)))
    keys = draft.entries[slide].keys
    draft = draft.with_keys(slide, box=None, reveal=None, **_of_the_scene(keys))
    answer = keys.get("reveal", {}).get("text")
    return draft.with_keys(slide, reveal={"text": answer}) if answer else draft


def _at_last_edit(scene: Scene) -> tuple[Scene, int]:
    """And the steps since."""
    setups = []
    steps = 0
    for setup in scene.setups:
        if progress := setup.progress:
            first = index_at(progress.entries, progress.now.period.step)
            steps = max(steps, progress.now.step - progress.entries[first].step)
            progress = Progress(progress.entries[: first + 1], progress.entries[first])
        setups.append(replace(setup, progress=progress))
    return replace(scene, setups=tuple(setups)), steps


def kept_as_reveal(draft: Draft, rehearsal: Rehearsal, slide: int, scene: Scene) -> Draft:
    """As changes where they can say it, for those also play on points that the speaker has added."""
    opening = _moment(rehearsal, slide, revealed=False)
    change = difference(opening.scene, scene)
    if change is None:
        start, steps = _at_last_edit(scene)
        change = {"scene": saved_scene(only_columns_shown(start)), "run": steps}
    before, after = opening.scene.show, scene.show
    if opening.staging.views != () and (after.views, after.enlarged) != (before.views, before.enlarged):
        change["views"] = after.visible_views
    if not change:
        raise InputError(tr("Nothing has changed yet: edit the slide's scene or run it, and then keep that."))
    if "formula" in change:
        change["features_formula"] = change.pop("formula")
    old = draft.entries[slide].keys.get("reveal", {})
    return draft.with_keys(slide, reveal=_of_the_scene(old) | change)
