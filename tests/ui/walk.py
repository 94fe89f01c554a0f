"""A seeded random walk over the real window.

    python -m tests.ui.walk SEED STEPS

It often acts while work is still running. Every so often it waits, and checks that what is on show
is what the settings give.
"""

import gc
import os
import random
import sys
import tempfile
import threading
import time
from collections import deque
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QDialog,
    QFileDialog,
    QScrollArea,
    QTabBar,
)

from coinnet_gui.files.resources import EXAMPLES
from coinnet_gui.files.writers.formats import FORMATS
from coinnet_gui.project.columns import link_columns
from coinnet_gui.project.project import Project
from coinnet_gui.studies.registry import STUDIES
from coinnet_gui.ui.application import application, collect_garbage_on_gui_thread
from coinnet_gui.ui.exporting.figure_dialog import ask_for_figure
from coinnet_gui.ui.widgets import ChoiceBox, NumberEdit
from coinnet_gui.ui.window import MainWindow

CHECK_EVERY, HANG_SECONDS = 25, 180
TYPED = "0", "0.1", "0,3", "0.5", "0.9", "1", "-0.2", "3", "85", "x", "", "nan", "1e9"
SKIPPED_COMMANDS = {"weigh"}  # 999 replicates; the walk weighs with fewer


class Walk:
    def __init__(self, window, seed, folder):
        self.window, self.session, self.folder = window, window.session, folder
        self.chance, self.log = random.Random(seed), deque(maxlen=12)

    @property
    def top(self):
        return QApplication.activeModalWidget() or self.window

    def pick(self, kind, usable=lambda widget: True):
        found = [
            w for w in self.top.findChildren(kind) if w.isVisible() and w.isEnabled() and usable(w)
        ]
        return self.chance.choice(found) if found else None

    def choose(self):
        if box := self.pick(
            ChoiceBox, lambda box: box.count() and box.accessibleName() != "Null tables"
        ):
            place = self.chance.randrange(box.count())
            self.log.append((box.accessibleName(), box.itemText(place)))
            if box.model().item(place).isEnabled():
                box.setCurrentIndex(place)
                box.activated.emit(place)

    def press(self):
        def plain(button):
            return not getattr(button, "menu", lambda: None)() and "Weigh" not in button.text()

        if button := self.pick(QAbstractButton, plain):
            self.log.append(button.text() or button.accessibleName())
            QTest.mouseClick(button, Qt.MouseButton.LeftButton, pos=QPoint(8, button.height() // 2))

    def type(self):
        if box := self.pick(NumberEdit):
            self.log.append((box.accessibleName(), text := self.chance.choice(TYPED)))
            box.selectAll()
            QTest.keyClicks(box, text + "\r")

    def point(self):
        """Click or drag in any view."""
        if view := self.pick(QAbstractScrollArea, lambda view: not isinstance(view, QScrollArea)):
            self.log.append(type(view).__name__)
            port, left = view.viewport(), Qt.MouseButton.LeftButton
            start, end = (
                QPoint(*(self.chance.randint(1, max(n, 2)) for n in port.size().toTuple()))
                for _ in "ab"
            )
            if hasattr(view, "point_of") and view.frame and self.chance.random() < 0.7:
                start = view.point_of(self.chance.randrange(len(view.frame.layout.xy)))
            QTest.mousePress(port, left, pos=start)
            if dragging := self.chance.random() < 0.4:
                QTest.mouseEvent(
                    QTest.MouseAction.MouseMove, port, left, Qt.KeyboardModifier.NoModifier, end
                )
            QTest.mouseRelease(port, left, pos=end if dragging else start)

    def switch_tabs(self):
        if bar := self.pick(QTabBar):
            bar.setCurrentIndex(self.chance.choice([0, self.chance.randrange(bar.count())]))

    def study(self):
        self.log.append(name := self.chance.choice(list(STUDIES)))
        self.window.workspace.show_study(name)

    def command(self):
        self.log.append(
            name := self.chance.choice(sorted({*self.window.commands} - SKIPPED_COMMANDS))
        )
        if name != "quit" or self.window.document.modified:
            self.window.commands[name].trigger()

    def undo(self):
        self.window.commands["undo"].trigger()

    def cancel(self):
        self.session.cancel()

    def weigh(self):
        self.session.weigh(19)

    def export(self):
        self.log.append(ending := self.chance.choice([*FORMATS, "figure", "methods"]))
        if ending in FORMATS:
            self.window.exporter.export(
                self.folder / f"out{ending}",
                FORMATS[ending],
                coordinates=self.chance.random() < 0.5,
            )
        elif ending == "figure":
            ask_for_figure(self.window.exporter)
        else:
            self.window.exporter.methods()

    def open(self):
        saved = sorted(self.folder.glob("*.coinnet"))
        self.log.append(
            path := self.chance.choice([*saved, *saved, *(each.path for each in EXAMPLES)])
        )
        self.window.open_file(path)

    def answer(self, dialog):
        """A file dialog gets a new name or is dismissed. Others are played with, then closed."""
        if isinstance(dialog, QFileDialog):
            if (
                dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
                and self.chance.random() < 0.8
            ):
                dialog.fileSelected.emit(
                    str(self.folder / f"{self.chance.randrange(3)}.{dialog.defaultSuffix()}")
                )
            dialog.reject()
        elif (button := getattr(dialog, "open_button", None)) and self.chance.random() < 0.6:
            button.click()
        else:
            self.chance.choice(
                [self.press, self.press, self.choose, self.type, self.point, dialog.reject]
            )()

    def step(self):
        if (dialog := self.top) is not self.window:
            self.answer(dialog)
        else:
            weights = {
                self.choose: 22,
                self.press: 12,
                self.type: 8,
                self.point: 12,
                self.switch_tabs: 12,
                self.study: 8,
                self.command: 12,
                self.undo: 6,
                self.cancel: 3,
                self.weigh: 4,
                self.export: 4,
                self.open: 3,
            }
            (action,) = self.chance.choices(list(weights), list(weights.values()))
            self.log.append(action.__name__)
            action()
        self.wait(self.chance.choice([0, 0, 0.005, 0.03, 0.1]))

    def wait(self, seconds):
        deadline = time.monotonic() + seconds
        while QApplication.processEvents() or time.monotonic() < deadline:
            time.sleep(0.002)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def rest(self):
        deadline = time.monotonic() + HANG_SECONDS
        while self.session.busy or self.window.drawing.busy:
            assert time.monotonic() < deadline, f"It hangs, after {list(self.log)}"
            self.wait(0.01)

    def check(self):
        self.rest()
        for dialog in self.window.findChildren(QDialog):
            dialog.isVisible() and not dialog.isModal() and dialog.close()
        if picture := self.session.picture:
            assert picture.settings == self.session.settings, f"Stale, after {list(self.log)}"
            project = picture.summary.project
            fresh = Project(project.dataset, picture.settings, last_evidence=project.last_evidence)
            assert np.array_equal(fresh.links.keys, picture.scene.links.keys), list(self.log)
            assert link_columns(fresh).keys() == picture.link_columns.keys(), list(self.log)
            assert picture.layout.xy.shape == (len(fresh.nodes), 2)

    def run(self, steps):
        """It ends early if it happens to quit. The result is the number of steps taken."""
        if not self.session.summary:
            self.window.open_example(EXAMPLES[2])
        self.rest()
        for number in range(1, steps + 1):
            self.step()
            if not self.window.isVisible():
                return number
            if number % CHECK_EVERY == 0:
                self.check()
        return steps


def megabytes():
    """Needs Linux."""
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def main(folder, seed, steps):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    collect_garbage_on_gui_thread(application())
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
    done, errors = 0, []

    def report(*error):
        errors.append(error[1])
        sys.__excepthook__(*error)
        print("after", list(walk.log), file=sys.stderr)

    sys.excepthook = report
    window = None
    while done < steps:
        if not window:
            window = MainWindow()
            window.resize(1366, 768)
            window.show()
        walk = Walk(window, f"{seed} {done}", folder)
        done += walk.run(min(steps - done, 500))
        walk.rest()
        if done >= steps or not window.isVisible():
            window.leave()
            window.join()
            window = window.deleteLater()
        walk.wait(2)
        threads = [each.name for each in threading.enumerate() if each.name.startswith("coinnet")]
        held = f"{megabytes():.0f} MB, {len(gc.get_objects()):,} objects, "
        held += f"{len(QApplication.allWidgets()):,} widgets"
        print(f"{done:,} steps, {len(errors)} errors, {held}, {len(threads)} threads", flush=True)
    return bool(errors)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        sys.exit(main(Path(name), *map(int, sys.argv[1:])))
