"""Logistic regression on a feature map."""

from lrviz.families.logistic import LogisticFamily
from lrviz.language import tr
from lrviz.models.features import Distance


class TransformFamily(LogisticFamily):
    features = Distance()
    title = tr("Feature transform")
    summary = tr("A line in new coordinates. Other books call it feature engineering, or basis expansion.")

    @property
    def name(self) -> str:
        return "transform"


FAMILY = TransformFamily()
