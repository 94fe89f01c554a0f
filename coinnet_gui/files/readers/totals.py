"""Rows and columns that only add up or sum up the others."""

import re
from collections.abc import Sequence
from itertools import compress

import numpy as np

from ...core.arrays import Flags, Floats
from .vocabulary import TOTALS

# Fewer parts than this can add up to a neighbour by chance.
LEAST_PARTS = 4
# What it takes, in bits, to rule out chance for a total that has no telling name or place.
LEAST_BITS = 12
_MENTION = re.compile(
    rf"(?<![^\W_])(?:sub|zwischen|sous)?-?(?:{'|'.join(TOTALS)})(?![^\W_])", re.IGNORECASE
)
_FILLER = re.compile(r"grand|g[eé]n[eé]ral|row|column|result|[\W_]", re.IGNORECASE)
_STATISTIC = re.compile(
    r"(mean|average|avg|median|mittelwert|moyenne|promedio|s\.?d\.?|std\.? ?(dev)?|st\.? ?dev|"
    r"standard deviation)\W*(\(.*\))?",
    re.IGNORECASE,
)
_CLOSING = {"min", "max", "minimum", "maximum", "%", "percent"}


def find_totals(values: Floats, labels: Sequence[str]) -> Flags:
    """Which rows of `values` are totals.

    Those called just that; those that mention one and add up their neighbours, which "total
    length" does not; those that add up their neighbours beyond chance, whatever their names; and
    a first or last row that adds up all the rest.
    """
    mentions = mention_totals(labels)
    totals = np.zeros(len(labels), bool)
    totals[mentions] = [is_named_total(label) for label in compress(labels, mentions)]
    edges = [-1, *np.flatnonzero(mentions), len(labels)]
    for before, place, after in zip(edges, edges[1:], edges[2:], strict=False):
        blocks = (values[max(place - size, before + 1) : place] for size in (*range(1, 30), place))
        following = values[place + 1 : after], values[~mentions]
        totals[place] |= any(_adds_up(block, values[place], 1) for block in (*blocks, *following))
    for order in 1, -1, 1:  # the third pass finds the total of subtotals
        rest = np.flatnonzero(~totals)[::order]
        totals[rest[_sums_of_runs(values[rest])]] = True
    rest = np.flatnonzero(~totals)
    for end in {*rest[:1], *rest[-1:]} & {0, len(values) - 1}:
        parts = values[~totals & (np.arange(len(values)) != end)]
        unnamed = labels[end].casefold() in ("", "n", "all")
        totals[end] = _adds_up(parts, values[end], 2 if unnamed else LEAST_PARTS)
    return totals


def _sums_of_runs(values: Floats) -> list[int]:
    """Rows that equal the sum of two or more rows straight above them."""
    if not values.size or values.min() < 0:
        return []
    # One number stands for each row, so that running sums find the candidates in one pass.
    sizes = values @ np.sqrt(np.arange(2, values.shape[1] + 2))
    running = np.concatenate([[0], np.cumsum(sizes)])
    slack = 1e-11 * running[-1]
    starts = np.searchsorted(running, running[:-1] - sizes + slack, "right") - 1
    close = np.abs(running[starts] + sizes - running[:-1]) <= slack
    found = []
    for row in np.flatnonzero(close & (starts >= 0) & (starts < np.arange(len(sizes)) - 1))[:2000]:
        parts = values[starts[row] : row]
        shared = np.count_nonzero(parts, axis=0) > 1
        bits = np.log2(2 + values[row, shared]).sum() - np.log2(len(values))
        if bits >= LEAST_BITS and np.allclose(parts.sum(axis=0), values[row], 1e-9, 0):
            found.append(int(row))
    return found


def parts_of(values: Floats, total: int) -> range:
    """The neighbours that a row adds up, a few slips aside; empty if there are none."""
    own = values[total]
    for step in -1, 1:
        beside = values[total::step][1:]
        if len(beside) < 2 or np.mean(beside[0] > own) > 0.2 or own.max() <= 0:
            continue
        whole = not (own % 1).any()
        same = np.isclose(np.cumsum(beside, axis=0), own, rtol=0 if whole else 2e-3, atol=0)
        # Types that no row holds may close the run.
        count = len(beside) - int(same.sum(axis=1)[::-1].argmax())
        telling = same[count - 1] & (np.count_nonzero(beside[:count], axis=0) > 1)
        if (
            same[count - 1, own > 0].mean() >= 0.8
            and np.log2(1 + abs(own[telling])).sum() > LEAST_BITS
        ):
            return range(total + step, total + step * (count + 1), step)
    return range(0)


def parts_of_100(values: Floats) -> range:
    """Three or more neighbours that are percentages of one whole; empty if there are none."""
    running = np.cumsum(np.vstack([np.zeros_like(values[0]), values]), axis=0)
    for start in range(min(len(values), 12)):
        closed = (np.abs(running[start + 1 :] - running[start] - 100) < 1).mean(axis=1)
        if len(values[0]) >= 4 and closed.max() >= 0.8 and closed.argmax() >= 2:
            return range(start, len(values) - int((closed[::-1] >= 0.8).argmax()))
    return range(0)


def summary_rows(labels: Sequence[str]) -> Flags:
    """Rows such as "Mean" and "SD", and at the foot of a table also "Max" and "%"."""
    end = len(labels)
    while end and (
        labels[end - 1].casefold() in _CLOSING
        or _STATISTIC.fullmatch(labels[end - 1])
        or is_named_total(labels[end - 1])
        or (end > 1 and not labels[end - 1] and is_named_total(labels[end - 2]))
    ):
        end -= 1
    # A summary is given once. Several rows that are called N are samples.
    foot = [label for label in labels[end:] if label.casefold() in _CLOSING]
    if len(foot) > len(set(foot)) or (foot and foot[0] in labels[:end]):
        end = len(labels)
    found = np.arange(len(labels)) >= end
    # "SD" alone may be a site's code.
    if re.search(r"(?im)^(mean|average|mittelwert|moyenne|promedio)\b", "\n".join(labels)):
        found |= [bool(_STATISTIC.fullmatch(label)) for label in labels]
    return found


def mention_totals(labels: Sequence[str]) -> Flags:
    joined = "\n".join(labels).casefold()
    if not any(word in joined for word in TOTALS):
        return np.zeros(len(labels), bool)
    return np.array([bool(_MENTION.search(label)) for label in labels], bool)


def mentions_a_total(label: str) -> bool:
    return bool(_MENTION.search(label))


def is_named_total(label: str) -> bool:
    return bool(_MENTION.search(label)) and not _FILLER.sub("", _MENTION.sub("", label))


def _adds_up(parts: Floats, total: Floats, least: int) -> bool:
    """Totals that were typed have a few slips."""
    if len(parts) < least or len(total) < least - 1:
        return False
    if least > 1 and np.count_nonzero(parts, axis=0).max() < 2:
        return False
    whole = not (total % 1).any() and not (parts[:100] % 1).any()
    sums = parts.sum(axis=0)
    wrong = ~np.isclose(sums, total, rtol=0 if whole else 2e-3, atol=0)
    telling = np.count_nonzero(parts, axis=0) > 1
    return bool(wrong.sum() <= np.sum(telling & ~wrong) // 5)
