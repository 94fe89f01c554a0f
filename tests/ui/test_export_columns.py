import pandas as pd
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from coinnet_gui.ui.exporting.columns_dialog import ColumnsDialog
from coinnet_gui.ui.exporting.figure_dialog import FigureDialog
from coinnet_gui.ui.exporting.methods_dialog import MethodsDialog
from tests.files.test_private_sites import PLACES, PLANTED, TYPES, table


def open_sites(user, sheet):
    frame = table(2, {"Longitude": PLACES["q"], "Latitude": PLACES["p"]})
    frame.insert(2, "owner", ["Low Farm", "High Farm"] * 8)
    user.open(sheet(frame.to_csv(index=False)))


def open_by_position(user, sheet):
    frame = table(places={}).assign(site=PLACES["british"])[["site", *TYPES]]
    frame["site"] = "Field " + frame.site
    frame.loc[3:, "site"] = list("DEFGH")
    user.open(sheet(frame.to_csv(index=False)))


def columns_of(user, entry="Nodes"):
    user.choose_from_menu(user.window.export_menu, entry)
    return user.showing(ColumnsDialog)


def ticked(dialog):
    return [name for name, box in dialog.boxes.items() if box.isChecked()]


def toggle(user, dialog, name):
    box = dialog.boxes[name]
    user.click(box, QPoint(8, box.height() // 2))


def test_the_columns_are_shown_and_can_be_ticked(user, sheet, tmp_path):
    open_sites(user, sheet)
    dialog = columns_of(user)
    assert list(dialog.boxes) == ["phase", "owner", "Longitude", "Latitude", "remark"]
    assert ticked(dialog) == ["phase", "owner"] and "Include site" in dialog.notes.text()
    for name in "owner", "remark", "Latitude":
        toggle(user, dialog, name)
    user.click(dialog.save_button)
    user.name_file(tmp_path / "a.nodes.csv")
    assert list(pd.read_csv(tmp_path / "a.nodes.csv"))[:4] == ["id", "phase", "remark", "degree"]

    dialog = columns_of(user, "Workbook")
    assert ticked(dialog) == ["phase", "remark"]
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    assert not user.showing(QFileDialog)
    user.choose_from_menu(user.window.export_menu, "Include site")
    dialog = columns_of(user)
    assert ticked(dialog) == ["phase", "Longitude", "Latitude", "remark"]
    dialog.close()

    open_sites(user, sheet)
    dialog = columns_of(user)
    assert ticked(dialog) == ["phase", "owner"]
    dialog.close()


def test_typing_another_ending_does_not_skip_the_columns(user, sheet, tmp_path):
    open_sites(user, sheet)
    assert not columns_of(user, "Links")
    user.name_file(tmp_path / "a.graphml")
    assert not (tmp_path / "a.graphml").exists()
    user.click(user.showing(ColumnsDialog).save_button)
    assert not PLANTED.search((tmp_path / "a.graphml").read_text())


def test_a_figure_and_the_methods_hold_no_position_unless_asked(user, sheet, tmp_path):
    open_by_position(user, sheet)
    user.window.selection.set(user.scene.nodes.places({"Field SU 962 962"}))
    user.press("Del")
    user.choose_from_menu(user.window.export_menu, "Figure")
    dialog = user.showing(FigureDialog)
    user.wait_for(lambda: dialog.preview.current)
    assert "“Place 1”" in dialog.held_back.text() and dialog.held_back.isVisible()
    dialog.close()
    user.export("Figure as SVG", tmp_path / "a.svg")
    figure = (tmp_path / "a.svg").read_text()
    assert "Place 2" in figure and "Field" not in figure
    user.choose_from_menu(user.window.export_menu, "Methods")
    methods = user.showing(MethodsDialog)
    texts = "".join(box.toPlainText() for box in methods.boxes)
    assert "Place 3" in texts and "Field" not in texts
    methods.close()

    user.choose_from_menu(user.window.export_menu, "Include site")
    user.export("Figure as SVG", tmp_path / "b.svg")
    assert "Field SU 731 731" in (tmp_path / "b.svg").read_text()
