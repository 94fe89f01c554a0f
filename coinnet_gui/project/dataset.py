"""The user's data, as the import understood them."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..core.arrays import Flags, Floats, Ints, Table, Texts
from ..core.links import Links
from ..core.words import quoted


@dataclass(frozen=True, eq=False)
class Attribute:
    """Something known of each row or column that takes no part in the comparison."""

    name: str
    texts: Texts  # "" where unknown
    numbers: Floats | None = None  # NaN where unknown; None unless all the rest are numbers
    coordinate: str = ""  # "x" or "y" for a site's location, which is often confidential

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

    def attribute(self, name: str) -> Attribute | None:
        return next((each for each in self.attributes if each.name == name), None)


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

    def take(self, rows: Ints, columns: Ints) -> "Samples":
        return replace(
            self,
            rows=self.rows.take(rows),
            columns=self.columns.take(columns),
            values=self.values[rows][:, columns],
            gaps=self.gaps and replace(self.gaps, cells=self.gaps.cells[rows][:, columns]),
            blank=None if self.blank is None else self.blank[np.ix_(rows, columns)],
        )

    def cell_name(self, row: int, column: int) -> str:
        label = quoted(self.rows.labels[row])
        if self.rows.sheet_rows is not None:
            label = f"{self.rows.sheet_rows[row]} ({label})"
        return f"row {label}, column {quoted(self.columns.labels[column])}"


@dataclass(frozen=True, eq=False)
class Network:
    """Nodes whose links the user supplied."""

    nodes: Axis
    links: Links


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    content: Samples | Network
    # What the import decided, in sentences.
    notes: tuple[str, ...] = ()
