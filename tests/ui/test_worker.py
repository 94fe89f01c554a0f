import subprocess
import sys
import threading

import pytest

from coinnet_gui.core.engine.scanners import Scanner
from tests.support import analyse
from tests.synthetic import clustered_measurements, write_table


@pytest.fixture
def gate(monkeypatch):
    """While it is closed, comparing pairs stands still, as if it were long."""
    gate, scan = threading.Event(), Scanner.scan
    gate.set()

    def held(*arguments):
        assert threading.current_thread() is not threading.main_thread()
        gate.wait(60)
        return scan(*arguments)

    monkeypatch.setattr(Scanner, "scan", held)
    yield gate
    gate.set()


def test_cancel_goes_back_to_the_network_on_show(user, gate):
    user.open_example("iris.csv")
    gate.clear()
    user.choose(user.dock.measure, "Cosine", wait=False)
    user.wait_for(user.window.status.cancel_button.isVisible)
    user.wait_for(lambda: "pairs" in user.window.status.text.text())
    user.click(user.window.status.cancel_button)
    assert not gate.is_set()
    assert (user.dock.measure.currentText(), user.count("links")) == ("Coincidence", 1663)
    gate.set()
    user.type(user.dock.alpha_box, "0.46")
    assert user.count("links") == 1370


def test_a_newer_request_replaces_an_older(user, gate):
    user.open_example("iris.csv")
    shown = []
    user.session.pictured.connect(lambda: shown.append(user.session.picture.settings.links.alpha))
    gate.clear()
    for alpha in "0.46", "0.48", "0.56":
        user.type(user.dock.alpha_box, alpha, wait=False)
    gate.set()
    user.wait()
    assert (set(shown), user.count("links")) == ({0.56}, 2038)


def test_a_large_table_is_explored_within_its_strongest_pairs(user, tmp_path, monkeypatch):
    values = clustered_measurements(10_000, 32)
    user.open(write_table(tmp_path / "large.csv", values))
    assert user.count("links") == len(user.scene.links) == len(analyse(values).links)
    assert "sample" in user.dock.threshold.backdrop.text()
    monkeypatch.setattr(Scanner, "scan", lambda *_: pytest.fail("pairs were compared again"))
    plot = user.dock.threshold.plot
    user.drag(plot.viewport(), plot.rect().center(), plot.rect().bottomLeft())
    assert 1_000_000 < user.count("links") == len(user.scene.links) < 3_000_000
    assert user.canvas.frame.pixels.complete


CLOSE_MID_RUN = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from coinnet_gui.ui import application, jobs
from coinnet_gui.ui.importing.dialog import ImportDialog

ImportDialog.open = lambda dialog: dialog.open_button.click()

report = jobs.Runner._receive
def close_at_step(runner, message):
    report(runner, message)
    if isinstance(message[2], tuple) and message[2][0].startswith(sys.argv[2]):
        print("closing")
        QApplication.closeAllWindows()
jobs.Runner._receive = close_at_step
sys.exit(application.run(Path(sys.argv[1])))
"""


@pytest.mark.parametrize("step", ["Reading", "Comparing", "Placing", "Finding communities"])
def test_closing_mid_run_exits_cleanly(tmp_path, step):
    table = write_table(tmp_path / "a.csv", clustered_measurements(4000, 16))
    command = [sys.executable, "-c", CLOSE_MID_RUN, table, step]
    run = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (run.returncode, run.stdout.split()[:1]) == (0, ["closing"])
    assert "Traceback" not in run.stderr
