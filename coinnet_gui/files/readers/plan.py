"""What a sheet is taken to be: its shape, and the role of each column."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from ...core.arrays import Flags
from ...core.errors import InputError
from ...core.words import names_of
from ...data.dataset import Attribute, ImportedNetwork, Samples
from .choices import ImportChoices
from .column import Column
from .parsed_sheet import ParsedSheet

# Each column's role, by its name.
Roles = Mapping[str, str]
ATTRIBUTE_ROLES = ("attribute", "x", "y", "place")


@dataclass(frozen=True)
class Shape:
    name: str
    title: str
    sentence: str
    roles: tuple[str, ...]
    # The `ImportChoices` that always bear on it.
    options: tuple[str, ...]
    # Given the roles that the user has set, a role for every column; or a `Question`.
    propose: Callable[[ParsedSheet, Roles], Roles]
    # The data, and notes on how they were read.
    interpret: Callable[["Plan"], tuple[Samples | ImportedNetwork, list[str]]]


@dataclass(frozen=True, eq=False)
class Plan:
    frame: ParsedSheet
    shape: Shape
    roles: Roles
    choices: ImportChoices

    def columns(self, *roles: str) -> list[Column]:
        return [column for column in self.frame.columns if self.roles[column.name] in roles]

    def at_most_one(self, role: str) -> Column | None:
        columns = self.columns(role)
        if len(columns) > 1:
            raise InputError(f"Only one column can be the {role}, not {self.names(role)}.")
        return columns[0] if columns else None

    def require(self, role: str) -> Column:
        """The first column that has the role."""
        if columns := self.columns(role):
            return columns[0]
        raise InputError(f"{self.shape.title} needs a {role} column.")

    def one(self, role: str) -> Column:
        return self.at_most_one(role) or self.require(role)

    def without_rows(self, rows: Flags, why: str, notes: list[str]) -> "Plan":
        if rows.any():
            notes.append(f"Left out {why}: {self.frame.name_lines(rows)}.")
        return replace(self, frame=self.frame.take(~rows))

    def names(self, *roles: str) -> str:
        """All of them, but only the first few of those that are compared."""
        names = [column.name for column in self.columns(*roles)]
        return names_of(names, 8) if "feature" in roles else names_of(names)

    def with_merged_counted_once(self, notes: list[str]) -> "Plan":
        """A number that is merged over several rows is one number. A label belongs to each."""
        frame, copies = self.frame, defaultdict(list)
        for row, place in frame.copies:
            copies[place].append(row + 1)
        amounts = (c for c in self.columns("feature", "count") if c.numeric and c.place in copies)
        found = [(c, np.isin(frame.sheet_rows, copies[c.place]) & c.filled) for c in amounts]
        if not any(cells.any() for _, cells in found):
            return self
        notes.append(f"A merged number counts once, in its first cell. {frame.name_cells(found)}.")
        return replace(self, frame=frame.replacing(c.with_text(cells, "") for c, cells in found))

    def attributes(self) -> tuple[Attribute, ...]:
        columns = self.columns(*ATTRIBUTE_ROLES)
        return tuple(column.as_attribute(self.roles[column.name]) for column in columns)

    def role_notes(self, titles: Mapping[str, str], attributes: bool = True) -> list[str]:
        """A sentence for each role in use. `titles` names the shape's own roles."""
        groups: list[tuple[str, tuple[str, ...]]] = [(t, (role,)) for role, t in titles.items()]
        if attributes:
            groups.append(("Not compared, kept as attributes", ("attribute",)))
        groups += ("Locations, kept private", ("x", "y", "place")), ("Ignored", ("ignore",))
        return [
            f"{title}: {self.names(*roles)}." for title, roles in groups if self.columns(*roles)
        ]
