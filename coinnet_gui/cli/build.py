"""`coinnet build`: file to files, through the same pipeline as the window."""

import sys
import time
from collections.abc import Sequence
from dataclasses import replace

from ..core.errors import InputError, Question
from ..core.words import counted
from ..figures.scene import check_colour
from ..files.readers.reading import read_dataset
from ..files.readers.source import Source
from ..files.writers.formats import CHART_FORMATS, FORMATS, format_of, write_exports
from ..files.writers.rows import Export
from ..project import report
from ..project.analysis import Analysis
from ..project.dataset import Network
from ..project.settings import COSTAS_TOPOLOGY
from ..project.stages import Project
from ..studies.offered import STUDIES
from ..studies.study import run_study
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
    except KeyboardInterrupt:
        print("coinnet: cancelled.", file=sys.stderr)
        return 130
    for note in notes:
        print(f"note: {note}", file=sys.stderr, flush=True)
    print(*summary, sep="\n")
    return 0


def _build(arguments: Sequence[str], progress: ProgressBar) -> tuple[list[str], list[str]]:
    options = build_parser().parse_args(arguments)
    settings = settings_from(options)
    picks, formats = picks_from(options), CHART_FORMATS if options.study else FORMATS
    targets = [(path, format_of(path, formats)) for path in options.output]
    dataset = read_dataset(Source.file(options.file), choices_from(options), progress)
    subset, list_notes = subset_from(options, dataset, progress)
    if isinstance(dataset.content, Network) and (options.measure or options.scale):
        settings = replace(settings, topology=settings.topology or COSTAS_TOPOLOGY)
    analysis = Analysis(Project(dataset), replace(settings, subset=subset), progress)
    check_colour(analysis)
    chart = (
        run_study(STUDIES[options.study], analysis, picks, strict=True).chart
        if options.study
        else None
    )
    inputs = options.file, options.join, *options.without_rows_in, *options.without_columns_in
    write_exports(Export(analysis, options.coordinates, chart), targets, filter(None, inputs))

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
    if chart:
        summary.append(f"{STUDIES[options.study].title}\n{chart.text}")
    summary += (f"Wrote {path}" for path, _ in targets)
    remarks = (
        report.why_no_links(analysis),
        "" if targets else "No -o was given, so nothing is written.",
    )
    return summary, [*analysis.notes, *list_notes, *filter(None, remarks)]
