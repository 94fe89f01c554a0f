"""What the formats share: nodes and links as text, a block at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import repeat

import numpy as np

from ...core.arrays import Floats, Ints, Texts
from ...core.words import distinct_name, exact
from ...core.work import Progress
from ...figures.charts import Chart
from ...figures.page import Page
from ...project.analysis import Analysis
from ...project.report import NodeColumn, link_columns, node_columns
from ..readers.origin import Origin
from ..saving.record import View

# So many values take a few hundredths of a second to write.
BLOCK_CELLS = 20_000


@dataclass(frozen=True)
class Export:
    analysis: Analysis
    coordinates: bool = False
    chart: Chart | None = None  # to be written instead of the network
    page: Page = field(default_factory=Page)
    origin: Origin | None = None
    view: View = field(default_factory=View)
    # The attributes that the user has ticked or unticked for exports.
    ticks: Mapping[str, bool] = field(default_factory=dict)
    # Once something may have been held back, the export as it was asked for.
    unguarded: "Export | None" = None


def blocks(count: int, width: int, step: str, progress: Progress) -> Iterator[slice]:
    """`count` rows of `width` values, with progress between the blocks."""
    height = max(BLOCK_CELLS // width, 1)
    for start in range(0, count, height):
        progress(step, start / count)
        yield slice(start, min(start + height, count))


def value_texts(values: Texts | Ints | Floats, escape: Callable[[str], str] = str) -> list[str]:
    """Numbers at full precision, text through `escape`, and "" where unknown."""
    if values.dtype == object:
        return [escape(text) for text in values.tolist()]
    return [exact(number) if number == number else "" for number in values.tolist()]


def columns_avoiding(export: Export, reserved: Iterable[str]) -> list[NodeColumn]:
    """The nodes' columns, for a format that gives some names a meaning of its own."""
    columns = node_columns(export.analysis, export.coordinates)
    clashing = {name.casefold() for name in reserved}
    taken = clashing | {column.name.casefold() for column in columns}
    return [
        replace(column, name=distinct_name(column.name, taken, "_attribute"))
        if column.name.casefold() in clashing
        else column
        for column in columns
    ]


def node_rows(
    columns: Sequence[NodeColumn], escape: Callable[[str], str], progress: Progress
) -> Iterator[tuple[str, ...]]:
    for part in blocks(len(columns[0].values), len(columns), "Writing nodes", progress):
        yield from zip(*(value_texts(each.values[part], escape) for each in columns), strict=True)


def evidence_names(analysis: Analysis) -> list[str]:
    """The links' columns other than the weight."""
    return [name for name in link_columns(analysis) if name != "weight"]


def link_blocks(
    analysis: Analysis, names: Sequence[str], marked: Callable[[str, str], str] | None = None
) -> Iterator[Iterator[tuple[int, str, str, float, str]]]:
    """Blocks of (number, source's name, target's name, weight, evidence).

    The evidence is `marked(name, text)` of each further column, joined. An unknown text is "".
    """
    links, named, columns = analysis.links, np.array(names, object), link_columns(analysis)
    weight = columns.pop("weight")
    for part in blocks(len(links), 2 + len(columns), "Writing links", analysis.progress):
        evidence: Iterable[str] = repeat("", part.stop - part.start)
        if marked and columns:
            cells = (map(marked, repeat(n), value_texts(v[part])) for n, v in columns.items())
            evidence = map("".join, zip(*cells, strict=True))
        ends = named[links.source[part]].tolist(), named[links.target[part]].tolist()
        numbers = range(part.start, part.stop)
        yield zip(numbers, *ends, weight[part].tolist(), evidence, strict=True)
