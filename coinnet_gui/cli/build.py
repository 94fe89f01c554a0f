"""`coinnet build`: file to files, through the same pipeline as the window."""

import argparse
import sys
import time
from collections.abc import Sequence
from dataclasses import replace

from ..core.errors import NO_MEMORY, InputError, Question
from ..core.words import counted
from ..figures.page import Page
from ..figures.scene import needs_evidence, remark_on
from ..files.readers.choices import ImportChoices
from ..files.readers.reading import Reading
from ..files.readers.source import Source
from ..files.saving.record import View, is_project
from ..files.saving.restoring import restore
from ..files.writers.formats import CHART_FORMATS, FORMATS, format_of, write_exports
from ..files.writers.privacy import disclosure_of
from ..files.writers.rows import Export
from ..project import report
from ..project.analysis import Analysis
from ..project.dataset import Network
from ..project.evidence import USUAL_REPLICATES
from ..project.settings import COSTAS_TOPOLOGY
from ..project.stages import Project
from ..project.subset import Subset
from ..project.weighing import weigh
from ..studies.offered import INQUIRIES, STUDIES
from ..studies.study import run_study
from .figure_options import page_from, with_checked_looks
from .options import build_parser, choices_from, picks_from, settings_from
from .subset_options import subset_from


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
        advice = ""
        if isinstance(error, Question):
            advice = f" Choose with --{error.setting} {' | '.join(error.choices)}."
        print(f"coinnet: error: {error}{advice}", file=sys.stderr)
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
    options = build_parser().parse_args(arguments)
    picks, formats = picks_from(options), CHART_FORMATS if options.study else FORMATS
    targets = [(path, format_of(path, formats)) for path in options.output]
    export, list_notes = _opened(options, progress)
    analysis, study = export.analysis, STUDIES.get(options.study)
    dataset = analysis.project.dataset
    asks = any(each.needs_weighing and each.name == options.study for each in INQUIRIES)
    if options.evidence is not None or (
        not analysis.evidence and (asks or needs_evidence(analysis))
    ):
        replicates = USUAL_REPLICATES if options.evidence is None else options.evidence
        analysis.project.evidence = weigh(analysis, replicates)
    chart = run_study(study, analysis, picks, strict=True).chart if study else None
    inputs = options.join, options.backdrop, *options.without_rows_in, *options.without_columns_in
    own = export.origin.paths if export.origin else []
    write_exports(replace(export, chart=chart), targets, [*own, *filter(None, inputs)])

    summary = [f"{dataset.name}: {report.data_size(analysis)}"]
    if not analysis.given:
        prepared = analysis.prepared
        summary.append(f"Kind: {prepared.kind.name}. {prepared.kind_reason}")
        summary.append(f"Scaling: {analysis.features.scaling.name}")
    summary.append(f"Links: {report.recipe(analysis)}. {analysis.choice.reason}".rstrip())
    nodes = counted(len(analysis.core.nodes), "node")
    summary.append(f"Network: {nodes}, {report.count_words(analysis.counts)}")
    if analysis.has_communities:
        found = analysis.communities
        summary.append(f"Communities: {found.count:,}, modularity {found.modularity:.3f}")
    if extended := analysis.extended:
        summary.append(f"Linked back: {len(extended.nodes) - extended.own_count:,}")
    if analysis.evidence and not chart:
        summary += (f"{each.question} {each.answer(analysis).sentence}" for each in INQUIRIES)
    if chart:
        summary.append(f"{STUDIES[options.study].title}\n{chart.text}")
    summary += (f"Wrote {path}" for path, _ in targets)
    remarks = (
        remark_on(analysis),
        "The project’s evidence is stale under these settings, so it is left out."
        * bool(analysis.project.evidence and not analysis.evidence),
        "" if targets else "No -o was given, so nothing is written.",
    )
    written = [each for path, each in targets if not is_project(path)]
    with_attributes = any(each.holds_attributes for each in written)
    disclosed = disclosure_of(export).notes(with_attributes) if written else []
    return summary, [*analysis.notes, *list_notes, *disclosed, *filter(None, remarks)]


def _opened(options: argparse.Namespace, progress: ProgressBar) -> tuple[Export, list[str]]:
    """FILE under the options, and notes on listed names that it lacks."""
    choices, saved = choices_from(options), None
    if is_project(options.file):
        if replace(choices, missing=None) != ImportChoices():
            raise InputError(
                "A project keeps the way its data were read, so leave those options out."
            )
        saved = restore(options.file, progress)
        origin, project = saved.origin, saved.analysis.project
    settings = settings_from(options, saved.analysis.settings if saved else None)
    page = page_from(options, saved.page if saved else Page())
    if not saved:
        reading = Reading(Source.file(options.file), choices)
        project = Project(reading.dataset(progress))
        origin = reading.origin
        del reading  # its cells are large
    subset, notes = subset_from(options, project.dataset, progress)
    if subset != Subset():
        settings = settings.changed(subset=subset) if saved else replace(settings, subset=subset)
    if isinstance(project.dataset.content, Network) and (options.measure or options.scale):
        settings = replace(settings, topology=settings.topology or COSTAS_TOPOLOGY)
    analysis = with_checked_looks(Analysis(project, settings, progress), options)
    view = saved.view if saved and settings == saved.analysis.settings else View()
    return Export(analysis, options.coordinates, None, page, origin, view), notes
