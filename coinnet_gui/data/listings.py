"""The data, nodes and links as tables to look through. No row is made until it is asked for."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ..core.arrays import Flags, Floats, Ints, Table, Texts
from ..core.links import Links
from ..core.words import exact, natural_order, search_key
from .dataset import Attribute, Axis
from .subset import LeftOut


@dataclass(frozen=True, eq=False)
class NodeColumn:
    name: str
    values: Texts | Ints | Floats  # "" or NaN where unknown


@dataclass(frozen=True, eq=False)
class Words:
    """A column of text: for each row, its place in `distinct`."""

    name: str
    distinct: Texts
    places: Ints | None = None

    def texts(self, rows: Ints, precise: bool) -> list[str]:
        return list(self.distinct[rows if self.places is None else self.places[rows]])

    def sort_key(self) -> Floats:
        keys = [natural_order(text) for text in self.distinct]
        order = sorted(range(len(keys)), key=keys.__getitem__)
        return self._for_rows(np.argsort(order).astype(float))

    def holds(self, sought: str) -> Flags:
        return self._for_rows(
            np.array([sought in search_key(text) for text in self.distinct], bool)
        )

    def _for_rows(self, values: np.ndarray) -> np.ndarray:
        return values if self.places is None else values[self.places]


@dataclass(frozen=True, eq=False)
class Numbers:
    name: str
    values: Callable[[Ints | slice], Floats | Ints]

    def texts(self, rows: Ints, precise: bool) -> list[str]:
        write = exact if precise else "{:.7g}".format
        return [write(value) if value == value else "" for value in self.values(rows).tolist()]

    def sort_key(self) -> Floats:
        return self.values(slice(None)).astype(float)


@dataclass(frozen=True, eq=False)
class Listing:
    row_count: int
    columns: Sequence[Words | Numbers]
    # For each row, the nodes that it is about: one array, two for links, none if it is about none.
    ends: tuple[Ints, ...] = ()
    # Or, where each row is about a group: rows × nodes.
    members: "Table | None" = None

    @property
    def about_nodes(self) -> bool:
        return bool(self.ends) or self.members is not None

    def rows(self, search: str, among: Flags | None, sort_by: int | None, falling: bool) -> Ints:
        """The rows to show, in order. The search looks at text, not at numbers."""
        shown = np.ones(self.row_count, bool) if among is None else among
        if sought := search_key(search):
            worded = (column.holds(sought) for column in self.columns if isinstance(column, Words))
            shown = shown & np.any([np.zeros_like(shown), *worded], axis=0)
        rows = np.flatnonzero(shown)
        if sort_by is None:
            return rows
        key = self.columns[sort_by].sort_key()[rows]
        return rows[np.argsort(-key if falling else key, kind="stable")]

    def rows_about(self, nodes: Ints) -> Flags:
        about = np.zeros(self.row_count, bool)
        if self.members is not None:
            about |= self.members[:, nodes[nodes < self.members.shape[1]]].count_nonzero(axis=1) > 0
        for end in self.ends:
            about |= np.isin(end, nodes)
        return about

    def nodes_in(self, rows: Flags) -> Ints:
        if self.members is not None:
            return np.unique(self.members[np.flatnonzero(rows)].indices).astype(np.intp)
        return np.unique(np.concatenate([np.empty(0, np.intp), *(end[rows] for end in self.ends)]))

    def text_blocks(self, rows: Ints) -> Iterator[list[list[str]]]:
        """The rows at full precision, a few thousand cells at a time, column by column."""
        height = max(50_000 // len(self.columns), 100)
        for start in range(0, len(rows), height):
            yield [column.texts(rows[start : start + height], True) for column in self.columns]


def listing(columns: Mapping[str, Any]) -> Listing:
    """From lists of text, and lists or arrays of numbers."""
    made: list[Words | Numbers] = [
        Words(name, np.array(values, object))
        if not len(values) or isinstance(values[0], str)
        else Numbers(name, np.asarray(values, float).__getitem__)
        for name, values in columns.items()
    ]
    return Listing(len(next(iter(columns.values()))), made)


def data_listing(nodes: Axis, noun: str, names: Texts, values: Table) -> Listing:
    """`values` has a row for each node."""
    by_column = values.tocsc()

    def cells(column: int, rows: Ints | slice) -> Floats:
        own = slice(*by_column.indptr[column : column + 2])
        holders = by_column.indices[own]
        wanted = np.arange(len(nodes)) if isinstance(rows, slice) else rows
        if not len(holders):
            return np.zeros(len(wanted))
        places = np.minimum(
            np.searchsorted(holders, wanted.astype(holders.dtype)), len(holders) - 1
        )
        return np.where(holders[places] == wanted, by_column.data[own][places], 0.0)

    columns = [Numbers(name, partial(cells, place)) for place, name in enumerate(names)]
    return Listing(len(nodes), [Words(noun, nodes.labels), *columns], (np.arange(len(nodes)),))


def node_listing(nodes: Axis, noun: str, links: Links, more: Sequence[NodeColumn]) -> Listing:
    columns = [
        Words(noun, nodes.labels),
        Numbers("degree", links.degree.__getitem__),
        Numbers("strength", links.strength.__getitem__),
        *map(column_from, more),
        *map(_column_of, nodes.attributes),
    ]
    return Listing(len(nodes), columns, (np.arange(len(nodes)),))


def link_listing(nodes: Axis, links: Links, columns: Mapping[str, Floats]) -> Listing:
    ends = Words("source", nodes.labels, links.source), Words("target", nodes.labels, links.target)
    numbers = (Numbers(name, values.__getitem__) for name, values in columns.items())
    return Listing(len(links), [*ends, *numbers], (links.source, links.target))


def column_from(column: NodeColumn) -> Words | Numbers:
    values: Any = column.values
    if values.dtype == object:
        return Words(column.name, values)
    return Numbers(column.name, values.__getitem__)


def left_out_listing(left_out: Sequence[LeftOut], nouns: dict[str, str]) -> Listing:
    labels = np.concatenate([np.empty(0, object), *(each.labels for each in left_out)])
    places = np.repeat(np.arange(len(left_out)), [len(each.labels) for each in left_out])
    what = Words("what", np.array([nouns[each.side] for each in left_out], object), places)
    why = Words("why", np.array([each.reason for each in left_out], object), places)
    return Listing(len(labels), [Words("label", labels), what, why])


def _column_of(attribute: Attribute) -> Words | Numbers:
    if attribute.numbers is None:
        return Words(attribute.name, attribute.texts)
    return Numbers(attribute.name, attribute.numbers.__getitem__)
