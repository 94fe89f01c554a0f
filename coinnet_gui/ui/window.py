"""The main window."""

from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings, QSize, Qt
from PySide6.QtGui import (
    QAction,
    QActionGroup,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QIcon,
    QKeySequence,
)
from PySide6.QtWidgets import (
    QLineEdit,
    QMainWindow,
    QMenu,
    QMessageBox,
    QSizePolicy,
    QStackedWidget,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from ..core.words import counted, quoted
from ..files.readers.source import Source
from ..files.resources import EXAMPLES, FOLDER, Example
from ..files.saving.record import is_project
from ..version import __version__
from .banner import Banner
from .choosing.periods_dialog import PeriodsDialog
from .commands import COMMANDS, MENUS, Command
from .exporting.exporter import Exporter
from .exporting.menu import ExportMenu
from .file_dialogs import ask_for_data
from .help.topics import show_manual
from .importing.importer import Importer
from .jobs import Runner
from .opening import Opening
from .saving.document import Document
from .saving.recent import forget_all, recent_files
from .selection import Selection
from .session import Session
from .start_page import StartPage
from .status import StatusBar
from .theme import THEMES, Theme
from .widgets import describe, literal, tip, with_properties

if TYPE_CHECKING:
    from .choosing.dialog import ChooseDialog
    from .workspace import Workspace

GEOMETRY = "window"
CANVAS_ADVICE = (
    "Drag to pan, scroll to zoom. Drag a node to move it; P pins it. Shift-drag selects several."
)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("CoinNet")
        self.setAcceptDrops(True)
        self.setWindowIcon(QIcon(str(FOLDER / "icons" / "coinnet.svg")))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.theme = Theme(self)
        self.session: Session = Session(self)
        # A second thread, so that the picture keeps answering while the analysis runs.
        self.drawing = Runner("drawing", self)
        self.selection: Selection = Selection(self.session, self.drawing)
        self.importer: Importer = Importer(self.session, self.theme, self)
        self.exporter: Exporter = Exporter(self.session, self)
        self.document: Document = Document(self.session, self)
        self._leaving = False
        self.status = StatusBar(self.session)
        self.setStatusBar(self.status)
        self.banner = Banner(self.theme)
        self.start_page = StartPage()
        self.start_page.open_requested.connect(self.choose_file)
        self.start_page.paste_requested.connect(self.paste)
        self.start_page.file_requested.connect(self.open_file)
        self.start_page.example_requested.connect(self.open_example)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.start_page)
        centre = QWidget()
        column = QVBoxLayout(centre)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.banner)
        column.addWidget(self._pages, 1)
        self.setCentralWidget(centre)

        self.export_menu = ExportMenu(self.exporter)
        self.commands = {command.name: self._action(command) for command in COMMANDS}
        self._build_menus()
        self._build_toolbar()
        self.session.preload = partial(import_module, ".workspace", __package__)
        self.session.problem.connect(self.banner.show_problem)
        self.session.about_to_open.connect(lambda: self.workspace)
        self.session.opened.connect(self._show_project)
        self.session.import_settings_wanted.connect(self.importer.edit)
        self.session.settings_changed.connect(self._refresh)
        self.document.changed.connect(self._retitle)
        self.selection.changed.connect(self._refresh)
        self.selection.found.connect(self._show_found)
        self.theme.changed.connect(self._restyle)
        self._restyle()
        self._refresh()
        self.start_page.open_button.setFocus()

    @cached_property
    def workspace(self) -> "Workspace":
        from .workspace import Workspace  # pyqtgraph is slow to import

        workspace = Workspace(self, self.exporter, self.selection, self.drawing, self.theme)
        self._pages.addWidget(workspace.tabs)
        workspace.tabs.currentChanged.connect(self._advise)
        return workspace

    @cached_property
    def choose_dialog(self) -> "ChooseDialog":
        from .choosing.dialog import ChooseDialog

        undoing = [self.commands["undo"], self.commands["redo"]]
        return ChooseDialog(self.session, self.drawing, self.theme, self, undoing)

    def choose_data(self) -> None:
        self.choose_dialog.show()
        self.choose_dialog.activateWindow()

    def choose_periods(self) -> None:
        PeriodsDialog(self.session, self).open()

    def choose_file(self) -> None:
        ask_for_data(self, "Open", self.open_file, self.session.path)

    def open_file(self, path: Path) -> None:
        if is_project(path):
            self.document.when_safe(partial(self.session.open_project, path))
        else:
            self.document.when_safe(partial(self.importer.start, Opening(Source.file(path))))

    def open_example(self, example: Example) -> None:
        opening = Opening(Source.file(example.path), settings=example.settings)
        self.document.when_safe(partial(self.session.open, opening))

    def paste(self) -> None:
        self.document.when_safe(self.importer.paste)

    def start_finding(self) -> None:
        self.finder.setFocus()
        self.finder.selectAll()

    def escape(self) -> None:
        if self.status.cancel_button.isVisible():
            self.session.cancel()
        elif self.banner.isVisible():
            self.banner.hide()
        else:
            self.finder.clear()
            self.selection.clear()

    def show_help(self, topic: str) -> None:
        show_manual(self, topic)

    def show_about(self) -> None:
        credits = "".join(f"<li>{example.title}: {example.credit}</li>" for example in EXAMPLES)
        text = (
            f"<h3>CoinNet {__version__}</h3><p>Similarity networks for archaeology, after Costa’s "
            "coincidence networks and Cardinal’s set similarities. Free software under the MIT "
            f"licence. It never uses the network.</p><p>Example data:</p><ul>{credits}</ul>"
        )
        box = QMessageBox(QMessageBox.Icon.NoIcon, "About CoinNet", text, parent=self)
        box.finished.connect(box.deleteLater)
        box.open()

    def leave(self) -> None:
        """Close, without asking about changes."""
        self._leaving = True
        self.close()

    def join(self) -> None:
        """Wait for the workers, once the window is closed."""
        for runner in self.session.runner, self.session.weighing, self.drawing:
            runner.join()

    def _action(self, command: Command) -> QAction:
        action = QAction(command.text, self)
        action.setShortcuts([QKeySequence(keys) for keys in command.keys])
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{command.purpose} ({keys})")
        action.setIconVisibleInMenu(False)
        action.triggered.connect(lambda: command.run(self))
        return action

    def _build_menus(self) -> None:
        self.menus: dict[str, QMenu] = {
            k: self.menuBar().addMenu(text) for k, text in MENUS.items()
        }
        for command in COMMANDS:
            self.menus[command.menu].addAction(self.commands[command.name])
        examples = QMenu("Open an e&xample", self)
        for example in EXAMPLES:
            examples.addAction(example.title, partial(self.open_example, example))
        self.recent_menu = QMenu("Open a recen&t file", self, toolTipsVisible=True)
        self.menus["file"].aboutToShow.connect(self._list_recent)
        for menu in self.recent_menu, examples:
            self.menus["file"].insertMenu(self.commands["paste"], menu)
        self.menus["file"].insertSeparator(self.commands["save"])
        self.menus["file"].insertMenu(self.commands["quit"], self.export_menu)
        self.menus["file"].insertSeparator(self.commands["quit"])
        self.menus["view"].addSeparator()
        self.theme_menu, group = self.menus["view"].addMenu("&Theme"), QActionGroup(self)
        for name, text in THEMES.items():
            action = group.addAction(
                self.theme_menu.addAction(text, partial(self.theme.choose, name))
            )
            action.setCheckable(True)
            action.setChecked(name == self.theme.name)

    def _list_recent(self) -> None:
        self.recent_menu.clear()
        for path in (paths := recent_files()):
            action = self.recent_menu.addAction(literal(path.name), partial(self.open_file, path))
            action.setToolTip(tip(str(path)))
        self.recent_menu.addSeparator()
        self.recent_menu.addAction("Clear this list", forget_all)
        self.recent_menu.setEnabled(bool(paths))

    def _build_toolbar(self) -> None:
        bar = self.addToolBar("Tools")
        bar.setObjectName("Tools")
        bar.setMovable(False)
        bar.setIconSize(QSize(18, 18))
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.export_button = with_properties(
            QToolButton(toolButtonStyle=bar.toolButtonStyle()), text="Export"
        )
        describe(self.export_button, "Export", "Save the figure, the network or a report")
        self.export_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.export_button.setMenu(self.export_menu)
        # The file dialog takes the pointer's leaving, which would keep the button lit.
        self.export_menu.aboutToHide.connect(
            lambda: self.export_button.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
        )
        bar.addActions([self.commands["open"], self.commands["save"]])
        bar.addWidget(self.export_button)
        for names in ("edit-import", "choose"), ("undo", "redo"), ("fit",):
            bar.addSeparator()
            bar.addActions([self.commands[name] for name in names])
        spacer = QWidget()
        spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        bar.addWidget(spacer)
        self.finder = with_properties(
            QLineEdit(placeholderText="Find a node…"), maximumWidth=236, acceptDrops=False
        )
        describe(self.finder, "Find a node", "Type part of a label; Enter moves to it (Ctrl+F)")
        self._find_icon = self.finder.addAction(QIcon(), QLineEdit.ActionPosition.LeadingPosition)
        self.finder.textEdited.connect(lambda text: self.selection.find(text, reveal=False))
        self.finder.returnPressed.connect(
            lambda: self.selection.find(self.finder.text(), reveal=True)
        )
        bar.addWidget(self.finder)

    def _show_project(self) -> None:
        assert self.session.opening
        if not self.workspace.docks:
            self.workspace.add_docks()
            self.menus["view"].addSeparator()
            self.menus["view"].addActions([d.toggleViewAction() for d in self.workspace.docks])
        self._pages.setCurrentWidget(self.workspace.tabs)
        self.workspace.show_opened(self.session.opening)
        self.workspace.tabs.currentWidget().setFocus()
        self.finder.clear()
        self._advise()

    def _retitle(self) -> None:
        self.setWindowTitle(f"{self.document.name.replace('[*]', '[*][*]')}[*] – CoinNet")
        self.setWindowModified(self.document.modified)

    def _advise(self) -> None:
        self.status.resting_text = CANVAS_ADVICE * (self.workspace.tabs.currentIndex() == 0)
        self.status.announce("")

    def _show_found(self, count: int, reveal: bool) -> None:
        text = quoted(self.finder.text())
        self.status.announce(
            f"{counted(count, 'node')} found for {text}." if count else f"No label holds {text}."
        )
        if reveal and count == 1:
            self.workspace.canvas.reveal(int(self.selection.nodes[0]))
        elif reveal:
            self.workspace.canvas.fit()

    def _refresh(self) -> None:
        for command in COMMANDS:
            self.commands[command.name].setEnabled(command.enabled(self))
            if command.checked:
                self.commands[command.name].setCheckable(True)
                self.commands[command.name].setChecked(command.checked(self))
        for widget in self.export_button, self.finder:
            widget.setEnabled(self.session.summary is not None)

    def _restyle(self) -> None:
        for command in COMMANDS:
            if command.icon:
                self.commands[command.name].setIcon(self.theme.icon(command.icon))
        self.export_button.setIcon(self.theme.icon("export"))
        self._find_icon.setIcon(self.theme.icon("find"))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        url = next(url for url in event.mimeData().urls() if url.isLocalFile())
        self.open_file(Path(url.toLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.document.modified and not self._leaving:
            event.ignore()
            self.document.when_safe(self.leave)
            return
        QSettings().setValue(GEOMETRY, self.saveGeometry())
        if self.session.summary:
            self.workspace.remember_docks()
        self.session.close()
        self.drawing.close()
        self.document.autosave.close()
        super().closeEvent(event)
