"""Every command of the window, as one table, from which menus, toolbar and shortcuts follow."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

if TYPE_CHECKING:
    from .window import MainWindow

Keys = QKeySequence.StandardKey


def _always(window: "MainWindow") -> bool:
    return True


def _when_open(window: "MainWindow") -> bool:
    return window.session.survey is not None


@dataclass(frozen=True)
class Command:
    name: str
    menu: str
    text: str
    purpose: str
    run: Callable[["MainWindow"], object]
    keys: tuple[str | Keys, ...] = ()
    enabled: Callable[["MainWindow"], bool] = _when_open
    icon: str = ""


COMMANDS = (
    Command(
        "open",
        "file",
        "&Open…",
        "Open a table",
        lambda window: window.choose_file(),
        (Keys.Open,),
        _always,
        "open",
    ),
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
    Command(
        "suggest",
        "network",
        "&Suggest T",
        "",
        lambda window: window.session.change(threshold="suggested"),
        ("Ctrl+T",),
    ),
    Command(
        "afresh", "network", "&Lay out afresh", "", lambda w: w.session.lay_out_afresh(), ("F5",)
    ),
    Command(
        "about", "help", "&About CoinNet", "", lambda window: window.show_about(), enabled=_always
    ),
    Command("quit", "file", "&Quit", "", lambda window: window.close(), ("Ctrl+Q",), _always),
)
MENUS = {"file": "&File", "edit": "&Edit", "view": "&View", "network": "&Network", "help": "&Help"}
