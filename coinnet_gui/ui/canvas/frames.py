"""Making the canvas's frames. All of this runs on the drawing thread."""

import math
import time
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QImage

from ...core.arrays import Floats, Ints
from ...core.layout.packing import Layout
from ...core.work import Progress
from ...figures.screen import Painter, Pixels, Shot, Viewport, fitted, screen_radius
from ...figures.symbols import Ink
from ..display_state import DisplayState
from .overlays import Overlays, image_over

# Nodes glide to new positions, covering most of the way in about three times this.
GLIDE_SECONDS = 0.13


@dataclass(frozen=True, eq=False)
class Drag:
    """Nodes that the user is moving by hand."""

    picture: DisplayState
    start: Layout
    nodes: Ints
    offset: tuple[float, float] = (0.0, 0.0)

    def layout(self) -> Layout:
        xy = self.start.xy.copy()
        xy[self.nodes] += self.offset
        return replace(self.start, xy=xy)


@dataclass(frozen=True, eq=False)
class Request:
    picture: DisplayState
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
class RenderedFrame:
    picture: DisplayState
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
        self._last: RenderedFrame | None = None
        self._time = 0.0

    def make(self, request: Request, progress: Progress) -> RenderedFrame:
        scene, size, ratio = request.picture.scene, request.size, request.ratio
        layout, gliding = self._glided(request)
        roomy = scene.has_labels or bool(scene.groups or scene.ground)
        whole = fitted(request.drag.start if request.drag else layout, roomy, size, ratio)
        viewport = request.viewport or whole
        radius = screen_radius(layout, whole, viewport, ratio)
        moving = gliding or request.hurried
        marks = request.selected, request.hovered
        view = viewport, radius, size, ratio, request.ink
        overlays = Overlays(scene, layout, *view, request.font)
        shot = Shot(scene, layout.xy, *view, *marks, moving, overlays.ground())
        pixels = self._painter.paint(shot, progress)
        overlays.annotate(image := image_over(pixels.image), pixels, with_labels=not gliding)
        frame = RenderedFrame(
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
        if last.layout.sites is not None or target.sites is not None:
            return target, False  # a map has other units
        left = math.exp(-(elapsed if last.gliding else 0.016) / GLIDE_SECONDS)
        way: Floats = (last.layout.xy - target.xy) * left
        if np.abs(way).max() * last.whole.scale < request.ratio:
            return target, False
        radius = target.radius + (last.layout.radius - target.radius) * left
        return replace(target, xy=target.xy + way, radius=radius), True
