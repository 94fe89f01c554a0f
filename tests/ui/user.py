"""Driving the window by mouse and keyboard alone."""

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from coinnet_gui.ui.exporting.columns_dialog import ColumnsDialog
from coinnet_gui.ui.exporting.figure_dialog import FigureDialog

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
PATIENCE_MS = 120_000


class User:
    def __init__(self, window, qtbot):
        self.window, self.qtbot, self.session = window, qtbot, window.session

    canvas = property(lambda self: self.window.workspace.canvas)
    dock = property(lambda self: self.window.workspace.parameters)
    dialog = property(lambda self: self.window.importer.dialog)
    banner = property(lambda self: (self.dialog or self.window).banner)
    scene = property(lambda self: self.canvas.frame.picture.scene)
    selected = property(lambda self: self.scene.nodes.labels[self.window.selection.nodes].tolist())

    def count(self, name):
        return int(self.dock.threshold.figures[name].text().replace(",", ""))

    def problem(self):
        asked = self.dialog.questions.messages if self.dialog else []
        return " ".join(asked) + (self.banner.message.text() if self.banner.isVisible() else "")

    def wait_for(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def wait(self):
        def settled():
            if self.session.busy or self.window.drawing.busy:
                return False
            return not self.session.picture or not self.canvas.isVisible() or self.canvas.at_rest

        self.wait_for(settled)

    def click(self, widget, point=None, keys=PLAIN):
        QTest.mouseClick(widget, LEFT, keys, point or widget.rect().center())
        self.wait()

    def drag(self, widget, start, end, keys=PLAIN, wait=True):
        QTest.mousePress(widget, LEFT, keys, start)
        for step in range(1, 6):
            QTest.mouseEvent(
                QTest.MouseAction.MouseMove, widget, LEFT, keys, start + (end - start) * (step / 5)
            )
            QTest.qWait(5)
        QTest.mouseRelease(widget, LEFT, keys, end)
        if wait:
            self.wait()

    def press(self, keys):
        window = self.dialog or self.window
        window.activateWindow()
        self.wait_for(window.isActiveWindow)
        QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(keys))
        self.wait()

    def type(self, box, text, wait=True):
        box.setFocus()
        QTest.keyClick(box, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
        QTest.keyClicks(box, text)
        QTest.keyClick(box, Qt.Key.Key_Return)
        if wait:
            self.wait()

    def choose(self, box, text, wait=True):
        box.showPopup()
        place, view = box.findText(text, Qt.MatchFlag.MatchStartsWith), box.view()
        assert place >= 0, f"{text} is not on offer"
        index = box.model().index(place, 0)
        view.scrollTo(index)
        QTest.mouseClick(view.viewport(), LEFT, PLAIN, view.visualRect(index).center())
        box.hidePopup()
        if wait:
            self.wait()

    def choose_from_menu(self, menu, text):
        action = next(
            each for each in menu.actions() if each.text().replace("&", "").startswith(text)
        )
        menu.popup(QPoint(10, 10))
        self.click(menu, menu.actionGeometry(action).center())

    def name_file(self, path):
        dialog = self.showing(QFileDialog)
        self.wait_for(dialog.isActiveWindow)
        box = dialog.findChild(QLineEdit, "fileNameEdit")
        box.setCompleter(None)  # its pop-up would take the keys
        self.type(box, str(path))

    def export(self, entry, path):
        self.export_from(self.window.export_menu, entry, path)

    def export_from(self, menu, entry, path):
        if entry.startswith("Figure"):
            self.choose_from_menu(menu, "Figure")
            dialog = self.showing(FigureDialog)
            self.choose(dialog.kind, entry.split()[-1])
            self.click(dialog.save_button)
        else:
            self.choose_from_menu(menu, entry)
        if columns := self.showing(ColumnsDialog):
            self.click(columns.save_button)
        self.name_file(path)

    def showing(self, kind):
        """The dialog of this kind that is open, if one is."""
        return next((each for each in self.window.findChildren(kind) if each.isVisible()), None)

    def reply(self, button):
        """Answer the question whether to save."""
        box = self.showing(QMessageBox)
        self.click(box.button(getattr(QMessageBox.StandardButton, button)))

    def go_to(self, tabs, title):
        place = next(each for each in range(tabs.count()) if tabs.tabText(each) == title)
        self.click(tabs.tabBar(), tabs.tabBar().tabRect(place).center())

    def looks(self, page):
        self.go_to(panel := self.window.workspace.appearance, page)
        return panel

    def open_example(self, file):
        self.click(self.window.start_page.cards[file])

    def open(self, path):
        """Drop a file and, if that gives a dialog with no problem in it, click Open."""
        self.drop(path)
        if self.showing(QMessageBox):
            self.reply("Discard")
        self.confirm()

    def confirm(self):
        if self.dialog and self.dialog.open_button.isEnabled():
            self.click(self.dialog.open_button)

    def drop(self, path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path))])
        rest = Qt.DropAction.CopyAction, data, LEFT, PLAIN
        enter = QDragEnterEvent(QPointF(600, 300), *rest)
        QApplication.sendEvent(self.window, enter)
        assert enter.isAccepted()
        QApplication.sendEvent(self.window, QDropEvent(QPointF(600, 300), *rest))
        self.wait()

    def answer(self, text):
        buttons = self.banner.buttons + (self.dialog.questions.buttons if self.dialog else [])
        self.click(next(each for each in buttons if each.text().startswith(text)))
