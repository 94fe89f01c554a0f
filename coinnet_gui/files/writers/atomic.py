"""Writing files so that a failure leaves the earlier ones whole."""

import errno
import os
import shutil
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from ...core.errors import InputError

_CAUSES = {
    errno.ENOENT: "its folder does not exist",
    errno.EISDIR: "it is a folder",
    errno.ENOSPC: "the disk is full",
    errno.EACCES: "it is read-only, or open in another program",
    errno.EROFS: "the disk is read-only",
}


def write_all(writers: Mapping[Path, Callable[[IO[bytes]], None]]) -> None:
    """Write each file beside its target, and replace the targets only when all are complete."""
    drafts: dict[Path, Path] = {}
    try:
        # Every draft is made first, so that a bad path is reported before any long work.
        for path in writers:
            with _explained(path):
                if path.is_dir():
                    raise OSError(errno.EISDIR, "")
                if path.exists() and not os.access(path, os.W_OK):
                    raise OSError(errno.EACCES, "")
                drafts[path] = path.resolve().with_name(f".coinnet-{uuid.uuid4().hex[:12]}.part")
                drafts[path].touch(exist_ok=False)
                if path.exists():
                    shutil.copymode(path, drafts[path])
        for path, write in writers.items():
            with _explained(path), drafts[path].open("wb") as out:
                write(out)
                out.flush()
                os.fsync(out.fileno())
        for path, draft in drafts.items():
            with _explained(path):
                draft.replace(path.resolve())
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0) or error.strerror or str(error)
        raise InputError(f"Cannot write {path}: {cause}.") from error
