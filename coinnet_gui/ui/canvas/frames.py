"""Making the canvas's frames. All of this runs on the drawing thread."""

import math
import time
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPen

from ...core.arrays import Floats, Ints
from ...core.layout.packing import Layout
from ...core.work import Progress
from ...figures.labels import place_labels
from ...figures.screen import Painter, Pixels, Shot, Viewport, fitted, screen_radius
from ...figures.symbols import Ink
from ..results import Picture

# Nodes glide to new positions, covering most of the way in about three times this.
GLIDE_SECONDS = 0.13


@dataclass(frozen=True, eq=False)
class Drag:
    """Nodes that the user is moving by hand."""

    picture: Picture
    start: Layout
    nodes: Ints
    offset: tuple[float, float] = (0.0, 0.0)

    def layout(self) -> Layout:
        xy = self.start.xy.copy()
        xy[self.nodes] += self.offset
        return replace(self.start, xy=xy)


@dataclass(frozen=True, eq=False)
class Request:
    picture: Picture
    viewport: Viewport | None  # None to fit everything
    size: tuple[int, int]
    ratio: float
    ink: Ink
    font: QFont
    selected: Ints
    hovered: int | None
    drag: Drag | None
    hurried: bool


@dataclass(frozen=True, eq=False)
class Frame:
    picture: Picture
    layout: Layout  # as drawn
    viewport: Viewport
    whole: Viewport
    radius: float  # in nominal pixels
    pixels: Pixels
    image: QImage  # shares `pixels.image`'s memory
    gliding: bool

    @property
    def rect(self) -> QRectF:
        """What the image covers, in the layout's units."""
        width, height = (side / self.viewport.scale for side in self.pixels.owner.shape[::-1])
        return QRectF(self.viewport.x - width / 2, self.viewport.y - height / 2, width, height)


class FrameMaker:
    def __init__(self) -> None:
        self._painter = Painter()
        self._last: Frame | None = None
        self._time = 0.0

    def make(self, request: Request, progress: Progress) -> Frame:
        scene, size, ratio = request.picture.scene, request.size, request.ratio
        layout, gliding = self._glided(request)
        whole = fitted(
            request.drag.start if request.drag else layout, scene.labels != "none", size, ratio
        )
        viewport = request.viewport or whole
        radius = screen_radius(layout, whole, viewport, ratio)
        moving = gliding or request.hurried
        marks = request.selected, request.hovered
        shot = Shot(scene, layout.xy, viewport, radius, size, ratio, request.ink, *marks, moving)
        pixels = self._painter.paint(shot, progress)
        image = QImage(pixels.image.data, *size, QImage.Format.Format_RGBX8888)
        if not gliding:
            _write_labels(image, request, pixels)
        frame = Frame(
            request.picture, layout, viewport, whole, radius / ratio, pixels, image, gliding
        )
        self._last = frame
        return frame

    def _glided(self, request: Request) -> tuple[Layout, bool]:
        """The positions one step nearer the picture's, and whether there is still a way to go."""
        target, last = request.picture.layout, self._last
        elapsed, self._time = time.monotonic() - self._time, time.monotonic()
        if request.drag:
            return request.drag.layout(), False
        if not last or last.layout is target:
            return target, False
        if last.picture.scene.nodes.fingerprint != request.picture.scene.nodes.fingerprint:
            return target, False
        left = math.exp(-(elapsed if last.gliding else 0.016) / GLIDE_SECONDS)
        way: Floats = (last.layout.xy - target.xy) * left
        if np.abs(way).max() * last.whole.scale < request.ratio:
            return target, False
        radius = target.radius + (last.layout.radius - target.radius) * left
        return replace(target, xy=target.xy + way, radius=radius), True


def _write_labels(image: QImage, request: Request, pixels: Pixels) -> None:
    ratio, metrics = request.ratio, QFontMetricsF(request.font)
    page = request.size[0] / ratio, request.size[1] / ratio
    # Placed with y upwards, as on paper.
    xy = pixels.xy / ratio * (1, -1) + (0, page[1])
    scene, height = request.picture.scene, metrics.height()
    labels = place_labels(
        scene, xy, pixels.radii / ratio, page, metrics.horizontalAdvance, height, pixels.wanted
    )
    backing = QColor(request.ink.paper)
    backing.setAlphaF(0.72)
    text = QColor(request.ink.text)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(ratio, ratio)
        painter.setFont(request.font)
        painter.setBrush(backing)
        for label in labels:
            if label.leader:
                x0, y0, x1, y1 = label.leader
                painter.setPen(QPen(text, 0.7, Qt.PenStyle.DotLine))
                painter.drawLine(QLineF(x0, page[1] - y0, x1, page[1] - y1))
            box = QRectF(0, 0, metrics.horizontalAdvance(label.text) + 3, 0.86 * height)
            box.moveCenter(QPointF(label.x, page[1] - label.y))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.drawRoundedRect(box, 3, 3)
            painter.setPen(text)
            painter.drawText(
                box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, label.text
            )
