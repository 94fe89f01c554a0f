"""Opening a project, just as it was left."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ...core.errors import InputError, naming
from ...core.words import quoted
from ...core.work import Progress, interruptibly
from ...data.dataset import Samples
from ...figures.page import Page
from ...project.analysis import COMMUNITIES, Analysis
from ...project.fitting import answered, fitted
from ...project.report import data_size
from ...project.stages import Project
from ..readers.backdrops import backdrop_from
from ..readers.origin import Origin, ProjectFile
from .archive import opened, read_record, revision_of
from .checks import check_record, require
from .format_1 import OldProject, kind_then
from .locations import as_opened
from .record import Record, View
from .rereading import reread
from .results import put_back


@dataclass(frozen=True, eq=False)
class Restored:
    origin: Origin
    analysis: Analysis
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
        if plan := settings.backdrop:
            settings = replace(settings, backdrop=backdrop_from(plan.name, plan.files))
        project = Project(data.dataset, spare_pairs)
        as_saved = _with_kind(Analysis(project, settings, progress), record.results.kind)
        fitting, on_settings = fitted(as_saved)
        analysis, on_answers = answered(replace(as_saved, settings=fitting))
        on_settings += on_answers
        if analysis.settings.link_back:
            project.results.clear()  # linking back has used a T and communities of its own
        if (kind := analysis.settings.kind) and not settings.kind:
            record = _with_kind_of_evidence(record, kind)
            if old and not on_settings:
                on_reading.append(f"The values are still taken for {kind}, as they were saved.")
        exact = same_data and analysis.settings.agrees(as_saved.settings, COMMUNITIES)
        view, on_results = put_back(record, analysis, exact)
        notes = [*on_settings, *on_results, *on_reading]
        if not same_data:
            notes.insert(
                0,
                f"CoinNet now reads {quoted(data.origin.source.name)} differently than when this "
                f"project was saved, so the links may have changed. It now gives "
                f"{data_size(analysis)}.",
            )
        origin = data.origin.with_sources(lambda source: as_opened(source, path))
        origin = replace(origin, project=ProjectFile(path.absolute(), revision))
        return Restored(origin, analysis, record.page, view, tuple(notes))


def _unpacked(path: Path) -> tuple[Record | OldProject, str]:
    with opened(path) as archive:
        stored = read_record(archive)
        if isinstance(stored, OldProject):
            record, origins = stored.record, [stored.origin]
        else:
            record, origins = stored, [each.origin for each in stored.data]
        require(bool(origins), "the data")
        require(
            not record.settings.backdrop or bool(record.settings.backdrop.files), "the backdrop"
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


def _with_kind(analysis: Analysis, kind: str | None) -> Analysis:
    """The kind of data as it was saved, even if it would now be guessed otherwise."""
    if kind is None or analysis.settings.kind:
        return analysis
    with suppress(InputError):
        if analysis.prepared.kind.name == kind:
            return analysis
    return replace(analysis, settings=analysis.settings.with_kind(kind))


def _with_kind_of_evidence(record: Record, kind: str) -> Record:
    """So that evidence stays current when a guessed kind becomes a chosen one."""
    evidence = record.results.evidence
    if not evidence or evidence.settings.kind:
        return record
    evidence = replace(evidence, settings=replace(evidence.settings, kind=kind))
    return replace(record, results=replace(record.results, evidence=evidence))
