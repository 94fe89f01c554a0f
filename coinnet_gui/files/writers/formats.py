"""The export formats, one row each, and the one way to write them."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

import numpy as np

from ...core.errors import InputError
from ...data.listings import Listing
from ..readers.source import Source
from ..saving.record import ENDING, is_project
from ..saving.replacing import check_not_data, check_replaceable, check_unchanged
from .atomic import write_all
from .csv_tables import mark_encoding, write_links, write_nodes
from .export import Export
from .gexf import write_gexf
from .gis import write_geojson, write_wkt
from .graphml import write_graphml
from .listings import as_text
from .matrix import write_matrix
from .pajek import write_pajek
from .privacy import guarded
from .project_file import write_project
from .xgmml import write_xgmml


@dataclass(frozen=True)
class Format:
    ending: str
    title: str
    writer: Callable[[Export, IO[bytes]], None]
    is_figure: bool = False
    needs_sites: bool = False  # site coordinates, and leave to include them
    needs_degrees: bool = False
    needs_evidence: bool = False

    @property
    def holds_attributes(self) -> bool:
        return not (
            self.is_figure
            or self.ending in (".csv", ".matrix.csv", ".evidence.csv", ".net", ENDING)
        )

    def write(self, export: Export, out: IO[bytes]) -> None:
        """A project keeps everything. All else is written without what is held back."""
        self.writer(export if self.ending == ENDING else guarded(export), out)


def _write_figure(kind: str, export: Export, out: IO[bytes]) -> None:
    from .figure import write_figure  # matplotlib is slow to import

    write_figure(kind, export, out)


def _write_report(export: Export, out: IO[bytes]) -> None:
    from .html_report import write_report  # it draws figures

    write_report(export, out)


def _write_workbook(export: Export, out: IO[bytes]) -> None:
    from .workbook import write_workbook  # XlsxWriter is slow to import

    write_workbook(export, out)


def _write_verdicts(export: Export, out: IO[bytes]) -> None:
    from ...studies.registry import verdicts  # the studies are slow to import

    _write_listing(verdicts(export.project), export, out)


def _write_numbers(export: Export, out: IO[bytes]) -> None:
    assert export.chart
    _write_listing(export.chart.numbers, export, out)


def _write_listing(listing: Listing, export: Export, out: IO[bytes]) -> None:
    text = as_text(listing, np.arange(listing.row_count), ",", export.project.progress)
    mark_encoding(text, out)
    out.write(text.encode())


FORMATS = {
    each.ending: each
    for each in (
        Format(".pdf", "Figure as PDF", partial(_write_figure, "pdf"), is_figure=True),
        Format(".svg", "Figure as SVG", partial(_write_figure, "svg"), is_figure=True),
        Format(".png", "Figure as PNG", partial(_write_figure, "png"), is_figure=True),
        Format(".tif", "Figure as TIFF", partial(_write_figure, "tiff"), is_figure=True),
        Format(".csv", "Links as CSV", write_links),
        Format(".nodes.csv", "Nodes as CSV", write_nodes),
        Format(".matrix.csv", "Similarity matrix as CSV", write_matrix),
        Format(
            ".evidence.csv", "Verdicts of the evidence as CSV", _write_verdicts, needs_evidence=True
        ),
        Format(".xlsx", "Workbook for Excel", _write_workbook),
        Format(".graphml", "Network as GraphML", write_graphml),
        Format(".gexf", "Network as GEXF", write_gexf),
        Format(".xgmml", "Network for Cytoscape", write_xgmml),
        Format(".net", "Network for Pajek", write_pajek),
        Format(".geojson", "Map as GeoJSON", write_geojson, needs_sites=True, needs_degrees=True),
        Format(".wkt.csv", "Map as CSV with WKT", write_wkt, needs_sites=True),
        Format(".html", "Report as HTML", _write_report),
        Format(ENDING, "Project", write_project),
    )
}
CHART_FORMATS = {ending: each for ending, each in FORMATS.items() if each.is_figure}
CHART_FORMATS[".csv"] = Format(".csv", "Numbers as CSV", _write_numbers)


def format_of(path: Path, formats: Mapping[str, Format] = FORMATS) -> Format:
    name = re.sub(r"\.tiff$", ".tif", path.name.lower())
    endings = [ending for ending in formats if name.endswith(ending)]
    if not endings:
        raise InputError(f"Cannot tell what to write to {path}: end it in {', '.join(formats)}.")
    return formats[max(endings, key=len)]


def write_exports(
    export: Export, targets: Iterable[tuple[Path, Format]], inputs: Iterable[Path]
) -> None:
    """Write every target or none. The user's data and other `inputs` are never overwritten."""
    writers = {
        path: partial(write_project, export, home=path)
        if its_format.ending == ENDING
        else partial(its_format.write, export)
        for path, its_format in targets
    }
    origin, backdrop = export.origin, export.project.settings.style.backdrop
    sources = [*map(Source.file, inputs), *(origin.sources if origin else ())]
    if backdrop:
        sources.append(Source(backdrop.name, None, backdrop.files[0]))
    check_not_data(writers, sources)
    opened = origin.project if origin else None
    for path in filter(is_project, writers):
        check_replaceable(path, opened)
    # Last, since the files can take minutes to make.
    write_all(writers, partial(check_unchanged, writers, opened))
