"""The export formats, one row each, and the one way to write them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

import numpy as np

from ...core.errors import InputError
from ...figures.scene import scene_of
from .atomic import write_all
from .csv_tables import mark_encoding, write_links, write_nodes
from .graph_xml import write_gexf, write_graphml
from .listings import as_text
from .rows import Export


@dataclass(frozen=True)
class Format:
    ending: str
    title: str
    write: Callable[[Export, IO[bytes]], None]
    is_figure: bool = False


def _write_figure(kind: str, export: Export, out: IO[bytes]) -> None:
    # matplotlib is slow to import.
    from ...figures.chart_paper import draw_chart
    from ...figures.paper import draw_figure, save_figure

    analysis, chart = export.analysis, export.chart
    if chart and not chart.panels:
        raise InputError("This study is a table, with no plot. Export it as CSV.")
    progress = analysis.progress
    figure = (
        draw_chart(chart, progress)
        if chart
        else draw_figure(scene_of(analysis), analysis.layout, progress)
    )
    save_figure(figure, out, kind, progress)


def _write_numbers(export: Export, out: IO[bytes]) -> None:
    assert export.chart
    numbers = export.chart.numbers
    text = as_text(numbers, np.arange(numbers.row_count), ",", export.analysis.progress)
    mark_encoding(text, out)
    out.write(text.encode())


FORMATS = {
    each.ending: each
    for each in (
        Format(".pdf", "Figure as PDF", partial(_write_figure, "pdf"), is_figure=True),
        Format(".svg", "Figure as SVG", partial(_write_figure, "svg"), is_figure=True),
        Format(".png", "Figure as PNG", partial(_write_figure, "png"), is_figure=True),
        Format(".csv", "Links as CSV", write_links),
        Format(".nodes.csv", "Nodes as CSV", write_nodes),
        Format(".graphml", "Network as GraphML", write_graphml),
        Format(".gexf", "Network as GEXF", write_gexf),
    )
}
CHART_FORMATS = {ending: each for ending, each in FORMATS.items() if each.is_figure}
CHART_FORMATS[".csv"] = Format(".csv", "Numbers as CSV", _write_numbers)


def format_of(path: Path, formats: Mapping[str, Format] = FORMATS) -> Format:
    endings = [ending for ending in formats if path.name.lower().endswith(ending)]
    if not endings:
        raise InputError(f"Cannot tell what to write to {path}: end it in {', '.join(formats)}.")
    return formats[max(endings, key=len)]


def write_exports(
    export: Export, targets: Iterable[tuple[Path, Format]], inputs: Iterable[Path]
) -> None:
    """Write every target or none. The user's own `inputs` are never overwritten."""
    writers = {path: partial(its_format.write, export) for path, its_format in targets}
    for source in inputs:
        for path in writers:
            if path.exists() and source.exists() and path.samefile(source):
                raise InputError(f"{path} holds your data. Export under another name.")
    write_all(writers)
