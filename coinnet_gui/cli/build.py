"""`coinnet build`: file to files, through the same pipeline as the window."""

import argparse
import sys
import time
from collections.abc import Sequence
from dataclasses import replace

from ..analyses.evidence.result import USUAL_REPLICATES
from ..core.errors import NO_MEMORY, InputError, Question
from ..core.words import counted
from ..data.dataset import Dataset, ImportedNetwork
from ..figures.page import Page
from ..figures.scene import needs_evidence, remark_on
from ..files.readers.choices import ImportChoices
from ..files.readers.questions import read_with_questions
from ..files.readers.reading import Reading
from ..files.saving.record import View, is_project
from ..files.saving.restoring import restore
from ..files.writers.export import Export
from ..files.writers.formats import CHART_FORMATS, FORMATS, format_of, write_exports
from ..files.writers.privacy import disclosure_of
from ..project.mismatches import without_absent_labels
from ..project.names import named_members
from ..project.project import Project
from ..settings.recipe import Settings
from ..studies.registry import QUESTIONS, STUDIES
from ..studies.study import run_study
from .export_options import ticks_from
from .figure_options import page_from, with_checked_looks
from .options import build_parser, choices_from, picks_from, settings_from
from .questions import advice, raise_open_questions
from .source_options import checked, origin_from
from .subset_options import subset_from
from .values import with_codes_read


class ProgressBar:
    """One line on standard error, if that is a terminal and the work takes a while."""

    WIDTH = 60

    def __init__(self) -> None:
        self._next_time = time.monotonic() + 0.5 if sys.stderr.isatty() else float("inf")
        self._shown = False

    def __call__(self, step: str, share: float | None) -> None:
        if time.monotonic() >= self._next_time:
            self._next_time, self._shown = time.monotonic() + 0.1, True
            bar = "..." if share is None else f"[{'#' * round(20 * share):<20}]"
            print(f"\r{f'{step} {bar}':<{self.WIDTH}}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._shown:
            print(f"\r{'':<{self.WIDTH}}\r", end="", file=sys.stderr, flush=True)


def build(arguments: Sequence[str]) -> int:
    progress = ProgressBar()
    try:
        try:
            summary, notes = _build(arguments, progress)
        finally:
            progress.clear()
    except InputError as error:
        ways = advice(error) if isinstance(error, Question) else ""
        print(f"coinnet: error: {error}{ways}", file=sys.stderr)
        return 2
    except MemoryError:
        print(f"coinnet: error: {NO_MEMORY}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("coinnet: cancelled.", file=sys.stderr)
        return 130
    for note in notes:
        print(f"note: {note}", file=sys.stderr, flush=True)
    print(*summary, sep="\n")
    return 0


def _build(arguments: Sequence[str], progress: ProgressBar) -> tuple[list[str], list[str]]:
    options = with_codes_read(build_parser().parse_args(arguments))
    picks, formats = picks_from(options), CHART_FORMATS if options.study else FORMATS
    targets = [(path, format_of(path, formats)) for path in options.output]
    export, list_notes = _opened(options, progress)
    project, study = export.project, STUDIES.get(options.study)
    dataset = project.dataset
    export = replace(export, ticks=ticks_from(options, dataset))
    asks = any(each.needs_weighing and each.name == options.study for each in QUESTIONS)
    if options.evidence is not None or (not project.evidence and (asks or needs_evidence(project))):
        replicates = USUAL_REPLICATES if options.evidence is None else options.evidence
        project = project.weighed(replicates)
    chart = run_study(study, project, picks, strict=True).chart if study else None
    inputs = options.join, options.backdrop, *options.without_rows_in, *options.without_columns_in
    own = export.origin.paths if export.origin else []
    own += [options.file] if options.data_only else []
    write_exports(
        export := replace(export, project=project, chart=chart),
        targets,
        [*own, *filter(None, inputs)],
    )

    summary = [f"{dataset.name}: {project.builder.size}"]
    if (prepared := project.builder.prepared) and (features := project.builder.features):
        summary.append(f"Kind: {prepared.kind.name}. {prepared.kind_reason}")
        summary.append(f"Scaling: {features.scaling.name}")
    summary.append(f"Links: {project.network.description}. {project.linking.reason}".rstrip())
    nodes = counted(len(project.builder.nodes), "node")
    summary.append(f"Network: {nodes}, {project.counts}")
    if project.has_communities:
        found = project.communities
        summary.append(f"Communities: {found.count:,}, modularity {found.modularity:z.3f}")
    if reattached := project.network.reattached:
        summary.append(f"Linked back: {reattached:,}")
    if project.evidence and not chart:
        summary += (f"{each.title} {each.answer(project).sentence}" for each in QUESTIONS)
    if chart:
        summary.append(f"{STUDIES[options.study].title}\n{chart.text}")
    summary += (f"Wrote {path}" for path, _ in targets)
    remarks = (
        remark_on(project),
        "The project’s evidence is stale under these settings, so it is left out."
        * bool(project.last_evidence and not project.evidence),
        "" if targets else "No -o was given, so nothing is written.",
    )
    written = [each for path, each in targets if not is_project(path)]
    with_attributes = any(each.holds_attributes for each in written)
    disclosed = disclosure_of(export).notes(with_attributes) if written else []
    return summary, [*project.builder.notes, *list_notes, *disclosed, *filter(None, remarks)]


def _opened(options: argparse.Namespace, progress: ProgressBar) -> tuple[Export, list[str]]:
    """FILE under the options, and notes on names that it lacks."""
    choices = choices_from(options)
    if options.data_only and not is_project(options.file):
        raise InputError("--data-only is for a project, and FILE is not one.")
    if is_project(options.file) and not options.data_only:
        if replace(choices, missing=None) != ImportChoices():
            raise InputError(
                "A project keeps the way its data were read, so leave those options out, or add "
                "--data-only to start again from its files."
                + " To keep a column out of an export, use --hold-back COL."
                * bool(options.ignore)
            )
        return _changed_project(options, progress)
    settings, page = settings_from(options, None), page_from(options, Page())
    stored = restore(options.file, progress).origin if options.data_only else None
    origin = origin_from(options, choices, stored)
    passed: list[tuple[Project, list[str]]] = []

    def check(dataset: Dataset, settings: Settings) -> None:
        subset, notes = subset_from(options, settings.data.subset, dataset, progress)
        project = _analysis(Project(dataset), settings.updated(subset=subset), options, progress)
        _ = project.builder
        passed.append((project, notes))

    found = read_with_questions(Reading(origin.source, origin.choices), settings, check, progress)
    raise_open_questions(found)
    project, notes = passed[0]
    return Export(project, options.coordinates, None, page, found.reading.origin, View()), notes


def _changed_project(
    options: argparse.Namespace, progress: ProgressBar
) -> tuple[Export, list[str]]:
    saved = restore(options.file, progress)
    origin, project = checked(saved.origin, options), saved.project
    settings = project.settings.updated(named_members=named_members(project))
    if options.kind and (prepared := project.builder.prepared):
        settings = settings.with_kind(prepared.kind.name)
    subset, notes = subset_from(options, settings.data.subset, project.dataset, progress)
    # First, so that the other options are about the rows as they are then grouped.
    changed = settings_from(options, settings.changed(subset=subset))
    project, view = _analysis(project, changed, options, progress), saved.view
    if project.settings != settings:
        view = replace(view, selected=None, viewport=None)
    notes += without_absent_labels(project.dataset, project.settings)[1]
    page = page_from(options, saved.page)
    return Export(project, options.coordinates, None, page, origin, view), [*saved.notes, *notes]


def _analysis(
    project: Project, settings: Settings, options: argparse.Namespace, progress: ProgressBar
) -> Project:
    if isinstance(project.dataset.content, ImportedNetwork) and (options.measure or options.scale):
        settings = settings.updated(topology=settings.last_topology)
    return with_checked_looks(replace(project, settings=settings, progress=progress), options)
