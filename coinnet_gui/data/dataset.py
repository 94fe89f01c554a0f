"""The user's data, as the import understood them."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..core.arrays import Flags, Floats, Ints, Table, Texts
from ..core.links import Links
from ..core.positions import point_in
from ..core.words import quoted, search_key


@dataclass(frozen=True, eq=False)
class Attribute:
    """Something known of each row or column that takes no part in the comparison."""

    name: str
    texts: Texts  # "" where unknown
    numbers: Floats | None = None  # NaN where unknown; None unless all the rest are numbers
    coordinate: str = ""  # "x", "y" or "place" for a site's location, which is often confidential
    withheld: bool = False  # from the export that is being written

    @cached_property
    def points(self) -> Floats:
        """The x and y that each text gives, or NaN."""
        found = {text: point_in(text) or (np.nan, np.nan) for text in set(self.texts.tolist())}
        return np.array([found[text] for text in self.texts.tolist()], float).reshape(-1, 2)

    def take(self, which: Ints) -> "Attribute":
        numbers = None if self.numbers is None else self.numbers[which]
        return replace(self, texts=self.texts[which], numbers=numbers)


@dataclass(frozen=True, eq=False)
class Axis:
    """The rows or the columns of a table. Labels are distinct."""

    labels: Texts
    attributes: tuple[Attribute, ...] = ()
    sheet_rows: Ints | None = None  # where each stood in the file, if it was one row there

    def __len__(self) -> int:
        return len(self.labels)

    def take(self, which: Ints) -> "Axis":
        return Axis(
            self.labels[which],
            tuple(attribute.take(which) for attribute in self.attributes),
            None if self.sheet_rows is None else self.sheet_rows[which],
        )

    @cached_property
    def fingerprint(self) -> int:
        """Equal for axes with the same labels in the same order."""
        return hash(tuple(self.labels.tolist()))

    @cached_property
    def search_keys(self) -> list[str]:
        return [search_key(label) for label in self.labels.tolist()]

    def holding(self, text: str) -> Ints:
        """Those whose label holds the text, whatever its capitals and accents."""
        sought = search_key(text)
        return np.flatnonzero([sought in key for key in self.search_keys])

    def places(self, labels: Collection[str]) -> Ints:
        """Of those of these labels that are here."""
        own = self.labels.tolist() if labels else []
        return np.flatnonzero([label in labels for label in own])

    def attribute(self, name: str) -> Attribute | None:
        """By its name, in any letter case."""
        alike = [each for each in self.attributes if each.name.casefold() == name.casefold()]
        return min(alike, key=lambda each: each.name != name, default=None)


@dataclass(frozen=True, eq=False)
class Gaps:
    """Cells that hold no number, such as `NA` or `<0.5`."""

    # For each such cell, its place in `texts` and `limits`, counted from 1.
    cells: Table
    texts: Texts
    limits: Floats  # the detection limit, or NaN


@dataclass(frozen=True, eq=False)
class Samples:
    """Samples × types or variables. Gaps and blanks are 0 in `values`."""

    rows: Axis
    columns: Axis
    values: Table
    gaps: Gaps | None = None
    blank: Flags | None = None
    categorical: Flags | None = None  # the 0/1 columns that stand for a category
    # The kind of data and the reason, where the way they were made settles it.
    known_kind: tuple[str, str] | None = None

    @cached_property
    def numeric_columns(self) -> Ints:
        everything = np.arange(len(self.columns))
        return everything if self.categorical is None else everything[~self.categorical]

    @cached_property
    def numeric_values(self) -> Table:
        return self.values if self.categorical is None else self.values[:, self.numeric_columns]

    def take(self, rows: Ints, columns: Ints) -> "Samples":
        return replace(
            self,
            rows=self.rows.take(rows),
            columns=self.columns.take(columns),
            values=self.values[rows][:, columns],
            gaps=self.gaps and replace(self.gaps, cells=self.gaps.cells[rows][:, columns]),
            blank=None if self.blank is None else self.blank[np.ix_(rows, columns)],
            categorical=None if self.categorical is None else self.categorical[columns],
        )

    def cell_name(self, row: int, column: int) -> str:
        """As the file had it, even if its samples were in columns."""
        down, across = (self.rows, row), (self.columns, column)
        if self.columns.sheet_rows is not None:
            down, across = across, down
        label = quoted(down[0].labels[down[1]])
        if down[0].sheet_rows is not None:
            label = f"{down[0].sheet_rows[down[1]]} ({label})"
        return f"row {label}, column {quoted(across[0].labels[across[1]])}"


@dataclass(frozen=True, eq=False)
class ImportedNetwork:
    """Nodes whose links the user supplied."""

    nodes: Axis
    links: Links
    # True of a matrix, which needs a T to become a network. A list of links is one already.
    all_pairs: bool = False
    # The links as the file gave them, one way round, if they may have had a direction.
    arcs: Links | None = None

    def take(self, nodes: Ints) -> "ImportedNetwork":
        place = np.full(len(self.nodes), -1, np.int32)
        place[nodes] = np.arange(len(nodes))

        def among(links: Links) -> Links:
            source, target = place[links.source], place[links.target]
            return Links(len(nodes), source, target, links.weight).take(
                (source >= 0) & (target >= 0)
            )

        arcs = None if self.arcs is None else among(self.arcs)
        return replace(self, nodes=self.nodes.take(nodes), links=among(self.links), arcs=arcs)


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    content: Samples | ImportedNetwork
    # What the import decided, in sentences.
    notes: tuple[str, ...] = ()

    def axis(self, side: str) -> Axis:
        """The "rows" or the "columns". A network's nodes are its rows, and it has no columns."""
        if isinstance(self.content, ImportedNetwork):
            return self.content.nodes if side == "rows" else Axis(np.empty(0, object))
        return self.content.rows if side == "rows" else self.content.columns
