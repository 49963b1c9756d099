"""Logistic regression on a feature map."""

from lrviz.families.logistic import LogisticFamily
from lrviz.models.features import Distance


class TransformFamily(LogisticFamily):
    features = Distance()
    title = "Feature transform"
    summary = "A line in new coordinates."

    @property
    def name(self) -> str:
        return "transform"


FAMILY = TransformFamily()
