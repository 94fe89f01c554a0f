"""What an export holds back: site positions unless they are asked for, and unticked columns."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ...core.errors import InputError
from ...core.positions import holds_position
from ...core.words import names_of, quoted
from ...core.work import Progress, interruptibly
from ...data.dataset import Dataset, Samples
from ...data.listings import Numbers
from ...data.site_positions import Positions, compared_positions, named_like_places, positions_on
from ...data.subset import SIDES
from ...project.periods import without_network
from ...project.withholding import NEUTRAL, Withheld, withheld_looks, without
from ..command import command_line, named_columns
from .export import Export

HOW_TO_ASK = "Tick Export ▸ Include site coordinates in the window, or add --coordinates."
_LABEL_ROLES = {"rows": ("id", "unit", "source"), "columns": ("type",)}


@dataclass(frozen=True)
class Outgoing:
    """One of the nodes' attributes."""

    name: str
    example: str
    goes_out: bool
    is_position: bool
    has_role: bool  # of a coordinate, so that only "Include site coordinates" releases it


@dataclass(frozen=True)
class Disclosure:
    attributes: tuple[Outgoing, ...]
    # About labels that are replaced, or "".
    labels: str
    # About a colour, shape or size that gives way to the usual one, or "".
    looks: str
    # About periods that the tables of links and nodes lack, or "".
    periods: str

    @property
    def held_back(self) -> list[str]:
        return [each.name for each in self.attributes if not each.goes_out]

    def notes(self, with_attributes: bool) -> list[str]:
        going = [each.name for each in self.attributes if each.goes_out]
        places = [a.name for a in self.attributes if a.is_position and not a.goes_out]
        notes = [
            f"{title}: {', '.join(map(quoted, names))}."
            for title, names in (
                ("Attribute columns in the export", going),
                ("Held back, since they may say where the sites are", places),
                ("Held back, as you asked", [n for n in self.held_back if n not in places]),
            )
            if names and with_attributes
        ]
        return notes + [note for note in (self.labels, self.looks, self.periods) if note]


def disclosure_of(export: Export) -> Disclosure:
    project, withheld, found = export.project, _withheld(export), _positions(export)
    nodes = project.settings.data.nodes
    outgoing: dict[str, Outgoing] = {}
    for side in SIDES if nodes == "both" else (nodes,):
        for each in project.dataset.axis(side).attributes:
            if project.nodes.attribute(each.name):
                outgoing[each.name] = Outgoing(
                    each.name,
                    next(filter(None, each.texts), ""),
                    each.name not in withheld.attributes(side),
                    each.name in found[side].attributes,
                    bool(each.coordinate),
                )
    rows, columns = (withheld.positions[side] for side in SIDES)
    group = project.dataset.axis("rows").attribute(project.settings.data.subset.group_by or "")
    nouns = [NEUTRAL["rows"]] * bool(rows.labels.any() and not group)
    nouns += [NEUTRAL["values"]] * bool(group and group.name in rows.attributes)
    nouns += [NEUTRAL["columns"]] * bool(columns.labels.any())
    names = " and ".join(f"“{noun} 1”" for noun in nouns)
    labels = f"Labels that say where a site is are replaced by names such as {names}."
    unshown = ", ".join(map(quoted, dict.fromkeys(withheld_looks(project, withheld).values())))
    looks = f"The picture does not show {unshown}, which is held back."
    small = [] if project.builder.periods.in_view else list(without_network(project))
    periods = f"Too few contexts for a network, and so not in CSV exports: {names_of(small)}."
    notes = labels * bool(nouns), looks * bool(unshown), periods * bool(small)
    return Disclosure(tuple(outgoing.values()), *notes)


def guarded(export: Export) -> Export:
    """The export to write from. All but the project file go through this."""
    project, chart = without(export.project, _withheld(export)), export.chart
    if chart and chart.remake and project is not export.project:
        chart = chart.remake(project)
    shown = replace(export, project=project, chart=chart, unguarded=export)
    if not export.coordinates:
        _check_compared(shown)
    return shown


def discloses(export: Export) -> bool:
    """Whether the command for a guarded export would name something that is held back."""
    asked = export.unguarded or export
    assert asked.origin
    if asked.coordinates:
        return False
    own, shown = asked.project, export.project
    command = command_line(asked.origin, own)
    # These three name an attribute, and none of its values.
    looks = {look: own.settings[look] for look in ("colour", "symbol", "size")}
    return (
        command != command_line(asked.origin, shown.under(shown.settings.updated(**looks)))
        or holds_position(command.replace("_", " "))
        or any(map(_withheld(asked).is_position, named_columns(asked.origin)))
    )


def _withheld(export: Export) -> Withheld:
    ticked = {name for name, tick in export.ticks.items() if tick}
    positions, unticked = {}, frozenset(export.ticks.keys() - ticked)
    for side, found in _positions(export).items():
        axis = export.project.dataset.axis(side)
        released = ticked - {each.name for each in axis.attributes if each.coordinate}
        positions[side] = (
            Positions(frozenset(), np.zeros(len(axis), bool))
            if export.coordinates
            else Positions(found.attributes - released, found.labels)
        )
    return Withheld(positions, unticked, export.coordinates)


def _positions(export: Export) -> dict[str, Positions]:
    roles = export.origin.as_read.roles if export.origin and export.origin.as_read else ()
    return export.project.cached(_find_positions, export.project.dataset, roles)


def _find_positions(
    dataset: Dataset, roles: tuple[tuple[str, str], ...], progress: Progress
) -> dict[str, Positions]:
    content, categorical, compared = dataset.content, None, []
    if isinstance(content, Samples):
        categorical = content.categorical
        compared = named_like_places(content.columns, content.values.T)

    def find(side: str) -> Positions:
        names = [name for name, role in roles if role in _LABEL_ROLES[side]]
        heading = names[0] if len(names) == 1 else ""
        more = (None, compared) if side == "rows" else (categorical, [])
        return positions_on(dataset.axis(side), heading, *more)

    return interruptibly(lambda: {s: find(s) for s in SIDES}, "Looking for positions", progress)


def _check_compared(export: Export) -> None:
    """Coordinates that are compared cannot be taken out, and a few outputs hold such values."""
    builder, is_table = export.project.builder, isinstance(export.project.dataset.content, Samples)
    if not (is_table and builder.prepared) or (builder.features and not export.chart):
        return
    for name, values in compared_positions(builder.prepared.samples):
        if any(np.isin(values, own).mean() > 0.5 for own in _numbers_in(export)):
            raise InputError(
                f"{quoted(name)} seems to say where the sites are. It is compared like the other "
                "columns, so its values would be in this export. Give it the role “x” or “y” when "
                f"you import the file, or allow it: {HOW_TO_ASK}"
            )


def _numbers_in(export: Export) -> Iterator[np.ndarray]:
    if not export.chart:
        yield export.project.links.weight
        return
    columns = export.chart.numbers.columns
    yield from (each.values(slice(None)) for each in columns if isinstance(each, Numbers))
