"""A square matrix of similarities or distances."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from ...core.arrays import Floats, Ints, Texts
from ...core.errors import InputError, Question
from ...core.links import Links
from ...core.words import counted, exact, listed, quoted
from ...data.dataset import Axis, ImportedNetwork
from .cells import Cell
from .choices import COMBINE
from .column import Column
from .headers import mentions
from .parsed_sheet import ParsedSheet, distinct_labels
from .plan import ATTRIBUTE_ROLES, Plan, Roles, Shape
from .totals import is_named_total
from .undirected import COMBINERS, undirected
from .unreadable import unreadable
from .vocabulary import DISTANCES as DISTANCE_WORDS

_PUNCTUATION = re.compile(r"^x(?=\d)|[\W_]")


def _key(label: str) -> str:
    """A label less what programs change in a header: R writes `1 a` as `X1.a`."""
    return _PUNCTUATION.sub("", label.casefold())


def _parts(frame: ParsedSheet) -> tuple[Column | None, Sequence[Column]]:
    """The column of labels, if there is one, and the matrix's own columns."""
    columns = [column for column in frame.columns if column.numeric or column.marked]
    if len(columns) == len(frame.columns) == len(frame):
        return None, columns
    names, first = {_key(column.name) for column in columns}, frame.columns[0]
    labels = [first, *(column for column in frame.columns[1:] if column not in columns)]
    label = max(labels, key=lambda column: len(names & set(map(_key, column.tidied))))
    columns = [c for c in columns if c is not label and not is_named_total(c.name)]
    named = (
        [column for column in columns if _key(column.name) in set(map(_key, label.tidied))]
        if len(columns) > len(frame)
        else []
    )
    return label, named if len(named) == len(frame) else columns


def _without_totals(frame: ParsedSheet) -> ParsedSheet:
    last = frame.columns[0].texts[-1]
    return (
        frame.take(np.arange(len(frame)) < len(frame) - 1, "Left out the row of totals.")
        if is_named_total(last)
        else frame
    )


def _square(frame: ParsedSheet) -> Floats | None:
    """The values, if the sheet is square and its header repeats its labels, or it is symmetric."""
    if not 0 <= len(frame.columns) + 1 - len(frame) <= 12 or len(frame) < 2:
        return None
    frame = _without_totals(frame)
    label, columns = _parts(frame)
    if len(columns) != len(frame) or (label and len(label.raw) < 0.8 * len(frame)):
        return None
    names = {_key(column.name): column for column in columns}
    keys = [_key(text) for text in label.texts] if label else []
    matching = len(set(names) & set(keys))
    columns = [names[key] for key in keys] if matching == len(frame) else columns
    values = np.array([column.values for column in columns]).T
    if matching >= 0.6 * len(frame) and not all(name.isdigit() for name in names):
        return values
    # Graves 1 to 70 and types 1 to 70 share their labels by chance, so symmetry must decide.
    alike = np.isclose(values, values.T) | np.isnan(values) | np.isnan(values.T)
    return values if alike.all() and (len(frame) > 5 or matching == len(frame)) else None


def is_square(frame: ParsedSheet) -> bool:
    return _square(frame) is not None


def holds_distances(frame: ParsedSheet) -> bool:
    """Zeros down the diagonal and hardly anywhere else, which an adjacency matrix has not."""
    values = _square(frame)
    if values is None:
        return False
    if mentions(frame.columns[0].header, DISTANCE_WORDS):
        return True
    if not (np.diag(values) == 0).all():
        return False
    rest = np.fmax(values, values.T)[np.triu_indices(len(values), 1)]
    return bool(np.mean(rest > 0) > 0.9 and not np.isin(rest, (0, 1)).all())


def _propose(frame: ParsedSheet, fixed: Roles) -> Roles:
    label, columns = _parts(frame)
    roles = {column.name: "attribute" for column in frame.columns}
    roles |= {column.name: "feature" for column in columns}
    if label and "id" not in fixed.values():
        roles[label.name] = "id"
    return roles | dict(fixed)


def _read(plan: Plan, distances: bool) -> tuple[ImportedNetwork, list[str]]:
    plan = replace(plan, frame=_without_totals(plan.frame))
    frame, label, columns = plan.frame, plan.at_most_one("id"), plan.columns("feature")
    if len(columns) != len(frame) or not columns:
        size = f"{counted(len(frame), 'row')} and {counted(len(columns), 'column')}"
        raise InputError(f"A matrix must be square, but this has {size} of values.")
    if label:
        frame.refuse([(label, ~label.filled)], "Every row needs a label.")
    typed = label.texts.tolist() if label else [column.name for column in columns]
    labels, notes = np.array(distinct_labels(typed)[0], object), list[str]()
    if label and frame.header_row:
        columns = _in_row_order(columns, labels, notes)

    others = ~np.eye(len(frame), dtype=bool)
    frame.refuse(
        ((c, unreadable(c) & others[i]) for i, c in enumerate(columns)), "These should be numbers."
    )
    values = np.array([column.values for column in columns]).T
    kinds = np.array([column.kinds for column in columns]).T
    if plan.choices.shape is None and not distances:
        _check_similarities(values)
    gaps = ((kinds == Cell.MISSING) | (kinds == Cell.BELOW_LIMIT)) & others
    values[gaps | ~others] = np.nan
    gaps &= np.isnan(values.T)
    if gaps.any() and plan.choices.missing != "zero":
        cells = frame.name_cells(zip(columns, gaps.T, strict=True))
        raise Question(f"{cells}: the value is missing.", "missing", {"zero": "Leave unlinked"})
    _check_symmetry(values, labels, plan.choices.combine)
    if distances:
        frame.refuse(zip(columns, (values < 0).T, strict=True), "A distance cannot be negative.")

    # Where one half is blank, the other speaks for the pair.
    values = np.where(np.isnan(values), values.T, values)
    if not np.allclose(values, values.T, rtol=1e-9, atol=0, equal_nan=True):
        combine = plan.choices.combine or "mean"
        notes.append(
            f"Not symmetric: each pair takes {COMBINE[combine].lower()} of its two values."
        )
        values = COMBINERS[combine](values, values.T) / (2 if combine == "mean" else 1)
    source, target = np.nonzero(np.triu(~np.isnan(values), 1))
    weight = values[source, target]
    if distances:
        links = links_by_distance(len(labels), source, target, weight, notes)
    else:
        notes.append("The similarities are used as they are. The diagonal is not.")
        links = _links(len(labels), source, target, weight)
    notes += plan.role_notes({})
    return ImportedNetwork(Axis(labels, plan.attributes()), links, all_pairs=True), notes


def _check_similarities(values: Floats) -> None:
    """Nothing is more like a thing than itself. An adjacency matrix has zeros there instead."""
    own, whole = np.diag(values), np.fmax(values, values.T)
    if (values < 0).any() or np.isin(values[values == values], (0, 1)).all():
        return
    ways = {"similarity": "Large means alike", "distance": "Small means alike"}
    if np.isnan(own).all():
        message = "The diagonal is empty"
    elif np.mean((own > 0) & (2 * (whole > own[:, None]).sum(axis=1) >= len(own))) > 0.5:
        message = "The diagonal holds small values"
    else:
        return
    raise Question(f"{message}, so these could be similarities or distances.", "shape", ways)


def links_by_distance(
    count: int, source: Ints, target: Ints, distance: Floats, notes: list[str]
) -> Links:
    greatest = distance.max(initial=0) or 1
    notes.append(f"A distance d becomes the similarity 1 − d / {greatest:.6g}, the greatest.")
    return _links(count, source, target, 1 - distance / greatest)


def _links(count: int, source: Ints, target: Ints, weight: Floats) -> Links:
    kept = weight != 0
    return undirected(count, source[kept], target[kept], weight[kept], "mean")[0]


def _in_row_order(columns: list[Column], labels: Texts, notes: list[str]) -> list[Column]:
    by_key = {_key(column.name): column for column in columns}
    keys = [_key(label) for label in labels]
    if len(by_key) == len(keys) and set(by_key) == set(keys) and list(by_key) != keys:
        notes.append("The columns are in another order than the rows, and are matched by label.")
        return [by_key[key] for key in keys]
    differing = [(a, c.name) for a, c in zip(labels, columns, strict=True) if a != c.name]
    for place, key in enumerate(keys):
        if key != _key(columns[place].name) and key in by_key:
            raise InputError(
                f"The rows and columns are neither in the same order nor all of the same names: "
                f"row {quoted(labels[place])} meets column {quoted(columns[place].name)}."
            )
    if differing:
        pairs = listed((f"{quoted(a)} = {quoted(b)}" for a, b in differing), len(differing), 3)
        notes.append(
            f"Row and column labels differ in spelling, and are matched by position: {pairs}."
        )
    return columns


def _check_symmetry(values: Floats, labels: Texts, combine: str | None) -> None:
    unequal = np.triu(np.abs(values - values.T) > 1e-9 * np.abs(values.T))
    if combine is None and unequal.any():
        row, column = divmod(int(unequal.argmax()), len(values))
        raise Question(
            f"The matrix is not symmetric in {counted(int(unequal.sum()), 'pair')}: "
            f"{quoted(labels[row])} to {quoted(labels[column])} is {exact(values[row, column])}, "
            f"but the other way it is {exact(values[column, row])}. Which value should count?",
            "combine",
            COMBINE,
        )


_ROLES = "id", "feature", *ATTRIBUTE_ROLES, "ignore"
DISTANCES = Shape(
    "distance",
    "A distance matrix",
    "The same things across and down; small means alike.",
    _ROLES,
    (),
    _propose,
    partial(_read, distances=True),
)
SIMILARITIES = Shape(
    "similarity",
    "A similarity matrix",
    "The same things across and down; large means alike.",
    _ROLES,
    (),
    _propose,
    partial(_read, distances=False),
)
