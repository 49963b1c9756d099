"""lrviz's first screen as it would plainly be written in matplotlib and in pyqtgraph.

Each draws a 128×128 field, its boundary and one scatter a class, beside a loss curve and three weights.
Items are made once and then given new data, and no time goes to training.
"""

import statistics
import time

import numpy as np
import pyqtgraph as pg
from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from matplotlib.figure import Figure
from PySide6.QtCore import QEvent, QRectF
from PySide6.QtWidgets import QApplication

from lrviz.data.generators import GENERATORS

NODES = np.linspace(-4, 4, 128)
COLOURS = "#0072B2", "#D55E00"


def field(step):
    return 1 / (1 + np.exp(-NODES - NODES[:, None] * step / 40))


def curves(step):
    return [np.exp(-np.arange(100 + step) / (30 + 9 * index)) for index in range(4)]


def classes(count):
    points = GENERATORS["blobs"].draw(count, 0.9, 0)
    return [points.x[:, points.labels == k] for k in range(2)]


def frame_cost(widget, update):
    """The median of 40 frames, or of as many as take three seconds, but at least three."""
    widget.resize(1280, 800)
    widget.show()
    update(0)
    QApplication.processEvents()
    times = []
    while len(times) < 3 or (len(times) < 40 and sum(times) < 3):
        began = time.perf_counter()
        update(len(times) + 1)
        QApplication.processEvents()
        times.append(time.perf_counter() - began)
    widget.close()
    widget.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return statistics.median(times)


def in_pyqtgraph(count):
    widget = pg.GraphicsLayoutWidget()
    plane, upper, lower = widget.addPlot(0, 0, 2), widget.addPlot(0, 1), widget.addPlot(1, 1)
    widget.ci.layout.setColumnStretchFactor(0, 2)
    image, line = (
        pg.ImageItem(field(0), colorMap="CET-D1"),
        pg.IsocurveItem(level=0.5, pen=pg.mkPen("k", width=2)),
    )
    image.setRect(QRectF(-4, -4, 8, 8))
    line.setParentItem(image)
    plane.addItem(image)
    for x, colour, symbol in zip(classes(count), COLOURS, ("o", "t1"), strict=True):
        plane.addItem(pg.ScatterPlotItem(*x, brush=colour, pen=None, symbol=symbol, size=8))
    lines = [plot.plot(pen=pg.mkPen(width=2), antialias=True) for plot in (upper, lower, lower, lower)]

    def update(step):
        image.setImage(field(step))
        line.setData(field(step))
        for each, values in zip(lines, curves(step), strict=True):
            each.setData(values)

    return frame_cost(widget, update)


def in_matplotlib(count):
    canvas = FigureCanvasQTAgg(Figure())
    plots = canvas.figure.subplot_mosaic("ppu;ppl")
    image = plots["p"].imshow(field(0), extent=(-4, 4, -4, 4), origin="lower", interpolation="bilinear")
    for x, colour, marker in zip(classes(count), COLOURS, "o^", strict=True):
        plots["p"].scatter(*x, color=colour, marker=marker, linewidths=0)
    lines, contours = [plots[name].plot(curves(40)[0])[0] for name in "ulll"], []

    def update(step):
        image.set_data(field(step))
        if contours:
            contours.pop().remove()
        contours.append(plots["p"].contour(NODES, NODES, field(step), [0.5], colors="k"))
        for each, values in zip(lines, curves(step), strict=True):
            each.set_data(np.arange(len(values)), values)
        canvas.draw()

    return frame_cost(canvas, update)
