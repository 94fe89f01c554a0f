"""A network as a list, one row for each link."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ...core.errors import InputError, Question
from ...core.links import Links
from ...core.words import quoted
from ...data.dataset import Axis, ImportedNetwork
from .cells import Cell, tidy
from .choices import BLANKS
from .column import Column
from .grid import Grid
from .joining import attributes_of
from .link_roles import propose_link_roles, weights_are_lengths
from .parsed_sheet import distinct_labels
from .plan import Plan, Shape
from .spellings import labelled
from .undirected import undirected


def _read(plan: Plan) -> tuple[ImportedNetwork, list[str]]:
    notes = plan.role_notes({"source": "Links from", "target": "Links to", "weight": "Weights"})
    gaps = [(end, ~end.filled) for end in (plan.one("source"), plan.one("target"))]
    if (incomplete := gaps[0][1] | gaps[1][1]).any():
        if plan.choices.blanks != "drop":
            message = f"{plan.frame.name_cells(gaps)}. A link needs both its ends."
            raise Question(message, "blanks", {"drop": BLANKS["drop"]})
        if incomplete.all():
            raise InputError("No row names both ends of a link.")
        plan = plan.without_rows(incomplete, "for a blank end", notes)
    frame, weights = plan.frame, plan.at_most_one("weight")
    source, target = plan.one("source"), plan.one("target")
    if weights:
        faulty = ~np.isin(weights.kinds, (Cell.NUMBER, Cell.MARK))
        frame.refuse([(weights, faulty)], "A weight must be a number.")
    typed = np.concatenate([source.distinct, target.distinct])
    ends = np.concatenate([source.codes, len(source.raw) + target.codes])
    if frame.grid.nodes:
        nodes = _listed_nodes(frame.grid.nodes)
        place = {label: node for node, label in enumerate(frame.grid.nodes.cells[1:, 0])}
        ends = np.array([place[label] for label in typed], int)[ends]
    else:
        codes, typed = pd.factorize(typed)
        found = labelled(codes[ends], typed, plan.choices.keep_spellings)
        nodes, ends = Axis(found.labels), found.codes
        notes += filter(None, [found.note])
    weight = weights.values if weights else np.ones(len(frame))
    if weights and weights_are_lengths(weights, plan.choices.weights_are):
        frame.refuse([(weights, weight <= 0)], "A length must be above 0.")
        notes.append(f"{quoted(weights.name)} holds lengths, so a link’s weight is 1 / length.")
        weight = 1 / weight
    combine = plan.choices.combine or "larger"
    links, more = undirected(len(nodes), ends[: len(frame)], ends[len(frame) :], weight, combine)
    arcs = Links(len(nodes), ends[: len(frame)], ends[len(frame) :], weight)
    return ImportedNetwork(nodes, links, arcs=arcs), notes + more


def _listed_nodes(grid: Grid) -> Axis:
    """The nodes of a graph file, lone ones too."""
    header, body = grid.cells[0], grid.cells[1:]
    axis = Axis(np.array(distinct_labels([tidy(label) for label in body[:, 0]])[0], object))
    columns = [
        replace(Column.of(tidy(header[place]), place, True, body[:, place]), decimal="point")
        for place in range(1, len(header))
    ]
    return replace(axis, attributes=attributes_of(columns, np.arange(len(body)), axis))


LINK_LIST = Shape(
    "network",
    "A list of links",
    "One row for each link between two nodes.",
    ("source", "target", "weight", "ignore"),
    ("combine", "keep_spellings"),
    propose_link_roles,
    _read,
)
