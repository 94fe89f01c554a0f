"""T as a line dragged over the histogram of similarities."""

import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QWheelEvent

from ...core.cutoff import TIE
from ...core.histogram import Histogram
from ...core.ranked_pairs import RankedPairs
from ..theme import Theme
from ..widgets import describe, resized

_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Down: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: 1}


class ThresholdPlot(pg.PlotWidget):  # type: ignore[misc]
    # The new T, and an object that stays the same throughout one drag.
    moved = Signal(float, object)

    def __init__(self, theme: Theme) -> None:
        super().__init__(enableMenu=False)
        describe(
            self,
            "Threshold on the histogram",
            "How many pairs have each similarity, on a square-root scale. The coloured ones are "
            "linked. Drag the line, or use the arrow keys.",
        )
        self._theme = theme
        self._gesture: object = None
        self._histogram: Histogram | None = None
        self._threshold, self._sign = 0.0, 1.0
        self._reach = -math.inf, math.inf
        self.setAcceptDrops(False)
        self.setMinimumHeight(84)
        self.setMaximumHeight(170)
        self.viewport().setCursor(Qt.CursorShape.SizeHorCursor)
        self.hideAxis("left")
        self.hideButtons()
        self.setAntialiasing(True)
        self.getPlotItem().setContentsMargins(0, 0, 0, 0)
        self.getAxis("bottom").setStyle(
            tickFont=resized(self.font(), 0.85), maxTickLevel=0, tickLength=3
        )
        self.getAxis("bottom").setTickDensity(1.3)
        self._bars, self._linked = (pg.BarGraphItem(x0=[0], x1=[0], height=[0]) for _ in range(2))
        self._line = pg.InfiniteLine()
        self._line.addMarker("o", 0.94, 11)
        for item in self._bars, self._linked, self._line:
            self.addItem(item)
        theme.changed.connect(self._restyle)
        self._restyle()

    def sizeHint(self) -> QSize:
        return QSize(200, self.minimumHeight())

    def show_pairs(self, histogram: Histogram, ranked: RankedPairs) -> None:
        self._histogram, self._sign = histogram, ranked.sign
        # A drag stays among the pairs that are kept, so that it never compares anything again.
        end = ranked.sign * (ranked.floor + 2 * TIE)
        self._reach = (end, math.inf) if ranked.sign > 0 else (-math.inf, end)
        self.show_threshold(self._threshold)

    def show_threshold(self, threshold: float | None) -> None:
        """None for a rule that has no T."""
        self._line.setVisible(threshold is not None)
        self._linked.setVisible(threshold is not None)
        self._threshold = threshold = self._threshold if threshold is None else threshold
        if not self._histogram:
            return
        edges, heights = self._histogram.edges, np.sqrt(self._histogram.counts)
        gap = 0.08 * (edges[1] - edges[0])
        left, right = edges[:-1] + gap, edges[1:] - gap
        cut = np.clip(threshold, left, right)
        self._bars.setOpts(x0=left, x1=right, height=heights)
        linked = (cut, right) if self._sign > 0 else (left, cut)
        self._linked.setOpts(x0=linked[0], x1=linked[1], height=heights)
        self._line.setPos(float(np.clip(threshold, edges[0], edges[-1])))
        pad = 0.05 * (edges[-1] - edges[0])
        top = 1.15 * max(heights.max(), 1)
        self.setRange(xRange=(edges[0] - pad, edges[-1] + pad), yRange=(0, top), padding=0)

    def x_of(self, threshold: float) -> int:
        return int(self.mapFromScene(self.getViewBox().mapViewToScene(pg.Point(threshold, 0))).x())

    def _digits(self, places: int) -> int:
        """Enough decimals for at least this many places along the axis."""
        assert self._histogram
        return math.ceil(math.log10(places / np.ptp(self._histogram.edges)))

    def _move_to(self, threshold: float, digits: int, gesture: object) -> None:
        assert self._histogram
        unit, edges = 10.0**-digits, self._histogram.edges
        low, high = max(self._reach[0], edges[0]), min(self._reach[1], edges[-1])
        steps = min(
            max(round(threshold / unit), math.ceil(low / unit)), math.floor(high / unit + 1e-9)
        )
        self.moved.emit(round(steps * unit, max(digits, 0)), gesture)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._gesture = object()
            self.mouseMoveEvent(event)

    mouseDoubleClickEvent = mousePressEvent

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._gesture and self._histogram:
            spot = self.getViewBox().mapSceneToView(self.mapToScene(event.position().toPoint()))
            self._move_to(spot.x(), self._digits(150), self._gesture)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._gesture = None

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._histogram and (step := _STEPS.get(Qt.Key(event.key()))):
            digits = self._digits(30)
            self._move_to(self._threshold + step * 10.0**-digits, digits, self)
        else:
            event.ignore()

    def _restyle(self) -> None:
        colours = self._theme.colours
        self.setBackground(colours.panel)
        self.getAxis("bottom").setPen(colours.border)
        self.getAxis("bottom").setTextPen(colours.muted)
        for bars, colour in (self._bars, colours.border), (self._linked, colours.accent):
            bars.setOpts(brush=QColor(colour), pen=pg.mkPen(None))
        self._line.setPen(colours.ink.text, width=2)
