"""`coinnet --self-test`: the main job, in a window that nobody sees."""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEventLoop, QSettings, qInstallMessageHandler

from ..analyses.evidence.result import LEAST_REPLICATES
from ..files.resources import EXAMPLES
from ..files.saving.record import ENDING
from ..files.writers.formats import FORMATS
from .application import application, collect_garbage_on_gui_thread
from .help.topics import FIRST_TOPIC, show_manual
from .window import MainWindow

# Costa's iris network: coincidence above 0.5 at α = 0.5.
IRIS_LINKS = 1663
PATIENCE_SECONDS = 300
# Flowers have no sites.
WRITTEN = [each for each in FORMATS.values() if not each.needs_sites]


class _Failure(Exception):
    pass


def self_test() -> int:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    qInstallMessageHandler(_report_qt_message)
    app = application()
    collect_garbage_on_gui_thread(app)
    # A test must leave the user's preferences and recent files alone.
    preferences = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, preferences.name)
    window = MainWindow()
    window.resize(1366, 768)
    window.show()

    def wait_until(done: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not done() and window.banner.isHidden() and time.monotonic() < deadline:
            app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        if not window.banner.isHidden() or not done():
            raise _Failure(window.banner.message.text() or "the work did not finish")

    try:
        _main_job(window, wait_until)
    except _Failure as failure:
        print(f"Self-test failed: {failure}", file=sys.stderr)
        return 1
    finally:
        window.leave()
        window.join()
        QSettings().sync()
        preferences.cleanup()
    print(
        f"Self-test passed: iris gave {IRIS_LINKS} links, and {len(WRITTEN)} exports were written."
    )
    return 0


def _report_qt_message(kind: object, context: object, message: str) -> None:
    # The offscreen platform remarks on every window feature that it lacks.
    if not message.startswith("This plugin does not support"):
        print(message, file=sys.stderr)


def _main_job(window: MainWindow, wait_until: Callable[[Callable[[], bool]], None]) -> None:
    session = window.session
    window.open_example(next(example for example in EXAMPLES if example.file == "iris.csv"))
    wait_until(
        lambda: not session.busy and bool(session.picture) and window.workspace.canvas.at_rest
    )
    frame = window.workspace.canvas.frame
    assert frame
    if (links := len(frame.picture.scene.links)) != IRIS_LINKS:
        raise _Failure(f"iris gave {links} links, not {IRIS_LINKS}")
    if frame.pixels.owner.max() < 0:
        raise _Failure("no node was drawn")
    session.weigh(LEAST_REPLICATES)
    wait_until(lambda: not session.busy)
    show_manual(window, FIRST_TOPIC)
    with tempfile.TemporaryDirectory() as folder:
        for each in WRITTEN:
            path = Path(folder, f"iris{each.ending}")
            window.exporter.export(path, each)
            wait_until(lambda: not session.busy)
            if not path.is_file() or not path.stat().st_size:
                raise _Failure(f"{path.name} was not written")
        before = session.summary
        session.open_project(Path(folder, f"iris{ENDING}"))
        wait_until(lambda: not session.busy)
        if session.summary is before or not session.evidence:
            raise _Failure("the saved project did not open whole")
