"""Small controls that several panels use."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from typing import TypeVar, cast

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QStandardItemModel, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QLabel,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStyledItemDelegate,
    QWidget,
)

from ..builders.features import Objection
from ..core.errors import InputError
from ..core.words import exact, quoted, shortened, typed_number

Widget = TypeVar("Widget", bound=QWidget)
_EDITING_KEYS = (
    Qt.Key.Key_A,
    Qt.Key.Key_C,
    Qt.Key.Key_V,
    Qt.Key.Key_X,
    Qt.Key.Key_Left,
    Qt.Key.Key_Right,
)


def tip(text: str) -> str:
    """A tooltip that shows `text` as typed. Qt would take `<b>` in a plain one for markup."""
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def literal(text: str) -> str:
    """For a button or a menu, where Qt would take `&` for a shortcut."""
    return text.replace("&", "&&")


def with_properties(widget: Widget, **properties: object) -> Widget:
    """The widget with these Qt properties set; PySide's type stubs reject inherited ones."""
    for name, value in properties.items():
        widget.setProperty(name, value)
    return widget


def describe(widget: QWidget, name: str, purpose: str) -> None:
    widget.setAccessibleName(name)
    widget.setToolTip(tip(purpose))


def resized(font: QFont, factor: float) -> QFont:
    font = QFont(font)
    font.setPointSizeF(font.pointSizeF() * factor)
    return font


def text_label(text: str = "", role: str = "", factor: float = 1.0, wrap: bool = True) -> QLabel:
    """Always plain text. `role` picks a rule of the style sheet."""
    label = QLabel(text, wordWrap=wrap, textFormat=Qt.TextFormat.PlainText)
    label.setProperty("role", role)
    label.setFont(resized(label.font(), factor))
    if wrap:
        # One long word must not widen a whole panel.
        label.setMinimumWidth(1)
    return label


def hint_label(text: str = "") -> QLabel:
    return text_label(text, "hint", 0.92)


def form_layout(parent: QWidget | None = None) -> QFormLayout:
    form = QFormLayout(parent)
    form.setContentsMargins(0, 0, 0, 0)
    form.setVerticalSpacing(5)
    form.setHorizontalSpacing(8)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    form.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    return form


class ScrollingColumn(QScrollArea):
    """Scrolls on a short screen, and is never narrower than its panel."""

    def __init__(self, panel: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(panel)
        self._panel = panel

    def minimumSizeHint(self) -> QSize:
        return QSize(self._panel.minimumSizeHint().width(), 100)


@dataclass(frozen=True)
class Option:
    value: object
    text: str
    sentence: str = ""
    objection: Objection | None = None


class ChoiceBox(QComboBox):
    """A drop-down list whose senseless entries are disabled, and say why."""

    chosen = Signal(object)

    def __init__(self, name: str, purpose: str) -> None:
        super().__init__()
        describe(self, name, purpose)
        self.setItemDelegate(QStyledItemDelegate(self))
        self.setMaxVisibleItems(16)
        self.setPlaceholderText("Choose…")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.options: list[Option] = []
        self.activated.connect(self._choose)

    def offer(self, options: Iterable[Option], current: object) -> None:
        if (options := list(options)) != self.options:
            self.options = options
            self.clear()
            for place, option in enumerate(options):
                objection = option.objection
                brief = f"  ({objection.brief})" if objection else ""
                self.addItem(shortened(option.text, 50) + brief)
                item = cast(QStandardItemModel, self.model()).item(place)
                item.setEnabled(objection is None)
                item.setToolTip(tip(objection.sentence if objection else option.sentence))
        values = [option.value for option in options]
        self.setCurrentIndex(values.index(current) if current in values else -1)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a panel must not change a setting

    def _choose(self, place: int) -> None:
        self.chosen.emit(self.options[place].value)


class SeveralBox(QPushButton):
    """A button whose menu has a tick for each option. At least one stays ticked."""

    chosen = Signal(object)

    def __init__(self, name: str, purpose: str) -> None:
        super().__init__(name, autoDefault=False)
        describe(self, name, purpose)
        self.setProperty("role", "menu")
        self.setMenu(QMenu(self, toolTipsVisible=True))

    def offer(self, options: Sequence[Option], current: Sequence[object]) -> None:
        self.menu().clear()
        for option in options:
            ticked = option.value in current
            after = tuple(o.value for o in options if (o.value in current) != (o is option))
            action = self.menu().addAction(literal(option.text), partial(self.chosen.emit, after))
            action.setCheckable(True)
            action.setChecked(ticked)
            action.setEnabled(bool(after))


class NumberEdit(QLineEdit):
    """A box whose number is used exactly as typed, with a decimal point or comma."""

    entered = Signal(float)
    refused = Signal(object)

    def __init__(self, name: str, purpose: str) -> None:
        super().__init__()
        describe(self, name, purpose)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0.000000") + 18)
        self.editingFinished.connect(self._finish)

    def event(self, event: QEvent) -> bool:
        """Once the number is entered, Undo and the like are the window's again."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            command = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if command and not self.isModified() and Qt.Key(event.key()) not in _EDITING_KEYS:
                event.ignore()
                return True
        return super().event(event)

    def show_number(self, number: float) -> None:
        if not (self.hasFocus() and self.isModified()):
            self.setText(exact(number))
            self.setCursorPosition(0)

    def _finish(self) -> None:
        if self.isModified():
            self.setModified(False)
            if (number := typed_number(self.text())) is None:
                message = f"{self.accessibleName()} must be a number, not {quoted(self.text())}."
                self.refused.emit(InputError(message))
            else:
                self.entered.emit(number)
