"""Opening a project, just as it was left."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ...core.errors import InputError, naming
from ...core.words import quoted
from ...core.work import Progress, interruptibly
from ...data.dataset import Samples
from ...figures.page import Page
from ...project.fitting import answered, fitted
from ...project.project import Project
from ..readers.backdrops import backdrop_from
from ..readers.origin import Origin, ProjectFile
from .archive import opened, read_record, revision_of
from .checks import check_record, require
from .format_1 import OldProject, changed_methods, kind_then
from .locations import as_opened
from .record import Record, View
from .rereading import reread
from .results import put_back


@dataclass(frozen=True, eq=False)
class Restored:
    origin: Origin
    project: Project
    page: Page
    view: View
    notes: tuple[str, ...]  # on whatever is not as it was saved, or would now be read otherwise


def restore(path: Path, progress: Progress, spare_pairs: int = 0) -> Restored:
    with naming(path.name):
        stored, revision = interruptibly(lambda: _unpacked(path), "Opening the project", progress)
        old = isinstance(stored, OldProject)
        record, same_data, on_reading = (
            _migrated(stored, progress) if isinstance(stored, OldProject) else (stored, True, [])
        )
        (data,), settings = record.data, record.settings
        if plan := settings.style.backdrop:
            settings = settings.updated(backdrop=backdrop_from(plan.name, plan.files))
        project = Project(data.dataset, settings, progress, spare_pairs=spare_pairs)
        as_saved = _with_kind(project, record.results.kind)
        fitting, on_settings = fitted(as_saved)
        project, on_answers = answered(replace(as_saved, settings=fitting))
        on_settings += on_answers
        if (kind := project.settings.data.kind) and not settings.data.kind:
            record = _with_kind_of_evidence(record, kind)
            if old and not on_settings:
                on_reading.append(f"The values are still taken for {kind}, as they were saved.")
        exact = same_data and project.settings.communities_key == as_saved.settings.communities_key
        if old and (changed := changed_methods(project)):
            exact = False
            on_settings.append(changed)
        project, view, on_results = put_back(record, project, exact)
        notes = [*on_settings, *on_results, *on_reading]
        if not same_data:
            notes.insert(
                0,
                f"CoinNet now reads {quoted(data.origin.source.name)} differently than when this "
                f"project was saved, so the links may have changed. It now gives "
                f"{project.builder.size}.",
            )
        origin = data.origin.with_sources(lambda source: as_opened(source, path))
        origin = replace(origin, project=ProjectFile(path.absolute(), revision))
        return Restored(origin, project, record.page, view, tuple(notes))


def _unpacked(path: Path) -> tuple[Record | OldProject, str]:
    with opened(path) as archive:
        stored = read_record(archive)
        if isinstance(stored, OldProject):
            record, origins = stored.record, [stored.origin]
        else:
            record, origins = stored, [each.origin for each in stored.data]
        require(bool(origins), "the data")
        require(
            not record.settings.style.backdrop or bool(record.settings.style.backdrop.files),
            "the backdrop",
        )
        check_record(record, origins)
        return stored, revision_of(archive)


def _migrated(old: OldProject, progress: Progress) -> tuple[Record, bool, list[str]]:
    """The record with its data, whether those are as they were saved, and notes."""
    found, record = reread(old, progress), old.record
    content, choices = found.data.dataset.content, old.origin.as_read or old.origin.choices
    kind = kind_then(content, choices, record.settings) if isinstance(content, Samples) else None
    record = replace(record, data=(found.data,), results=replace(record.results, kind=kind))
    return record, found.exact, found.notes


def _with_kind(project: Project, kind: str | None) -> Project:
    """The kind of data as it was saved, even if it would now be guessed otherwise."""
    if kind is None or project.settings.data.kind:
        return project
    with suppress(InputError):
        if (prepared := project.builder.prepared) and prepared.kind.name == kind:
            return project
    return replace(project, settings=project.settings.with_kind(kind))


def _with_kind_of_evidence(record: Record, kind: str) -> Record:
    """So that evidence stays current when a guessed kind becomes a chosen one."""
    evidence = record.results.evidence
    if not evidence or evidence.settings.data.kind:
        return record
    evidence = replace(evidence, settings=evidence.settings.updated(kind=kind))
    return replace(record, results=replace(record.results, evidence=evidence))
