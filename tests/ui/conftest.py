import gc

import pytest
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication

from coinnet_gui.ui.application import application
from coinnet_gui.ui.canvas import frames
from coinnet_gui.ui.window import MainWindow
from tests.ui.user import User


@pytest.fixture
def user(qtbot, tmp_path, monkeypatch, request):
    """Someone at a new window. The test fails if a window is left behind."""
    if not request.node.get_closest_marker("animated"):
        monkeypatch.setattr(frames, "GLIDE_SECONDS", 0.01)  # most of a test's time otherwise
    app = application()
    QSettings.setPath(
        QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "config")
    )
    gc.disable()  # as in the program: only this thread may free widgets
    gc.freeze()  # so that the collection below looks only at what this test has made
    window = MainWindow()
    window.resize(1366, 700)
    with qtbot.waitActive(window):
        window.show()
    yield User(window, qtbot)
    window.leave()
    window.join()
    window.deleteLater()
    app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.enable()
    gc.collect()
    assert not [each for each in QApplication.topLevelWidgets() if each.isVisible()]


@pytest.fixture
def later(user, qtbot):
    """Makes someone at the window of a later run."""
    windows = []

    def start():
        windows.append(window := MainWindow())
        window.resize(user.window.size())
        with qtbot.waitActive(window):
            window.show()
        window.document.offer_recovery()
        return User(window, qtbot)

    yield start
    for window in windows:
        window.leave()
        window.join()
        window.deleteLater()
