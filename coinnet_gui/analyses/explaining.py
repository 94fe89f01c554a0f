"""What a node holds, which nodes it is most like, and why two are alike."""

from dataclasses import dataclass

import numpy as np

from ..builders.features import Features, Prepared
from ..core.arrays import Floats, Ints, Texts
from ..core.engine.sources import Similarities
from ..core.links import Links
from ..core.measures import Measure, feature_shares
from ..core.work import Progress


@dataclass(frozen=True, eq=False)
class Reasons:
    """Features in the order of their part in a pair's similarity."""

    names: Texts
    values: Floats  # (2, features), before scaling
    shares: Floats


def most_alike(source: Similarities, node: int, progress: Progress) -> tuple[Ints, Floats]:
    """All others that are not at 0, the most alike first."""
    found = Links.joined(
        source.node_count, list(source.pairs_of(np.array([node]), 1, -np.inf, progress))
    )
    order = np.lexsort((found.target, -found.weight))
    return found.target[order], found.weight[order]


def contents(prepared: Prepared, side: str, node: int) -> tuple[Texts, Floats]:
    """A node's filled cells: the largest first if they are counts."""
    _, features, values = prepared.by_node(side)
    row = values[[node]]
    order = (
        np.arange(row.nnz) if not prepared.kind.of_finds else np.argsort(-row.data, kind="stable")
    )
    return features.labels[row.indices[order]], row.data[order]


def reasons(
    prepared: Prepared, side: str, features: Features, measure: Measure, alpha: float, pair: Ints
) -> Reasons:
    # A measure may weigh a feature by the whole table, so all of it is prepared.
    shares = feature_shares(measure, measure.prepare(features.table)[pair], alpha)
    _, across, values = prepared.by_node(side)
    raw = (
        values[pair].toarray()[:, np.isin(across.labels, features.names)]
        if len(across) != len(shares)
        else values[pair].toarray()
    )
    order = np.lexsort((-np.abs(raw).sum(axis=0), -np.abs(shares)))
    order = order[(shares[order] != 0) | raw[:, order].any(axis=0)]
    return Reasons(features.names[order], raw[:, order], shares[order])
