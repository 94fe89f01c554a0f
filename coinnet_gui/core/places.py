"""Finding the columns that say where a site is, by their values and their neighbours."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

import numpy as np

from .arrays import Floats, Ints
from .place_headings import Heading, Says, read_heading
from .positions import are_positions, point_in

NO, PERHAPS, CERTAIN = 0, 1, 2
SAMPLED_ROWS = 200
# Four decimals of a degree are about ten metres. Few things are measured to so many.
MANY_DECIMALS = 4


@dataclass(frozen=True)
class Place:
    # For each column: "x", "y", or "place" for a whole position or any other part of one.
    roles: Mapping[str, str]
    certain: bool


def sampled_rows(count: int) -> Ints:
    return np.linspace(0, count - 1, min(count, SAMPLED_ROWS)).astype(np.intp)


@dataclass(frozen=True, eq=False)
class Candidate:
    """A column, or the same sample of rows from each column."""

    name: str
    numbers: Floats | None  # NaN where unknown; None for a column of text
    texts: Sequence[str] = ()

    @cached_property
    def heading(self) -> Heading:
        return read_heading(self.name)

    @cached_property
    def values(self) -> Floats:
        """NaN also for 0, which often stands for a position that is not known."""
        return np.empty(0) if self.numbers is None else np.where(self.numbers, self.numbers, np.nan)

    @cached_property
    def distinct(self) -> Floats:
        return np.unique(self.values[~np.isnan(self.values)])

    @cached_property
    def ends(self) -> tuple[float, float]:
        """Of all but the few outermost values, which may be slips."""
        if not len(self.distinct):
            return 0, 0
        skipped = len(self.distinct) // 15
        return float(self.distinct[skipped]), float(self.distinct[-1 - skipped])

    @property
    def spread(self) -> float:
        return self.ends[1] - self.ends[0]

    @property
    def largest(self) -> float:
        return max(map(abs, self.ends))

    @property
    def smallest(self) -> float:
        """0 if the values lie on both sides of it."""
        return max(self.ends[0], -self.ends[1], 0)

    @cached_property
    def decimals(self) -> int:
        """How many a third of the values need, up to `MANY_DECIMALS`. Sources often differ."""
        for places in range(MANY_DECIMALS):
            # 55.40000153 is 55.4 that has been through single precision.
            more = np.abs(self.distinct.round(places) / self.distinct - 1) > 1e-7
            if np.count_nonzero(more) < len(more) / 3:
                return places
        return MANY_DECIMALS if len(self.distinct) else 0

    @property
    def like_counts(self) -> bool:
        return self.ends[0] >= 0 and self.largest < 1e4 and not (self.distinct % 1).any()

    @property
    def like_degrees(self) -> bool:
        return self.largest <= 180 and self.decimals >= 2

    @property
    def like_grid(self) -> bool:
        numbers_rows = len(self.distinct) > 3 and float(np.mean(np.diff(self.values) == 1)) > 0.5
        return 1e4 <= self.smallest <= self.largest < 4e7 and not numbers_rows


def places_among(columns: Sequence[Candidate]) -> list[Place]:
    written = [c for c in columns if c.numbers is None and _is_written_place(c)]
    places = [Place({column.name: "place"}, True) for column in written]
    numeric = [column for column in columns if len(column.distinct)]
    taken: set[Candidate] = set()
    for parts, level in _split_angles(columns):
        if taken.isdisjoint(parts):
            taken.update(parts)
            places.append(Place({part.name: "place" for part in parts}, level == CERTAIN))
    for x, y, level in (
        *_pairs_in_texts(numeric, written),
        *_pairs_by_heading(numeric, columns),
        *_pairs_by_value(numeric),
    ):
        if level and not taken & {x, y}:
            taken |= {x, y}
            places.append(Place({x.name: "x", y.name: "y"}, level == CERTAIN))
    for column in numeric:
        heading, telling = column.heading, column.like_grid or column.like_degrees
        if column not in taken and heading.says == Says.COORDINATE and not column.like_counts:
            places.append(Place({column.name: heading.axis}, True))
        elif column not in taken and telling and (heading.names_place or _is_half(column)):
            places.append(Place({column.name: heading.axis or "place"}, False))
        elif column not in taken and telling and any(_is_copy(column, each) for each in taken):
            places.append(Place({column.name: "place"}, False))
    return places


def in_degrees(x: Candidate, y: Candidate) -> bool:
    """Whether two columns that are known to be coordinates are longitude and latitude."""
    if x.heading.says >= Says.LETTER:
        return x.heading.in_degrees
    return _as_degrees(x, y) > NO


def _is_copy(column: Candidate, coordinate: Candidate) -> bool:
    """Perhaps rounded."""
    gaps = np.abs(column.values - coordinate.values)
    return _close(column, coordinate) and 2 * int(np.sum(gaps < coordinate.spread / 20)) > len(gaps)


def _is_half(column: Candidate) -> bool:
    return column.heading.says == Says.AXIS and (column.like_grid or column.decimals > 2)


def _is_written_place(column: Candidate) -> bool:
    texts = sorted(set(column.texts) - {""})
    texts = texts[:: len(texts) // (10 * SAMPLED_ROWS) + 1]
    if column.heading.names_place or column.heading.says >= Says.AXIS:
        # Whatever the notation, a position has several digits. "GPS: yes" has none.
        with_digits = sum(sum(map(str.isdigit, text)) >= 3 for text in texts)
        if 2 * with_digits > len(texts):
            return True
    return are_positions(texts)


def _split_angles(columns: Sequence[Candidate]) -> Iterator[tuple[list[Candidate], int]]:
    """Latitude and longitude with a column each for degrees, minutes and perhaps seconds."""
    numeric = [column for column in columns if column.numbers is not None]
    named = sorted((c for c in numeric if c.heading.in_degrees), key=lambda c: c.heading.axis)
    for size, row in product((3, 2), (numeric, named)):
        runs = (row[start : start + size] for start in range(len(row) - size + 1))
        angles = {start: run for start, run in enumerate(runs) if _is_angle(*run)}
        # The same angle in decimal degrees may stand between the two.
        for (start, first), gap in product(angles.items(), (0, 1)):
            if (second := angles.get(start + size + gap)) and (level := _as_angles(first, second)):
                yield [*first, *second], level


def _is_angle(degrees: Candidate, *parts: Candidate) -> bool:
    return (
        degrees.largest <= 180
        and all(0 <= part.ends[0] <= part.ends[1] <= 60 for part in parts)
        and all(part.heading.axis in ("", degrees.heading.axis) for part in parts)
        and not any(each.heading.names_measure for each in (degrees, *parts))
        and not any((each.distinct % 1).any() for each in (degrees, *parts[:-1]))
        # Not the same angle again, in decimal degrees.
        and not np.all(np.abs(np.abs(degrees.values) - parts[-1].values) < 1)
    )


def _as_angles(first: Sequence[Candidate], second: Sequence[Candidate]) -> int:
    a, b = first[0], second[0]
    # Within a region the degrees hardly change, unlike counts.
    regional = max(a.spread, b.spread) <= 3 and max(a.smallest, b.smallest) >= 10
    says = min(a.heading.says, b.heading.says)
    if a.heading.in_degrees and b.heading.in_degrees and a.heading.axis != b.heading.axis:
        if says >= Says.LETTER:
            return CERTAIN if regional or says >= Says.AXIS else PERHAPS
        return PERHAPS if regional else NO
    ends = first[-1], second[-1]
    fine = all(end.spread > 10 and (len(first) == 3 or end.decimals) for end in ends)
    known = not any(np.isnan(each.values).mean() > 0.2 for each in (a, b))
    return PERHAPS if regional and fine and known and len(a.values) > 4 else NO


Pair = tuple[Candidate, Candidate, int]


def _pairs_in_texts(numeric: Sequence[Candidate], written: Sequence[Candidate]) -> Iterator[Pair]:
    """Columns that hold the same numbers as a column of points."""
    for column in written:
        found = {row: point_in(column.texts[row]) for row in sampled_rows(len(column.texts))}
        if not (points := {row: point for row, point in found.items() if point}):
            continue
        x, y = (
            [c for c in numeric if np.abs(c.values[list(points)] - own).max() < 0.006]
            for own in np.transpose(list(points.values()))
        )
        if x and y and x[0] is not y[0]:
            yield x[0], y[0], CERTAIN


def _pairs_by_heading(numeric: Sequence[Candidate], columns: Sequence[Candidate]) -> list[Pair]:
    names = {column.name.casefold() for column in columns}
    in_series = bool(names & {"w", "south", "west"})
    # Sites on the equator have nothing but zeros in one of the two.
    zeros = [c for c in columns if c.numbers is not None and not len(c.distinct) and 0 in c.numbers]
    able = [*numeric, *(c for c in zeros if c.heading.says >= Says.AXIS)]
    order = {column: place for place, column in enumerate(able)}
    xs, ys = ([c for c in able if c.heading.axis == axis][:50] for axis in "xy")
    pairs = []
    for x in xs:
        for y in (y for y in ys if len(x.distinct) or len(y.distinct)):
            says, apart = min(x.heading.says, y.heading.says), abs(order[x] - order[y])
            if says >= Says.AXIS or (apart <= 3 and x.heading.rest == y.heading.rest):
                level = _as_named(x, y, says, in_series, len(numeric) - 2)
                pairs.append(((-level, x.heading.rest != y.heading.rest, apart), (x, y, level)))
    return [pair for _, pair in sorted(pairs, key=lambda each: each[0])]


def _as_named(x: Candidate, y: Candidate, says: Says, in_series: bool, others: int) -> int:
    if says == Says.COORDINATE:
        return CERTAIN
    if x.heading.names_measure or y.heading.names_measure:
        return NO
    by_value = max(_as_degrees(x, y), _as_grid(x, y))
    if says == Says.PERHAPS:
        # "Länge" and "Breite" are far more often a length and a width.
        return by_value
    if by_value or (x.like_grid and y.like_grid):
        return CERTAIN
    counts = x.like_counts and y.like_counts
    absent = any(np.isnan(column.values).mean() > 0.2 for column in (x, y))
    if says == Says.AXIS:
        return PERHAPS if counts and absent else CERTAIN
    if x.heading.in_degrees:
        return PERHAPS  # such as "Lat min" and "Long min"
    if in_series or (counts and absent and x.name.casefold() != "x"):
        return NO
    # Beside hardly any other numbers, a bare x and y may be the measurements themselves.
    return PERHAPS if (counts and absent) or others < 2 else CERTAIN


def _pairs_by_value(numeric: Sequence[Candidate]) -> list[Pair]:
    pairs = (
        (*_x_and_y(a, b), level)
        for place, (a, b) in enumerate(pairwise(numeric))
        if (level := _as_neighbours(numeric, place)) > NO
    )
    return sorted(pairs, key=lambda pair: -pair[2])


def _as_neighbours(numeric: Sequence[Candidate], place: int) -> int:
    """Whether a column and the next look like coordinates, and unlike the columns around them."""
    (a, b), around = numeric[place : place + 2], _around(numeric, place, 2)
    if a.heading.names_measure or b.heading.names_measure:
        return NO
    if a.like_degrees and b.like_degrees:
        least = min(a.decimals, b.decimals, MANY_DECIMALS - 1)
        alike = [c for c in around if c.like_degrees and c.decimals >= least]
        if len(alike) == 4 or not (level := _as_degrees(a, b)):
            return NO
        if Says.COORDINATE in (a.heading.says, b.heading.says):
            return CERTAIN
        level = min(level + _repeat_together(a, b), CERTAIN if around else PERHAPS)
    elif level := _as_grid(a, b):
        further = _around(numeric, place, 3)
        alike = [c for c in around if c.largest >= 1e4 and not _is_other_grid(c, further)]
    else:
        return NO
    if level == CERTAIN and not _close(a, b):
        # A second position of the same sites is no sign of a table of such numbers.
        alike = [c for c in alike if not (_close(c, a) or _close(c, b))]
    return level - len(alike)


def _around(columns: Sequence[Candidate], pair: int, reach: int) -> list[Candidate]:
    return [*columns[max(pair - reach, 0) : pair], *columns[pair + 2 : pair + 2 + reach]]


def _is_other_grid(column: Candidate, others: Sequence[Candidate]) -> bool:
    apart = (other for other in others if not _close(column, other) and other is not column)
    return any(_as_grid(column, other) == CERTAIN for other in apart)


def _close(a: Candidate, b: Candidate) -> bool:
    return a.ends[0] <= b.ends[1] and b.ends[0] <= a.ends[1] and a.spread < 3 * b.spread


def _as_degrees(a: Candidate, b: Candidate) -> int:
    if not (a.like_degrees and b.like_degrees and could_be_a_map(a, b)):
        return NO
    far, spread = max(a.smallest, b.smallest), max(a.spread, b.spread)
    if min(a.largest, b.largest) > 90 or max(a.largest, b.largest) < 5:
        return NO
    narrow = spread <= 2 and far >= 15 * spread and far >= 5
    if min(a.decimals, b.decimals) < MANY_DECIMALS:
        # Two sizes of one thing go up and down together.
        regional = far >= max(spread, 20) and _correlation(a, b) < 0.6
        return PERHAPS if narrow or regional else NO
    # Sizes and ratios come close to 0, or vary as much as they are large.
    worldwide = min(a.ends[0], b.ends[0]) < -5 and spread > 20
    return CERTAIN if narrow else PERHAPS if far >= spread / 2 or worldwide else NO


def _as_grid(a: Candidate, b: Candidate) -> int:
    if not (a.like_grid and b.like_grid and could_be_a_map(a, b)):
        return NO
    steadier, looser = sorted(c.largest / c.smallest for c in (a, b))
    large = min(a.smallest, b.smallest) >= 1e5
    # Ages in years are round numbers.
    if not (np.concatenate([a.distinct, b.distinct]) % 1000).any():
        return PERHAPS if large and steadier < 1.3 and not _close(a, b) else NO
    if large and steadier < 1.3 and looser < 5:
        return CERTAIN
    return PERHAPS if looser < 1.3 or (large and looser < 9) else NO


def could_be_a_map(a: Candidate, b: Candidate) -> bool:
    """Sites spread about as far both ways, and do not lie on a line as from and to do."""
    both = ~np.isnan(a.values + b.values)
    if 2 * both.sum() <= max(np.sum(~np.isnan(c.values)) for c in (a, b)):
        return False
    first, second = a.values[both], b.values[both]
    if not (np.ptp(first) and np.ptp(second)):
        return not (np.ptp(first) or np.ptp(second)) and first[0] != second[0]
    distinct = min(len(a.distinct), len(b.distinct))
    if distinct > 3 and max(a.spread, b.spread) > 25 * min(a.spread, b.spread):
        return False
    ranged = _close(a, b) and ((first <= second).all() or (first >= second).all())
    tracking = abs(_correlation(a, b))
    return not (ranged and tracking > 0.8) and not (distinct > 7 and tracking > 0.98)


def _correlation(a: Candidate, b: Candidate) -> float:
    both = ~np.isnan(a.values + b.values)
    first, second = a.values[both], b.values[both]
    varied = np.ptp(first) and np.ptp(second) and first.std() and second.std()
    return float(np.corrcoef(first, second)[0, 1]) if varied else 0


def _repeat_together(a: Candidate, b: Candidate) -> bool:
    """As a site's position does in a catalogue, for each of its finds."""
    both = ~np.isnan(a.values + b.values)
    points = len(np.unique(a.values[both] + 1j * b.values[both]))
    one_to_one = points <= 1.1 * min(len(a.distinct), len(b.distinct))
    precise = min(a.decimals, b.decimals) == MANY_DECIMALS
    return bool(precise and one_to_one and 2 < points <= 0.6 * both.sum())


def _x_and_y(a: Candidate, b: Candidate) -> tuple[Candidate, Candidate]:
    """By heading, else by value, else in the usual order: latitude first, but easting first."""
    if "x" in (a.heading.axis, b.heading.axis) or "y" in (a.heading.axis, b.heading.axis):
        x_first = a.heading.axis == "x" or b.heading.axis == "y"
    elif a.like_degrees:
        x_first = a.largest > 90
    else:
        x_first = not a.smallest >= 1e6 > b.largest
    return (a, b) if x_first else (b, a)
