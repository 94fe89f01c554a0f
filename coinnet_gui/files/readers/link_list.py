"""A network as a list, one row for each link."""

import numpy as np
import pandas as pd

from ...project.dataset import Axis, Network
from .cells import Cell
from .frame import Frame
from .plan import Plan, Roles, Shape
from .undirected import undirected

_END_NAMES = (
    ("source", "target"),
    ("from", "to"),
    ("node 1", "node 2"),
    ("site 1", "site 2"),
    ("vertex 1", "vertex 2"),
    ("ego", "alter"),
)
_WEIGHT_NAMES = {"weight", "value", "similarity", "strength", "score"}


def _ends(frame: Frame) -> tuple[str, str] | None:
    names = {" ".join(column.words): column.name for column in frame.columns}
    return next(((names[a], names[b]) for a, b in _END_NAMES if a in names and b in names), None)


def _recognises(frame: Frame) -> bool:
    # A table can have columns "from" and "to" for depths or dates, but not as its first two.
    ends = _ends(frame)
    return ends is not None and (
        ends == tuple(column.name for column in frame.columns[:2]) or ends[0].lower() == "source"
    )


def _propose(frame: Frame, fixed: Roles) -> Roles:
    roles = dict(fixed)
    ends = _ends(frame) or [column.name for column in frame.columns if column.name not in fixed]
    for role, name in zip(("source", "target"), ends, strict=False):
        if role not in roles.values():
            roles.setdefault(name, role)
    free = [column for column in frame.columns if column.name not in roles]
    weights = [column for column in free if _WEIGHT_NAMES & set(column.words)]
    if not weights and len(free) == 1 and free[0].numeric and free[0].filled.any():
        weights = [] if "id" in free[0].words else free
    if weights and "weight" not in roles.values():
        roles[weights[0].name] = "weight"
    return {column.name: roles.get(column.name, "ignore") for column in frame.columns}


def _read(plan: Plan) -> tuple[Network, list[str]]:
    frame, weights = plan.frame, plan.at_most_one("weight")
    source, target = plan.one("source"), plan.one("target")
    frame.refuse([(end, ~end.filled) for end in (source, target)], "A link needs both its ends.")
    if weights:
        frame.refuse([(weights, weights.kinds != Cell.NUMBER)], "A weight must be a number.")
    codes, labels = pd.factorize(np.concatenate([source.tidied, target.tidied]))
    ends = codes[source.codes], codes[len(source.tidied) + target.codes]
    weight = weights.values if weights else np.ones(len(frame))
    links, notes = undirected(len(labels), *ends, weight, plan.choices.combine or "larger")
    roles = plan.role_notes({"source": "Links from", "target": "Links to", "weight": "Weights"})
    return Network(Axis(labels), links), roles + notes


LINK_LIST = Shape(
    "network",
    "A list of links",
    ("source", "target", "weight", "ignore"),
    _recognises,
    _propose,
    _read,
)
