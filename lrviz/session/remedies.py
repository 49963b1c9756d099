"""The edit that each remedy of a note stands for."""

from collections.abc import Callable
from functools import partial

from lrviz.explain.note import Remedy
from lrviz.scene import compare, model_edits, point_edits, split_edits
from lrviz.scene.scene import Edit, Scene

EDITS: dict[str, Callable[..., Scene]] = {
    "family": model_edits.pick_family,
    "features": model_edits.pick_features,
    "model": model_edits.change_model,
    "descent": model_edits.change_descent,
    "another start": model_edits.another_start,
    "slow down": model_edits.slow_down,
    "place handles": model_edits.place_handles,
    "use EM": model_edits.use_em,
    "data": point_edits.use_builtin,
    "erase": point_edits.erase_points,
    "erase far points": point_edits.erase_far_points,
    "unlabel": point_edits.unlabel_classes,
    "view": compare.with_view,
    "split": split_edits.change_split,
}


def edit_of(remedy: Remedy) -> Edit:
    return partial(EDITS[remedy.edit], **remedy.arguments)
