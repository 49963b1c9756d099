"""The plane's layers, from the bottom up. To add one, write its file and name it here."""

from collections.abc import Callable

from lrviz.gui.plane.layers.best import Best
from lrviz.gui.plane.layers.boundary import Boundary
from lrviz.gui.plane.layers.counts import Counts
from lrviz.gui.plane.layers.ellipses import Ellipses
from lrviz.gui.plane.layers.field import Field
from lrviz.gui.plane.layers.grid import SnapGrid
from lrviz.gui.plane.layers.grip import GripLayer
from lrviz.gui.plane.layers.handles import Handles
from lrviz.gui.plane.layers.lights import Lights
from lrviz.gui.plane.layers.points import Points
from lrviz.gui.plane.layers.probe import Probe
from lrviz.gui.plane.layers.pulls import PullsLayer
from lrviz.gui.plane.layers.trail import Trail
from lrviz.gui.plane.layers.wrong import Wrong
from lrviz.gui.plane.stage import Layer

LAYERS: list[Callable[[], Layer]] = [
    Field,
    SnapGrid,
    Trail,
    Best,
    Lights,
    PullsLayer,
    Points,
    Wrong,
    Boundary,
    Counts,
    Ellipses,
    Handles,
    GripLayer,
    Probe,
]
