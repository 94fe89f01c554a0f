"""Every command of the window, as one table, from which menus, toolbar and shortcuts follow."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from PySide6.QtGui import QKeySequence

from ..data.dataset import Samples
from ..settings.recipe import NEGATIVE_NETWORK
from .help.topics import FIRST_TOPIC, topic_in_focus
from .importing.importer import Importer
from .saving.document import Document
from .selection import Selection
from .session import Session

if TYPE_CHECKING:
    from .workspace import Workspace

Keys = QKeySequence.StandardKey


class Window(Protocol):
    """What the commands need of the main window."""

    session: Session
    selection: Selection
    importer: Importer
    document: Document

    @property
    def workspace(self) -> "Workspace": ...
    def choose_file(self) -> None: ...
    def choose_data(self) -> None: ...
    def choose_periods(self) -> None: ...
    def paste(self) -> None: ...
    def start_finding(self) -> None: ...
    def escape(self) -> None: ...
    def show_help(self, topic: str) -> None: ...
    def show_about(self) -> None: ...
    def close(self) -> bool: ...


def _always(window: Window) -> bool:
    return True


def _when_open(window: Window) -> bool:
    return window.session.summary is not None


@dataclass(frozen=True)
class Command:
    name: str
    menu: str
    text: str
    purpose: str
    run: Callable[[Window], object]
    keys: tuple[str | Keys, ...] = ()
    enabled: Callable[[Window], bool] = _when_open
    icon: str = ""
    checked: Callable[[Window], bool] | None = None


COMMANDS = (
    Command(
        "open",
        "file",
        "&Open…",
        "Open a project, a table, a catalogue, a matrix or a network",
        lambda window: window.choose_file(),
        (Keys.Open,),
        _always,
        "open",
    ),
    Command(
        "paste",
        "file",
        "Open from the &clipboard…",
        "",
        lambda w: w.paste(),
        (Keys.Paste,),
        _always,
    ),
    Command(
        "edit-import",
        "file",
        "&Import settings…",
        "See and change how the file is read",
        lambda window: window.importer.edit(),
        ("Ctrl+I",),
        icon="table",
    ),
    Command(
        "reload",
        "file",
        "&Reload",
        "",
        lambda window: window.importer.reload(),
        ("Ctrl+R",),
        lambda window: bool(window.session.opening and not window.session.opening.source.is_pasted),
    ),
    Command(
        "save",
        "file",
        "&Save",
        "Save the data, settings, positions and evidence as a project",
        lambda w: w.document.save(),
        (Keys.Save,),
        icon="save",
    ),
    Command("save-as", "file", "Save &as…", "", lambda w: w.document.save_as(), ("Ctrl+Shift+S",)),
    Command(
        "undo",
        "edit",
        "&Undo",
        "Undo the last change of a setting",
        lambda window: window.session.undo(),
        (Keys.Undo,),
        lambda window: window.session.history.can_move(-1),
        "undo",
    ),
    Command(
        "redo",
        "edit",
        "&Redo",
        "Redo it",
        lambda window: window.session.redo(),
        ("Ctrl+Shift+Z", "Ctrl+Y"),
        lambda window: window.session.history.can_move(1),
        "redo",
    ),
    Command(
        "choose",
        "edit",
        "Choose &data…",
        "Leave out contexts or types, or group them",
        lambda window: window.choose_data(),
        ("Ctrl+D",),
        icon="filter",
    ),
    Command(
        "periods",
        "edit",
        "P&eriods…",
        "Share dated finds between slices of time",
        lambda window: window.choose_periods(),
    ),
    Command(
        "leave-out",
        "edit",
        "&Leave out the selected nodes",
        "",
        lambda window: window.session.leave_out(window.selection.nodes),
        ("Del",),
        lambda window: len(window.selection.nodes) > 0,
    ),
    Command(
        "pin",
        "edit",
        "&Pin or free the selected nodes",
        "",
        lambda w: w.session.pin(w.selection.nodes),
        ("P",),
        lambda w: len(w.selection.nodes) > 0,
    ),
    Command(
        "unpin",
        "edit",
        "Free &all pinned nodes",
        "",
        lambda w: w.session.change(pins=()),
        enabled=lambda w: bool(w.session.settings.style.pins),
    ),
    Command(
        "find", "edit", "&Find a node", "", lambda window: window.start_finding(), (Keys.Find,)
    ),
    Command(
        "escape",
        "edit",
        "&Cancel or deselect",
        "",
        lambda window: window.escape(),
        ("Esc",),
        _always,
    ),
    Command(
        "fit",
        "view",
        "&Fit",
        "Show the whole network",
        lambda window: window.workspace.canvas.fit(),
        ("Ctrl+0",),
        icon="fit",
    ),
    Command(
        "zoom-in",
        "view",
        "Zoom &in",
        "",
        lambda w: w.workspace.canvas.zoom(1),
        ("Ctrl++", "Ctrl+="),
    ),
    Command(
        "zoom-out", "view", "Zoom &out", "", lambda w: w.workspace.canvas.zoom(-1), ("Ctrl+-",)
    ),
    Command("next-tab", "view", "&Next tab", "", lambda w: w.workspace.turn_tab(1), ("Ctrl+Tab",)),
    Command(
        "last-tab",
        "view",
        "&Previous tab",
        "",
        lambda w: w.workspace.turn_tab(-1),
        ("Ctrl+Shift+Tab",),
    ),
    Command(
        "suggest",
        "network",
        "&Suggest T",
        "",
        lambda window: window.session.set_threshold("suggested"),
        ("Ctrl+T",),
    ),
    Command(
        "swap",
        "network",
        "S&wap contexts and types",
        "",
        lambda w: w.session.swap_nodes(),
        ("Ctrl+J",),
        lambda w: bool(
            w.session.summary and isinstance(w.session.summary.builder.dataset.content, Samples)
        ),
    ),
    Command(
        "negative",
        "network",
        "&Negative network (anti-coincidence)",
        "",
        lambda w: w.session.change(**NEGATIVE_NETWORK),
        enabled=lambda w: bool(
            (s := w.session.summary) and s.builder.features and s.builder.features.signed
        ),
    ),
    Command(
        "weighted",
        "network",
        "&Use weights in statistics",
        "",
        lambda w: w.session.change(weighted=not w.session.settings.statistics.weighted),
        checked=lambda w: w.session.settings.statistics.weighted,
    ),
    Command(
        "afresh", "network", "&Lay out afresh", "", lambda w: w.session.lay_out_afresh(), ("F5",)
    ),
    Command("weigh", "network", "Weigh the &evidence", "", lambda w: w.workspace.weigh(), ("F9",)),
    Command(
        "help",
        "help",
        "&Help on this panel",
        "",
        lambda w: w.show_help(topic_in_focus()),
        ("F1",),
        _always,
    ),
    Command("manual", "help", "&Manual", "", lambda w: w.show_help(FIRST_TOPIC), enabled=_always),
    Command(
        "about", "help", "&About CoinNet", "", lambda window: window.show_about(), enabled=_always
    ),
    Command("quit", "file", "&Quit", "", lambda window: window.close(), ("Ctrl+Q",), _always),
)
MENUS = {"file": "&File", "edit": "&Edit", "view": "&View", "network": "&Network", "help": "&Help"}
