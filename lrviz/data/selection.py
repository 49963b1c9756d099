"""What the user says about a table's columns, and the other choices that lrviz offers."""

from dataclasses import dataclass
from typing import NamedTuple

from lrviz.data.numbers import Decimal
from lrviz.data.points import Words
from lrviz.language import tr
from lrviz.limits import InputError, UsageError

COUNT_ROLES = ("successes", "trials", "failures", "frequency")
ROLES = ("x", "y", "label", *COUNT_ROLES)


@dataclass(frozen=True)
class Selection:
    """Columns by name or by number from 1, and the classes to keep. The axes and the class can be guessed."""

    x: str | None = None
    y: str | None = None
    label: str | None = None
    classes: tuple[str, ...] | None = None
    decimal: Decimal | None = None
    match_case: bool = False
    needs_labels: bool = True
    """Whether a table without a class column is refused, and not taken as unlabelled points."""
    successes: str | None = None
    trials: str | None = None
    failures: str | None = None
    frequency: str | None = None
    words: tuple[Words, Words] = (None, None)
    """For each axis, those that a first table has made 0 and 1."""

    @property
    def given(self) -> dict[str, str]:
        """The columns that are named, by role."""
        return {role: name for role in ROLES if (name := getattr(self, role)) is not None}


def check_roles(roles: set[str], prefix: str = "") -> None:
    """Refuse roles that do not go together. `prefix` goes before each in the sentence."""
    successes, trials, failures = (prefix + role for role in COUNT_ROLES[:3])
    totals = roles & {"trials", "failures"}
    if "successes" not in roles:
        for role in totals:
            # Translators: the fields are names of options.
            raise UsageError(tr("{option} goes with {successes}", option=prefix + role, successes=successes))
        return
    if len(totals) != 1:
        # Translators: the fields are names of options.
        raise UsageError(
            tr(
                "{successes} goes with one of {trials} and {failures}",
                successes=successes,
                trials=trials,
                failures=failures,
            )
        )
    for role in sorted(roles & {"label", "labels", "label_file", "frequency"}):
        spelled = prefix + role.replace("_", "-") if prefix else role
        # Translators: the fields are names of options.
        raise UsageError(
            tr(
                "{option} does not go with {successes}, which makes the classes itself",
                option=spelled,
                successes=successes,
            )
        )


class Offer(NamedTuple):
    """Another way to read a table."""

    note: str
    title: str
    """For its button."""
    selection: Selection


class Unclear(InputError):
    """A table that is refused as it is selected, though another selection would suit it."""

    def __init__(self, offer: Offer) -> None:
        super().__init__(offer.note)
        self.offer = offer
