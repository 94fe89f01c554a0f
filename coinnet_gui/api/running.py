"""From data and options to a network, through the same pipeline as the window."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from ..analyses.evidence.result import USUAL_REPLICATES
from ..core.errors import InputError, Question
from ..core.words import counted
from ..core.work import Progress
from ..figures.scene import needs_evidence, remark_on
from ..files.saving.record import is_project
from ..files.writers.export import Export
from ..files.writers.formats import CHART_FORMATS, FORMATS, Format, format_of, write_exports
from ..files.writers.privacy import disclosure_of
from ..studies.registry import QUESTIONS, STUDIES
from ..studies.study import Study, run_study
from .choices import picks_from, ticks_from
from .opening import opened
from .options import Options
from .questions import Spelling, advice


@dataclass(frozen=True, eq=False)
class Result:
    """A project under some options, ready to be described and written."""

    export: Export
    study: Study | None
    inputs: tuple[Path, ...]  # which are never written over
    notes: tuple[str, ...]

    def write(self, paths: Iterable[Path]) -> list[str]:
        """All or none. Returns notes on the columns that went out, and those held back."""
        targets = _targets(paths, self.study)
        write_exports(self.export, targets, self.inputs)
        written = [each for path, each in targets if not is_project(path)]
        with_attributes = any(each.holds_attributes for each in written)
        return disclosure_of(self.export).notes(with_attributes) if written else []

    def summary(self) -> Iterator[str]:
        project, chart = self.export.project, self.export.chart
        builder, network = project.builder, project.network
        yield f"{project.dataset.name}: {builder.size}"
        if builder.prepared and builder.features:
            yield f"Kind: {builder.prepared.kind.name}. {builder.prepared.kind_reason}"
            yield f"Scaling: {builder.features.scaling.name}"
        yield f"Links: {network.description}. {project.linking.reason}".rstrip()
        if network.filter_words:
            yield f"Kept: {network.filter_words}"
        yield f"Network: {counted(network.own_count, 'node')}, {project.counts}"
        if project.has_communities:
            found = project.communities
            yield f"Communities: {found.count:,}, modularity {found.modularity:z.3f}"
        if (periods := project.builder.periods).names:
            together = f"all together, of which {len(periods.names)} can be taken alone"
            yield f"Period: {periods.in_view or together}"
        if network.reattached:
            yield f"Linked back: {network.reattached:,}"
        if self.study and chart:
            yield f"{self.study.title}\n{chart.text}"
        elif project.evidence:
            yield from (f"{each.title} {each.answer(project).sentence}" for each in QUESTIONS)

    def remarks(self) -> list[str]:
        project = self.export.project
        stale = f"The project’s evidence {project.why_no_evidence}, so it is left out."
        remarks = remark_on(project), stale * bool(project.last_evidence and not project.evidence)
        return list(filter(None, remarks))


def run(
    source: Path | pd.DataFrame, options: Options, progress: Progress, spell: Spelling
) -> Result:
    picks, study = picks_from(options), STUDIES.get(options.study)
    targets = _targets(options.output, study)  # a wrong ending is refused before any work
    try:
        export, notes = opened(source, options, progress, spell)
    except Question as question:
        raise InputError(f"{question}{advice(question, spell)}") from None
    project, ticks = export.project, ticks_from(options, export.project.dataset)
    asks = any(each.needs_weighing and each.name == options.study for each in QUESTIONS)
    asks |= any(each.needs_evidence for _, each in targets)
    if options.evidence is not None:
        project = project.weighed(options.evidence)
    elif not project.evidence and (asks or needs_evidence(project)):
        project = project.weighed(USUAL_REPLICATES)
    chart = run_study(study, project, picks, strict=True).chart if study else None
    export = replace(
        export, project=project, coordinates=bool(options.coordinates), chart=chart, ticks=ticks
    )
    files = options.backdrop, *options.without_rows_in, *options.without_columns_in
    inputs = tuple(
        each for each in (*files, source if options.data_only else None) if isinstance(each, Path)
    )
    return Result(export, study, inputs, (*project.builder.notes, *notes))


def _targets(paths: Iterable[Path], study: Study | None) -> list[tuple[Path, Format]]:
    return [(path, format_of(path, CHART_FORMATS if study else FORMATS)) for path in paths]
