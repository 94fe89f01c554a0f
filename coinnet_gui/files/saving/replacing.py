"""Files that must not be written over: the user's data, and work that is saved nowhere else."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from ...core.errors import InputError
from ..readers.origin import ProjectFile
from ..readers.source import Source, is_file
from .archive import opened, read_record, revision_of


class ChangedOnDisk(InputError):
    def __init__(self, path: Path, revision: str | None) -> None:
        self.revision = revision  # that it has now
        super().__init__(
            f"{path} was not replaced, because it has been changed since it was opened here. "
            "Save under another name."
        )


def check_not_data(targets: Iterable[Path], sources: Collection[Source]) -> None:
    for target in filter(is_file, targets):
        for source in sources:
            places = [p for p in (source.path, source.claimed_path) if p and is_file(p)]
            if any(map(target.samefile, places)) or _holds(target, source.content):
                raise InputError(f"{target} holds your data. Export under another name.")
            # The file may have been moved, and edited too.
            if not places and target.name.casefold() == source.name.casefold():
                raise InputError(
                    f"{target} has the name of a file that this project was made from, so it "
                    "may hold your data. Export under another name."
                )


def _holds(path: Path, content: bytes | None) -> bool:
    with suppress(OSError):
        return (
            bool(content and path.stat().st_size == len(content)) and path.read_bytes() == content
        )
    return False


def revision_on_disk(path: Path) -> str | None:
    """None if there is no project to be read."""
    with suppress(InputError), opened(path) as archive:
        return revision_of(archive)
    return None


def check_replaceable(path: Path, known: ProjectFile | None) -> None:
    """A damaged project may yet be mended, and a newer one holds what this version would lose."""
    if not _has_content(path) or (known and known.revision == revision_on_disk(path)):
        return
    try:
        with opened(path) as archive:
            if archive.testzip():
                raise ValueError
            read_record(archive)
    except InputError as error:
        raise InputError(
            f"{path.name} was not replaced; save under another name. {error}"
        ) from error


def check_unchanged(targets: Iterable[Path], known: ProjectFile | None) -> None:
    """Another window, or a command, may have saved to the project since it was opened."""
    if known and _has_content(known.path):
        for path in filter(_has_content, targets):
            if path.samefile(known.path) and (now := revision_on_disk(path)) != known.revision:
                raise ChangedOnDisk(path, now)


def _has_content(path: Path) -> bool:
    return is_file(path) and path.stat().st_size > 0
