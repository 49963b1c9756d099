"""The note on points that lie so far from the rest that they spoil a run."""

from typing import Literal

from lrviz.analysis.outliers import far_points
from lrviz.data.points import PointSet
from lrviz.explain.note import Note, Remedy
from lrviz.language import tr, tr_n

Trouble = Literal["stuck", "slow", "guessing"]


def on_far_points(points: PointSet, trouble: Trouble) -> Note:
    far = far_points(points)
    place = "({:.6g}, {:.6g})".format(*points.x[:, far[0]].tolist())
    text = _on_several(trouble, place, len(far) - 1) if len(far) > 1 else _on_one(trouble, place)
    label = tr_n("Remove {count:,} point", "Remove {count:,} points", len(far))
    return Note("far points", text, Remedy(label, "erase far points"))  # English


def _on_one(trouble: Trouble, place: str) -> str:
    if trouble == "stuck":
        return tr("Descent is stuck, because the point at {place} lies far from the rest.", place=place)
    if trouble == "slow":
        return tr("Descent is slow, because the point at {place} lies far from the rest.", place=place)
    return tr(
        "This fit does hardly better than guessing, and the point at {place} lies far from the rest.",
        place=place,
    )


def _on_several(trouble: Trouble, place: str, others: int) -> str:
    if trouble == "stuck":
        return tr_n(
            "Descent is stuck, because the point at {place} and {count:,} other lie far from the rest.",
            "Descent is stuck, because the point at {place} and {count:,} others lie far from the rest.",
            others,
            place=place,
        )
    if trouble == "slow":
        return tr_n(
            "Descent is slow, because the point at {place} and {count:,} other lie far from the rest.",
            "Descent is slow, because the point at {place} and {count:,} others lie far from the rest.",
            others,
            place=place,
        )
    return tr_n(
        "This fit does hardly better than guessing, "
        "and the point at {place} and {count:,} other lie far from the rest.",
        "This fit does hardly better than guessing, "
        "and the point at {place} and {count:,} others lie far from the rest.",
        others,
        place=place,
    )
