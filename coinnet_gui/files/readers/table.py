"""A table with one row for each sample and one column for each type or variable."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ...core.arrays import Flags, Floats, Texts
from ...core.errors import InputError, Question
from ...core.tables import as_table
from ...core.words import counted, listed, quoted
from ...project.dataset import Axis, Gaps, Samples
from ...project.grouping import add_up
from .cells import Cell
from .choices import DUPLICATES
from .column import Column
from .frame import Frame, distinct_labels
from .headers import names_a_code
from .plan import Plan, Shape
from .table_roles import propose_table_roles, total_columns
from .totals import find_totals

ADVICE = "These should be numbers: correct them, or make the column an attribute."


def read_table(plan: Plan) -> tuple[Samples, list[str]]:
    if not plan.columns("feature"):
        raise InputError(
            "No column holds numbers or marks of presence, so nothing can be compared."
        )
    notes = plan.role_notes({"id": "Labels", "feature": "Compared"})
    numeric = [c for c in plan.columns("feature", "attribute") if c.numeric and not names_a_code(c)]
    if totals := [name for name in total_columns(numeric) if plan.roles[name] == "attribute"]:
        notes.append(f"Not compared, as a total of the others: {', '.join(map(quoted, totals))}.")
    if not plan.choices.keep_totals:
        plan = _without_total_rows(plan, notes)
    frame, features, label = plan.frame, plan.columns("feature"), plan.at_most_one("id")
    if label:
        frame.refuse([(label, ~label.filled)], "Every row needs a label.")
        labels = label.texts
    else:
        labels = np.arange(1, len(frame) + 1).astype(str).astype(object)
        notes.insert(0, "No column holds labels, so the rows are numbered.")
    names = np.array([column.name for column in features], object)
    values, gaps, blank = read_amounts(frame, features)
    rows = Axis(labels, plan.attributes(), frame.sheet_rows)
    samples = Samples(rows, Axis(names), as_table(values), gaps, blank)
    return _with_distinct_labels(samples, plan.choices.duplicates, notes), notes


def read_amounts(
    frame: Frame, columns: Sequence[Column]
) -> tuple[Floats, Gaps | None, Flags | None]:
    """The columns' values, with 0 for gaps and blanks; the gaps; and the blanks."""
    frame.refuse(((column, unreadable(column)) for column in columns), ADVICE)
    values = np.array([column.values for column in columns]).T
    kinds = np.array([column.kinds for column in columns]).T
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


def _without_total_rows(plan: Plan, notes: list[str]) -> Plan:
    frame, label = plan.frame, plan.at_most_one("id")
    if len(frame) < 3:
        return plan
    values = np.nan_to_num(np.array([column.values for column in plan.columns("feature")[:200]]).T)
    labels: Texts = label.texts if label else np.full(len(frame), "row", object)
    totals = find_totals(values, labels.tolist())
    if totals.any():
        rows = listed(map(str, frame.sheet_rows[totals]), int(totals.sum()))
        notes.append(
            f"Left out as {'a total: row' if totals.sum() == 1 else 'totals: rows'} {rows}."
        )
    return replace(plan, frame=frame.take(~totals))


def _with_distinct_labels(samples: Samples, choice: str | None, notes: list[str]) -> Samples:
    codes, labels = pd.factorize(samples.rows.labels)
    if len(labels) == len(codes):
        return samples
    repeated = np.flatnonzero(np.bincount(codes) > 1)
    names = listed(map(quoted, labels[repeated]), len(repeated), 3)
    if choice is None:
        rows = np.asarray(samples.rows.sheet_rows)[codes == repeated[0]]
        raise Question(
            f"{counted(len(repeated), 'label is', 'labels are')} on more than one row: {names}. "
            f"The first is on rows {listed(map(str, rows), len(rows))}.",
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
    ("id", "feature", "attribute", "x", "y", "ignore"),
    lambda frame: True,
    propose_table_roles,
    read_table,
)
