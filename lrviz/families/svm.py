"""The support vector machine."""

import numpy as np

from lrviz.explain.formula import Piece, class_name
from lrviz.explain.items import Item, Spot, Subject, fine, line, remark, worded
from lrviz.explain.note import Remedy
from lrviz.families.base import Family
from lrviz.language import tr
from lrviz.models.losses import targets
from lrviz.models.svm import HINGE, Svm
from lrviz.notation import noted


class SvmFamily(Family):
    model = Svm()
    title = tr("SVM")
    summary = tr("The line with the widest margin.")
    views = "loss", "slopes"
    own_views = ("slopes",)
    past_the_line = Remedy(tr("Try the lift"), "features", {"name": "lift"})

    def cost(self, subject: Subject, spot: Spot, k: int) -> list[Item]:
        function = subject.run.function
        t = targets(np.array([k]), function.encoding.classes)
        whose = tr("This point is {name}, so {formula}") if len(t) == 1 else tr("This point is {name}")
        sign = line("s = ", Piece("+1" if t[0, 0] else "−1", "number"))
        rule = "Σ " * (len(t) > 1) + noted("max(0, 1 − s·f)")
        loss = HINGE.each(function.outputs(spot.x), t)[0]
        supports = function.supported(spot.x, np.array([k]))[0]
        return [
            worded(whose, name=class_name(subject.points.classes, k), formula=sign),
            worded(tr("hinge loss = {formula}"), formula=line(rule, " = ", fine(loss))),
            remark(
                tr("It is a support vector.")
                if supports
                else tr("It is past its margin, and does not pull at all.")
            ),
        ]


FAMILY = SvmFamily()
