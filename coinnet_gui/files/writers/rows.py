"""What the formats share: nodes and links as text, a block at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import repeat

import numpy as np

from ...core.arrays import Floats, Ints, Texts
from ...core.words import distinct_name, exact
from ...core.work import Progress
from ...data.listings import NodeColumn
from ...project.columns import link_columns
from ...project.project import Project
from .export import Export

# So many values take a few hundredths of a second to write.
BLOCK_CELLS = 20_000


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
    columns = export.node_columns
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


def evidence_names(project: Project) -> list[str]:
    """The links' columns other than the weight."""
    return [name for name in link_columns(project) if name != "weight"]


def link_blocks(
    project: Project, names: Sequence[str], marked: Callable[[str, str], str] | None = None
) -> Iterator[Iterator[tuple[int, str, str, float, str]]]:
    """Blocks of (number, source's name, target's name, weight, evidence).

    The evidence is `marked(name, text)` of each further column, joined. An unknown text is "".
    """
    links, named, columns = project.links, np.array(names, object), link_columns(project)
    weight = columns.pop("weight")
    for part in blocks(len(links), 2 + len(columns), "Writing links", project.progress):
        evidence: Iterable[str] = repeat("", part.stop - part.start)
        if marked and columns:
            cells = (map(marked, repeat(n), value_texts(v[part])) for n, v in columns.items())
            evidence = map("".join, zip(*cells, strict=True))
        ends = named[links.source[part]].tolist(), named[links.target[part]].tolist()
        numbers = range(part.start, part.stop)
        yield zip(numbers, *ends, weight[part].tolist(), evidence, strict=True)
