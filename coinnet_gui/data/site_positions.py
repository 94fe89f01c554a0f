"""Which attributes and labels of a dataset say where a site is, whatever role they were given."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from ..core.arrays import Flags, Floats, Texts
from ..core.places import MANY_DECIMALS, Candidate, places_among, sampled_rows
from ..core.positions import are_positions, holds_position
from ..core.possible_places import number_in, possible_places, without_unit
from ..core.tables import as_dense
from .dataset import Attribute, Axis, Samples

# How the readers join the parts of a label, number its repeats, and name a category.
_PARTS, _REPEAT, _CATEGORY = " / ", re.compile(r" \(\d+\)$"), ": "
MOST_ROWS_TURNED = 5000


@dataclass(frozen=True, eq=False)
class Positions:
    attributes: frozenset[str]
    labels: Flags


def positions_on(
    axis: Axis, heading: str, categorical: Flags | None = None, compared: Sequence[Candidate] = ()
) -> Positions:
    """`heading` is that of the labels' column. A doubt is enough for an attribute.

    One half of a pair may be among the `compared` columns.
    """
    columns = [_candidate(each.name, each.texts, each.numbers) for each in axis.attributes]
    names = possible_places([*columns, *compared]) & {each.name for each in columns}
    names.update(each.name for each in axis.attributes if each.coordinate or _has_one(each))
    labels = np.array([_REPEAT.sub("", label) for label in axis.labels.tolist()], object)
    placed = [each for each in axis.attributes if each.name in names]
    written = _candidate(heading, labels)
    own, columns = without_unit(written), [without_unit(each) for each in columns]
    # The labels may be one of a pair, whose other half could stand anywhere.
    others = [each for each in columns if each.name not in names and own.numbers is not None]
    if (
        any(_is_part(each, labels) for each in placed)
        or _has_placed_parts(labels)
        or _is_place(own, *columns)
        or (own is not written and _is_place(written))
        or any(_is_place(own, each) for each in others)
    ):
        for each in others:
            names.update({each.name} & {n for p in places_among([own, each]) for n in p.roles})
        return Positions(frozenset(names), np.ones(len(axis), bool))
    flags = np.array([holds_position(label) for label in labels.tolist()], bool)
    if categorical is not None:
        flags[categorical] |= _place_categories(labels[categorical])
    return Positions(frozenset(names), flags)


def compared_positions(samples: Samples) -> Iterator[tuple[str, Floats]]:
    """The names and values of coordinates that are being compared as if they were finds."""
    columns, labels = samples.numeric_columns, samples.columns.labels
    rows = as_dense(samples.numeric_values[sampled_rows(len(samples.rows))])
    for place in places_among(list(map(Candidate, labels[columns], rows.T))):
        for column in samples.columns.places(place.roles) if place.certain else ():
            yield labels[column], samples.values[:, [column]].data
    if len(samples.rows) <= MOST_ROWS_TURNED:  # a table that is the wrong way round
        turned = {each.name: each for each in named_like_places(samples.rows, samples.values)}
        for place in places_among([*turned.values()]):
            yield from ((n, cast(Floats, turned[n].numbers)) for n in place.roles if place.certain)


def named_like_places(axis: Axis, values: Any) -> list[Candidate]:
    """The rows of `values` whose label could head an x or a y."""
    rows = [row for row, label in enumerate(axis.labels) if Candidate(label, None).heading.axis]
    return list(map(Candidate, axis.labels[rows], values.tocsr()[rows].toarray())) if rows else []


def _candidate(name: str, texts: Texts, numbers: Floats | None = None) -> Candidate:
    """A column of numbers is kept as text if a single cell spoils it."""
    if numbers is None:
        numbers = np.fromiter(map(number_in, texts.tolist()), float, len(texts))
        written = are_positions(texts[sampled_rows(len(texts))].tolist())  # "702050, 3802364"
        if written or 2 * np.isfinite(numbers).sum() <= np.sum(texts != ""):
            return Candidate(name, None, texts.tolist())
    return Candidate(name, np.where(np.isfinite(numbers), numbers, np.nan))


def _has_one(attribute: Attribute) -> bool:
    """Such as a single remark that gives a findspot."""
    return attribute.numbers is None and any(map(holds_position, set(attribute.texts.tolist())))


def _is_place(labels: Candidate, *attributes: Candidate) -> bool:
    """Labels are not given up on a mere doubt, since many are long numbers."""
    if labels.like_degrees and labels.decimals == MANY_DECIMALS and labels.largest > 1:
        return True
    return any(
        labels.name in place.roles and (place.certain or labels.heading.axis)
        for place in places_among([labels, *attributes])
    )


def _has_placed_parts(labels: Texts) -> bool:
    """Such as "Apache Creek / 724125 / 3747310"."""
    parts = [label.split(_PARTS) for label in labels[sampled_rows(len(labels))].tolist()]
    if len({len(each) for each in parts}) != 1 or len(parts[0]) < 2:
        return False
    columns = [_candidate(str(n), texts) for n, texts in enumerate(np.array(parts, object).T)]
    return any(len(place.roles) > 1 for place in places_among(columns))


def _is_part(attribute: Attribute, labels: Texts) -> bool:
    rows = np.flatnonzero(attribute.texts != "")
    rows = rows[sampled_rows(len(rows))]
    pairs = zip(attribute.texts[rows].tolist(), labels[rows].tolist(), strict=True)
    within = sum(f"{_PARTS}{text}{_PARTS}" in f"{_PARTS}{label}{_PARTS}" for text, label in pairs)
    return 2 * within > len(rows)


def _place_categories(labels: Texts) -> Flags:
    features, _, values = np.array([label.partition(_CATEGORY) for label in labels], object).T
    columns = (_candidate(name, values[features == name]) for name in set(features))
    return np.isin(features, [column.name for column in columns if _is_place(column)])
