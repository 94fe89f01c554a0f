"""What a sheet is taken to be: its shape, and the role of each column."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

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
    roles: tuple[str, ...]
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

    def one(self, role: str) -> Column:
        if column := self.at_most_one(role):
            return column
        raise InputError(f"Reading this as {self.shape.title.lower()} needs a {role} column.")

    def names(self, *roles: str, most: int = 8) -> str:
        columns = self.columns(*roles)
        return listed((quoted(column.name) for column in columns), len(columns), most)

    def attributes(self) -> tuple[Attribute, ...]:
        columns = self.columns(*ATTRIBUTE_ROLES)
        return tuple(column.as_attribute(self.roles[column.name]) for column in columns)

    def role_notes(self, titles: Mapping[str, str]) -> list[str]:
        """A sentence for each role in use. `titles` names the shape's own roles."""
        groups: list[tuple[str, tuple[str, ...]]] = [(t, (role,)) for role, t in titles.items()]
        groups += (
            ("Attributes", ("attribute",)),
            ("Coordinates", ("x", "y")),
            ("Ignored", ("ignore",)),
        )
        return [
            f"{title}: {self.names(*roles)}." for title, roles in groups if self.columns(*roles)
        ]
