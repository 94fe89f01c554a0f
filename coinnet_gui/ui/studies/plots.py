"""A chart's ordinary panels in pyqtgraph: lines, bars, cuts and points."""

from collections.abc import Callable
from html import escape
from typing import Any, assert_never

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainterPath, QPolygonF

from ...core.arrays import Floats, Ints
from ...figures.charts import Bars, Cloud, Cut, Dots, Heat, Line, Panel, SmallNetwork, Spans
from ...figures.symbols import SYMBOLS
from ..selection import Selection
from ..theme import Colours

Change = Callable[[dict[str, Any]], None]


class _Box(pg.ViewBox):  # type: ignore[misc]
    """Reports clicks and Shift-drags, in the plot's own units."""

    on_click: Callable[[QPointF], None] | None = None
    on_band: Callable[[QRectF], None] | None = None

    def mouseClickEvent(self, event: Any) -> None:
        if event.double():
            self.autoRange()
        elif self.on_click and event.button() == Qt.MouseButton.LeftButton:
            event.accept()
            self.on_click(self.mapToView(event.pos()))

    def mouseDragEvent(self, event: Any, axis: int | None = None) -> None:
        if not (self.on_band and event.modifiers() & Qt.KeyboardModifier.ShiftModifier):
            super().mouseDragEvent(event, axis)
            return
        event.accept()
        self.updateScaleBox(event.buttonDownPos(), event.pos())
        if event.isFinish():
            self.rbScaleBox.hide()
            self.on_band(
                QRectF(
                    self.mapToView(event.buttonDownPos()), self.mapToView(event.pos())
                ).normalized()
            )


class _Points(pg.ScatterPlotItem):  # type: ignore[misc]
    def mouseClickEvent(self, event: Any) -> None:
        event.ignore()  # the box finds the nearest point, off the GUI thread


class PanelPlot(pg.PlotItem):  # type: ignore[misc]
    def __init__(
        self,
        panel: Panel,
        colours: Colours,
        font: QFont,
        change: Change,
        axes: dict[str, Any] | None = None,
    ) -> None:
        self.box = _Box(enableMenu=False)
        super().__init__(viewBox=self.box, enableMenu=False, axisItems=axes)
        self.panel, self.colours, self._change = panel, colours, change
        self._metrics = QFontMetrics(font)
        self.cuts: list[pg.InfiniteLine] = []
        # The nodes that are drawn here and where, if any are, and the rings around the selected.
        self._spots: tuple[Ints, Floats] | None = None
        self._rings = _Points(size=13, brush=None, pen=pg.mkPen(colours.ink.text, width=1.6))
        self._rings.setZValue(10)
        self.addItem(self._rings, ignoreBounds=True)
        self.hideButtons()
        self.setMouseEnabled(False, False)
        for side, text in ("bottom", panel.x_label), ("left", panel.y_label):
            axis = self.getAxis(side)
            axis.setPen(colours.border)
            axis.setTextPen(colours.muted)
            axis.setStyle(tickFont=font, maxTickLevel=0, tickLength=3)
            axis.enableAutoSIPrefix(False)
            axis.setTickDensity(1.2)
            if text:
                axis.setLabel(escape(text), color=colours.muted)
        if panel.title:
            title, _, rest = map(escape, panel.title.partition("\n"))
            rest = f"<br><span style='color: {colours.muted}'>{rest}</span>" if rest else ""
            self.setTitle(
                title + rest,
                color=colours.ink.text,
                size=f"{font.pointSizeF() + 0.5}pt",
                justify="left",
            )
            self.titleLabel.setMaximumHeight(60)
            self.layout.setRowFixedHeight(0, self.titleLabel.itemRect().height())
            # A long title must not widen its panel.
            self.titleLabel.updateMin = lambda: None
            self.titleLabel.setMinimumWidth(1)
        if (adopted := panel.adopts) is not None:
            self.box.on_click = lambda spot: change(adopted)
            self.box.setCursor(Qt.CursorShape.PointingHandCursor)

    def draw_marks(self, selection: Selection) -> None:
        if self.panel.logarithmic:
            self.setLogMode(True, True)
            self._rings.hide()
            rounds = [step * 10.0**power for power in range(-6, 6) for step in (1, 2, 5)]
            for side in "left", "bottom":
                self.getAxis(side).setTicks([[(np.log10(value), f"{value:g}") for value in rounds]])
        for mark in self.panel.marks:
            if isinstance(mark, Line) and mark.dotted:
                self.plot(
                    mark.x,
                    mark.y,
                    pen=None,
                    symbol="o",
                    symbolSize=8 if len(mark.x) > 1 else 15,
                    symbolBrush=mark.colour,
                    symbolPen=self.colours.ink.paper,
                )
            elif isinstance(mark, Line):
                self.plot(mark.x, mark.y, pen=pg.mkPen(mark.colour, width=2), antialias=True)
            elif isinstance(mark, Bars):
                gap = 0.05 * np.diff(mark.edges)
                ends = {"x0": mark.edges[:-1] + gap, "x1": mark.edges[1:] - gap}
                self.addItem(
                    pg.BarGraphItem(
                        **ends, height=mark.heights, brush=mark.colour, pen=pg.mkPen(None)
                    )
                )
                self.box.setLimits(yMin=0)
            elif isinstance(mark, Cut):
                self._draw_cut(mark)
            elif isinstance(mark, Dots):
                self._draw_dots(mark, selection)
            elif isinstance(mark, Spans):
                self._draw_spans(mark)
            elif isinstance(mark, Cloud):
                faint = QColor(mark.colour)
                faint.setAlphaF(mark.opacity)
                self.addItem(_Points(pos=mark.xy, size=4, brush=faint, pen=pg.mkPen(None)))
            elif not isinstance(mark, Heat | SmallNetwork):  # which have plots of their own
                assert_never(mark)
        for side, ticks in ("bottom", self.panel.x_ticks), ("left", self.panel.y_ticks):
            if ticks:
                self.getAxis(side).setTicks([list(ticks.items())])
                self.getAxis(side).setStyle(hideOverlappingLabels=False, textFillLimits=[(0, 9)])
        labelled = any(isinstance(mark, Cut) and mark.label for mark in self.panel.marks)
        if labelled and isinstance(bars := self.panel.marks[0], Bars):
            self.setYRange(0, 1.2 * max(float(bars.heights.max()), 1), padding=0)
        if ticks := self.panel.y_ticks:
            self.setYRange(min(ticks) - 0.7, max(ticks) + 0.7 + 1.2 * labelled, padding=0)
            self.getAxis("left").setWidth(
                max(map(self._metrics.horizontalAdvance, ticks.values())) + 12
            )
        if self.panel.x_range:
            self.setXRange(*self.panel.x_range, padding=0)

    def _draw_spans(self, spans: Spans) -> None:
        ends, pen = (
            np.column_stack([spans.low, spans.high]).ravel(),
            pg.mkPen(spans.colour, width=4),
        )
        self.plot(ends, np.repeat(spans.y, 2), pen=pen, connect="pairs")
        ink = self.colours.ink
        self.addItem(_Points(x=spans.point, y=spans.y, size=9, brush=ink.text, pen=ink.paper))

    def note_spots(self, nodes: Ints, xy: Floats) -> None:
        self._spots = nodes, xy

    def spots_of(self, selected: Ints) -> Floats:
        """Where a few selected nodes are. Safe on any thread."""
        if self._spots is None or len(selected) > 300:
            return np.empty((0, 2))
        return self._spots[1][np.flatnonzero(np.isin(self._spots[0], selected))]

    def ring(self, xy: Floats) -> None:
        self._rings.setData(pos=xy)

    def _draw_cut(self, cut: Cut) -> None:
        text = self.colours.ink.text
        line = pg.InfiniteLine(
            cut.x,
            movable=cut.change is not None,
            pen=pg.mkPen(text, width=2 if cut.change else 1.5),
            hoverPen=pg.mkPen(self.colours.accent, width=4),
        )
        if cut.label:
            sides = (0, 0), (1, 0)
            pg.InfLineLabel(line, cut.label, position=0.99, color=text, anchors=sides)
        if change := cut.change:
            line.addMarker("o", 0.85 if cut.label else 0.95, 11)
            line.setCursor(Qt.CursorShape.SizeHorCursor)
            apply = self._change  # Qt keeps the lambda for good, so it must not hold the plot
            line.sigPositionChangeFinished.connect(
                lambda moved: apply(change(float(moved.value())))
            )
        self.cuts.append(line)
        self.addItem(line)

    def _draw_dots(self, dots: Dots, selection: Selection) -> None:
        radius = float(np.clip(26 * len(dots.nodes) ** -0.33, 1.4, 6))
        for members, colour, symbol in dots.batches:
            outline = QPainterPath()
            outline.addPolygon(
                QPolygonF([QPointF(x / 3, -y / 3) for x, y in SYMBOLS[symbol].corners()])
            )
            outline.closeSubpath()
            pen = pg.mkPen(self.colours.ink.paper, width=0.6) if radius > 3 else pg.mkPen(None)
            if dots.colouring.palette.rimmed:
                pen = pg.mkPen(self.colours.ink.text, width=0.7)
            self.addItem(
                _Points(
                    pos=dots.xy[members],
                    symbol=outline,
                    size=3 * radius,
                    brush=QColor(*colour),
                    pen=pen,
                    antialias=True,
                )
            )
        self.note_spots(dots.nodes, dots.xy)
        self.setMouseEnabled(True, True)

        def near(spot: QPointF) -> None:
            reach = 8 * np.array(self.box.viewPixelSize())
            centre = spot.x(), spot.y()

            def nearest() -> Ints:
                distance = np.hypot(*((dots.xy - centre) / reach).T)
                return dots.nodes[np.flatnonzero((distance <= 1) & (distance == distance.min()))]

            selection.set_later(nearest)

        def within(area: QRectF) -> None:
            low, high = (area.left(), area.top()), (area.right(), area.bottom())
            selection.set_later(
                lambda: dots.nodes[((dots.xy >= low) & (dots.xy <= high)).all(axis=1)], adding=True
            )

        self.box.on_click, self.box.on_band = near, within
