"""Columns that could say where a site is: too doubtful for a role, but not safe to export."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from .place_headings import read_heading
from .places import Candidate, could_be_a_map, places_among, sampled_rows
from .positions import could_be_positions, is_grid_square

# A hyphen after a letter makes a code, such as "AB-123456".
_WITH_WORDS = re.compile(r"(\D{0,12}?)((?:(?<!\w)[-−])?(?<!\w[-−])\d(?:[\d.,'’ ]*\d)?)(\D{0,12})")
_BOTH_HALVES = re.compile(r"(?:\d\d){3,5}|\d{3,5}[ ,/]+\d{3,5}")


def possible_places(columns: Sequence[Candidate]) -> set[str]:
    bare = [without_unit(column) for column in columns]
    names = {name for each in (columns, bare) for p in places_among(each) for name in p.roles}
    names.update(c.name for c in columns if could_be_positions(_sample(c)))
    return names.union(_in_kilometres(bare), _split_references(columns))


def number_in(text: str) -> float:
    try:
        return float(re.sub("['’ ]", "", text).replace(",", ".").replace("−", "-"))
    except ValueError:
        return np.nan


def without_unit(column: Candidate) -> Candidate:
    """As numbers, if it holds such as "458731 m" or "47.1932 Nord"; otherwise as it is."""
    sample = _sample(column)
    found = [match for text in sample if (match := _WITH_WORDS.fullmatch(text))]
    units = {f"{match[1]} {match[3]}".strip() for match in found}
    # A few, since the two hemispheres differ, and so may the spelling.
    if 2 * len(found) <= len(sample) or len(units) > 4:
        return column
    if any(read_heading(unit).names_measure for unit in units):
        return column
    cells = map(_WITH_WORDS.fullmatch, column.texts)
    bare = Candidate(column.name, np.array([number_in(m[2]) if m else np.nan for m in cells]))
    return bare if bare.like_grid or bare.decimals else column


def _sample(column: Candidate) -> list[str]:
    texts = [text for text in dict.fromkeys(column.texts) if text]
    return [texts[row] for row in sampled_rows(len(texts))]


def _in_kilometres(columns: Sequence[Candidate]) -> Iterator[str]:
    """Many sizes and weights are such numbers too, so these must pass for a grid beyond doubt."""
    able = (c for c in columns if c.decimals and 10 <= c.smallest <= c.largest < 4e4)
    in_metres = [Candidate(c.name, (1000 * c.values).round()) for c in able]
    for pair in pairwise(in_metres):
        yield from (name for place in places_among(pair) if place.certain for name in place.roles)


def _split_references(columns: Sequence[Candidate]) -> Iterator[str]:
    """A grid square's letters, and beside them its easting and northing in one column or two."""
    for at, square in enumerate(columns):
        texts = _sample(square)
        squares = [text for text in texts if is_grid_square(text)]
        if 2 * len(squares) <= len(texts):
            continue
        # One letter is more often an area or a class.
        lettered = min(map(len, squares)) > 1
        for beside in columns[at + 1 : at + 3], columns[max(at - 2, 0) : at][::-1]:
            within = [c for c in beside if _is_within_square(c, 100 if lettered else 1000)]
            if len(within) == 2 and could_be_a_map(*beside):
                yield from (square.name, *(each.name for each in beside))
            elif beside and lettered and _has_both_halves(beside[0]):
                yield from (square.name, beside[0].name)


def _is_within_square(column: Candidate, least: int) -> bool:
    """Up to five digits. Only most need reach `least`, since the first digit may be 0."""
    whole = len(column.distinct) > 0 and not column.decimals
    fits = 0 < column.ends[0] <= column.largest < 1e5
    return whole and fits and float(np.median(column.distinct)) >= least


def _has_both_halves(column: Candidate) -> bool:
    texts = _sample(column) or [f"{number:.0f}" for number in column.distinct if not number % 1]
    return 2 * sum(bool(_BOTH_HALVES.fullmatch(text)) for text in texts) > len(texts)
