"""Rows and columns that only add up the others."""

from collections.abc import Sequence

import numpy as np

from ...core.arrays import Flags, Floats
from .headers import TOTALS

# Fewer parts than this can add up to a neighbour by chance.
LEAST_PARTS = 4


def find_totals(values: Floats, labels: Sequence[str]) -> Flags:
    """Which rows of `values` are totals: those named so, and a first or last one that adds up."""
    totals = named_totals(labels)
    for end in {0, len(values) - 1}:
        if not totals[end]:
            parts = values[~totals & (np.arange(len(values)) != end)]
            unnamed = not labels[end] or _mentions_total(labels[end])
            totals[end] = _adds_up(parts, values[end], 2 if unnamed else LEAST_PARTS)
    return totals


def named_totals(labels: Sequence[str]) -> Flags:
    joined = "\n".join(labels).casefold()
    if not any(word in joined for word in TOTALS):
        return np.zeros(len(labels), bool)
    return np.array([is_named_total(label) for label in labels], bool)


def is_named_total(label: str) -> bool:
    words = label.casefold().strip(" :.").replace("_", " ").split()
    rest = [word for word in words if word not in ("grand", "row", "column", "sub", "result")]
    return len(rest) == 1 and rest[0].removeprefix("sub") in TOTALS


def _mentions_total(label: str) -> bool:
    return bool((TOTALS | {"n", "all"}) & set(label.casefold().replace("_", " ").split()))


def _adds_up(parts: Floats, total: Floats, least: int) -> bool:
    if len(parts) < least or len(total) < least - 1 or np.count_nonzero(parts, axis=0).max() < 2:
        return False
    whole = not (total % 1).any() and not (parts[:100] % 1).any()
    return bool(np.allclose(parts.sum(axis=0), total, rtol=0 if whole else 2e-3, atol=0))
