"""What marks out groups of nodes. `member` is groups × nodes, and `values` nodes × features."""

from itertools import pairwise

import numpy as np

from ..core.arrays import Floats, Table
from ..core.scaling import presence, proportions
from ..core.tables import divide_rows
from ..core.work import Progress


def mean_z_scores(values: Table, member: Table) -> Floats:
    dense = values.toarray()
    scores = (dense - dense.mean(axis=0)) / (dense.std(axis=0) + 1e-300)
    return np.asarray(_averaging(member) @ scores)


def indicator_values(values: Table, member: Table) -> Floats:
    """After Dufrêne & Legendre (1997); 0 for a type that is not clearly commoner inside."""
    shares, sizes, averaging = (
        proportions(values),
        np.diff(member.indptr)[:, None],
        _averaging(member),
    )
    inside, others = (averaging @ shares).toarray(), np.maximum(shares.shape[0] - sizes, 1)
    outside = (np.asarray(shares.sum(axis=0)) - inside * sizes) / others
    own = inside / (inside + np.maximum(outside, 0) + 1e-300)
    return np.asarray(np.where(own > 0.6, own, 0) * (averaging @ presence(values)).toarray())


def identical_rows(values: Table, by_presence: bool, progress: Progress) -> list[list[int]]:
    """The groups of two or more rows that are not empty, the largest first."""
    alike: dict[bytes, list[int]] = {}
    for place, (begin, end) in enumerate(pairwise(values.indptr)):
        if place % 2000 == 0:
            progress("Finding identical ones", None)
        if end > begin:
            amounts = b"" if by_presence else values.data[begin:end].tobytes()
            alike.setdefault(values.indices[begin:end].tobytes() + amounts, []).append(place)
    return sorted((group for group in alike.values() if len(group) > 1), key=len, reverse=True)


def _averaging(member: Table) -> Table:
    return divide_rows(member, np.diff(member.indptr).astype(float))
