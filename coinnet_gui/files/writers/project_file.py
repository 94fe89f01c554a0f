"""Saving a project."""

from dataclasses import replace
from pathlib import Path
from typing import IO

from ... import __version__
from ..saving.archive import write_archive
from ..saving.digest import digest_of_links
from ..saving.locations import as_stored
from ..saving.record import FORMAT_VERSION, Data, Record, Results
from .rows import Export


def write_project(export: Export, out: IO[bytes], home: Path | None = None) -> None:
    """`home` is where the project will lie, so that it can tell the way to its original files."""
    analysis, evidence = export.analysis, export.analysis.project.evidence
    assert export.origin
    origin = export.origin.with_sources(lambda source: as_stored(source, home))
    results = Results(
        threshold=analysis.choice,
        positions=analysis.layout.xy,
        radius=analysis.layout.radius,
        communities=analysis.core.communities.group,
        evidence=evidence and replace(evidence, settings=replace(evidence.settings, backdrop=None)),
        kind=analysis.prepared.kind.name if analysis.has_table else None,
        nodes=analysis.nodes.labels,
        links=digest_of_links(analysis.core.links),
    )
    data = (Data(origin, analysis.project.dataset),)
    record = Record(
        FORMAT_VERSION, __version__, data, analysis.settings, results, export.page, export.view
    )
    write_archive(record, out, analysis.progress)
