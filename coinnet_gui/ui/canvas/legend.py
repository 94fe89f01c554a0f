"""The legend under the canvas. Clicking a key selects its nodes."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QLinearGradient,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPolygonF,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from ...core.palettes import BRIGHT
from ...figures.legend import Item, lay_out_legend
from ...figures.scene import Scene
from ...figures.symbols import SYMBOLS
from ..selection import Selection
from ..theme import Theme
from ..widgets import describe, resized

MARGIN = 14


class Legend(QWidget):
    def __init__(self, selection: Selection, theme: Theme) -> None:
        super().__init__()
        describe(
            self, "Legend", "Click a key to select its nodes. In brackets: how many there are."
        )
        self._selection, self._theme = selection, theme
        self._scene: Scene | None = None
        self._radius = 0.0
        self.items: list[Item] = []
        self._font = resized(self.font(), 0.92)
        self._bold = QFont(self._font)
        self._bold.setWeight(QFont.Weight.DemiBold)
        self._em = QFontMetricsF(self._font).height() * 0.8
        theme.changed.connect(self.update)
        self._lay_out()

    def show_scene(self, scene: Scene | None, radius: float) -> None:
        if scene is not self._scene or abs(radius - self._radius) > 0.05 * radius:
            self._scene, self._radius = scene, radius
            self._lay_out()

    def _lay_out(self) -> None:
        def text_width(text: str, bold: bool) -> float:
            return QFontMetricsF(self._bold if bold else self._font).horizontalAdvance(text)

        self.items, depth = [], 0.0
        if self._scene:
            room = self.width() - 2 * MARGIN
            self.items, depth = lay_out_legend(
                self._scene, self._radius, room, self._em, text_width
            )
        # Two lines are always kept, so that the canvas seldom changes size as T moves.
        self.setFixedHeight(round(max(depth, 3.5 * self._em)) + 6)
        drop = (self.height() - 6 - depth) / 2
        self.items = [replace(item, y=item.y + drop) for item in self.items]
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._lay_out()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x, y, scene = event.position().x() - MARGIN, event.position().y(), self._scene
        under = (
            i for i in self.items if 0 <= x - i.x <= i.width and abs(y - i.y) <= self._em * 0.9
        )
        if scene and (key := next((item.key for item in under), None)) is not None:
            self._selection.set_later(lambda: np.flatnonzero(scene.colouring.key_of_node == key))

    def paintEvent(self, event: QPaintEvent) -> None:
        ink = self._theme.colours.ink
        palette = self._scene.colouring.palette if self._scene else BRIGHT
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(ink.paper))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(MARGIN, 0)
            for item in self.items:
                swatch = QRectF(item.x, item.y - item.size / 2, item.swatch_width, item.size)
                if item.swatch == "symbol":
                    corners = SYMBOLS[item.symbol].corners() * (item.size, -item.size)
                    painter.setPen(QColor(ink.text if palette.rimmed else "transparent"))
                    painter.setBrush(QColor(item.colour))
                    painter.drawPolygon(QPolygonF([swatch.center() + QPointF(*c) for c in corners]))
                elif item.swatch == "line":
                    painter.setOpacity(item.opacity)
                    painter.fillRect(swatch, QColor(ink.link))
                    painter.setOpacity(1)
                elif item.swatch == "ramp":
                    ramp = QLinearGradient(swatch.topLeft(), swatch.topRight())
                    for place, colour in enumerate(palette.ramp):
                        ramp.setColorAt(place / (len(palette.ramp) - 1), QColor(colour))
                    painter.fillRect(swatch, ramp)
                painter.setPen(QColor(ink.text))
                painter.setFont(self._bold if item.swatch == "title" else self._font)
                box = QRectF(item.text_x, item.y - self._em, item.width, 2 * self._em)
                painter.drawText(
                    box, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, item.text
                )
