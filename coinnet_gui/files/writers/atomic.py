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


def write_all(
    writers: Mapping[Path, Callable[[IO[bytes]], None]],
    last_check: Callable[[], None] = lambda: None,
) -> None:
    """Write each file beside its target, then replace all of the targets or none.

    `last_check` runs once the files are complete, and raises to leave the targets as they are.
    """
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
        last_check()
        _replace_all(drafts)
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def _replace_all(drafts: Mapping[Path, Path]) -> None:
    """Only a rename shows that a file is locked, so the earlier files are kept until the end."""
    begun: list[tuple[Path, Path]] = []
    try:
        for path, draft in drafts.items():
            with _explained(path):
                target = path.resolve()
                if len(drafts) > 1:  # a single rename needs no undoing
                    begun.append((target, draft))
                    with suppress(FileNotFoundError):
                        target.replace(_earlier(draft))
                draft.replace(target)
    except BaseException as error:
        if faults := "".join(_put_back(*each) for each in reversed(begun)):
            raise InputError(f"{error}{faults}".strip()) from error
        raise
    for _, draft in begun:
        with suppress(OSError):
            _earlier(draft).unlink()


def _earlier(draft: Path) -> Path:
    return draft.with_suffix(".old")


def _put_back(target: Path, draft: Path) -> str:
    """Undo as much of one replacement as was done. Returns a sentence if that fails too."""
    earlier = _earlier(draft)
    try:
        if earlier.exists():
            earlier.replace(target)
        elif not draft.exists():
            target.unlink()
    except OSError:
        if earlier.exists():
            return f" The earlier {target.name} could not be put back. It is now {earlier}."
        return f" The new {target} could not be removed."
    return ""


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0) or error.strerror or str(error)
        raise InputError(f"Cannot write {path}: {cause}.") from error
