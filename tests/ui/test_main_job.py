import networkx as nx
import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QLineEdit, QSlider

from coinnet_gui.core.engine.scanners import Scanner
from coinnet_gui.files.writers.formats import FORMATS
from tests.support import IRIS, MUNSINGEN, analyse


def drag_threshold(user, to, wait=True):
    plot = user.dock.threshold.plot
    start = plot.x_of(float(user.dock.threshold.box.text()))
    user.drag(plot.viewport(), QPoint(start, 40), QPoint(plot.x_of(to), 40), wait=wait)


def test_costas_iris_networks(user):
    user.open_example("iris.csv")
    assert user.count("links") == len(user.scene.links) == 1663
    assert next(key.text for key in user.scene.colouring.keys) == "setosa (50)"
    for alpha, links in ("0.46", 1370), ("0,56", 2038), ("0", 0):
        user.type(user.dock.alpha_box, alpha)
        assert user.count("links") == len(user.scene.links) == links
    assert "No links" in user.window.workspace.network.remark.text()
    user.choose(user.dock.threshold.rule, "below")
    user.type(user.dock.threshold.box, "-0.5")
    assert user.count("links") == 3574


def test_munsingen_graves_and_then_its_types(user):
    user.press("Ctrl+O")
    user.name_file(MUNSINGEN)
    user.press("Return")
    user.choose(user.dock.measure, "Overlap")
    user.type(user.dock.threshold.box, "0.5")
    assert (user.count("links"), user.count("ties")) == (78, 141)
    user.choose(user.dock.threshold.rule, "at least")
    assert user.count("links") == len(user.scene.links) == 219
    user.choose(user.dock.nodes, "Types")
    assert len(user.scene.nodes) == 70


def test_cibola(user, reference_data):
    user.open(reference_data / "Cibola_clust.csv")
    user.choose(user.dock.measure, "Brainerd")
    user.type(user.dock.threshold.box, "0.65")
    assert (user.count("links"), user.count("alone")) == (167, 1)
    assert "130" in user.dock.threshold.reason.text()


def test_dragging_t_compares_nothing_and_is_one_step_to_undo(user, monkeypatch):
    user.open(IRIS)
    assert user.count("links") == 1341
    monkeypatch.setattr(Scanner, "scan", lambda *_: pytest.fail("pairs were compared again"))
    drag_threshold(user, 0.3, wait=False)
    threshold, live_count = float(user.dock.threshold.box.text()), user.count("links")
    user.wait()
    assert threshold == pytest.approx(0.3, abs=0.02)
    assert len(user.scene.links) == live_count
    user.press("Ctrl+Z")
    assert user.count("links") == len(user.scene.links) == 1341
    assert not user.window.commands["undo"].isEnabled()
    user.press("Ctrl+Shift+Z")
    monkeypatch.undo()
    assert len(user.scene.links) == len(analyse(IRIS, threshold=threshold).links)


def test_a_typed_t_is_used_exactly_and_suggest_replaces_it(user):
    user.open_example("iris.csv")
    user.type(user.dock.threshold.box, "0.5524115")
    assert (user.dock.threshold.box.text(), user.count("links")) == ("0.5524115", 1340)
    user.choose_from_menu(user.dock.threshold.suggest.menu(), "Keep everything connected")
    assert (user.count("components"), user.count("alone")) == (1, 0)
    user.press("Ctrl+T")
    assert user.count("links") == 1341
    assert "90%" in user.dock.threshold.reason.text()


def test_t_and_alpha_move_by_keyboard(user):
    user.open_example("iris.csv")
    user.dock.alpha.setFocus()
    user.press("Right, Right")
    assert user.count("links") == 1805
    user.dock.threshold.plot.setFocus()
    user.press("Left")
    assert user.dock.threshold.box.text() == "0.49"


def test_senseless_choices_are_disabled_with_the_reason(user, sheet):
    user.open(sheet("id,a,b\np,1,-2\nq,3,4\nr,2,5\n"))
    box = user.dock.measure
    item = box.model().item([option.value for option in box.options].index("bray-curtis"))
    assert not item.isEnabled()
    assert "negative" in item.text()
    assert "column “b” is -2" in item.toolTip()
    user.choose(box, "Bray")
    assert box.currentText() == "Coincidence"
    user.choose(box, "Cosine")
    assert not user.dock.alpha.isEnabled()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "not found"),
        ("", "empty"),
        ("id,a,b\np,1,2\nq,3,<b>\nr,0,1\n", "column “b” is “<b>”"),
        ("id,a,b\np,1.5,2\nq,3,NA\n", "missing"),
        ("id,a,b\np,1,0\n", "only one row"),
    ],
)
def test_a_bad_file_leaves_the_open_project_alone(user, sheet, tmp_path, content, cause):
    user.open_example("iris.csv")
    user.open(tmp_path / "gone.csv" if content is None else sheet(content))
    assert cause in user.problem()
    assert (user.dock.file_name.text(), len(user.scene.links)) == ("iris.csv", 1663)


@pytest.mark.parametrize(
    ("box", "text", "cause"),
    [("alpha", "1.5", "between 0 and 1"), ("t", "half", "must be a number"), ("t", "50", "range")],
)
def test_a_bad_entry_is_named_and_put_back(user, box, text, cause):
    user.open_example("iris.csv")
    box = user.dock.alpha_box if box == "alpha" else user.dock.threshold.box
    user.type(box, text)
    assert cause in user.problem()
    assert (box.text(), user.count("links")) == ("0.5", 1663)
    assert not user.window.commands["undo"].isEnabled()


def test_questions_are_answered_by_a_click(user, sheet):
    user.open(sheet("id,a,b\np,51,35\nq,49,NA\nr,70,32\ns,64,31\n"))
    user.answer("Measurements")
    user.answer("Drop those rows")
    user.confirm()
    assert (user.problem(), user.scene.nodes.labels.tolist()) == ("", ["p", "r", "s"])


def test_every_export_holds_what_is_on_screen(user, tmp_path):
    user.open_example("iris.csv")
    user.type(user.dock.alpha_box, "0.46")
    for each in (
        each for each in FORMATS.values() if each.ending != ".coinnet" and not each.needs_sites
    ):
        user.export(each.title, tmp_path / f"out{each.ending}")
        assert (tmp_path / f"out{each.ending}").stat().st_size > 1000 or each.needs_evidence
    assert set(pd.read_csv(tmp_path / "out.evidence.csv").verdict) == {"unknown"}
    assert nx.read_gexf(tmp_path / "out.gexf").number_of_edges() == 1370
    nodes = pd.read_csv(tmp_path / "out.nodes.csv")
    np.testing.assert_allclose(nodes[["x", "y"]], user.canvas.frame.layout.xy, atol=1e-6)


def test_everything_fits_a_small_screen_and_is_explained(user):
    user.open_example("munsingen.csv")
    assert (user.window.width(), user.window.height()) == (1366, 700)
    viewport = user.dock.parentWidget()
    assert user.dock.width() <= viewport.width() and user.dock.height() <= viewport.height()
    for panel in user.dock, user.window.workspace.appearance:
        for label in panel.findChildren(QLabel):
            assert not label.isVisible() or label.heightForWidth(label.width()) <= label.height()
        for kind in QComboBox, QSlider, QAbstractButton, QLineEdit:
            for control in panel.findChildren(kind):
                assert control.isHidden() or control.toolTip() or control.parentWidget().toolTip()
