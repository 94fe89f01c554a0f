"""Rows and columns that only add up or sum up the others."""

import re
from collections.abc import Sequence
from itertools import compress

import numpy as np

from ...core.arrays import Flags, Floats
from .headers import TOTALS

# Fewer parts than this can add up to a neighbour by chance.
LEAST_PARTS = 4
_MENTION = re.compile(
    rf"(?<![^\W_])(?:sub|zwischen)?-?(?:{'|'.join(TOTALS)})(?![^\W_])", re.IGNORECASE
)
_FILLER = re.compile(r"grand|row|column|result|[\W_]", re.IGNORECASE)
_SUMMARIES = {
    "mean",
    "average",
    "median",
    "sd",
    "s.d.",
    "std",
    "stdev",
    "min",
    "max",
    "%",
    "percent",
}


def find_totals(values: Floats, labels: Sequence[str]) -> Flags:
    """Which rows of `values` are totals.

    Those called just that; those that mention one and add up their neighbours, which "total
    length" does not; and a first or last row that adds up all the rest.
    """
    mentions = mention_totals(labels)
    totals = np.zeros(len(labels), bool)
    totals[mentions] = [is_named_total(label) for label in compress(labels, mentions)]
    edges = [-1, *np.flatnonzero(mentions), len(labels)]
    for before, place, after in zip(edges, edges[1:], edges[2:], strict=False):
        blocks = (values[max(place - size, before + 1) : place] for size in (*range(1, 30), place))
        following = values[place + 1 : after], values[~mentions]
        totals[place] |= any(_adds_up(block, values[place], 1) for block in (*blocks, *following))
    for end in {0, len(values) - 1}:
        if not totals[end]:
            parts = values[~totals & (np.arange(len(values)) != end)]
            unnamed = labels[end].casefold() in ("", "n", "all")
            totals[end] = _adds_up(parts, values[end], 2 if unnamed else LEAST_PARTS)
    return totals


def closing_summaries(labels: Sequence[str]) -> Flags:
    """Rows such as "Mean" and "SD" at the foot of a table."""
    end = len(labels)
    while end and (labels[end - 1].casefold() in _SUMMARIES or is_named_total(labels[end - 1])):
        end -= 1
    return np.arange(len(labels)) >= end


def mention_totals(labels: Sequence[str]) -> Flags:
    joined = "\n".join(labels).casefold()
    if not any(word in joined for word in TOTALS):
        return np.zeros(len(labels), bool)
    return np.array([bool(_MENTION.search(label)) for label in labels], bool)


def is_named_total(label: str) -> bool:
    return bool(_MENTION.search(label)) and not _FILLER.sub("", _MENTION.sub("", label))


def _adds_up(parts: Floats, total: Floats, least: int) -> bool:
    if len(parts) < least or len(total) < least - 1:
        return False
    if least > 1 and np.count_nonzero(parts, axis=0).max() < 2:
        return False
    whole = not (total % 1).any() and not (parts[:100] % 1).any()
    return bool(np.allclose(parts.sum(axis=0), total, rtol=0 if whole else 2e-3, atol=0))
