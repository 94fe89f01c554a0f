"""A table with one row for each sample and one column for each type or variable."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

import numpy as np
import pandas as pd

from ...core.arrays import Flags, Floats, Texts
from ...core.errors import InputError, Question
from ...core.tables import as_table
from ...core.words import counted, listed, quoted
from ...project.dataset import Attribute, Axis, Gaps, Samples
from ...project.grouping import add_up
from .categories import with_categories
from .cells import Cell, tidy
from .choices import DUPLICATES
from .column import Column
from .frame import Frame, distinct_labels
from .headers import DATES, GROUPS, names_a_code
from .plan import Plan, Shape
from .table_roles import propose_table_roles, total_columns
from .totals import closing_summaries, find_totals

ADVICE = "Only numbers can be compared: correct the file, or make the column an attribute."


def read_table(plan: Plan) -> tuple[Samples, list[str]]:
    if not plan.columns("feature", "category"):
        raise InputError(
            "No column holds numbers or marks of presence. To compare text, give its columns the "
            "role “category”. A table of attributes is joined to the data that it describes."
        )
    # Text that the user asks to compare can only be categories.
    wordy = [c.name for c in plan.columns("feature") if not c.numeric and not c.marked]
    plan = replace(plan, roles={**plan.roles, **dict.fromkeys(wordy, "category")})
    notes = plan.role_notes(
        {"id": "Labels", "feature": "Compared", "category": "Categories compared"}
    )
    numeric = [c for c in plan.columns("feature", "attribute") if c.numeric and not names_a_code(c)]
    if totals := [name for name in total_columns(numeric) if plan.roles[name] == "attribute"]:
        notes.append(f"Not compared, as a total of the others: {', '.join(map(quoted, totals))}.")
    twins = {f"{column.name} (2)" for column in plan.columns("id")}
    for name in twins.intersection(name for name, role in plan.roles.items() if role != "ignore"):
        raise InputError(
            f"A second table seems to start at {quoted(name)}. Put it under the first, or "
            "ignore its columns."
        )
    plan = plan.without_rows(_section_rows(plan), "as a section heading", notes)
    plan, descriptions = _take_descriptions(plan, notes)
    if not plan.choices.keep_totals:
        plan = plan.without_rows(_total_rows(plan), "as a total", notes)

    frame, features, ids = plan.frame, plan.columns("feature"), plan.columns("id")
    if ids:
        frame.refuse([(part, ~part.filled) for part in ids], "Every sample needs a label.")
        labels = _labels(plan)
    else:
        labels = np.arange(1, len(frame) + 1).astype(str).astype(object)
        notes.insert(0, "No column holds labels, so the rows are numbered.")
    parts = tuple(part.as_attribute("attribute") for part in ids if len(ids) > 1)
    rows = Axis(labels, parts + plan.attributes(), frame.sheet_rows)
    columns = Axis(np.array([column.name for column in features], object), descriptions)
    if frame.turned_at:
        places = np.array([frame.turned_at + column.place for column in features], int)
        rows, columns = replace(rows, sheet_rows=None), replace(columns, sheet_rows=places)
    values, gaps, blank = _amounts(frame, features)
    samples = Samples(rows, columns, as_table(values), gaps, blank)
    if categories := plan.columns("category"):
        samples = with_categories(samples, categories, notes)
    return _with_distinct_labels(samples, plan, notes), notes


def _take_descriptions(plan: Plan, notes: list[str]) -> tuple[Plan, tuple[Attribute, ...]]:
    """Rows of text straight under the header, such as units or materials, describe the columns."""
    features, attributes = plan.columns("feature"), []
    if len(features) < 2:
        return plan, ()
    first_rows = np.array([column.kinds[:5] for column in features]).T
    for row, kinds in enumerate(first_rows[: max(len(plan.frame) - 2, 0)]):
        if np.any(kinds == Cell.NUMBER) or np.mean(kinds == Cell.TEXT) < 0.5:
            break
        name = _labels(plan)[row].strip("-/ ")
        texts = np.array([tidy(column.distinct[column.codes[row]]) for column in features], object)
        attributes.append(Attribute(name or f"heading {row + 2}", texts))
    rows = np.arange(len(plan.frame)) < len(attributes)
    return plan.without_rows(rows, "as a second heading", notes), tuple(attributes)


def _amounts(frame: Frame, columns: Sequence[Column]) -> tuple[Floats, Gaps | None, Flags | None]:
    """The columns' values, with 0 for gaps and blanks; the gaps; and the blanks."""
    frame.refuse(((column, unreadable(column)) for column in columns), ADVICE)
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


def unreadable(column: Column) -> Flags:
    """The cells that cannot be amounts. Among true counts, a mere mark of presence is one."""
    kinds = column.kinds
    marks = kinds == Cell.MARK
    if marks.any() and np.isin(column.numbers, (0, 1)).all():
        marks[:] = False
    return np.asarray((kinds >= Cell.AMBIGUOUS) | marks)


def _labels(plan: Plan) -> Texts:
    """Several columns make labels such as "A / 3". With none, the labels are blank."""
    parts = [column.texts for column in plan.columns("id")] or [
        np.full(len(plan.frame), "", object)
    ]
    return reduce(lambda first, second: first + " / " + second, parts)


def _total_rows(plan: Plan) -> Flags:
    frame, features = plan.frame, plan.columns("feature")
    if len(frame) < 3 or not features:
        return np.zeros(len(frame), bool)
    labels = _labels(plan).tolist() if plan.columns("id") else ["row"] * len(frame)
    values = np.nan_to_num(np.array([column.values for column in features[:200]]).T)
    totals = closing_summaries(labels)
    if (~totals).sum() > 1:
        totals[~totals] = find_totals(values[~totals], labels[: int((~totals).sum())])
    return totals


def _section_rows(plan: Plan) -> Flags:
    """Lines such as "Phase I" that hold nothing else, among samples that are not named so."""
    bare = ~np.any([column.filled for column in plan.frame.columns[1:]], axis=0)
    if len(plan.frame.columns) < 2 or not bare.any() or not plan.columns("id"):
        return np.zeros(len(plan.frame), bool)
    starts = [label.partition(" ")[0].casefold() for label in _labels(plan).tolist()]
    headings = (DATES | GROUPS | {"area", "trench"}) - {
        w for w, b in zip(starts, bare, strict=True) if not b
    }
    return np.asarray(bare & [word in headings for word in starts])


def _with_distinct_labels(samples: Samples, plan: Plan, notes: list[str]) -> Samples:
    choice = plan.choices.duplicates
    codes, labels = pd.factorize(samples.rows.labels)
    if len(labels) == len(codes):
        return samples
    repeated = np.flatnonzero(np.bincount(codes) > 1)
    names = listed(map(quoted, labels[repeated]), len(repeated), 3)
    if choice is None:
        raise Question(
            f"{counted(len(repeated), 'label is', 'labels are')} used more than once: {names}. "
            f"The first is in {plan.frame.name_lines(codes == repeated[0])}.",
            "duplicates",
            DUPLICATES,
        )
    if choice == "sum":
        notes.append(f"Added up the rows that share a label: {names}.")
        return add_up(samples, codes, labels)
    notes.append(f"Numbered the rows that share a label: {names}.")
    apart = np.array(distinct_labels(samples.rows.labels.tolist())[0], object)
    return replace(samples, rows=replace(samples.rows, labels=apart))


TABLE = Shape(
    "table",
    "A table",
    "Samples one way, and types or variables the other.",
    ("id", "feature", "category", "attribute", "x", "y", "ignore"),
    ("samples_in", "keep_totals"),
    lambda frame: True,
    propose_table_roles,
    read_table,
)
