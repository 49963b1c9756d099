"""A student's own logistic regression, with a verdict on each of its functions."""

from collections.abc import Iterator
from dataclasses import replace

from lrviz.data.homework import Homework
from lrviz.data.points import PointSet
from lrviz.explain.note import Note, Remedy
from lrviz.explain.script import Script
from lrviz.families.base import Family
from lrviz.homework.verdicts import Mark
from lrviz.language import joined, tr
from lrviz.limits import InputError
from lrviz.models.base import Descending, Model
from lrviz.models.logistic import Logistic
from lrviz.models.own_code import OwnCode
from lrviz.training.setup import Setup
from lrviz.training.state import RunState, Status

_SEE_WHY = Remedy(tr("See why"), "view", {"name": "verdicts", "slot": 1})


class OwnCodeFamily(Family):
    model = OwnCode()
    title = tr("Your code")
    views = "loss", "verdicts"
    own_views = ("verdicts",)

    @property
    def name(self) -> str:
        return "own-code"

    def hosting(self, guest: object, setup: Setup) -> list[Setup]:
        """After the reference, with the features and the options that it has."""
        if not isinstance(guest, Homework):
            return []
        old: Model = setup.model
        if not isinstance(old, Logistic | OwnCode):
            setup = Setup()
        penalties = {"l1": old.l1, "l2": old.l2} if isinstance(old, Descending) and old is setup.model else {}
        own = replace(setup, model=OwnCode(file=guest).changed(**penalties), progress=None)
        if own.optimiser is not setup.optimiser:
            own = replace(own, descent=own.descent.changed(optimizer="gd", rate=None))
        return [replace(own, model=Logistic().changed(**penalties)), own]

    def check(self, points: PointSet) -> None:
        if len(points.present) > 2:
            raise InputError(tr("Your own code is for two classes, and no more (--classes)."))

    def notes(self, run: RunState) -> Iterator[Note]:
        wrong = [verdict for verdict in run.verdicts if verdict.mark is Mark.WRONG]
        if run.measure and run.measure.obstacle and run.now:
            text = tr(
                "Descent cannot go on from step {step:,}, where the gradient is {value}.",
                step=run.now.step,
                value=run.measure.obstacle,
            )
            yield Note("no gradient", text, _SEE_WHY)
        for verdict in wrong:
            # Translators: the name of a function in the student's code, such as sigmoid.
            text = tr("Your {function} is wrong.", function=verdict.function)
            yield Note("wrong code", text + " " + joined(" ", verdict.sentences), _SEE_WHY)
        # The causes that these name hold only for the true loss.
        if not any(verdict.misleads for verdict in wrong) and run.status is not Status.STUCK:
            yield from super().notes(run)

    def script(self, script: Script) -> None:
        raise InputError(tr("Your own code is a script already; to export ours, select the other set-up."))


FAMILY = OwnCodeFamily()
