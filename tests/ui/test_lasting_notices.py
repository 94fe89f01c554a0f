"""What the banner says about the data outlasts saving and exporting. An error does not."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from tests.awkward_site import site_text
from tests.support import build
from tests.ui.test_keeping_work import PITS, leave_out

NOTICE = "You left out “pit 30”"


@pytest.fixture
def user(user, sheet):
    user.open(sheet(site_text(PITS, heading="phase")))
    leave_out(user, "pit 30")
    sheet(site_text([*PITS[:-1], "pit 30b"], heading="phase"))
    user.press("Ctrl+R")
    return user


def cancel(user, kind):
    dialog = user.showing(kind)
    user.wait_for(dialog.isActiveWindow)
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Escape)
    user.wait()
    assert not user.showing(kind)


def test_the_notice_outlasts_saving_and_exporting(user, tmp_path):
    user.press("Ctrl+S")
    cancel(user, QFileDialog)
    assert NOTICE in user.problem()
    user.press("Ctrl+S")
    user.name_file(path := tmp_path / "work.coinnet")
    assert path.exists() and NOTICE in user.problem()
    assert build(path, "--threshold", "0.4", "-o", path) == 0
    user.press("Ctrl+S")
    cancel(user, QMessageBox)
    assert NOTICE in user.problem()
    user.export("Links", tmp_path / "links.csv")
    assert (tmp_path / "links.csv").exists() and NOTICE in user.problem()


def test_an_error_goes_with_the_next_save(user, tmp_path):
    user.type(user.dock.threshold.box, "many")
    assert "many" in user.problem()
    user.press("Ctrl+S")
    user.name_file(tmp_path / "work.coinnet")
    assert not user.problem()
