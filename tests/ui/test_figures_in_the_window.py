import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from coinnet_gui.ui.exporting.columns_dialog import ColumnsDialog
from coinnet_gui.ui.exporting.figure_dialog import FigureDialog
from coinnet_gui.ui.panels.names_dialog import NamesDialog


def test_the_preview_is_the_figure(user, tmp_path):
    user.open_example("munsingen.csv")
    user.press("Ctrl+E")
    dialog = user.showing(FigureDialog)
    user.choose(dialog.preset, "One column")
    user.type(dialog.controls["dpi"].widget, "9000")
    assert (
        "from 20 to 1200" in dialog.problem.text() and dialog.controls["dpi"].widget.text() == "300"
    )
    user.click(dialog.controls["caption"].widget, QPoint(8, 8))
    user.wait_for(lambda: dialog.preview.current)
    dialog.preview.image.save(str(tmp_path / "preview.png"))
    user.choose(dialog.kind, "TIFF")
    user.click(dialog.save_button)
    user.name_file(tmp_path / "a.tif")
    saved, preview = Image.open(tmp_path / "a.tif"), Image.open(tmp_path / "preview.png")
    assert saved.width == 1003
    small = [
        np.asarray(each.convert("L").resize((40, 40), Image.Resampling.BOX)).ravel()
        for each in (saved, preview)
    ]
    assert np.corrcoef(small)[0, 1] > 0.97
    user.press("Ctrl+Shift+C")
    assert QApplication.clipboard().image().size().toTuple() == saved.size


def test_outlines_names_and_selected_labels(user):
    user.open_example("iris.csv")
    panel = user.looks("Groups")
    user.click(panel.controls["outlines"].widget, QPoint(8, 8))
    user.click(panel.names_button)
    user.type(user.showing(NamesDialog).boxes[0], "<b>setosa")
    assert [group.name for group in user.scene.groups] == ["<b>setosa", "2", "3", "4"]
    user.choose(user.looks("Nodes").labels, "Those selected")
    assert "Select the nodes" in user.problem()
    user.click(user.canvas.viewport(), user.canvas.point_of(100))
    user.choose(panel.labels, "Those selected")
    assert user.scene.prominence.tolist() == [100]


def test_a_pinned_node_stays_where_it_is_put(user):
    user.open_example("munsingen.csv")
    view = user.canvas.viewport()
    user.click(view, user.canvas.point_of(5))
    user.press("P")
    user.drag(view, user.canvas.point_of(5), user.canvas.point_of(5) + QPoint(-40, 30))
    before = user.canvas.frame.layout.xy.copy()
    user.type(user.dock.threshold.box, "0.03")
    moved = (user.canvas.frame.layout.xy != before).any(axis=1)
    assert np.flatnonzero(~moved).tolist() == user.scene.pinned.tolist() == [5]
    user.canvas.setFocus()
    user.press("P")
    assert not len(user.scene.pinned)


def test_the_map_its_backdrop_and_the_phases(user, sheet, tmp_path):
    user.open_example("simulated_catalogue.csv")
    panel = user.looks("Layout")
    user.choose(panel.arrangement, "Map")
    assert [user.canvas.node_at(user.canvas.point_of(node)) for node in range(86)] == list(
        range(86)
    )
    (left, right), sites = (
        user.canvas.frame.layout.xy[[0, 85]],
        [user.canvas.point_of(n) for n in (0, 85)],
    )
    across, up = (sites[1] - sites[0]).toTuple()
    assert -up / across == pytest.approx((right - left)[1] / (right - left)[0], abs=0.01)

    bare = user.canvas.frame.pixels.image.copy()
    for ring, fits in ("[[0,0],[9,9]]", False), ("[[95,140],[195,140],[195,95]]", True):
        user.click(panel.backdrop)
        user.name_file(sheet(f'{{"type": "LineString", "coordinates": {ring}}}', "edge.geojson"))
        assert ("same coordinates" in user.problem()) != fits
    assert not np.array_equal(user.canvas.frame.pixels.image, bare)

    xy = user.canvas.frame.layout.xy
    user.choose(panel.step, "Step by phase")
    user.press("PgDown")
    assert user.scene.worth_a_label.sum() == 46 and user.canvas.frame.layout.xy is xy
    user.click(user.window.workspace.network.stepper.panels)
    tab = user.window.workspace.tabs.currentWidget()
    assert len(tab.view.plots) == 3
    user.export_from(tab.export_button.menu(), "Figure as SVG", tmp_path / "phases.svg")
    assert "3 Late Roman" in (tmp_path / "phases.svg").read_text("utf-8")


def test_a_map_is_not_offered_without_coordinates(user):
    user.open_example("iris.csv")
    box = user.looks("Layout").arrangement
    user.choose(box, "Map")
    QTest.keyClick(box, Qt.Key.Key_Escape)
    assert user.session.settings.placement.layout == "fr" and "needs coordinates" in box.itemText(3)


def test_undo_from_the_box_puts_the_nodes_back(user):
    user.open_example("munsingen.csv")
    before = user.canvas.frame.layout.xy
    user.type(user.dock.threshold.box, "0.03")
    user.press("Ctrl+Z")
    assert user.count("links") == 119 and np.array_equal(user.canvas.frame.layout.xy, before)


def test_a_gis_file_is_written_only_after_consent(user, tmp_path):
    user.open_example("simulated_catalogue.csv")
    user.choose_from_menu(user.window.export_menu, "Map as CSV")
    user.answer("Include the site coordinates")
    user.click(user.showing(ColumnsDialog).save_button)
    user.name_file(tmp_path / "a.wkt.csv")
    user.export("Nodes", tmp_path / "a.nodes.csv")
    assert "POINT" in (tmp_path / "a.wkt.csv").read_text()
    assert "easting" not in (tmp_path / "a.nodes.csv").read_text()
