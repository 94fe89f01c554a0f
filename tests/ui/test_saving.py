import shutil

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from coinnet_gui.core.work import silent
from coinnet_gui.files.saving.restoring import restore
from coinnet_gui.ui import display_state
from coinnet_gui.ui.help.crash_report import CrashReporter, MishapDialog
from tests.support import IRIS, SIMULATED


def test_a_project_comes_back_just_as_it_was_left(user, later, tmp_path):
    user.open(source := tmp_path / shutil.copy(SIMULATED, tmp_path / "Münster finds.csv"))
    user.type(user.dock.threshold.box, "0.15")
    user.choose(user.looks("Nodes").node_size, "Finds")
    user.session.weigh(19)
    user.wait()
    user.drag(
        user.canvas.viewport(), user.canvas.point_of(7), user.canvas.point_of(7) + QPoint(30, 20)
    )
    user.click(user.canvas.viewport(), user.canvas.point_of(7))
    user.press("Ctrl++")
    user.canvas.leaveEvent(None)
    assert user.window.isWindowModified()
    user.press("Ctrl+S")
    user.name_file(tmp_path / "my dig")
    assert not user.window.isWindowModified() and "my dig.coinnet" in user.window.windowTitle()
    user.window.close()
    source.unlink()

    other = later()
    assert [button.text() for button in other.window.start_page.recent_buttons] == [
        "my dig.coinnet",
        source.name,
    ]
    other.click(other.window.start_page.recent_buttons[0])
    assert other.session.settings == user.session.settings and other.selected == user.selected
    assert np.array_equal(other.canvas.frame.layout.xy, user.canvas.frame.layout.xy)
    assert other.canvas.frame.viewport == user.canvas.frame.viewport
    for name, values in user.session.picture.link_columns.items():
        np.testing.assert_array_equal(other.session.picture.link_columns[name], values)
    assert not other.window.isWindowModified()


def test_changes_are_not_lost_unasked(user, tmp_path):
    user.open_example("munsingen.csv")
    user.type(user.dock.threshold.box, "0.3")
    for leave in user.window.close, lambda: user.drop(IRIS):
        leave()
        user.reply("Cancel")
        assert (
            user.window.isVisible()
            and not user.dialog
            and user.session.settings.links.threshold == 0.3
        )
    user.window.close()
    user.reply("Save")
    user.name_file(tmp_path / "a.coinnet")
    assert (tmp_path / "a.coinnet").exists() and not user.window.isVisible()


def test_a_failed_save_does_not_close_the_window(user, tmp_path):
    user.open_example("munsingen.csv")
    user.press("Ctrl+S")
    user.name_file(path := tmp_path / "a.coinnet")
    user.type(user.dock.threshold.box, "0.3")
    path.write_text("damaged meanwhile")
    user.window.close()
    user.reply("Save")
    assert (
        "was not replaced" in user.problem()
        and user.window.isVisible()
        and user.window.isWindowModified()
    )
    user.drop(path)
    user.reply("Discard")
    assert "damaged" in user.problem() and user.session.settings.links.threshold == 0.3


def test_unsaved_work_is_recovered_after_a_crash(user, later, tmp_path):
    user.open_example("munsingen.csv")
    user.press("Ctrl+S")
    user.name_file(home := tmp_path / "graves.coinnet")
    user.type(user.dock.threshold.box, "0.3")
    spare = user.window.document.autosave.path
    user.wait_for(spare.exists)
    assert not later().problem()  # its window is still running
    left_behind = shutil.copy(spare, spare.with_stem(spare.stem + "0"))
    shutil.copy(spare.with_suffix(".home"), left_behind.with_suffix(".home"))
    user.window.leave()
    assert not spare.exists()

    other = later()
    other.answer("Recover")
    assert other.session.settings.links.threshold == 0.3 and other.window.isWindowModified()
    assert other.window.document.path == home and other.session.path == user.session.path
    other.window.close()
    other.reply("Save")
    assert restore(home, silent).project.settings.links.threshold == 0.3
    assert not list(spare.parent.iterdir())


def test_docks_are_remembered(user, later):
    user.open_example("iris.csv")
    parameters, inspector, _ = user.window.workspace.docks
    user.window.resizeDocks([parameters], [400], Qt.Orientation.Horizontal)
    user.choose_from_menu(user.window.menus["view"], "Inspector")
    user.window.close()
    assert not user.showing(QMessageBox) and not inspector.isVisible()
    other = later()
    other.open_example("iris.csv")
    parameters, inspector, _ = other.window.workspace.docks
    assert parameters.width() == 400 and not inspector.isVisible()


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_shown_logged_and_survived(user, monkeypatch):
    user.open_example("munsingen.csv")
    user.type(user.dock.threshold.box, "0.3")
    (crash_reporter := CrashReporter(user.window, user.window.document)).watch()
    with monkeypatch.context() as patch:
        patch.setattr(display_state, "scene_of", lambda *_: 1 / 0)
        user.type(user.dock.threshold.box, "0.2")
        user.wait_for(lambda: user.showing(MishapDialog))
    crash_reporter.stop()
    user.click(user.showing(MishapDialog).copy_button)
    details = QApplication.clipboard().text()
    assert "ZeroDivisionError" in details and details in crash_reporter.log_path.read_text("utf-8")
    user.showing(MishapDialog).reject()
    assert user.session.settings.links.threshold == 0.3 and len(user.scene.links) == user.count(
        "links"
    )
    user.wait_for(user.window.document.autosave.path.exists)


def test_reloading_keeps_the_evidence_only_if_the_data_are_the_same(user, tmp_path):
    user.open(source := tmp_path / shutil.copy(IRIS, tmp_path))
    user.session.weigh(19)
    user.wait()
    before = user.canvas.frame.layout.xy
    user.press("Ctrl+R")
    assert user.session.evidence and np.array_equal(user.canvas.frame.layout.xy, before)
    source.write_text(source.read_text().replace("5.1", "5.2"))
    user.press("Ctrl+R")
    assert user.session.summary.project.last_evidence is None and user.window.isWindowModified()
