"""The pages of the Maths view: arithmetic worked through with the live numbers. One file a page."""

from collections.abc import Callable

from lrviz.scene.working import gaussian, gradient, kernel, likelihood, probe, update, versus
from lrviz.scene.working.items import Item, Spot, remark
from lrviz.session.frame import Frame

WORKINGS: dict[str, Callable[[Frame, Spot | None], list[Item]]] = {
    "probe": probe.page,
    "update": update.page,
    "likelihood": likelihood.page,
    "gradient": gradient.page,
    "versus": versus.page,
    "kernel": kernel.page,
    "gaussian": gaussian.page,
}


def worked(frame: Frame, spot: Spot | None) -> list[Item]:
    page = frame.scene.show.page
    if frame.setup.model.chained and page in ("likelihood", "gradient"):
        return [remark("This page takes the points one by one, which a chain model does not.")]
    return WORKINGS[page](frame, spot)
