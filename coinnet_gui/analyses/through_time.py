"""Following communities from one period to the next."""

from collections.abc import Iterable

import numpy as np

from ..core.arrays import Ints

LEAST_MEMBERS = 3


def followed(periods: Iterable[Ints]) -> list[Ints]:
    """Each period's communities of the same nodes, numbered so that one that goes on keeps its
    number. Nodes in no community, or in a very small one, are −1.

    To go on is to share over half of the smaller one's nodes. The pair that shares most is matched
    first, so of a split the larger part goes on.
    """
    result: list[Ints] = []
    count = 0
    for group in periods:
        sizes = np.bincount(group + 1)[1:]
        numbers = dict.fromkeys(np.flatnonzero(sizes >= LEAST_MEMBERS).tolist(), -1)
        if result:
            both = np.column_stack([group, result[-1]])[(group >= 0) & (result[-1] >= 0)]
            pairs, shared = np.unique(both, axis=0, return_counts=True)
            smaller = np.minimum(sizes[pairs[:, 0]], np.bincount(result[-1] + 1)[pairs[:, 1] + 1])
            order = np.argsort(-shared, kind="stable")
            for now, before in pairs[order[(2 * shared > smaller)[order]]].tolist():
                if numbers.get(now) == -1 and before not in numbers.values():
                    numbers[now] = before
        for now in [each for each, number in numbers.items() if number < 0]:
            numbers[now], count = count, count + 1
        result.append(np.array([numbers.get(each, -1) for each in group.tolist()], np.intp))
    return result
