"""What a spare copy needs beyond a project: full paths, which never leave this computer."""

import os
from contextlib import suppress
from dataclasses import replace
from itertools import chain, repeat
from pathlib import Path

from ...files.readers.origin import Origin, ProjectFile


def note_beside(spare: Path) -> Path:
    return spare.with_suffix(".home")


def note_of(origin: Origin) -> bytes:
    """The project's revision, after its path, and then two paths for each original file."""

    def full(path: Path | None) -> bytes:
        return os.fsencode(path.absolute()) if path else b""

    home = origin.project
    parts = [full(home.path), home.revision.encode()] if home else [b"", b""]
    parts += (full(path) for each in origin.sources for path in (each.path, each.claimed_path))
    return b"\0".join(parts)


def with_note(origin: Origin, spare: Path) -> Origin:
    """The origin of a recovered copy, as it was before the crash. Missing parts are unknown."""
    content = b""
    with suppress(OSError):
        content = note_beside(spare).read_bytes()
    parts = chain(map(os.fsdecode, content.split(b"\0")), repeat(""))

    def path() -> Path | None:
        return Path(name) if (name := next(parts)) else None

    home, revision = path(), next(parts)
    origin = origin.with_sources(lambda source: replace(source, path=path(), claimed_path=path()))
    return replace(origin, project=ProjectFile(home, revision) if home else None)
