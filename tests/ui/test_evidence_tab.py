import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from coinnet_gui.ui.exporting.methods_dialog import MethodsDialog
from tests.files.saved import copied
from tests.support import SIMULATED, build


@pytest.fixture
def tab(user):
    user.open_example("simulated_catalogue.csv")
    workspace = user.window.workspace
    user.go_to(workspace.tabs, "Evidence")
    assert "Any table gives some network" in workspace.evidence.remark.text()
    user.choose(workspace.evidence.replicates, "199")
    return workspace.evidence


def answers(tab):
    return [card.answer.text()[2:] for card in tab.cards.values()]


def test_one_button_answers_five_questions(user, tab, tmp_path):
    user.click(tab.weigh_button)
    structure, links, size, groups, _ = answers(tab)
    assert (structure, size, groups) == ("More than chance", "Largely", "4 distinct groups")
    width = tab.width()
    for card in tab.cards.values():
        user.click(card)
        assert tab.view.plots and tab.text.text() == tab.outcome.chart.text.splitlines()[0]
        assert all(
            label.heightForWidth(label.width()) <= label.height()
            for label in card.findChildren(QLabel)
        )
    assert (user.window.width(), user.window.height()) == (1366, 700) and tab.width() == width
    user.click(tab.numbers_button)
    assert tab.table.view.model().rowCount() == 86

    user.click(tab.cards["links"])
    user.click(tab.offers[1])
    assert user.canvas.isVisible() and links.startswith(f"{len(user.scene.strokes.links)} of")
    user.export("Links", tmp_path / "window.csv")
    assert (
        build(SIMULATED, "--evidence", 199, "--show-links", "holding", "-o", tmp_path / "built.csv")
        == 0
    )
    assert (tmp_path / "window.csv").read_text() == (tmp_path / "built.csv").read_text()
    assert list(pd.read_csv(tmp_path / "window.csv"))[3:] == ["p_value", "q_value", "support"]


def test_evidence_that_arrives_during_an_export_does_not_reach_it(user, tab):
    session = user.window.session
    under_way = session.snapshot()
    user.click(tab.weigh_button)
    assert under_way.project.evidence is None
    assert session.snapshot().project.evidence.links


def test_a_change_makes_it_stale_and_undo_brings_it_back(user, tab, tmp_path):
    user.click(tab.weigh_button)
    user.choose(user.looks("Nodes").colour, "Stability")
    assert tab.stale.isHidden()
    user.type(user.dock.threshold.box, "0.2")
    assert tab.stale.isVisible() and tab.view.plots and not tab.export_button.isEnabled()
    user.export("Links", tmp_path / "a.csv")
    assert (
        "p_value" not in pd.read_csv(tmp_path / "a.csv")
        and "stale" in user.window.status.text.text()
    )
    user.window.commands["undo"].trigger()
    user.wait()
    assert tab.stale.isHidden() and "support" in user.session.picture.link_columns


def test_one_click_sets_a_minimum(user, tab):
    user.click(tab.cards["sample-size"])
    user.click(tab.offers[0])
    assert user.dock.data_size.text().startswith("82 contexts") and not tab.offers


def test_the_window_works_on_while_weighing_and_can_cancel(user, tab):
    user.choose(tab.replicates, "99,999")
    QTest.mouseClick(tab.weigh_button, Qt.MouseButton.LeftButton)
    user.wait_for(user.window.status.cancel_button.isVisible)
    user.choose(user.window.workspace.appearance.colour, "phase", wait=False)
    user.wait_for(lambda: user.session.picture.scene.colouring.title == "phase")
    user.click(user.window.status.cancel_button)
    assert user.session.summary.project.last_evidence is None and "Weigh" in tab.weigh_button.text()


def test_the_inspector_and_the_methods_paragraph_tell_of_it(user, tab):
    user.click(tab.weigh_button)
    links = user.session.picture.scene.links
    best = int(np.argmax(links.weight))
    user.window.selection.set(np.array([links.source[best], links.target[best]]))
    user.wait()
    assert "p < 0.001" in user.window.workspace.inspector.toPlainText()
    user.click(tab.methods_button)
    dialog = user.showing(MethodsDialog)
    assert "199 null tables" in dialog.boxes[0].toPlainText()
    user.click(dialog.copy_buttons[1])
    assert (
        "--threshold 0.09479 --colour true_group --evidence 199" in QApplication.clipboard().text()
    )


def test_outdated_evidence_is_marked_until_it_is_weighed_again(user, tmp_path):
    user.open(copied("excavation", tmp_path))
    workspace = user.window.workspace
    user.go_to(workspace.tabs, "Evidence")
    tab = workspace.evidence
    assert "outdated" in tab.stale.text() and tab.cards["chance"].answer.text() == "Outdated"
    assert "support" not in user.session.picture.link_columns and not tab.view.plots
    user.choose(tab.replicates, "199")
    user.click(tab.weigh_button)
    assert tab.stale.isHidden() and answers(tab)[0] == "More than chance"
