"""Columns that only accompany another: its error, or the same finds as a weight or a share."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from . import vocabulary as known
from .column import Column
from .headers import is_among, names_an_error, words

_AGAIN = known.AMOUNTS | {"g", "gr", "kg", "%"}


def error_columns(columns: Sequence[Column]) -> set[str]:
    """Those named as errors, and those that follow each analyte with much smaller values."""
    names = {_without_sd(column) for column in columns if "sd" not in words(column.header)}
    found = {
        column.name
        for before, column in pairwise([*columns[:1], *columns])
        if not before.profile.like_counts or not column.profile.like_counts
        # SD is also the shaft of a bone, so there the rest must name another column.
        if names_an_error(column.header)
        or ("sd" in words(column.header) and _without_sd(column) in names)
        or (words(column.header)[:1] == ("sd",) and 2 * _typical(column) < _typical(before))
    }
    followers = defaultdict(list)
    for before, column in pairwise(columns):
        if before.named and len(before.name) < len(column.name) and before.name in column.name:
            followers[column.name.replace(before.name, "", 1)].append((before, column))
    for pairs in followers.values():
        smaller = sum(4 * _typical(column) < _typical(own) for own, column in pairs)
        fractional = sum(not column.profile.whole for _, column in pairs)
        if len(pairs) >= 3 and min(smaller, fractional) >= 0.5 * len(pairs):
            found |= {column.name for _, column in pairs}
    return found


def _without_sd(column: Column) -> tuple[str, ...]:
    return tuple(word for word in words(column.header) if word not in ("sd", "mean"))


def _typical(column: Column) -> float:
    return (column.profile.least + column.profile.most) / 2


def repeated_finds(columns: Sequence[Column]) -> Iterator[tuple[list[Column], list[Column], bool]]:
    """Types that come twice, as "Bowl n" and "Bowl g" do.

    Gives the columns to compare, the repeats, and whether that is certain.
    """
    flags = [
        (own, flag)
        for pair in pairwise(columns)
        for own, flag in (pair, pair[::-1])
        if flag.profile.most == 1 < own.profile.most and _absent_together([(own, flag)], 20)
    ]
    if len(flags) >= 2:  # each only says whether its neighbour is above 0
        yield [own for own, _ in flags], [flag for _, flag in flags], True
    by_qualifier = defaultdict[str, dict[tuple[str, ...], Column]](dict)
    for column in columns:
        parts = (*words(column.header), *"%" * ("%" in column.header))
        by_qualifier[""].setdefault(parts, column)
        if len(parts) > 1:
            by_qualifier[parts[-1]].setdefault(parts[:-1], column)
            by_qualifier[parts[0]].setdefault(parts[1:], column)
    # A qualifier that matters goes with a good part of the table.
    common = {q: own for q, own in by_qualifier.items() if len(own) >= max(2, len(columns) / 8)}
    ranked = sorted(common, key=lambda q: (_is_repeat(q), -_share_whole(common[q]), not q))
    for place, first in enumerate(ranked):
        for second in ranked[place + 1 :]:
            stems = [stem for stem in common[second] if stem in common[first]]
            pairs = [(common[first][stem], common[second][stem]) for stem in stems]
            if len(pairs) < max(2, len(columns) / 8) or any(a is b for a, b in pairs):
                continue
            counts = all(is_among(q, known.COUNTS | known.BARE_COUNTS) for q in (first, second))
            named = _is_repeat(second) and not _is_repeat(first)
            named |= _are_shares(pairs)
            if named or counts or _absent_together(pairs):
                sure = named or _share_whole(common[first]) - _share_whole(common[second]) > 0.7
                yield [a for a, _ in pairs], [b for _, b in pairs], sure


def _is_repeat(qualifier: str) -> bool:
    return is_among(qualifier, _AGAIN)


def _share_whole(columns: dict[tuple[str, ...], Column]) -> float:
    """Counts say more than shares, and than presences."""
    return float(np.mean([c.profile.whole and c.profile.most > 1 for c in columns.values()]))


def _absent_together(pairs: Sequence[tuple[Column, Column]], least: int = 6) -> bool:
    one, other = (np.array([pair[side].profile.values > 0 for pair in pairs]) for side in (0, 1))
    rarer = min(np.sum(one | other), np.sum(~(one & other)))
    return bool(rarer >= least and np.sum(one != other) <= 0.05 * rarer)


def _are_shares(pairs: Sequence[tuple[Column, Column]]) -> bool:
    """Whether, in each row, the second of every pair is the first over one and the same total."""
    one, other = (np.array([pair[side].profile.values for pair in pairs[:50]]) for side in (0, 1))
    one, other = np.nan_to_num(one), np.nan_to_num(other)
    rows = (np.count_nonzero(one, axis=0) > 1) & (one.sum(axis=0) > 1e-9)
    expected = one[:, rows] * other[:, rows].sum(axis=0) / one[:, rows].sum(axis=0)
    same = np.abs(expected - other[:, rows]) <= 0.02 * other[:, rows].max(axis=0, initial=0)
    return bool(rows.sum() > 2 and (same.all(axis=0) & other[:, rows].any(axis=0)).mean() > 0.9)
