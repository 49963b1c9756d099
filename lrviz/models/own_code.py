"""Two-class logistic regression whose loss and gradient come from a student's file."""

from typing import Annotated, ClassVar

from msgspec import Meta

from lrviz.data.homework import Homework
from lrviz.models.base import Shape, SingleLayer, Sparsity
from lrviz.models.logistic import Logistic


class OwnCode(SingleLayer, frozen=True, tag=Logistic().name):
    file: Homework | None = None
    l1: Sparsity = 0.0
    class_weight: Annotated[tuple[float, ...], Meta(max_length=0)] = ()
    guest: ClassVar[bool] = True

    @property
    def homework(self) -> Homework | None:
        return self.file

    def safe_rate(self, curvature: float, shape: Shape) -> float:
        return Logistic(l2=self.l2).safe_rate(curvature, shape)
