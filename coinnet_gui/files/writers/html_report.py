"""The report: one page with everything in it, which runs no script and fetches nothing."""

import base64
import io
from collections.abc import Iterable, Iterator
from html import escape
from typing import IO

import numpy as np

from ...core.arrays import Ints
from ...core.words import counted, exact
from ...data.listings import Listing, Numbers, Words
from ...figures.charts import Chart
from ...figures.page import Page
from ...project.project import Project
from ...studies.evidence.question import EvidenceQuestion
from ...studies.groups import COMMUNITIES
from ...studies.methods_text import caption, methods_paragraph, references_of
from ...studies.registry import QUESTIONS
from ...studies.study import run_study
from ..command import command_advice
from .contents import command_text, link_table, node_table, summary
from .export import Export
from .figure import write_figure
from .html_style import STYLE

MOST_NODES, MOST_LINKS, MOST_COMMUNITIES, MOST_NUMBERS = 200, 100, 40, 12
MOST_UNBROKEN = 16  # characters in a cell
PAGE = Page(dpi=220)
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def write_report(export: Export, out: IO[bytes]) -> None:
    project, name = export.project, export.project.dataset.name
    # Some plots of the evidence draw the network too.
    shown = export.pictured
    sections = {
        "Summary": _summary(export),
        "Network": _network(shown),
        "Communities": _communities(project),
        "Evidence": _evidence(shown),
        "Methods": _methods(export),
        "Nodes": _nodes(export),
        "Links": _links(project),
    }
    contents = "".join(f'<a href="#{title.lower()}">{title}</a>' for title in sections)
    out.write(
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"{_text('title', f'{name}: CoinNet report')}<style>{STYLE}</style>\n</head>\n<body>\n"
        f"<header>{_text('p', 'CoinNet report')}{_text('h1', name)}<nav>{contents}</nav></header>"
        "\n".encode()
    )
    for title, parts in sections.items():
        out.write(f'<section id="{title.lower()}">{_text("h2", title)}'.encode())
        for part in parts:
            project.progress("Writing the report", None)
            out.write(part.encode())
        out.write(b"</section>\n")
    out.write(b"</body>\n</html>\n")


def _summary(export: Export) -> Iterator[str]:
    entries = (_text("dt", heading) + _text("dd", text) for heading, text in summary(export))
    yield f"<dl>{''.join(entries)}</dl>\n"


def _network(project: Project) -> Iterator[str]:
    yield _figure(project, None, "The network", caption(project))


def _communities(project: Project) -> Iterator[str]:
    if reason := COMMUNITIES.lacks(project.without_reattached):
        yield _text("p", project.why_no_links or reason)
        return
    chart = run_study(COMMUNITIES, project, {}).chart
    yield _text("p", chart.text)
    yield _table(chart.numbers, MOST_COMMUNITIES, "first")


def _evidence(project: Project) -> Iterator[str]:
    if not project.evidence:
        yield _text(
            "p",
            "The evidence was not weighed under these settings. Use the Evidence tab, or "
            "--evidence on the command line.",
        )
        return
    for question in QUESTIONS:
        yield from _question(question, project)


def _question(question: EvidenceQuestion, project: Project) -> Iterator[str]:
    finding = question.answer(project)
    yield _text("h3", question.title)
    yield _text("p", finding.sentence, f"finding {finding.trust}")
    if not question.study.lacks(project):
        chart = run_study(question.study, project, {}).chart
        about = chart.text.removeprefix(finding.sentence).strip()
        if chart.panels:
            yield _figure(project, chart, question.title, about)
        else:
            yield _text("p", about)
        yield _table(chart.numbers, MOST_NUMBERS, "first")


def _methods(export: Export) -> Iterator[str]:
    yield _text("p", paragraph := methods_paragraph(export.project))
    if references := references_of(paragraph):
        yield _text("h3", "References")
        yield from (_text("p", work, "reference") for work in references)
    if export.origin:
        yield _text("h3", "The command that gives the same result")
        yield _text("pre", command := command_text(export))
        yield _text("p", command_advice(export.origin, command))


def _nodes(export: Export) -> Iterator[str]:
    table = node_table(export)
    # Positions say nothing on paper, where the table needs the room.
    columns = [column for column in table.columns if column.name not in ("x", "y")]
    capped = table.row_count > MOST_NODES
    order = np.argsort(-export.project.links.degree, kind="stable") if capped else None
    yield _table(Listing(table.row_count, columns), MOST_NODES, "best linked", order)


def _links(project: Project) -> Iterator[str]:
    weakness = -project.network.sign * project.links.weight
    if not len(weakness):
        yield _text("p", project.why_no_links)
        return
    last = min(MOST_LINKS, len(weakness)) - 1
    strong = np.flatnonzero(weakness <= np.partition(weakness, last)[last])
    order = strong[np.argsort(weakness[strong], kind="stable")]
    yield _table(link_table(project), MOST_LINKS, "strongest", order)


def _text(tag: str, text: str, style: str = "") -> str:
    classes = style and f' class="{style}"'
    return f"<{tag}{classes}>{escape(text)}</{tag}>\n"


def _figure(project: Project, chart: Chart | None, title: str, about: str) -> str:
    write_figure("png", Export(project, chart=chart, page=PAGE), image := io.BytesIO())
    address = f"data:image/png;base64,{base64.b64encode(image.getvalue()).decode()}"
    words = _text("figcaption", about)
    return f'<figure><img alt="{escape(title)}" src="{address}">{words}</figure>\n'


def _table(listing: Listing, most: int, which: str, order: Ints | None = None) -> str:
    if not listing.row_count:
        return ""
    rows = np.arange(min(most, listing.row_count)) if order is None else order[:most]
    texts = [_cells(column, rows) for column in listing.columns]
    styles = [
        "number" if isinstance(column, Numbers) else "prose" * (max(map(len, own)) > MOST_UNBROKEN)
        for column, own in zip(listing.columns, texts, strict=True)
    ]

    def row(tag: str, cells: Iterable[str]) -> str:
        pairs = zip(cells, styles, strict=True)
        return f"<tr>{''.join(_text(tag, *pair).rstrip() for pair in pairs)}</tr>\n"

    cells = zip(*texts, strict=True)
    note = f"The {which} {len(rows):,} of {counted(listing.row_count, 'row')} are shown."
    return (
        f'<div class="table"><table><thead>{row("th", (each.name for each in listing.columns))}'
        f"</thead><tbody>{''.join(row('td', each) for each in cells)}</tbody></table></div>\n"
        f"{_text('p', note, 'note') * (len(rows) < listing.row_count)}"
    )


def _cells(column: Words | Numbers, rows: Ints) -> list[str]:
    if isinstance(column, Words):
        return column.texts(rows, True)
    return [_readable(number) if number == number else "" for number in column.values(rows)]


def _readable(number: float) -> str:
    """A number short enough to have been typed stays as it is. Others are rounded."""
    if len(text := exact(number)) <= 11:
        return text
    return f"{number:.4g}" if abs(number) < 100 else exact(round(number, 2))
