"""The plane's layers, from the bottom up. To add one, write its file and name it here."""

from collections.abc import Callable

from lrviz.gui.plane.layers.best import Bayes, Best
from lrviz.gui.plane.layers.boundary import Boundary
from lrviz.gui.plane.layers.chain import ChainPath, Context, Marginals
from lrviz.gui.plane.layers.counts import Counts
from lrviz.gui.plane.layers.densities import Densities
from lrviz.gui.plane.layers.ellipses import Ellipses
from lrviz.gui.plane.layers.entropy import Entropy
from lrviz.gui.plane.layers.field import Field
from lrviz.gui.plane.layers.ghosts import Ghosts
from lrviz.gui.plane.layers.grid import SnapGrid
from lrviz.gui.plane.layers.grip import GripLayer
from lrviz.gui.plane.layers.handles import Handles
from lrviz.gui.plane.layers.lights import Lights
from lrviz.gui.plane.layers.margins import Margins
from lrviz.gui.plane.layers.points import Points
from lrviz.gui.plane.layers.probe import Probe
from lrviz.gui.plane.layers.pulls import PullsLayer
from lrviz.gui.plane.layers.tints import Tints
from lrviz.gui.plane.layers.trail import Trail
from lrviz.gui.plane.layers.units import PickedUnit, UnitLines
from lrviz.gui.plane.layers.wrong import Wrong
from lrviz.gui.plane.stage import Layer
from lrviz.gui.plane.tags import Tags

LAYERS: list[Callable[[], Layer]] = [
    Field,
    Densities,
    Entropy,
    PickedUnit,
    SnapGrid,
    Trail,
    Best,
    Bayes,
    UnitLines,
    Margins,
    ChainPath,
    Lights,
    PullsLayer,
    Marginals,
    Points,
    Tints,
    Ghosts,
    Wrong,
    Context,
    Boundary,
    Counts,
    Ellipses,
    Tags,
    Handles,
    GripLayer,
    Probe,
]
