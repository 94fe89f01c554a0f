"""The canvas: a pyqtgraph view that shows frames, and turns the mouse and keys into requests.

Panning and zooming move the last frame at once; a sharp one follows from the drawing thread.
"""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QApplication, QRubberBand, QToolTip

from ...core.arrays import Ints
from ...figures.screen import Viewport, ends_of_link_at
from ...project.columns import node_facts
from ..jobs import Runner
from ..selection import Selection
from ..session import Session
from ..theme import Theme
from ..widgets import resized, tip
from .frames import Drag, FrameMaker, RenderedFrame, Request

FRAME_MS = 15
# How long after the last movement the full detail is drawn.
REST_MS = 120
ZOOM_STEP = 1.35
ZOOM_RANGE = 0.25, 500.0
_ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
_ARROWS = {
    Qt.Key.Key_Left: (1, 0),
    Qt.Key.Key_Right: (-1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}


class _FrameItem(pg.GraphicsObject):  # type: ignore[misc]
    frame: RenderedFrame | None = None

    def show_frame(self, frame: RenderedFrame | None) -> None:
        self.prepareGeometryChange()
        self.frame = frame
        self.update()

    def boundingRect(self) -> QRectF:
        return self.frame.rect if self.frame else QRectF()

    def paint(self, painter: QPainter, *unused: Any) -> None:
        if self.frame:
            target = painter.transform().mapRect(self.frame.rect)
            painter.resetTransform()
            painter.drawImage(target, self.frame.image)


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    framed = Signal()

    def __init__(
        self, session: Session, selection: Selection, runner: Runner, theme: Theme
    ) -> None:
        super().__init__()
        self._session, self._selection, self._runner, self._theme = (
            session,
            selection,
            runner,
            theme,
        )
        self.setAccessibleName("Network")
        self.setAcceptDrops(False)
        self._box = pg.ViewBox(
            lockAspect=True, enableMenu=False, enableMouse=False, defaultPadding=0
        )
        self._box.disableAutoRange()
        self.setCentralItem(self._box)
        self._item, self._maker = _FrameItem(), FrameMaker()
        self._box.addItem(self._item, ignoreBounds=True)
        self._band = QRubberBand(QRubberBand.Shape.Rectangle, self.viewport())
        # The user's own view; None while it follows the whole network.
        self._viewport: Viewport | None = None
        self._hovered: int | None = None
        self._drag: Drag | None = None
        self._press: tuple[QPoint, int | None] | None = None
        self._last_point: QPointF | None = None
        self._subject: tuple[object, ...] | None = None
        self._stale = False
        self._pace = QTimer(self, singleShot=True, interval=FRAME_MS)
        self._pace.timeout.connect(self._draw)
        self._rest = QTimer(self, singleShot=True, interval=REST_MS)
        self._rest.timeout.connect(self.redraw)
        self._box.sigResized.connect(self._moved)
        session.pictured.connect(self._take_picture)
        selection.changed.connect(self.redraw)
        theme.changed.connect(self._restyle)
        self._restyle()

    @property
    def frame(self) -> RenderedFrame | None:
        return self._item.frame

    @property
    def at_rest(self) -> bool:
        waiting = self._stale or self._rest.isActive() or self._runner.busy
        return self.frame is not None and not waiting

    def point_of(self, node: int) -> QPoint:
        """Where a node is drawn in the widget."""
        assert self.frame
        spot = self._box.mapViewToScene(QPointF(*self.frame.layout.xy[node]))
        return QPoint(self.mapFromScene(spot))

    def node_at(self, point: QPoint) -> int | None:
        """The node under a point or, since small nodes are hard to hit, within a few pixels."""
        frame = self.frame
        if not frame:
            return None
        spot, owner = self._in_layout(point), frame.pixels.owner
        pixel = frame.viewport.to_pixels(np.array([spot.x(), spot.y()]), owner.shape[::-1])
        for reach in np.array([0, 2, 5]) * self.devicePixelRatioF():
            (left, top), (right, bottom) = np.maximum([pixel - reach, pixel + reach + 1], 0).astype(
                int
            )
            if (node := owner[top:bottom, left:right].max(initial=-1)) >= 0:
                return int(node)
        return None

    @property
    def own_viewport(self) -> tuple[float, float, float] | None:
        """Where the user has panned and zoomed to, in nominal pixels."""
        view = self._viewport
        return (view.x, view.y, view.scale / self.devicePixelRatioF()) if view else None

    def look_at(self, x: float, y: float, scale: float) -> None:
        self._look(Viewport(x, y, scale * self.devicePixelRatioF()))

    def fit(self) -> None:
        self._viewport = None
        self.redraw()

    def zoom(self, steps: float, about: QPoint | None = None) -> None:
        if frame := self.frame:
            now = self._viewport or frame.viewport
            least, most = (frame.whole.scale * limit for limit in ZOOM_RANGE)
            scale = min(max(now.scale * ZOOM_STEP**steps, least), most)
            fixed = QPointF(now.x, now.y) if about is None else self._in_layout(about)
            centre = fixed + (QPointF(now.x, now.y) - fixed) * (now.scale / scale)
            self._look(Viewport(centre.x(), centre.y(), scale))

    def reveal(self, node: int) -> None:
        """Centre a node, close enough to tell it from its neighbours."""
        if frame := self.frame:
            close = frame.whole.scale * max(1.0, (len(frame.layout.xy) / 150) ** 0.5)
            x, y = frame.layout.xy[node].tolist()
            self._look(Viewport(x, y, max(frame.viewport.scale, close)))

    def redraw(self) -> None:
        self._stale = True
        if not self._pace.isActive():
            self._draw()

    def _draw(self) -> None:
        picture = self._session.picture
        if not picture or not self._stale or self._runner.running("frame") or not self.isVisible():
            return
        ratio, hurried = self.devicePixelRatioF(), self._rest.isActive()
        size = max(round(self._box.width() * ratio), 8), max(round(self._box.height() * ratio), 8)
        request = Request(
            picture,
            self._viewport,
            size,
            ratio,
            self._theme.colours.ink,
            resized(self.font(), 0.9),
            self._selection.nodes,
            self._hovered,
            self._drag,
            hurried,
        )
        self._stale = False
        self._pace.start()
        self._runner.cancel("detail")
        # A slow, full frame gives way to newer requests; quick ones finish, so that motion shows.
        slow = not hurried and self.frame is not None and not self.frame.pixels.complete
        self._runner.submit(
            "detail" if slow and self.frame and not self.frame.gliding else "frame",
            lambda job: self._maker.make(request, job.progress),
            self._take_frame,
            self._session.refuse,
        )

    def _take_frame(self, frame: RenderedFrame) -> None:
        self._item.show_frame(frame)
        self._show_range(self._viewport or frame.viewport)
        self.framed.emit()
        if self._stale or frame.gliding or not (frame.pixels.complete or self._rest.isActive()):
            self.redraw()

    def _take_picture(self) -> None:
        picture = self._session.picture
        if self._press is None:
            self._drag = None
        # What the user has zoomed to means nothing among other nodes, or in another layout.
        subject = (
            (
                picture.scene.nodes.fingerprint,
                picture.settings.placement.layout,
                picture.settings.placement.map_unit,
            )
            if picture
            else None
        )
        if subject != self._subject:
            self._viewport = self._hovered = self._drag = self._press = None
            if not subject or (self._subject and subject[0] != self._subject[0]):
                self._runner.cancel("frame", "detail")
                self._item.show_frame(None)
            self._subject = subject
        self._moved()

    def _look(self, viewport: Viewport) -> None:
        self._viewport = viewport
        self._hover(None, QPoint())
        self._show_range(viewport)
        self._moved()

    def _moved(self) -> None:
        self._rest.start()
        self.redraw()

    def _show_range(self, viewport: Viewport) -> None:
        unit = self.devicePixelRatioF() / viewport.scale
        rect = QRectF(0, 0, self._box.width() * unit, self._box.height() * unit)
        rect.moveCenter(QPointF(viewport.x, viewport.y))
        self._box.setRange(rect, padding=0)

    def _in_layout(self, point: QPoint) -> QPointF:
        return QPointF(self._box.mapSceneToView(self.mapToScene(point)))

    def _restyle(self) -> None:
        self.setBackground(self._theme.colours.ink.paper)
        self.redraw()

    def _pan(self, by: QPointF) -> None:
        if self.frame:
            now = self._viewport or self.frame.viewport
            unit = self.devicePixelRatioF() / now.scale
            self._look(replace(now, x=now.x - by.x() * unit, y=now.y + by.y() * unit))

    def _hover(self, node: int | None, where: QPoint) -> None:
        if node == self._hovered:
            return
        self._hovered = node
        self.viewport().setCursor(
            Qt.CursorShape.ArrowCursor if node is None else Qt.CursorShape.PointingHandCursor
        )
        if node is None or not self.frame:
            QToolTip.hideText()
        else:
            scene = self.frame.picture.scene
            facts = [f"{name}: {text}" for name, text in node_facts(scene.nodes, scene.links, node)]
            QToolTip.showText(where, tip("\n".join([scene.nodes.labels[node], *facts[:8]])), self)
        self.redraw()

    def _select_band(self, band: QRect) -> None:
        if self.frame:
            area = QRectF(self._in_layout(band.topLeft()), self._in_layout(band.bottomRight()))
            (left, right), (bottom, top) = (
                sorted((area.left(), area.right())),
                sorted((area.top(), area.bottom())),
            )
            xy = self.frame.layout.xy

            def inside() -> Ints:
                return np.flatnonzero(((xy >= (left, bottom)) & (xy <= (right, top))).all(axis=1))

            self._selection.set_later(inside, adding=True)

    def _is_selected(self, node: int) -> bool:
        nodes = self._selection.nodes
        return bool(
            len(nodes) and nodes[min(int(np.searchsorted(nodes, node)), len(nodes) - 1)] == node
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        left = event.button() == Qt.MouseButton.LeftButton
        self._press, self._last_point = (point, self.node_at(point) if left else None), None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._press is None:
            self._hover(self.node_at(point), event.globalPosition().toPoint())
            return
        start, node = self._press
        if self._last_point is None:
            if (point - start).manhattanLength() < QApplication.startDragDistance() / 2:
                return
            self._last_point = QPointF(start)
            if event.modifiers() & _ADDING:
                self._band.show()
            elif node is not None and self.frame:
                nodes = self._selection.nodes if self._is_selected(node) else np.array([node])
                self._viewport = self.frame.viewport
                self._drag = Drag(self.frame.picture, self.frame.layout, nodes)
                QToolTip.hideText()
        if self._band.isVisible():
            self._band.setGeometry(QRect(start, point).normalized())
        elif node is not None and self._drag:
            offset = self._in_layout(point) - self._in_layout(start)
            self._drag = replace(self._drag, offset=(offset.x(), offset.y()))
            self._moved()
        else:
            self._pan(QPointF(point) - self._last_point)
        self._last_point = QPointF(point)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._press is None:
            return
        (_, node), self._press = self._press, None
        if self._band.isVisible():
            self._band.hide()
            self._select_band(self._band.geometry())
        elif self._last_point is not None:
            if node is not None and self._drag:
                self._session.place_nodes(self._drag.picture, self._drag.layout)
        elif event.modifiers() & _ADDING:
            if node is not None:
                self._selection.toggle(node)
        elif node is not None:
            self._selection.set(np.array([node]))
        elif event.button() == Qt.MouseButton.LeftButton and (frame := self.frame):
            spot = self._in_layout(event.position().toPoint())
            reach = 3 * self.devicePixelRatioF() / frame.viewport.scale
            links, xy = frame.picture.scene.links, frame.layout.xy
            self._selection.set_later(
                partial(ends_of_link_at, links, xy, (spot.x(), spot.y()), reach)
            )

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.node_at(event.position().toPoint()) is None:
            self.fit()
        else:
            self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(event.angleDelta().y() / 180, event.position().toPoint())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if arrow := _ARROWS.get(Qt.Key(event.key())):
            self._pan(QPointF(*arrow) * 60)
        elif event.text() in ("+", "=", "-"):
            self.zoom(-1 if event.text() == "-" else 1)
        else:
            event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None, QPoint())

    def showEvent(self, event: QEvent) -> None:
        super().showEvent(event)
        self.redraw()
