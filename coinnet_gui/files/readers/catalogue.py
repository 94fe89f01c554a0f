"""A finds catalogue: one row for each find or lot."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ...core.arrays import Flags, Floats
from ...core.errors import InputError, Question
from ...core.tables import as_dense, as_table
from ...core.words import counted, names_of
from ...data.dataset import Attribute, Axis, Samples
from ...data.grouping import agreed_members
from ...data.missing import MISSING
from .catalogue_roles import propose_catalogue_roles
from .cells import Cell
from .choices import BLANKS
from .column import Column
from .headers import are_analytes, says_only
from .parsed_sheet import distinct_labels
from .plan import ATTRIBUTE_ROLES, Plan, Shape
from .spellings import Labelled, labelled
from .totals import is_named_total, mention_totals
from .unreadable import with_unreadable_settled
from .vocabulary import MEASURED

MOST_LABELS_CHECKED = 10_000
DITTOS = {'"', "''", "„", "”", "〃", "ditto", "do.", "idem", "dito"}


def read_catalogue(plan: Plan) -> tuple[Samples, list[str]]:
    for role in "unit", "type":
        plan.require(role)
    notes = plan.role_notes({"unit": "Unit", "type": "Type", "count": "Count"}, attributes=False)
    if not plan.columns("count"):
        notes.append("Each row is one find.")
    if not plan.choices.keep_totals:
        plan = plan.without_rows(_total_rows(plan), "as a total", notes)
    plan = _with_blanks_settled(_with_dittos_settled(plan), notes)
    plan = with_unreadable_settled(plan.with_merged_counted_once(notes), "count", notes)
    plan, amounts = _amounts(plan, notes)
    if not len(plan.frame):
        raise InputError("No rows of finds are left.")
    units, types = (_labels(plan, role, notes) for role in ("unit", "type"))

    described: dict[str, list[Attribute]] = {"units": [], "types": []}
    varying = []
    for column in plan.columns(*ATTRIBUTE_ROLES):
        role = plan.roles[column.name]
        if attribute := _attribute(column, role, units):
            described["units"].append(attribute)
        elif attribute := _attribute(column, role, types):
            described["types"].append(attribute)
        else:
            varying.append(column.name)
    # Each part of a unit such as trench + level describes it too, so that levels can be grouped.
    for side, role, groups in ("units", "unit", units), ("types", "type", types):
        if len(parts := plan.columns(role)) > 1:
            described[side][:0] = filter(None, (_attribute(part, role, groups) for part in parts))
    for title, names in (
        *(
            (f"Attributes of the {side}", [a.name for a in found])
            for side, found in described.items()
        ),
        ("Not used, since they vary within units and within types", varying),
    ):
        if names:
            notes.append(f"{title}: {names_of(names)}.")

    values = as_table((amounts, (units.codes, types.codes)), (len(units.labels), len(types.labels)))
    rows, columns = (
        Axis(units.labels, tuple(described["units"])),
        Axis(types.labels, tuple(described["types"])),
    )
    if says_only(plan.require("type").header, MEASURED - {"element"}) or are_analytes(
        [*types.labels]
    ):
        # In a long table of analyses, what is not listed was not measured.
        listed_cells = as_table((np.ones(len(amounts)), (units.codes, types.codes)), values.shape)
        if listed_cells.max() == 1:
            blank, kind = (
                as_dense(listed_cells) == 0,
                ("measurements", "Each row is one variable of one sample."),
            )
            return Samples(
                rows, columns, values, None, blank if blank.any() else None, known_kind=kind
            ), notes
    return Samples(
        rows, columns, values, known_kind=("counts", "They are sums from a catalogue.")
    ), notes


def _total_rows(plan: Plan) -> Flags:
    """Such as "Total", or a spreadsheet's "101 Total" with no type beside it."""
    keys, totals = plan.columns("unit", "type"), np.zeros(len(plan.frame), bool)
    first = plan.frame.columns[0]
    for column in (*keys, *[first] * (len(first.raw) < MOST_LABELS_CHECKED)):
        if (mentions := mention_totals(column.distinct.tolist())).any():
            named = np.array([is_named_total(text) for text in column.distinct])
            incomplete = np.any([~key.filled for key in keys], axis=0)
            totals |= (named[column.codes] & (column in keys)) | (
                mentions[column.codes] & incomplete
            )
    return totals


def _with_dittos_settled(plan: Plan) -> Plan:
    def settled(column: Column) -> Column:
        if plan.roles[column.name] not in ("unit", "type"):
            return column
        dittos = np.array([text.strip().casefold() in DITTOS for text in column.distinct], bool)
        return _repeating_above(plan, column, dittos[column.codes]) if dittos.any() else column

    return replace(plan, frame=replace(plan.frame, columns=tuple(map(settled, plan.frame.columns))))


def _repeating_above(plan: Plan, column: Column, cells: Flags) -> Column:
    plan.frame.refuse([(column, cells[:1])], "There is nothing above it to repeat.")
    return column.take(np.maximum.accumulate(np.arange(len(cells)) * ~cells))


def _with_blanks_settled(plan: Plan, notes: list[str]) -> Plan:
    keys, choice = plan.columns("unit", "type"), plan.choices.blanks
    gappy = [column for column in keys if not column.filled.all()]
    if not gappy:
        return plan
    if choice is None:
        cells = plan.frame.name_cells((column, ~column.filled) for column in gappy)
        ways = {
            way: BLANKS[way] for way in BLANKS if way != "above" or all(c.filled[0] for c in gappy)
        }
        raise Question(f"{cells}. Every find needs a unit and a type.", "blanks", ways)
    if choice == "drop":
        blank = np.any([~column.filled for column in gappy], axis=0)
        return plan.without_rows(blank, "for a blank unit or type", notes)

    def settled(column: Column) -> Column:
        if choice == "unknown":
            texts = [text if text.strip() else "(unknown)" for text in column.distinct]
            return replace(column, raw=np.array(texts, object))
        return _repeating_above(plan, column, ~column.filled)

    how = "the value above them" if choice == "above" else "“(unknown)”"
    blanks = sum(int(np.sum(~column.filled)) for column in gappy)
    notes.append(f"{counted(blanks, 'blank unit or type', 'blank units or types')} read as {how}.")
    columns = tuple(settled(c) if c in gappy else c for c in plan.frame.columns)
    return replace(plan, frame=replace(plan.frame, columns=columns))


def _amounts(plan: Plan, notes: list[str]) -> tuple[Plan, Floats]:
    frame, count, choice = plan.frame, plan.at_most_one("count"), plan.choices.missing
    if count is None:
        return plan, np.ones(len(frame))
    kinds, amounts = count.kinds, count.values
    frame.refuse([(count, amounts < 0)], "A count cannot be negative.")
    if (blank := kinds == Cell.BLANK).any():
        amounts[blank] = 0
        notes.append(f"{counted(int(blank.sum()), 'blank count')} read as 0.")
    gaps = (kinds == Cell.MISSING) | (kinds == Cell.BELOW_LIMIT)
    if not gaps.any():
        return plan, amounts
    fills = {"zero": 0, "median": np.median(count.numbers) if len(count.numbers) else 0}
    if not np.isnan(amounts[gaps]).any():
        fills["half-limit"] = amounts[gaps] / 2
    if choice == "drop-rows":
        return plan.without_rows(gaps, "for a missing count", notes), amounts[~gaps]
    if choice not in fills:
        ways = {way: MISSING[way] for way in ("drop-rows", *fills)}
        raise Question(
            f"{frame.name_cells([(count, gaps)])}: the count is missing.", "missing", ways
        )
    amounts[gaps] = fills[choice]
    notes.append(f"{counted(int(gaps.sum()), 'missing count')}: {MISSING[choice].lower()}.")
    return plan, amounts


def _labels(plan: Plan, role: str, notes: list[str]) -> Labelled:
    """Several columns make labels such as "A / 3"."""
    keep = plan.choices.keep_spellings
    parts = [labelled(column.codes, column.distinct, keep) for column in plan.columns(role)]
    notes += (part.note for part in parts if part.note)
    whole = parts[0]
    for part in parts[1:]:
        key = whole.codes.astype(np.int64) * len(part.labels) + part.codes
        codes, pairs = pd.factorize(key, sort=True)
        first, second = np.divmod(pairs, len(part.labels))
        names = distinct_labels((whole.labels[first] + " / " + part.labels[second]).tolist())[0]
        whole = Labelled(codes, np.array(names, object))
    return whole


def _attribute(column: Column, role: str, groups: Labelled) -> Attribute | None:
    """The column's value for each group, if it has just one in each and is known for most."""
    count = len(groups.labels)
    if len(column.raw) > 3 * count + 3:
        return None
    members = agreed_members(column.folded_codes, column.filled, groups.codes, count)
    if members is None or column.filled[members].mean() < 0.25:
        return None
    return column.take(members).as_attribute(role)


CATALOGUE = Shape(
    "catalogue",
    "A catalogue of finds",
    "One row for each find or lot.",
    ("unit", "type", "count", *ATTRIBUTE_ROLES, "ignore"),
    ("keep_totals", "keep_spellings"),
    propose_catalogue_roles,
    read_catalogue,
)
