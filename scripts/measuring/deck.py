"""A deck like a lecturer's, for the benchmark and the README's film."""

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPageSize, QPainter, QPdfWriter

BULLETS = "Each point has two features", "A line parts the two classes", "Descent finds the best line"
FIGURE = QRectF(530, 140, 370, 330)


def write_deck(path, count, *, photographs=False):
    """Each page has words and a figure of 200 dots. A photograph is 1200×800 pixels, and its page's own."""
    writer = QPdfWriter(str(path))
    writer.setResolution(72)
    writer.setPageSize(QPageSize(QSizeF(960, 540), QPageSize.Unit.Point))
    writer.setPageMargins(QMarginsF())
    random = np.random.default_rng(0)
    with QPainter(writer) as painter:
        for page in range(count):
            if page:
                writer.newPage()
            painter.fillRect(QRectF(0, 0, 960, 540), QColor("#fdf8ec"))
            painter.fillRect(QRectF(0, 0, 960, 92), QColor("#5b1f2b"))
            painter.setPen(QColor("white"))
            painter.setFont(QFont("Inter", 34))
            painter.drawText(QPointF(44, 60), "Linear classifiers")
            painter.setPen(QColor("#222222"))
            painter.setFont(QFont("Inter", 23))
            for at, text in enumerate(BULLETS):
                painter.drawText(QPointF(44, 210 + 70 * at), f"•  {text}")
            if photographs:
                pixels = random.integers(256, size=(16, 24, 4), dtype=np.uint8)
                image = QImage(pixels.data, 24, 16, QImage.Format.Format_RGBX8888)
                smooth = Qt.TransformationMode.SmoothTransformation
                painter.drawImage(QRectF(44, 380, 210, 140), image.scaled(1200, 800, mode=smooth))
            painter.setBrush(QColor("white"))
            painter.drawRect(FIGURE)
            painter.setPen(Qt.PenStyle.NoPen)
            for side, colour in ((1, "#555555"), (-1, "#bbbbbb")):
                painter.setBrush(QColor(colour))
                for x, y in random.normal(side * 45, 38, (100, 2)).clip(-155, 155):
                    painter.drawEllipse(FIGURE.center() + QPointF(x, -y), 3.5, 3.5)
