"""Starting and ending the program."""

import gc
import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSettings, QSize, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from .focus_ring import FocusRings
from .help.crash_report import CrashReporter
from .jobs import Job
from .window import GEOMETRY, MainWindow

PREFERRED_SIZE = QSize(1366, 820)


class Application(QApplication):
    # macOS opens a double-clicked file by an event, not by an argument.
    file_opened = Signal(object)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(Path(event.file()))
        return super().event(event)


def application() -> QApplication:
    # A busy worker hands the interpreter back this soon; Python's 5 ms makes the window lag.
    sys.setswitchinterval(0.0005)
    os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
    existing = QApplication.instance()
    app = existing if isinstance(existing, QApplication) else Application(["coinnet"])
    if not app.findChild(FocusRings):
        app.focusChanged.connect(FocusRings(app).follow)
    app.setOrganizationName("CoinNet")
    app.setApplicationName("CoinNet")
    app.setDesktopFileName("coinnet")
    app.setStyle("Fusion")
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    return app


def collect_garbage_on_gui_thread(app: QApplication) -> None:
    """Left to itself, Python may free a widget from a worker thread, which crashes Qt."""

    def collect() -> None:
        due = [
            count > limit for count, limit in zip(gc.get_count(), gc.get_threshold(), strict=True)
        ]
        if due[0]:
            gc.collect(2 if all(due) else int(due[1]))

    gc.disable()
    timer = QTimer(app, interval=300)
    timer.timeout.connect(collect)
    timer.start()


def run(file: Path | None) -> int:
    displays = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"
    if sys.platform == "linux" and not any(map(os.environ.get, displays)):
        print(
            "coinnet: error: There is no display. `coinnet build` works without one.",
            file=sys.stderr,
        )
        return 2
    app = application()
    collect_garbage_on_gui_thread(app)
    window = MainWindow()
    crash_reporter = CrashReporter(window, window.document)
    crash_reporter.watch()
    if isinstance(app, Application):
        app.file_opened.connect(window.open_file)
    signal.signal(signal.SIGINT, lambda *_: window.close())
    room = window.screen().availableSize()
    window.resize(PREFERRED_SIZE.boundedTo(room))
    geometry = QSettings().value(GEOMETRY)
    if isinstance(geometry, QByteArray) and window.restoreGeometry(geometry):
        window.show()
    elif room.height() <= PREFERRED_SIZE.height():
        window.showMaximized()
    else:
        window.show()
    if file:
        window.open_file(file)
    else:
        QTimer.singleShot(100, window, lambda: window.session.runner.submit("warm-up", _warm_up))
    window.document.offer_recovery()
    status = app.exec()
    window.join()
    crash_reporter.stop()
    return status


def _warm_up(job: Job) -> None:
    """While the user chooses a file, import the slow libraries and compile the usual kernels."""
    from ..figures.scene import scene_of
    from ..figures.screen import Painter, Shot, fitted
    from ..figures.symbols import LIGHT_INK
    from ..files.readers.choices import ImportChoices
    from ..files.readers.reading import read_dataset
    from ..files.readers.source import Source
    from ..files.resources import EXAMPLES
    from ..project.project import Project
    from .selection import NOTHING

    for example in EXAMPLES[:2]:
        dataset = read_dataset(Source.file(example.path), ImportChoices(), job.progress)
        project = Project(dataset, example.settings, job.progress)
        layout, size = project.layout, (64, 64)
        view = fitted(layout, False, size, 1.0)
        shot = Shot(
            scene_of(project), layout.xy, view, 2.0, size, 1.0, LIGHT_INK, NOTHING, None, False
        )
        Painter().paint(shot, job.progress)
