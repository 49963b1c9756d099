"""Under EM, each unlabelled point takes on the colour of the class that is most responsible for it."""

import numpy as np
from PySide6.QtGui import QPainter

from lrviz.gui.drawing.marks import Style, stamp
from lrviz.gui.plane.stage import Stage
from lrviz.models.generative import Generative
from lrviz.models.losses import probabilities
from lrviz.training.design import sample_of

_LEVELS = 8
_MOST = 1500


class Tints:
    name: str | None = None

    def paint(self, painter: QPainter, stage: Stage) -> None:
        points, function = stage.frame.points, stage.frame.run.picture and stage.frame.run.picture.function
        if not (function and isinstance(function.model, Generative) and function.model.em):
            return
        x = points.x[:, points.unlabelled[sample_of(len(points.unlabelled), _MOST)]]
        shares = probabilities(function.model.log_joint(function.theta, function.encoding.inputs(x)))
        second, first = np.sort(shares, axis=0)[-2:]
        shades = shares.argmax(axis=0) * (_LEVELS + 1) + np.round(_LEVELS * (first - second)).astype(int)
        pixels = stage.viewport.pixels(x)
        for shade in np.unique(shades).tolist():
            row, level = divmod(shade, _LEVELS + 1)
            k = function.encoding.classes[row]
            stamp(painter, pixels[shades == shade], k, stage.marker_size, Style(tint=level / _LEVELS))
