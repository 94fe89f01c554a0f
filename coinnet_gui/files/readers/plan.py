"""What a sheet is taken to be: its shape, and the role of each column."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from ...core.arrays import Flags
from ...core.errors import InputError
from ...core.words import listed, quoted
from ...project.dataset import Attribute, Network, Samples
from .choices import ImportChoices
from .column import Column
from .frame import Frame

# Each column's role, by its name.
Roles = Mapping[str, str]
ATTRIBUTE_ROLES = ("attribute", "x", "y")


@dataclass(frozen=True)
class Shape:
    name: str
    title: str
    sentence: str
    roles: tuple[str, ...]
    # The `ImportChoices` that always bear on it.
    options: tuple[str, ...]
    recognises: Callable[[Frame], bool]
    # Given the roles that the user has set, a role for every column.
    propose: Callable[[Frame, Roles], Roles]
    # The data, and notes on how they were read.
    interpret: Callable[["Plan"], tuple[Samples | Network, list[str]]]


@dataclass(frozen=True, eq=False)
class Plan:
    frame: Frame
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

    def names(self, *roles: str, most: int = 8) -> str:
        columns = self.columns(*roles)
        return listed((quoted(column.name) for column in columns), len(columns), most)

    def attributes(self) -> tuple[Attribute, ...]:
        columns = self.columns(*ATTRIBUTE_ROLES)
        return tuple(column.as_attribute(self.roles[column.name]) for column in columns)

    def role_notes(self, titles: Mapping[str, str], attributes: bool = True) -> list[str]:
        """A sentence for each role in use. `titles` names the shape's own roles."""
        groups: list[tuple[str, tuple[str, ...]]] = [(t, (role,)) for role, t in titles.items()]
        if attributes:
            groups.append(("Attributes", ("attribute",)))
        groups += ("Coordinates", ("x", "y")), ("Ignored", ("ignore",))
        return [
            f"{title}: {self.names(*roles)}." for title, roles in groups if self.columns(*roles)
        ]
