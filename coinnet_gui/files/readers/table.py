"""A table with one row for each sample and one column for each type or variable."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd

from ...core.arrays import Flags, Floats
from ...core.errors import InputError, Question
from ...core.tables import as_table
from ...core.words import counted, listed, names_of, quoted
from ...data.dataset import Attribute, Axis, Gaps, Samples
from ...data.grouping import add_up
from .body import Body
from .categories import with_categories
from .cells import Cell, tidy
from .choices import DUPLICATES
from .column import Column
from .headers import are_analytes, mentions, share_of_taxa
from .parsed_sheet import ParsedSheet, distinct_labels
from .plan import ATTRIBUTE_ROLES, Plan, Shape
from .table_roles import propose_table_roles, total_columns
from .table_rows import row_labels, with_samples_only
from .unreadable import with_unreadable_settled
from .vocabulary import SIZES, SURROUNDINGS


def read_table(plan: Plan) -> tuple[Samples, list[str]]:
    if not plan.columns("feature", "category"):
        raise InputError(
            "No column holds numbers or marks of presence. To compare text, give its columns the "
            "role “category”. A table of attributes is joined to the data that it describes."
        )
    # Text that the user asks to compare can only be categories.
    wordy = [c.name for c in plan.columns("feature") if not c.numeric and not c.marked]
    plan = replace(plan, roles={**plan.roles, **dict.fromkeys(wordy, "category")})
    twins = {f"{column.name} (2)" for column in plan.columns("id")}
    used = [name for name, role in plan.roles.items() if role != "ignore"]
    for name, following in pairwise(column.name for column in plan.frame.columns):
        if name not in twins.intersection(used) or plan.roles[following] != "feature":
            continue
        raise InputError(
            f"A second table seems to start at {quoted(name)}. Put it under the first, or "
            "ignore its columns."
        )
    notes: list[str] = []
    numeric = [column for column in plan.columns("feature", "attribute") if column.numeric]
    if totals := [name for name in total_columns(numeric) if plan.roles[name] == "attribute"]:
        notes.append(f"Not compared, as a total of the others: {names_of(totals)}.")
    plan = with_samples_only(plan.with_merged_counted_once(notes), notes)
    plan = with_unreadable_settled(plan, "feature", notes)
    titles = {"id": "Labels", "feature": "Compared", "category": "Categories compared"}
    notes[:0] = plan.role_notes(titles)

    frame, features, ids = plan.frame, plan.columns("feature"), plan.columns("id")
    if ids:
        labels = row_labels(plan)
    else:
        labels = np.arange(1, len(frame) + 1).astype(str).astype(object)
        notes.insert(0, "No column holds labels, so the rows are numbered.")
    parts = tuple(part.as_attribute("attribute") for part in ids if len(ids) > 1)
    rows = Axis(labels, parts + plan.attributes(), frame.sheet_rows)
    names = [column.name for column in features]
    columns = Axis(np.array(names, object), _descriptions(plan, notes))
    if frame.turned_at:
        places = np.array([frame.turned_at + column.place for column in features], int)
        rows, columns = replace(rows, sheet_rows=None), replace(columns, sheet_rows=places)
    values, gaps, blank = _amounts(frame, features)
    samples = Samples(rows, columns, as_table(values), gaps, blank)
    samples = replace(samples, known_kind=_named_kind(frame, features))
    if categories := plan.columns("category"):
        samples = with_categories(samples, categories, notes)
    return _with_distinct_labels(samples, plan, notes), notes


def _named_kind(frame: ParsedSheet, features: list[Column]) -> tuple[str, str] | None:
    if all(column.profile.most in (0, 1) for column in features):
        return None
    measured = {c.name: bool(c.profile.fractional or c.profile.blank) for c in features}
    signed = not all(column.profile.least >= 0 for column in features)
    return kind_by_headers(measured, signed, lambda: Body(frame, features).of_finds)


def kind_by_headers(
    measured: dict[str, bool], signed: bool, of_finds: Callable[[], bool]
) -> tuple[str, str] | None:
    """Where the headers settle it. Zeros and blanks among these are not absent finds.

    `measured` says of each column whether it has decimals or blanks.
    """
    names = list(measured)
    if are_analytes(names):
        return "measurements", "They are chemical analyses."
    if share_of_taxa(names) >= 0.4 and not signed:
        return "counts", "The columns are taxa."
    sizes = [name for name in names if mentions(name, SIZES | SURROUNDINGS)]
    # Whole numbers may be counts even so, of finds by size.
    if 2 * len(sizes) >= len(names) and any(map(measured.get, sizes)) and not of_finds():
        return "measurements", "The headers name sizes."
    return None


def _descriptions(plan: Plan, notes: list[str]) -> tuple[Attribute, ...]:
    """Further headings, such as units or materials, describe the columns."""
    grid, features, found = plan.frame.grid, plan.columns("feature"), []
    corner = (plan.columns("id") or plan.frame.columns)[0]
    for number, row in enumerate(plan.frame.heading_rows):
        texts = pd.Series([tidy(grid.cell(row, column.place)) for column in features], dtype=object)
        given = texts[texts != ""]
        # A group's name is often written beside its first member only.
        if plan.frame.turned_at and given.is_unique and 1 < len(given) < len(texts) / 2:
            texts = texts.where(texts != "").ffill().fillna("")
        name = "" if corner in features else tidy(grid.cell(row, corner.place)).strip("-/ ")
        found.append(Attribute(name or f"heading {number + 2}", texts.to_numpy(object)))
    if found:
        names = names_of([each.name for each in found])
        notes.append(f"Not compared, kept to describe the types or variables: {names}.")
    return tuple(found)


def _amounts(
    frame: ParsedSheet, columns: Sequence[Column]
) -> tuple[Floats, Gaps | None, Flags | None]:
    """The columns' values, with 0 for gaps and blanks; the gaps; and the blanks."""
    shape = len(columns), len(frame)
    values = np.array([column.values for column in columns]).reshape(shape).T
    kinds = np.array([column.kinds for column in columns]).reshape(shape).T
    blank, gaps = kinds == Cell.BLANK, None
    rows, places = np.nonzero((kinds == Cell.MISSING) | (kinds == Cell.BELOW_LIMIT))
    if len(rows):
        texts = np.empty(len(rows), object)
        for place in np.unique(places):
            column, own = columns[place], places == place
            texts[own] = column.distinct[column.codes[rows[own]]]
        cells = as_table((np.arange(1.0, len(rows) + 1), (rows, places)), values.shape)
        gaps = Gaps(cells, texts, values[rows, places])
    values[rows, places] = values[blank] = 0
    return values, gaps, blank if blank.any() else None


def _with_distinct_labels(samples: Samples, plan: Plan, notes: list[str]) -> Samples:
    choice = plan.choices.duplicates
    codes, labels = pd.factorize(samples.rows.labels)
    if len(labels) == len(codes):
        return samples
    repeated = np.flatnonzero(np.bincount(codes) > 1)
    names = listed(map(quoted, labels[repeated]), len(repeated), 3)
    if choice is None:
        of_finds = Body(plan.frame, plan.columns("feature")).of_finds
        raise Question(
            f"{counted(len(repeated), 'label is', 'labels are')} used more than once: {names}. "
            f"The first is in {plan.frame.name_lines(codes == repeated[0])}.",
            "duplicates",
            # Measurements do not add up.
            {
                k: DUPLICATES[k]
                for k in (("sum", "apart") if of_finds else ("apart", "mean", "sum"))
            },
        )
    if choice == "sum":
        notes.append(f"Added up the rows that share a label: {names}.")
        return add_up(samples, codes, labels)
    if choice == "mean":
        notes.append(f"Took the mean of the rows that share a label: {names}.")
        summed = add_up(samples, codes, labels)
        # A blank was not measured, and so takes no part in the mean.
        measured = np.ones(samples.values.shape) if samples.blank is None else ~samples.blank
        sizes = add_up(replace(samples, values=as_table(measured * 1.0)), codes, labels).values
        means = summed.values.toarray() / np.maximum(sizes.toarray(), 1)
        return replace(summed, values=as_table(means))
    notes.append(f"Numbered the rows that share a label: {names}.")
    apart = np.array(distinct_labels(samples.rows.labels.tolist())[0], object)
    return replace(samples, rows=replace(samples.rows, labels=apart))


TABLE = Shape(
    "table",
    "A table",
    "Samples one way, and types or variables the other.",
    ("id", "feature", "category", *ATTRIBUTE_ROLES, "ignore"),
    ("samples_in", "keep_totals"),
    propose_table_roles,
    read_table,
)
