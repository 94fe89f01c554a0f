"""A spare copy of unsaved work, which outlives a crash."""

import time
import uuid
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

from PySide6.QtCore import QLockFile, QObject, QTimer

from ...core.errors import InputError
from ...files.readers.origin import ProjectFile
from ...files.saving.record import ENDING
from ...files.writers.atomic import write_all
from ...files.writers.formats import FORMATS
from ..folders import own_folder
from ..jobs import Job, Runner
from ..session import Session
from .spare_note import note_beside, note_of

PREFIX = "spare-copy-"
DELAY_MS = 4000
# A large project is copied less often, so that this takes no more than a small share of the time.
REST_FACTOR = 20


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # it is stale only once its process has gone
    return lock


class Autosave(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session, self.runner = session, Runner("autosave", self)
        self._folder = own_folder() / "recovery"
        self.path = self._folder / f"{PREFIX}{uuid.uuid4().hex}{ENDING}"
        self._lock = _lock_for(self.path)
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self.write)
        self._home: ProjectFile | None = None
        self._complained = False

    def orphan(self) -> Path | None:
        """The latest copy that no running CoinNet is looking after."""
        with suppress(OSError):
            for path in sorted(
                self._folder.glob(f"{PREFIX}*{ENDING}"), key=lambda p: -p.stat().st_mtime
            ):
                if path != self.path and (lock := _lock_for(path)).tryLock(0):
                    lock.unlock()
                    return path
        return None

    def adopt(self, orphan: Path) -> None:
        """Once it has been recovered, it is this window's copy."""
        self.discard()
        self._lock.unlock()
        self.path, self._lock = orphan, _lock_for(orphan)
        self._lock.tryLock(0)

    def soon(self, home: ProjectFile | None) -> None:
        self._home = home
        if not self._timer.isActive():
            self._timer.start()

    def write(self) -> None:
        session, path = self._session, self.path
        if session.runner.running("build") or self.runner.busy or not session.picture:
            self._timer.start()
            return
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        export, home = session.snapshot(), self._home
        export = replace(export, project=export.project.variant())

        def work(job: Job) -> float:
            start, own = time.monotonic(), export.with_progress(job.progress)
            assert own.origin
            note = note_of(replace(own.origin, project=home))

            def write_note(out: IO[bytes]) -> None:
                out.write(note)

            # One at a time, so that there is no moment without a copy.
            write_all({path: partial(FORMATS[ENDING].write, own)})
            write_all({note_beside(path): write_note})
            return time.monotonic() - start

        self.runner.submit("write", work, self._written, self._failed)

    def discard(self) -> None:
        self._timer.stop()
        self.runner.cancel("write")
        # On the same thread, so that it comes after a write that is just finishing.
        path = self.path
        self.runner.submit(object(), lambda job: remove_copy(path))

    def close(self) -> None:
        self._timer.stop()
        self.runner.close()
        self.runner.join()
        remove_copy(self.path)
        self._lock.unlock()

    def _written(self, seconds: float) -> None:
        self._timer.setInterval(max(DELAY_MS, round(1000 * REST_FACTOR * seconds)))

    def _failed(self, error: InputError) -> None:
        if not self._complained:
            self._complained = True
            self._session.announced.emit(f"No spare copy is being kept, so save often. {error}")


def remove_copy(spare: Path) -> None:
    for path in spare, note_beside(spare):
        with suppress(OSError):
            path.unlink()
