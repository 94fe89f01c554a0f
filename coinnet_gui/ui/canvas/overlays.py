"""What Qt paints under and over a frame's pixels. All of it runs on the drawing thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QTransform,
)

from ...core.arrays import Floats, Ints
from ...core.layout.packing import Layout
from ...core.palettes import rgb
from ...figures import raster
from ...figures.labels import place_labels
from ...figures.maps import Ground, backdrop_opacity, stalks
from ...figures.outlines import FILL_OPACITY, LINE_OPACITY
from ...figures.scene import Scene
from ...figures.screen import Pixels, Viewport
from ...figures.symbols import Ink

MOST_MARKS = 3000


def image_over(pixels: Ints) -> QImage:
    """It shares their memory."""
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGBX8888)


def _faded(colour: str | Ints, opacity: float) -> QColor:
    red, green, blue = (rgb(colour) if isinstance(colour, str) else colour).tolist()
    return QColor(int(red), int(green), int(blue), round(255 * opacity))


def _path(points: Floats, connect: str | np.ndarray = "all") -> QPainterPath:
    return QPainterPath(pg.arrayToQPath(points[:, 0], points[:, 1], connect, finiteCheck=False))


@dataclass(frozen=True, eq=False)
class Overlays:
    scene: Scene
    layout: Layout
    viewport: Viewport
    radius: float  # in device pixels
    size: tuple[int, int]
    ratio: float
    ink: Ink
    font: QFont

    def ground(self) -> Ints | None:
        """Paper with the backdrop, stalks and outlines on it, if there are any."""
        if not self.scene.ground and not self.scene.groups:
            return None
        pixels = raster.blank_image(self.size, rgb(self.ink.paper))
        image = image_over(pixels)
        with self._painting(image) as painter:
            if self.scene.ground:
                self._map(painter, self.scene.ground)
            xy = self._nominal(self.layout.xy)
            for group in self.scene.groups:
                painter.setPen(QPen(_faded(group.colour, LINE_OPACITY), 1))
                painter.setBrush(_faded(group.colour, FILL_OPACITY))
                outline = group.outline(xy, self.radius / self.ratio)
                painter.drawPath(_path(np.vstack([outline, outline[:1]])))
        return pixels

    def annotate(self, image: QImage, pixels: Pixels, with_labels: bool) -> None:
        with self._painting(image) as painter:
            if (pinned := self.scene.pinned) is not None:
                painter.setPen(QPen(QColor(self.ink.paper), 0.8))
                painter.setBrush(QColor(self.ink.text))
                head = max(0.4 * self.radius / self.ratio, 2)
                for x, y in (pixels.xy[pinned[:MOST_MARKS]] / self.ratio).tolist():
                    painter.drawEllipse(QPointF(x, y), head, head)
            if with_labels:
                self._labels(painter, pixels)
            if self.scene.ground:
                self._scale_bar(painter, self.scene.ground)

    @contextmanager
    def _painting(self, image: QImage) -> Iterator[QPainter]:
        with QPainter(image) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.scale(self.ratio, self.ratio)
            painter.setFont(self.font)
            yield painter

    def _nominal(self, points: Floats) -> Floats:
        return self.viewport.to_pixels(points, self.size) / self.ratio

    def _map(self, painter: QPainter, ground: Ground) -> None:
        if ground.image is not None and ground.corners is not None:
            (height, width, _), (origin, right, down) = (
                ground.image.shape,
                self._nominal(ground.corners),
            )
            painter.save()
            painter.setOpacity(backdrop_opacity(self.ink))
            steps = *((right - origin) / width), *((down - origin) / height), *origin
            painter.setTransform(QTransform(*map(float, steps)), combine=True)
            painter.drawImage(
                0, 0, QImage(ground.image.data, width, height, QImage.Format.Format_RGBA8888)
            )
            painter.restore()
        # A pen of no width is by far Qt's quickest.
        painter.setPen(QPen(QColor(self.ink.plan), 0))
        if ground.lines:
            points, joined = ground.joined_lines
            painter.drawPath(_path(self._nominal(points), joined))
            for x, y in self._nominal(ground.dots[:MOST_MARKS]).tolist():
                painter.drawLines([QLineF(x - 3, y, x + 3, y), QLineF(x, y - 3, x, y + 3)])
        painter.setPen(QPen(_faded(self.ink.text, 0.55), 0))
        if len(ends := self._nominal(stalks(self.layout, self.scene.shown)[:MOST_MARKS])):
            painter.drawPath(_path(ends.reshape(-1, 2), "pairs"))
            painter.setBrush(QColor(self.ink.text))
            for x, y in np.unique(ends[:, 0], axis=0).tolist():
                painter.drawEllipse(QPointF(x, y), 1.2, 1.2)

    def _scale_bar(self, painter: QPainter, ground: Ground) -> None:
        scale, y = self.viewport.scale / self.ratio, self.size[1] / self.ratio - 10
        length, text = ground.scale_bar(140 / scale)
        left, right = 14, 14 + length * scale
        painter.setPen(QPen(QColor(self.ink.text), 1.4))
        painter.drawPolyline(
            [QPointF(left, y - 5), QPointF(left, y), QPointF(right, y), QPointF(right, y - 5)]
        )
        painter.drawText(QPointF(right + 6, y + 1), text)

    def _labels(self, painter: QPainter, pixels: Pixels) -> None:
        bold = QFont(self.font)
        bold.setBold(True)
        fonts = {False: self.font, True: bold}
        metrics = {weight: QFontMetricsF(font) for weight, font in fonts.items()}

        def text_width(text: str, is_bold: bool) -> float:
            return metrics[is_bold].horizontalAdvance(text)

        page, height = (
            (self.size[0] / self.ratio, self.size[1] / self.ratio),
            metrics[False].height(),
        )
        # Placed with y upwards, as on paper.
        xy = pixels.xy / self.ratio * (1, -1) + (0, page[1])
        text = QColor(self.ink.text)
        painter.setBrush(_faded(self.ink.paper, 0.72))
        for label in place_labels(
            self.scene, xy, self.radius / self.ratio, page, text_width, height, pixels.wanted
        ):
            if label.leader:
                x0, y0, x1, y1 = label.leader
                painter.setPen(QPen(text, 0.7, Qt.PenStyle.DotLine))
                painter.drawLine(QLineF(x0, page[1] - y0, x1, page[1] - y1))
            box = QRectF(0, 0, text_width(label.text, label.bold) + 3, 0.86 * height)
            box.moveCenter(QPointF(label.x, page[1] - label.y))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.drawRoundedRect(box, 3, 3)
            painter.setPen(text)
            painter.setFont(fonts[label.bold])
            painter.drawText(
                box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, label.text
            )
        painter.setFont(self.font)
