"""Setting a figure on the page, beside a preview that is drawn just as the file will be."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QBrush, QColor, QImage, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from ...core.errors import InputError
from ...figures.charts import Chart
from ...figures.page import WIDTHS, Page
from ...files.writers.export import Export
from ...files.writers.formats import FORMATS, Format
from ...files.writers.privacy import disclosure_of
from ...settings.declaration import declared
from ..help.topics import explained_by
from ..setting_control import SettingControl
from ..widgets import (
    ChoiceBox,
    NumberEdit,
    Option,
    describe,
    form_layout,
    hint_label,
    text_label,
    with_properties,
)
from .columns_dialog import HOW_TO_INCLUDE
from .exporter import Exporter

MARGIN = 16


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.image, self.current = QImage(), False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("#70767e"))
            if self.image.isNull():
                painter.setPen(QColor("white"))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "Drawing…")
                return
            room = self.size() - QSize(2 * MARGIN, 2 * MARGIN)
            size = self.image.size().scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
            sheet = QRectF(0, 0, size.width(), size.height())
            sheet.moveCenter(QRectF(self.rect()).center())
            # A hatch shows through where the figure is transparent.
            painter.fillRect(sheet, QColor("#f2f2f2"))
            painter.fillRect(sheet, QBrush(QColor("#dcdcdc"), Qt.BrushStyle.DiagCrossPattern))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setOpacity(1 if self.current else 0.6)
            painter.drawImage(sheet, self.image)


class FigureDialog(QDialog):
    def __init__(self, exporter: Exporter, chart: Chart | None, name: str) -> None:
        super().__init__(exporter.window)
        self.setWindowTitle("Export the figure")
        explained_by(self, "figures.md#exporting-a-figure")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._exporter, self._session = exporter, exporter.session
        self._chart, self._name = chart, name
        self.preview, self.facts = Preview(), hint_label()
        self.held_back = with_properties(hint_label(), visible=False)
        self.problem = text_label(role="fault")
        self.preset = ChoiceBox("Size", "The usual widths of a journal’s columns.")
        self._form = form_layout()
        self._form.addRow("Si&ze", self.preset)
        self.controls = {
            name: SettingControl(each, self._form, partial(self._change, name), self._refuse)
            for name, each in declared(Page).items()
        }
        self.kind = ChoiceBox(
            "Format", "PDF and SVG stay sharp at any size, and their text can be edited."
        )
        self.save_button = with_properties(QPushButton("&Save…", autoDefault=False), role="primary")
        self.copy_button = QPushButton("&Copy", autoDefault=False)
        describe(self.save_button, "Save", "Save the figure as a file.")
        describe(
            self.copy_button, "Copy", "Put the figure on the clipboard, to paste into a document."
        )
        self._redraw = QTimer(self, singleShot=True, interval=120)

        self._redraw.timeout.connect(self._draw)
        self.preset.chosen.connect(partial(self._change, "width"))
        self.kind.chosen.connect(self._choose_format)
        self.save_button.clicked.connect(self._save)
        self.copy_button.clicked.connect(self._copy)
        self.finished.connect(self._stop)
        self._arrange()
        self._refresh()
        self.resize(QSize(1000, 660).boundedTo(self.screen().availableSize() - QSize(40, 70)))

    def _arrange(self) -> None:
        form = self._form
        form.setVerticalSpacing(8)
        form.addRow("F&ormat", self.kind)
        close = QPushButton("Close", autoDefault=False)
        describe(close, "Close", "Close without saving the figure (Esc)")
        close.clicked.connect(self.reject)
        buttons = QHBoxLayout()
        for button in close, self.copy_button, self.save_button:
            buttons.addWidget(button)
        side = with_properties(QWidget(), minimumWidth=290, maximumWidth=290)
        column = QVBoxLayout(side)
        column.setContentsMargins(14, 14, 14, 14)
        column.setSpacing(10)
        column.addLayout(form)
        column.addWidget(self.facts)
        column.addWidget(self.held_back)
        column.addWidget(self.problem)
        column.addStretch(1)
        column.addLayout(buttons)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self.preview, 1)
        row.addWidget(side)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw.start()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter settles the box that is being typed in. Anywhere else, it saves."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not isinstance(focus := self.focusWidget(), NumberEdit):
            (focus if isinstance(focus, QPushButton) else self.save_button).click()

    def _change(self, field: str, value: Any) -> None:
        changes: dict[str, Any] = {field: value}
        try:
            page = replace(self._session.page, **changes)
        except InputError as error:
            self._refuse(error)
            return
        if page != self._session.page:
            self._session.set_page(page)
            self.preview.current = False
            self._redraw.start()
        self._refresh()

    def _choose_format(self, chosen: Format) -> None:
        self._exporter.figure_format = chosen
        self._refresh()

    def _refuse(self, error: InputError) -> None:
        self._refresh()
        self.problem.setText(str(error))
        self.problem.show()

    def _refresh(self) -> None:
        page, image = self._session.page, self.preview.image
        self.preset.offer(
            (Option(mm, f"{name}, {mm:g} mm") for name, mm in WIDTHS.items()), page.width
        )
        self.preset.setPlaceholderText("Another width")
        figures = (Option(f, f.title.split()[-1]) for f in FORMATS.values() if f.is_figure)
        self.kind.offer(figures, self._exporter.figure_format)
        for name, control in self.controls.items():
            control.show(getattr(page, name))
        if self.preview.current:
            shape = image.height() / image.width()
            size = f"{page.width:g} × {page.width * shape:.0f} mm"
            in_pixels = self._exporter.figure_format.ending in (".png", ".tif")
            more = f"{page.pixels:,} pixels across" if in_pixels else "with text that can be edited"
            self.facts.setText(
                f"{size}, {more}. For a figure in grey, choose the palette “Greys” under "
                "Appearance."
            )
        self.problem.hide()
        self.preview.update()

    def _draw(self) -> None:
        page, chart = self._session.page, self._chart
        pixels = 1.5 * self.preview.width() * self.devicePixelRatioF()
        page = replace(page, dpi=min(max(round(pixels / page.width * 25.4), 20), 1200))

        def draw(export: Export) -> tuple[QImage, list[str]]:
            notes = disclosure_of(self._exporter.permitted(export)).notes(with_attributes=False)
            return self._exporter.image_of(export, page, chart), notes

        self._session.with_export(self, draw, self._show, self._refuse)

    def _show(self, drawn: tuple[QImage, list[str]]) -> None:
        (self.preview.image, notes), self.preview.current = drawn, True
        self.held_back.setText(" ".join([*notes, HOW_TO_INCLUDE]))
        self.held_back.setVisible(bool(notes))
        self._refresh()

    def _save(self) -> None:
        self.accept()
        self._exporter.ask(self._exporter.figure_format, chart=self._chart, name=self._name)

    def _copy(self) -> None:
        self.accept()
        self._exporter.copy_figure(self._chart)

    def _stop(self) -> None:
        self._redraw.stop()
        self._session.runner.cancel(self)


def ask_for_figure(exporter: Exporter, chart: Chart | None = None, name: str = "network") -> None:
    FigureDialog(exporter, chart, name).open()
