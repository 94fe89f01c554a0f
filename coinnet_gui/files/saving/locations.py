"""Where a project's original files lie, as far as a file that is shared may tell."""

import os
import re
from dataclasses import replace
from pathlib import Path

from ..readers.source import Source, is_file

# A longer way round would name folders that have nothing to do with the project.
MOST_STEPS_UP = 2


def as_stored(source: Source, project: Path | None) -> Source:
    """With the way from the project's folder to the file, if the two lie near each other."""
    place = source.path or source.claimed_path
    way = (
        _way(_real(project).parent, _real(place.parent) / place.name) if project and place else None
    )
    return Source(source.name, None, source.loaded().content, way)


def as_opened(source: Source, project: Path) -> Source:
    """Only a file beside the project, under the name that the window shows, is read unasked."""
    folder, way = _real(project).parent, source.claimed_path
    beside = folder / Path(source.name).name
    # A full path could lead to another computer, even just to see if the file is there.
    usable = way and not way.anchor and _is_text(way)
    claimed = Path(os.path.normpath(folder / way)) if way and usable else None
    place = next((each for each in (claimed, beside) if each and is_file(each)), claimed)
    if place == beside and is_file(beside) and not beside.is_symlink():
        return replace(source, path=beside, claimed_path=None)
    return replace(source, claimed_path=place)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _way(folder: Path, file: Path) -> Path | None:
    """Never down from the top of a disk, or through the home folder, which has the user's name."""
    home = _real(Path.home())
    for steps, shared in enumerate([folder, *folder.parents][: MOST_STEPS_UP + 1]):
        if file.is_relative_to(shared):
            through_home = shared in home.parents and file.is_relative_to(home)
            way = Path(*[os.pardir] * steps, file.relative_to(shared))
            if through_home or (steps and shared == shared.parent) or not _is_text(way):
                return None
            return way
    return None


def _is_text(path: Path) -> bool:
    """Some systems allow names that are not text, and none allows a null character."""
    return not re.search("[\0\ud800-\udfff]", str(path))
