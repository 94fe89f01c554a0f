"""How long the window makes a user wait, and its longest stall meanwhile.

    python -m tests.benchmarks.window [NODES [FEATURES]]

A timer asks to fire every millisecond; a stall is the longest gap between two firings.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QSettings, Qt, QTimer
from PySide6.QtTest import QTest

from coinnet_gui.files.readers.source import Source
from coinnet_gui.files.writers.formats import FORMATS
from coinnet_gui.ui.application import application, collect_garbage_on_gui_thread
from coinnet_gui.ui.opening import Opening
from coinnet_gui.ui.window import MainWindow
from tests.benchmarks.timing import print_table
from tests.synthetic import clustered_measurements, write_table


def measure(window, action):
    """Seconds to the first new frame and to rest, and the longest stall."""
    loop, timer = QEventLoop(), QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    ticks, frames = [time.perf_counter()], []
    before = window.workspace.canvas.frame if window.session.summary else None

    def tick():
        ticks.append(time.perf_counter())
        if window.session.summary:
            canvas = window.workspace.canvas
            if canvas.frame not in (before, None):
                frames.append(ticks[-1])
            working = window.session.busy or window.drawing.busy
            if not working and (canvas.at_rest or not canvas.isVisible()):
                loop.quit()

    timer.timeout.connect(tick)
    timer.start()
    action()
    loop.exec()
    assert window.banner.isHidden(), window.banner.message.text()
    first = f"{frames[0] - ticks[0]:.2f} s" if frames else ""
    return first, f"{ticks[-1] - ticks[0]:.2f} s", f"{1000 * np.diff(ticks).max():.0f} ms"


def main(folder, nodes=10_000, features=32):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    table = write_table(folder / "table.csv", clustered_measurements(nodes, features))
    collect_garbage_on_gui_thread(application())
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
    window = MainWindow()
    window.resize(1366, 768)
    window.show()
    QTest.qWait(300)  # its first painting is part of starting, not of opening
    session = window.session

    def keep_links(per_node):
        scores = session.summary.pairs.growth.scores
        session.change(threshold=round(float(scores[-int(per_node * nodes)]), 5))

    def show_links():
        window.workspace.tabs.setCurrentWidget(window.workspace.tables)
        window.workspace.tables.show_table("Links")

    def sort_links():
        window.workspace.tables.view.horizontalHeader().setSortIndicator(
            2, Qt.SortOrder.DescendingOrder
        )

    def export(ending):
        window.exporter.export(folder / f"out{ending}", FORMATS[ending], coordinates=False)

    actions = {
        "open": lambda: session.open(Opening(Source.file(table))),
        "raise T": lambda: keep_links(5),
        "lower T": lambda: keep_links(20),
        "change α": lambda: session.change(alpha=0.501),
        "zoom": lambda: window.workspace.canvas.zoom(2),
        "select a node": lambda: window.selection.set(np.array([5])),
        "select half": lambda: window.selection.set(np.arange(0, nodes, 2)),
        "export links": lambda: export(".csv"),
        "export GraphML": lambda: export(".graphml"),
        "export PDF": lambda: export(".pdf"),
        "outline the communities": lambda: session.change(outlines=True),
        "save the project": lambda: export(".coinnet"),
        "export the report": lambda: export(".html"),
        "weigh, 19 replicates": lambda: session.weigh(19),
        "list the links": show_links,
        "sort them": sort_links,
        "matrix": lambda: window.workspace.show_study("matrix"),
        "scatterplot": lambda: window.workspace.show_study("scatter"),
        "sweep": lambda: window.workspace.show_study("sweep"),
        "whole-network statistics": lambda: window.workspace.show_study("statistics"),
    }
    if nodes > 10_000:
        del actions["whole-network statistics"], actions["weigh, 19 replicates"]  # minutes each
    rows = []
    for name, action in actions.items():
        times = measure(window, action)
        rows.append((name, f"{session.summary.counts.links:,}", *times))
    window.leave()
    window.join()
    print_table(("Action", "Links", "First frame", "At rest", "Longest stall"), rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name), *map(int, sys.argv[1:]))
