"""Telling a table's samples from its totals, headings and remarks."""

import re
from collections import Counter
from dataclasses import replace
from functools import reduce
from itertools import pairwise

import numpy as np

from ...core.arrays import Flags, Floats, Texts
from ...core.errors import Question
from . import vocabulary as known
from .cells import Cell
from .choices import BLANKS
from .headers import mentions
from .plan import Plan
from .totals import find_totals, mention_totals, summary_rows

CHECKED_COLUMNS = 200
MOST_SUBTOTALLED = 2000


def with_samples_only(plan: Plan, notes: list[str]) -> Plan:
    plan = plan.without_rows(_text_rows(plan), "as a heading or a remark", notes)
    if not plan.choices.keep_totals:
        plan = plan.without_rows(_total_rows(plan), "as a total", notes)
    return _with_blank_labels_settled(plan, notes)


def row_labels(plan: Plan) -> Texts:
    """Several columns make labels such as "A / 3". With none, the first text stands in."""
    wordy = [column for column in plan.frame.columns[:1] if not column.numeric]
    parts = [column.texts for column in plan.columns("id") or wordy]
    parts = parts or [np.full(len(plan.frame), "row", object)]
    return reduce(lambda first, second: first + " / " + second, parts)


def _text_rows(plan: Plan) -> Flags:
    """Rows with no values that are no samples either, such as "Phase I" or a second header."""
    frame, features = plan.frame, plan.columns("feature")
    valued, texts = np.zeros(len(frame), bool), np.zeros(len(frame), int)
    for column in features:
        valued |= (column.kinds != Cell.BLANK) & (column.kinds != Cell.TEXT)
        texts += column.kinds == Cell.TEXT
    if valued.all() or not valued.any() or plan.columns("category"):
        return np.zeros(len(frame), bool)
    ids = plan.columns("id")
    found = ~valued & bool(ids) & np.all([~column.filled for column in ids], axis=0)
    # One word across a row, such as "lost", is a sample's own.
    for row in np.flatnonzero(~valued & (texts >= max(2, len(features) / 2))):
        found[row] |= len({column.raw[column.codes[row]] for column in features} - {""}) > 2

    bare = np.sum([column.filled for column in frame.columns], axis=0) == 1
    labels = row_labels(plan).tolist()
    forms = [*map(_form, labels)]
    usual = Counter(form for form, own in zip(forms, valued, strict=True) if own)
    # Where zeros are written out, a context without finds has them too.
    written = np.mean([column.filled[valued].mean() for column in features]) > 0.9
    for row in np.flatnonzero(bare & ~valued):
        heads = mentions(forms[row], known.DATES | known.GROUPS | known.AREAS | known.SITES)
        found[row] |= not usual[forms[row]] and (heads or written)
    return np.asarray(found)


def _total_rows(plan: Plan) -> Flags:
    frame, features = plan.frame, plan.columns("feature")
    if len(frame) < 3 or not features:
        return np.zeros(len(frame), bool)
    labels = [label.strip(" /") for label in row_labels(plan).tolist()]
    values = np.nan_to_num(np.array([column.values for column in features[:CHECKED_COLUMNS]]).T)
    named = mention_totals(labels)
    # The word may stand in another column than the labels do.
    unlabelled = np.any([~part.filled for part in plan.columns("id")], axis=0)
    for column in frame.columns[:3] if np.any(unlabelled) else ():
        named |= mention_totals(column.raw.tolist())[column.codes] & unlabelled
    # Sites are called Somme and Soma too, but a total is at least as large as its neighbour.
    for row in np.flatnonzero(named):
        beside = [other for other in (row - 1, row + 1) if 0 <= other < len(named)]
        named[row] = any(np.mean(values[row] >= values[other]) >= 0.9 for other in beside)
        labels[row] = "total" if named[row] else "row"
    totals = named | summary_rows(labels)
    if (rest := ~totals).sum() > 1:
        totals[rest] = find_totals(values[rest], [*np.array(labels, object)[rest]])
        totals |= _subtotals(labels, values.sum(axis=1)) & bool(plan.columns("id"))
    return np.asarray(totals)


def _form(label: str) -> str:
    """The same for "Pit 3" and "pit 12"."""
    return re.sub(r"\d+", "0", label.partition(" ")[0].casefold())


def _subtotals(labels: list[str], sums: Floats) -> Flags:
    """The few rows that are named unlike the rest, and hold about as much as those above them."""
    found, forms = np.zeros(len(labels), bool), [*map(_form, labels[:MOST_SUBTOTALLED])]
    usual, count = Counter(forms).most_common(1)[0]
    odd = [row for row, form in enumerate(forms) if form != usual]
    for above, row in pairwise([-1, *odd] if count >= 0.85 * len(labels) else []):
        parts = sums[above + 1 : row]
        found[row] = np.count_nonzero(parts) >= 4 and abs(sums[row] - parts.sum()) < 0.2 * sums[row]
    return found if found.sum() > 1 else np.zeros_like(found)  # one such row may be a rich site


def _with_blank_labels_settled(plan: Plan, notes: list[str]) -> Plan:
    frame, choice = plan.frame, plan.choices.blanks
    gappy = [(column, ~column.filled) for column in plan.columns("id") if not column.filled.all()]
    if not gappy:
        return plan
    if choice not in ("drop", "unknown"):
        message = f"{frame.name_cells(gappy)}. Every sample needs a label."
        raise Question(message, "blanks", {way: BLANKS[way] for way in ("unknown", "drop")})
    if choice == "drop":
        blank = np.any([cells for _, cells in gappy], axis=0)
        return plan.without_rows(blank, "for a blank label", notes)
    named = []
    for column, cells in gappy:
        texts = column.texts
        texts[cells] = [f"(unknown {frame.line_name(int(row))})" for row in np.flatnonzero(cells)]
        named.append(column.of(column.name, column.place, column.named, texts))
    return replace(plan, frame=frame.replacing(named))
