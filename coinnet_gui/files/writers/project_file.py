"""Saving a project."""

from dataclasses import replace
from pathlib import Path
from typing import IO

from ...core.suggest import Suggestion
from ...version import __version__
from ..saving.archive import write_archive
from ..saving.digest import digest_of_links
from ..saving.locations import as_stored
from ..saving.record import FORMAT_VERSION, Data, Record, Results
from .export import Export


def write_project(export: Export, out: IO[bytes], home: Path | None = None) -> None:
    """`home` is where the project will lie, so that it can tell the way to its original files."""
    project, evidence = export.project, export.project.last_evidence
    linking, prepared = project.linking, project.builder.prepared
    assert export.origin
    origin = export.origin.with_sources(lambda source: as_stored(source, home))
    results = Results(
        threshold=Suggestion(linking.threshold, linking.reason),
        positions=project.layout.xy,
        radius=project.layout.radius,
        communities=project.tested.communities.group,
        evidence=evidence and replace(evidence, settings=evidence.settings.updated(backdrop=None)),
        kind=prepared.kind.name if prepared else None,
        nodes=project.nodes.labels,
        links=digest_of_links(project.tested.links),
    )
    data = (Data(origin, project.dataset),)
    record = Record(
        FORMAT_VERSION, __version__, data, project.settings, results, export.page, export.view
    )
    write_archive(record, out, project.progress)
