"""Adding the attributes of a second table, matched by label."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...core.arrays import Ints
from ...core.errors import InputError
from ...core.limits import check_nodes
from ...core.words import counted, distinct_name, listed, quoted, spelling_key
from ...data.dataset import Attribute, Axis, ImportedNetwork, Samples
from ...data.grouping import agreed_members
from .column import Column
from .parsed_sheet import ParsedSheet
from .places import find_places

MOST_LISTED = 50


def join(
    content: Samples | ImportedNetwork, frame: ParsedSheet, by: str | None, add_nodes: bool
) -> tuple[Samples | ImportedNetwork, str, list[str]]:
    """The data with the frame's attributes, the column that was matched, and notes.

    Unless `by` names it, the column is the one that matches most labels, of rows or of columns.
    With `add_nodes`, a label that a network lacks becomes a node without links.
    """
    sides = ("nodes",) if isinstance(content, ImportedNetwork) else ("rows", "columns")
    keys = [frame.column(by)] if by else frame.columns
    matches = [
        (side, key, _rows_for(getattr(content, side), key)) for side in sides for key in keys
    ]
    side, key, rows = max(matches, key=lambda match: int(np.sum(match[2] >= 0)))
    axis: Axis = getattr(content, side)
    if (rows < 0).all():
        where = f"Column {quoted(key.name)} has none" if by else "No column has any"
        some = ", ".join(map(quoted, axis.labels[:3]))
        raise InputError(f"{where} of the data’s labels, such as {some}.")

    lone: list[str] = []
    if add_nodes and isinstance(content, ImportedNetwork):
        matched = set(key.texts[rows[rows >= 0]].tolist())
        lone = [text for text in dict.fromkeys(key.texts[key.filled]) if text not in matched]
        content = _with_nodes(content, lone)
        axis = content.nodes
        rows = _rows_for(axis, key)

    used = np.isin(key.codes, key.codes[rows[rows >= 0]])
    others = [column for column in frame.columns if column is not key]
    for column in others:
        if (
            agreed_members(column.folded_codes, column.filled & used, key.codes, len(key.raw))
            is None
        ):
            repeated = used & (np.bincount(key.codes)[key.codes] > 1)
            frame.refuse(
                [(key, repeated)],
                f"A label is repeated, with different values of {quoted(column.name)}.",
            )
    added = attributes_of(others, rows, axis)
    names = listed((quoted(each.name) for each in added), len(added), 12)
    notes = [f"Joined by {quoted(key.name)} to the {side}: {names}."]
    for where, labels in (
        ("in the data but not in the attribute table", axis.labels[rows < 0]),
        ("in the attribute table but not in the data", key.texts[~used & key.filled]),
    ):
        if len(labels):
            names = listed(map(quoted, labels), len(labels), MOST_LISTED)
            notes.append(f"{counted(len(labels), 'label is', 'labels are')} {where}: {names}.")
    if lone:
        count = counted(len(lone), "node is", "nodes are")
        names = listed(map(quoted, lone), len(lone), MOST_LISTED)
        notes.append(f"{count} only in the attribute table, and kept without links: {names}.")
    joined: dict[str, Any] = {side: replace(axis, attributes=axis.attributes + added)}
    return replace(content, **joined), key.name, notes


def attributes_of(columns: list[Column], rows: Ints, axis: Axis) -> tuple[Attribute, ...]:
    """The columns' values at `rows` (−1 for none), under names that the axis does not use yet."""
    roles = {name: role for place in find_places(columns) for name, role in place.roles.items()}
    taken = {attribute.name.casefold() for attribute in axis.attributes}
    attributes = []
    for column in columns:
        padded = replace(
            column,
            name=distinct_name(column.name, taken, "_joined"),
            codes=np.where(rows < 0, len(column.raw), column.codes[rows]),
            raw=np.append(column.distinct, np.array([""], object)),
        )
        attributes.append(padded.as_attribute(roles.get(column.name, "attribute")))
    return tuple(attributes)


def _with_nodes(network: ImportedNetwork, labels: list[str]) -> ImportedNetwork:
    """For a list of links, whose nodes have no attributes of their own."""
    nodes = Axis(np.append(network.nodes.labels, np.array(labels, object)))
    check_nodes(count := len(nodes))
    arcs = None if network.arcs is None else replace(network.arcs, node_count=count)
    return replace(network, nodes=nodes, links=replace(network.links, node_count=count), arcs=arcs)


def _rows_for(axis: Axis, key: Column) -> Ints:
    """Each label's row in the frame, or −1. An exact match comes before one of another spelling."""
    exactly = {text: row for row, text in enumerate(key.texts.tolist())}
    own = set(axis.labels.tolist())
    loosely = {_loose(text): row for text, row in exactly.items() if text and text not in own}
    found = (exactly.get(label, loosely.get(_loose(label), -1)) for label in axis.labels.tolist())
    return np.fromiter(found, np.intp, len(axis))


def _loose(label: str) -> str:
    return spelling_key(label.replace("_", " "))
