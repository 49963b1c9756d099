"""The plane's layers, from the bottom up. To add one, write its file and name it here."""

from collections.abc import Callable

from lrviz.gui.plane.layers.boundary import Boundary
from lrviz.gui.plane.layers.counts import Counts
from lrviz.gui.plane.layers.ellipses import Ellipses
from lrviz.gui.plane.layers.field import Field
from lrviz.gui.plane.layers.grid import SnapGrid
from lrviz.gui.plane.layers.handles import Handles
from lrviz.gui.plane.layers.points import Points
from lrviz.gui.plane.layers.trail import Trail
from lrviz.gui.plane.layers.wrong import Wrong
from lrviz.gui.plane.stage import Layer

LAYERS: list[Callable[[], Layer]] = [
    Field,
    SnapGrid,
    Trail,
    Points,
    Wrong,
    Boundary,
    Counts,
    Ellipses,
    Handles,
]
