"""Cells that should be amounts, but are not."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ...core.arrays import Flags
from ...core.errors import Question
from ...core.words import counted, names_of
from .cells import LARGEST, Cell
from .choices import UNREADABLE
from .column import Column
from .plan import Plan
from .workbook import NO_RESULT


def unreadable(column: Column) -> Flags:
    """Among true counts, a mere mark of presence is one."""
    kinds = column.kinds
    marks = kinds == Cell.MARK
    if marks.any() and np.isin(column.numbers, (0, 1)).all():
        marks[:] = False
    return np.asarray((kinds >= Cell.AMBIGUOUS) | marks)


def _too_large(column: Column) -> Flags:
    sizes = np.abs(pd.to_numeric(column.distinct, errors="coerce"))
    return np.asarray(((sizes > LARGEST) & np.isfinite(sizes))[column.codes])


def with_unreadable_settled(plan: Plan, role: str, notes: list[str]) -> Plan:
    """Asks about all the columns of a role at once."""
    frame, choice, columns = plan.frame, plan.choices.unreadable, plan.columns(role)
    counted_too = any(column.profile.most > 1 and column.profile.like_counts for column in columns)
    marks = [(c, (c.kinds == Cell.MARK) & (c.values > 0)) for c in columns if counted_too]
    marks = [(column, cells) for column, cells in marks if cells.any()]
    found = [(column, cells) for column in columns if (cells := unreadable(column)).any()]
    if not (found := found or marks):
        return plan
    frame.refuse(((column, column.kinds == Cell.AMBIGUOUS) for column, _ in found), "")
    frame.refuse(((c, _too_large(c)) for c, _ in found), "That is too large: use another unit.")
    names = [column.name for column, _ in found]
    ways = dict(UNREADABLE)
    if any((column.kinds == Cell.TEXT).any() or column.profile.fractional for column, _ in found):
        del ways["presence"]
    if any((column.kinds[cells] != Cell.MARK).any() for column, cells in found):
        del ways["one"]
    if len(found) == len(columns):
        del ways["drop-columns"]
    if choice not in ways:
        several = f" Such cells are in {names_of(names, 30)}." * (len(names) > 1)
        if any(NO_RESULT in column.raw for column, _ in found):
            several += f" {NO_RESULT} is a formula with no stored result: save the file again."
        raise Question(
            f"{frame.name_cells(found)}. Only numbers can be compared.{several} "
            "Correct the file, or say what to do with these cells.",
            "unreadable",
            ways,
        )
    count = counted(sum(int(own.sum()) for _, own in found), "cell")
    notes.append(f"{count} with no number. {ways[choice]}: {names_of(names)}.")
    if choice == "drop-columns":
        return replace(plan, roles={**plan.roles, **dict.fromkeys(names, "attribute")})
    if choice == "one":
        return plan
    if choice == "missing":
        changed = [replace(c, missing=frozenset(c.distinct[c.codes[own]])) for c, own in found]
    else:
        changed = [c.with_text((c.values > 0) | (c.kinds == Cell.DOUBTFUL), "1") for c in columns]
    return replace(plan, frame=frame.replacing(changed))
