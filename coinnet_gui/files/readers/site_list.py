"""A list of places with nothing else to compare, so that nearer means more alike."""

import numpy as np

from ...core.limits import check_links
from ...data.dataset import Axis, ImportedNetwork
from ...data.geography import geography_of
from .matrix import links_by_distance
from .parsed_sheet import ParsedSheet, distinct_labels
from .plan import ATTRIBUTE_ROLES, Plan, Roles, Shape
from .table_roles import judge_table
from .table_rows import row_labels


def _propose(frame: ParsedSheet, fixed: Roles) -> Roles:
    roles = judge_table(frame, fixed).roles
    return {name: "attribute" if role == "feature" else role for name, role in roles.items()}


def _read(plan: Plan) -> tuple[ImportedNetwork, list[str]]:
    x, y = plan.require("x"), plan.require("y")
    notes = plan.role_notes({"id": "Labels"})
    plan = plan.without_rows(np.isnan(x.values + y.values), "for having no position", notes)
    count = len(plan.frame)
    check_links(count * (count - 1) // 2)
    labels = row_labels(plan) if plan.columns("id") else np.arange(1, count + 1).astype(str)
    nodes = Axis(np.array(distinct_labels(labels.tolist())[0], object), plan.attributes())
    source, target = np.triu_indices(count, 1)
    distances = geography_of(nodes, None).distances(np.arange(count))[source, target]
    links = links_by_distance(count, source, target, distances, notes)
    return ImportedNetwork(nodes, links, all_pairs=True), notes


SITE_LIST = Shape(
    "places",
    "A list of places",
    "One row for each site; near means alike.",
    ("id", *ATTRIBUTE_ROLES, "ignore"),
    (),
    _propose,
    _read,
)
