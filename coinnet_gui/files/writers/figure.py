"""The network, or a study's chart, as a figure file."""

from typing import IO

from ...core.errors import InputError
from ...figures.print_chart import draw_chart
from ...figures.print_network import draw_figure
from ...figures.print_page import PrintPage
from ...figures.scene import scene_of
from ...studies.methods_text import caption
from .export import Export


def write_figure(kind: str, export: Export, out: IO[bytes]) -> None:
    """`kind` is "pdf", "svg", "png" or "tiff"."""
    project, chart, page = export.project, export.chart, export.page
    if chart and not chart.panels:
        raise InputError("This study is a table, with no plot. Export it as CSV.")
    words = f"{chart.text if chart else ''} {caption(project)}" if page.caption else ""
    sheet = PrintPage(page, project.progress, project.settings.style.palette == "grey", words)
    if chart:
        sheet.write(lambda own: draw_chart(chart, own), out, kind)
    else:
        scene, layout = scene_of(project), project.layout
        sheet.write(lambda own: draw_figure(scene, layout, own), out, kind)
