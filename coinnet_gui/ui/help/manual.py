"""The manual's pages, read from the program's own folder."""

import re
from collections.abc import Iterator
from pathlib import Path

import coinnet_manual
from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeySequence,
    QShortcut,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

from ..widgets import describe, resized, with_properties

FOLDER = Path(coinnet_manual.__file__).parent
PAGES = (
    "first-figure.md",
    "data.md",
    "window.md",
    "choosing.md",
    "evidence.md",
    "periods.md",
    "figures.md",
    "exports.md",
    "projects.md",
    "papers.md",
    "methods.md",
    "command-line.md",
    "python.md",
    "limits.md",
    "install.md",
    "performance.md",
)
IMAGE_WIDTH = 700


def anchor_of(heading: str) -> str:
    """As GitHub makes them, so that the same links work there."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("CoinNet manual")
        self._texts = {name: (FOLDER / name).read_text(encoding="utf-8") for name in PAGES}
        self.contents = with_properties(
            QListWidget(), wordWrap=True, objectName="contents", maximumWidth=230
        )
        self.contents.addItems(
            [text.partition("\n")[0].lstrip("# ") for text in self._texts.values()]
        )
        self.contents.setAccessibleName("Contents")
        self.finder = with_properties(
            QLineEdit(placeholderText="Search the manual…"), maximumWidth=230
        )
        describe(
            self.finder,
            "Search the manual",
            "Enter goes to the next place that has these words (Ctrl+F)",
        )
        self.page = with_properties(QTextBrowser(openLinks=False), objectName="manual")
        self.page.setAccessibleName("Page")
        self.page.setFont(resized(self.font(), 1.08))
        self.contents.currentRowChanged.connect(self._show_page)
        self.page.anchorClicked.connect(lambda link: self.go_to(link.toString()))
        self.finder.returnPressed.connect(self._find)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.finder.setFocus)
        side = QVBoxLayout()
        side.setContentsMargins(10, 10, 10, 10)
        side.addWidget(self.finder)
        side.addWidget(self.contents)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addLayout(side)
        row.addWidget(self.page, 1)
        self.resize(QSize(1020, 720).boundedTo(self.screen().availableSize() - QSize(40, 70)))

    @property
    def page_name(self) -> str:
        return PAGES[max(self.contents.currentRow(), 0)]

    def go_to(self, topic: str) -> None:
        name, _, anchor = topic.partition("#")
        if (name := name or self.page_name) not in PAGES:
            return
        self.contents.setCurrentRow(PAGES.index(name))
        headings = (b for b in self._blocks() if b.blockFormat().headingLevel())
        block = next((b for b in headings if anchor_of(b.text()) == anchor), None)
        layout = self.page.document().documentLayout()
        layout.documentSize()  # finishes laying the page out
        self.page.verticalScrollBar().setValue(
            round(layout.blockBoundingRect(block).top()) - 8 if block else 0
        )
        self.page.setFocus()

    def _find(self) -> None:
        """On from the last place found, page after page."""
        sought, start = self.finder.text().strip(), self.contents.currentRow()
        if not sought or self.page.find(sought):
            return
        for row in ((start + step) % len(PAGES) for step in range(1, len(PAGES) + 1)):
            if sought.casefold() in self._texts[PAGES[row]].casefold():
                self.contents.setCurrentRow(row)
                self.page.moveCursor(QTextCursor.MoveOperation.Start)
                if self.page.find(sought):
                    return
        self.finder.selectAll()

    def _blocks(self) -> Iterator[QTextBlock]:
        block = self.page.document().begin()
        while block.isValid():
            yield block
            block = block.next()

    def _show_page(self) -> None:
        text, document = self._texts[self.page_name], self.page.document()
        document.setMarkdown(text)
        ratio = self.devicePixelRatioF()
        for name in re.findall(r"!\[[^]]*]\(([^)]+)\)", text):
            image = QImage(str(FOLDER / name))
            width = round(min(IMAGE_WIDTH, image.width()) * ratio)
            image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
            image.setDevicePixelRatio(ratio)
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
        document.setDocumentMargin(22)
        self._space_out()
        self.page.moveCursor(QTextCursor.MoveOperation.Start)

    def _space_out(self) -> None:
        """Qt sets Markdown with no room around headings, or within tables."""
        for block in self._blocks():
            form = block.blockFormat()
            form.setNonBreakableLines(False)
            if form.headingLevel():
                form.setTopMargin(20 * (block.blockNumber() > 0))
                form.setBottomMargin(6)
            QTextCursor(block).setBlockFormat(form)
        for table in self.page.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                look = table.format()
                look.setCellPadding(5)
                look.setBorderCollapse(True)
                look.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                look.setBorderBrush(QColor("#8a929c"))
                look.setTopMargin(6)
                look.setBottomMargin(8)
                table.setFormat(look)
