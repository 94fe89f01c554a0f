"""A file, a project or a DataFrame, under the options."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.errors import InputError, naming
from ..core.work import Progress
from ..data.dataset import Dataset, ImportedNetwork
from ..figures.page import Page
from ..files.command import checksum_of
from ..files.readers.choices import ImportChoices
from ..files.readers.origin import Origin
from ..files.readers.questions import read_with_questions
from ..files.readers.reading import Reading
from ..files.readers.source import Source
from ..files.saving.record import is_project
from ..files.saving.restoring import Restored, restore
from ..files.writers.export import Export
from ..project.mismatches import without_absent_labels
from ..project.names import named_members
from ..project.project import Project
from ..settings.declaration import declared
from ..settings.recipe import Settings
from .choices import choices_from, settings_from, with_checked_looks, with_dates_as_attributes
from .frames import frame_dataset, frame_origin
from .options import Options
from .questions import Spelling, raise_open_questions
from .subset_options import subset_from

if TYPE_CHECKING:
    import pandas as pd


def opened(
    source: "Path | pd.DataFrame", options: Options, progress: Progress, spell: Spelling
) -> tuple[Export, list[str]]:
    """With notes on names that the data lack."""
    choices, saved = choices_from(options), None
    plain = replace(choices, missing=None) == ImportChoices()
    if isinstance(source, Path) and is_project(source):
        if not (plain or options.data_only):
            raise InputError(
                "A project keeps the way its data were read, so leave those options out, or add "
                "--data-only to start again from its files."
                + " To keep a column out of an export, use --hold-back COL."
                * bool(options.ignore)
            )
        saved = restore(source, progress)
        if not options.data_only:
            return _changed_project(saved, options, progress)
    elif options.data_only:
        raise InputError("--data-only is for a project, and FILE is not one.")
    if not saved:
        choices = with_dates_as_attributes(choices, options)
        plain = plain and not choices.roles
    settings, page = settings_from(options, None), Page(**options.given_for(declared(Page)))
    passed: list[tuple[Project, list[str]]] = []

    def check(dataset: Dataset, settings: Settings) -> None:
        subset, notes = subset_from(options, settings.data.subset, dataset, progress)
        project = Project(dataset, settings.updated(subset=subset), progress)
        passed.append((_with_looks(project, options), notes))

    origin: Origin | None = None
    if plain and not isinstance(source, Path):
        check(frame_dataset(source), settings)
    else:
        origin = checked(_origin(source, choices, saved), options)
        found = read_with_questions(
            Reading(origin.source, origin.choices), settings, check, progress
        )
        raise_open_questions(found, spell)
        origin = found.reading.origin
    project, notes = passed[0]
    return Export(project, page=page, origin=origin), notes


def _origin(
    source: "Path | pd.DataFrame", choices: ImportChoices, saved: Restored | None
) -> Origin:
    """The files to read: those named, or the copies that a project holds."""
    if not isinstance(source, Path):
        return frame_origin(source, choices)
    join, own = choices.join, saved and saved.origin.choices.join
    if join and own and own.source.name == join.source.name:
        choices = replace(choices, join=replace(join, source=own.source))
    return Origin(saved.origin.source if saved else Source.file(source), choices)


def _changed_project(
    saved: Restored, options: Options, progress: Progress
) -> tuple[Export, list[str]]:
    origin, project, view = checked(saved.origin, options), saved.project, saved.view
    settings = project.settings.updated(named_members=named_members(project))
    if options.kind and (prepared := project.builder.prepared):
        settings = settings.with_kind(prepared.kind.name)
    subset, notes = subset_from(options, settings.data.subset, project.dataset, progress)
    # First, so that the other options are about the rows as they are then grouped.
    changed = settings_from(options, settings.changed(subset=subset))
    project = _with_looks(replace(project, settings=changed), options)
    if project.settings != settings:
        view = replace(view, selected=None, viewport=None)
    notes += without_absent_labels(project.dataset, project.settings)[1]
    page = replace(saved.page, **options.given_for(declared(Page)))
    return Export(project, page=page, origin=origin, view=view), [*saved.notes, *notes]


def _with_looks(project: Project, options: Options) -> Project:
    settings = project.settings
    if isinstance(project.dataset.content, ImportedNetwork) and (options.measure or options.scale):
        project = replace(project, settings=settings.updated(topology=settings.last_topology))
    return with_checked_looks(project, options)


def checked(origin: Origin, options: Options) -> Origin:
    """The files are loaded here, so that the bytes that were checked are those that are read."""
    source, join = _checked(origin.source, options.checksum, "--checksum"), origin.choices.join
    if join:
        join = replace(join, source=_checked(join.source, options.join_checksum, "--join-checksum"))
    elif options.join_checksum:
        raise InputError("--join-checksum needs --join FILE.")
    return replace(origin, source=source, choices=replace(origin.choices, join=join))


def _checked(source: Source, checksum: str | None, option: str) -> Source:
    if checksum is None:
        return source
    with naming(source.name):
        source = source.loaded()
        if (found := checksum_of(source)) != checksum:
            raise InputError(
                f"The file has changed since this command was made: its checksum is {found}, not "
                f"{checksum}. For the same network, give the earlier file, or give a project that "
                f"was saved from it and add --data-only. To use it as it is now, remove {option}."
            )
    return source
