"""lrviz's first screen as an expert would write it in matplotlib and in pyqtgraph.

Each draws a 128×128 field, its boundary and the points, beside a loss curve and three weights.
Items are made once and then given new data, ranges are fixed, contourpy finds the boundary, and large sets
are binned. No time goes to training.
"""

import statistics
import time

import numpy as np
import pyqtgraph as pg
from contourpy import contour_generator
from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
from matplotlib.figure import Figure
from PySide6.QtCore import QEvent, QRectF
from PySide6.QtWidgets import QApplication

from lrviz.data.generators import GENERATORS

NODES = np.linspace(-4, 4, 128)
MOST_MARKERS = 5000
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


def cloud(count):
    """Too many markers are binned once, into pixels with a colour for each class."""
    pixels = np.zeros((400, 400, 4), np.uint8)
    for x, colour in zip(classes(count), COLOURS, strict=True):
        pixels[np.histogram2d(x[1], x[0], 400, [(-4, 4)] * 2)[0] > 0] = pg.mkColor(colour).getRgb()
    return pixels


def in_pyqtgraph(count):
    widget = pg.GraphicsLayoutWidget()
    plane, upper, lower = widget.addPlot(0, 0, 2), widget.addPlot(0, 1), widget.addPlot(1, 1)
    widget.ci.layout.setColumnStretchFactor(0, 2)
    plane.setRange(xRange=(-4, 4), yRange=(-4, 4), padding=0)
    for plot in (upper, lower):
        plot.setRange(xRange=(0, 140), yRange=(0, 1))
    ramp, place = pg.colormap.get("CET-D1").getLookupTable(nPts=256), QRectF(-4, -4, 8, 8)
    image = pg.ImageItem(np.zeros((128, 128), np.uint8), axisOrder="row-major", lut=ramp, rect=place)
    plane.addItem(image)
    if count > MOST_MARKERS:
        plane.addItem(pg.ImageItem(cloud(count), axisOrder="row-major", rect=place))
    else:
        for x, colour, symbol in zip(classes(count), COLOURS, ("o", "t1"), strict=True):
            plane.addItem(pg.ScatterPlotItem(*x, brush=colour, pen=None, symbol=symbol, size=8))
    lines = [pg.PlotCurveItem(pen=pg.mkPen(width=2), antialias=True, skipFiniteCheck=True) for _ in range(5)]
    for line, plot in zip(lines, (plane, upper, lower, lower, lower), strict=True):
        line.setSegmentedLineMode("on")
        plot.addItem(line)

    def update(step):
        values = field(step)
        image.setImage((255 * values).astype(np.uint8), autoLevels=False)
        [boundary] = contour_generator(NODES, NODES, values, line_type="Separate").lines(0.5)
        lines[0].setData(*boundary.T)
        for each, values in zip(lines[1:], curves(step), strict=True):
            each.setData(values)

    return frame_cost(widget, update)


def in_matplotlib(count, *, blit=False):
    """With `blit`, the axes are drawn once, and each frame restores them and draws what lies inside."""
    canvas = FigureCanvasQTAgg(Figure())
    plots = canvas.figure.subplot_mosaic("ppu;ppl")
    place = {"extent": (-4, 4, -4, 4), "origin": "lower", "animated": blit}
    image = plots["p"].imshow(field(0), interpolation="bilinear", **place)
    if count > MOST_MARKERS:
        points = [plots["p"].imshow(cloud(count), interpolation="nearest", **place)]
    else:
        styles = zip(classes(count), COLOURS, "o^", strict=True)
        points = [plots["p"].plot(*x, marker, color=colour, animated=blit)[0] for x, colour, marker in styles]
    boundary, *lines = (
        plots[name].plot(curves(40)[0], animated=blit, scalex=name != "p")[0] for name in "pulll"
    )
    ground = []

    def update(step):
        values = field(step)
        image.set_data(values)
        boundary.set_data(*contour_generator(NODES, NODES, values, line_type="Separate").lines(0.5)[0].T)
        for each, values in zip(lines, curves(step), strict=True):
            each.set_data(np.arange(len(values)), values)
        if not blit or step < 2:  # the window has its size by the second frame
            canvas.draw()
            ground[:] = [canvas.copy_from_bbox(canvas.figure.bbox)]
        if blit:
            canvas.restore_region(ground[0])
            for artist in (image, *points, boundary, *lines):
                canvas.figure.draw_artist(artist)
            canvas.blit()

    return frame_cost(canvas, update)
