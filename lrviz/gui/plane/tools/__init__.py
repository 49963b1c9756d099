"""The plane's tools. To add one, write its file and name it here."""

from lrviz.gui.plane.tools.base import Stroke
from lrviz.gui.plane.tools.brush import Brush
from lrviz.gui.plane.tools.eraser import Eraser
from lrviz.gui.plane.tools.point import PointTool
from lrviz.gui.plane.tools.probe import ProbeTool

TOOLS: dict[str, type[Stroke]] = {"point": PointTool, "brush": Brush, "erase": Eraser, "probe": ProbeTool}
