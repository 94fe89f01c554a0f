"""Asking for a file, without blocking the event loop."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from ..files.resources import FOLDER

_DATA = (
    "*.coinnet *.csv *.tsv *.tab *.txt *.xlsx *.xlsm *.xls *.ods "
    "*.graphml *.gexf *.xgmml *.net *.paj"
)


def ask_for_data(
    parent: QWidget, title: str, then: Callable[[Path], None], beside: Path | None
) -> None:
    dialog = _dialog(
        parent, title, f"Projects, tables and networks ({_DATA});;All files (*)", then, beside
    )
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_for_backdrop(parent: QWidget, then: Callable[[Path], None], beside: Path | None) -> None:
    filters = "Plans and maps (*.geojson *.json *.png *.jpg *.jpeg *.tif *.tiff)"
    dialog = _dialog(parent, "Choose a plan or map", filters, then, beside)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_where_to_save(
    parent: QWidget,
    title: str,
    kind: str,
    name: str,
    then: Callable[[Path], None],
    beside: Path | None,
) -> None:
    suffix = name.rsplit(".")[-1]
    dialog = _dialog(parent, title, f"{kind} (*.{suffix})", then, beside)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    dialog.open()


def _dialog(
    parent: QWidget, title: str, filters: str, then: Callable[[Path], None], beside: Path | None
) -> QFileDialog:
    own = beside and not beside.is_relative_to(FOLDER)
    dialog = QFileDialog(
        parent, title, str(beside.absolute().parent if beside and own else Path.home()), filters
    )
    dialog.fileSelected.connect(lambda name: then(Path(name)))
    dialog.finished.connect(dialog.deleteLater)
    return dialog
