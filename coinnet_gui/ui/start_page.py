"""What the window shows with nothing open."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from ..core.words import shortened
from ..files.resources import EXAMPLES, FOLDER, Example
from .help.topics import FIRST_TOPIC, show_manual
from .saving.recent import recent_files
from .widgets import describe, hint_label, literal, text_label, with_properties

CENTRE = Qt.AlignmentFlag.AlignCenter
MOST_RECENT = 4


class ExampleCard(QPushButton):
    def __init__(self, example: Example) -> None:
        super().__init__()
        self.setObjectName("example")
        describe(self, example.title, f"Open the example “{example.title}”")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(14, 12, 14, 12)
        layout.setSpacing(4)
        layout.addWidget(_picture(str(example.path.with_suffix(".png")), QSize(190, 130)))
        layout.addWidget(text_label(example.title, "name"))
        layout.addWidget(text_label(example.description))
        layout.addStretch()
        layout.addWidget(hint_label(example.credit))
        self.setFixedSize(222, 160 + 9 * self.fontMetrics().height())


class StartPage(QScrollArea):
    open_requested = Signal()
    paste_requested = Signal()
    file_requested = Signal(object)
    example_requested = Signal(object)

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setObjectName("start")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        column = QVBoxLayout()
        column.setSpacing(10)
        column.addStretch(2)
        column.addLayout(_title())
        column.addSpacing(8)
        column.addWidget(self._drop_zone())
        column.addLayout(self._recent())
        column.addSpacing(4)
        column.addWidget(text_label("Or try an example", "heading"))
        cards = QHBoxLayout()
        self.cards = {example.file: ExampleCard(example) for example in EXAMPLES}
        for example, card in zip(EXAMPLES, self.cards.values(), strict=True):
            card.clicked.connect(
                lambda _=False, chosen=example: self.example_requested.emit(chosen)
            )
            cards.addWidget(card)
        column.addLayout(cards)
        column.addStretch(3)
        content = with_properties(QWidget(), objectName="start-content")
        row = QHBoxLayout(content)
        row.addStretch(1)
        row.addLayout(column)
        row.addStretch(1)
        self.setWidget(content)

    def _recent(self) -> QHBoxLayout:
        row, paths = QHBoxLayout(), recent_files()[:MOST_RECENT]
        self.recent_buttons = [QPushButton(literal(shortened(path.name, 24))) for path in paths]
        if paths:
            row.addWidget(text_label("Recent", "heading", wrap=False))
        for button, path in zip(self.recent_buttons, paths, strict=True):
            describe(button, f"Open {path.name}", str(path))
            button.clicked.connect(lambda _=False, chosen=path: self.file_requested.emit(chosen))
            row.addWidget(button)
        row.addStretch()
        self.manual_button = QPushButton("From spreadsheet to figure in ten minutes…")
        describe(self.manual_button, "Manual", "Open the manual (F1)")
        self.manual_button.clicked.connect(lambda: show_manual(self.window(), FIRST_TOPIC))
        row.addWidget(self.manual_button)
        return row

    def _drop_zone(self) -> QFrame:
        zone = with_properties(QFrame(), objectName="drop-zone")
        layout = QVBoxLayout(zone)
        layout.setContentsMargins(20, 20, 20, 20)
        layout.setSpacing(8)
        self.open_button = QPushButton("Open a file…")
        self.open_button.setProperty("role", "primary")
        describe(self.open_button, "Open a table", "Choose a file (Ctrl+O)")
        self.open_button.clicked.connect(self.open_requested)
        layout.addWidget(text_label("Drop your file here", "name", 1.2, wrap=False), 0, CENTRE)
        advice = (
            "A table, a finds catalogue, a matrix or a network, from Excel, LibreOffice or CSV."
        )
        layout.addWidget(text_label(advice, "hint", wrap=False), 0, CENTRE)
        self.paste_button = QPushButton("Paste from a spreadsheet")
        describe(self.paste_button, "Paste", "Open the cells that you have copied (Ctrl+V)")
        self.paste_button.clicked.connect(self.paste_requested)
        buttons = QHBoxLayout()
        buttons.addStretch()
        for button in self.open_button, self.paste_button:
            button.setFixedHeight(self.fontMetrics().height() + 18)
            buttons.addWidget(button)
        buttons.addStretch()
        layout.addLayout(buttons)
        return zone


def _title() -> QHBoxLayout:
    words = QVBoxLayout()
    words.setSpacing(0)
    words.addWidget(text_label("CoinNet", "name", 2.1))
    words.addWidget(text_label("See which contexts, samples or types are alike.", "hint", 1.1))
    row = QHBoxLayout()
    row.setSpacing(14)
    row.addWidget(_picture(str(FOLDER / "icons" / "coinnet.svg"), QSize(58, 58)))
    row.addLayout(words, 1)
    return row


def _picture(path: str, size: QSize) -> QLabel:
    label = QLabel(alignment=CENTRE)
    label.setPixmap(QIcon(path).pixmap(size))
    label.setFixedHeight(size.height())
    return label
