"""Where the probe stands."""

from lrviz.explain.items import Spot, spot_on
from lrviz.scene.scene import Scene


def spot_of(scene: Scene, hover: Spot | None) -> Spot | None:
    """The picked point, else the pinned probe, else the pointer."""
    if scene.show.picked is not None:
        return spot_on(scene.points, scene.show.picked)
    if scene.show.probe is not None:
        return Spot(scene.show.probe)
    if hover and hover.point is not None:
        return spot_on(scene.points, hover.point) if hover.point < len(scene.points) else None
    return hover
