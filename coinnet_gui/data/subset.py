"""Leaving out part of the data, and grouping it. The source is never altered."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ..core.arrays import Flags, Ints, Texts
from ..core.errors import InputError
from ..core.scaling import Kind
from ..core.tables import divide_rows, with_values
from ..core.words import (
    MOST_NAMED,
    counted,
    exact,
    listed,
    names_of,
    natural_order,
    quoted,
    spelling_key,
)
from .dataset import Attribute, Axis, ImportedNetwork, Samples
from .grouping import add_up

SIDES = ("rows", "columns")
# The limits in `Cuts`, and the form of each one's option.
LIMITS = {
    "least_finds": "min_{}_finds",
    "least_share": "min_{}_share",
    "most_share": "max_{}_share",
}


@dataclass(frozen=True)
class Cuts:
    """What to leave out of the rows, or of the columns."""

    by_hand: frozenset[str] = frozenset()
    # (attribute, its values to leave out); "" stands for unknown.
    by_value: tuple[tuple[str, frozenset[str]], ...] = ()
    least_finds: float = 0
    # Of a type, the share of the contexts that hold it; of a context, of the types that it holds.
    least_share: float = 0
    most_share: float = 1

    def __post_init__(self) -> None:
        if not (0 <= self.least_share <= 1 and 0 <= self.most_share <= 1):
            raise InputError("A share must be between 0 and 1, which is 100%.")
        if not self.least_finds >= 0:
            raise InputError("The least number of finds cannot be negative.")


@dataclass(frozen=True)
class Subset:
    rows: Cuts = field(default_factory=Cuts)
    columns: Cuts = field(default_factory=Cuts)
    group_by: str | None = None  # an attribute of the rows

    def with_cuts(self, side: str, **changes: Any) -> "Subset":
        cuts: dict[str, Any] = {side: replace(getattr(self, side), **changes)}
        return replace(self, **cuts)

    def without(self, side: str, labels: Iterable[str]) -> "Subset":
        """Less some nodes. A group goes by its value, since a member may have the same label."""
        if side == "columns" or self.group_by is None:
            return self.with_cuts(side, by_hand=getattr(self, side).by_hand.union(labels))
        return self.without_values(side, self.group_by, labels)

    def without_values(self, side: str, attribute: str, values: Iterable[str]) -> "Subset":
        by_value = dict(getattr(self, side).by_value)
        by_value[attribute] = by_value.get(attribute, frozenset()).union(values)
        return self.with_cuts(side, by_value=tuple(by_value.items()))


@dataclass(frozen=True, eq=False)
class LeftOut:
    side: str
    labels: Texts
    reason: str

    def sentence(self, noun: str) -> str:
        names = names_of(self.labels)
        return f"Left out {counted(len(self.labels), noun)} ({self.reason}): {names}."


def named(axis: Axis, labels: frozenset[str]) -> tuple[Flags, list[str]]:
    """Which of the axis's labels are meant, and the names that mean none.

    A name that is no label exactly stands for those that differ only in capitals or spaces.
    """
    if not labels:
        return np.zeros(len(axis), bool), []
    own = axis.labels.tolist()
    inexact = labels.difference(own)
    loose = set(map(spelling_key, inexact))
    meant = np.array([label in labels or spelling_key(label) in loose for label in own], bool)
    known = {spelling_key(label) for label in axis.labels[meant]}
    return meant, sorted(
        (name for name in inexact if spelling_key(name) not in known), key=natural_order
    )


def attribute_named(axis: Axis, name: str) -> Attribute:
    if attribute := axis.attribute(name):
        return attribute
    there = listed((quoted(each.name) for each in axis.attributes), len(axis.attributes), 12)
    raise InputError(
        f"There is no attribute {quoted(name)}" + (f", only {there}." if there else ".")
    )


def values_meant(attribute: Attribute, typed: str) -> set[str]:
    """The value just as typed or, failing that, those that differ only in capitals or spaces."""
    values = set(attribute.texts.tolist())
    if meant := values & {typed} or {v for v in values if spelling_key(v) == spelling_key(typed)}:
        return meant
    there = listed(map(quoted, sorted(values, key=natural_order)), len(values), 12)
    raise InputError(f"{quoted(attribute.name)} is never {quoted(typed)}. It is {there}.")


def without_chosen(samples: Samples, subset: Subset, left_out: list[LeftOut]) -> Samples:
    """Less what the user named, by label or by an attribute's value."""
    for side in SIDES:
        reasons = _chosen(getattr(samples, side), getattr(subset, side))
        samples = drop(samples, side, reasons, left_out)
    return samples


def network_without_chosen(
    network: ImportedNetwork, subset: Subset, left_out: list[LeftOut]
) -> ImportedNetwork:
    if replace(subset, rows=replace(subset.rows, by_hand=frozenset(), by_value=())) != Subset():
        raise InputError(
            "A ready-made network has no table: its nodes can only be left out by name or by value."
        )
    kept = _kept(network.nodes, "rows", _chosen(network.nodes, subset.rows), left_out)
    return network if len(kept) == len(network.nodes) else network.take(kept)


def grouped(samples: Samples, subset: Subset, kind: Kind, left_out: list[LeftOut]) -> Samples:
    """Counts are added up, measurements averaged, and a type is present if it is in any member."""
    if subset.group_by is None:
        return samples
    attribute = attribute_named(samples.rows, subset.group_by)
    samples = drop(samples, "rows", [(f"no {attribute.name}", attribute.texts == "")], left_out)
    texts = attribute.texts[attribute.texts != ""].tolist()
    labels = sorted(set(texts), key=natural_order)
    place = {label: number for number, label in enumerate(labels)}
    groups = np.array([place[text] for text in texts])
    samples = add_up(samples, groups, np.array(labels, object))
    if not kind.of_finds:
        samples = replace(
            samples, values=divide_rows(samples.values, np.bincount(groups).astype(float))
        )
    elif kind.name == "presences":
        samples = replace(samples, values=with_values(samples.values, np.ones(samples.values.nnz)))
    return samples


def without_extremes(samples: Samples, subset: Subset, left_out: list[LeftOut]) -> Samples:
    """Less the rare and the ubiquitous: types first, so that the limits hold of the contexts."""
    for side, across, others in ("columns", 0, "contexts"), ("rows", 1, "types"):
        cuts: Cuts = getattr(subset, side)
        if (cuts.least_finds, cuts.least_share, cuts.most_share) == (0, 0, 1):
            continue
        finds = np.asarray(samples.values.sum(axis=across), float)
        share = samples.values.count_nonzero(axis=across) / samples.values.shape[across]
        verb = "in" if side == "columns" else "holds"
        reasons = [
            (
                f"fewer than {exact(cuts.least_finds)} finds",
                (finds < cuts.least_finds - 1e-9) & (cuts.least_finds > 0),
            ),
            (
                f"{verb} under {100 * cuts.least_share:.3g}% of the {others}",
                share < cuts.least_share - 1e-12,
            ),
            (
                f"{verb} over {100 * cuts.most_share:.3g}% of the {others}",
                share > cuts.most_share + 1e-12,
            ),
        ]
        samples = drop(samples, side, reasons, left_out)
    return samples


def drop(
    samples: Samples, side: str, reasons: Iterable[tuple[str, Flags]], left_out: list[LeftOut]
) -> Samples:
    """Without the flagged rows or columns, each recorded under the first reason that applies."""
    kept: dict[str, Ints] = {each: np.arange(len(getattr(samples, each))) for each in SIDES}
    axis = getattr(samples, side)
    kept[side] = _kept(axis, side, reasons, left_out)
    return samples if len(kept[side]) == len(axis) else samples.take(kept["rows"], kept["columns"])


def _chosen(axis: Axis, cuts: Cuts) -> Iterator[tuple[str, Flags]]:
    yield "by name", named(axis, cuts.by_hand)[0]
    for name, values in cuts.by_value:
        attribute = attribute_named(axis, name)
        words = (value or "unknown" for value in sorted(values, key=natural_order))
        shown = listed(words, len(values), MOST_NAMED)
        yield (
            f"{attribute.name} is {shown}",
            np.array([text in values for text in attribute.texts], bool),
        )


def _kept(
    axis: Axis, side: str, reasons: Iterable[tuple[str, Flags]], left_out: list[LeftOut]
) -> Ints:
    kept = np.ones(len(axis), bool)
    for reason, flags in reasons:
        if (flags & kept).any():
            left_out.append(LeftOut(side, axis.labels[flags & kept], reason))
            kept &= ~flags
        if not kept.any():
            raise InputError(f"That would leave out all the {side} ({reason}).")
    return np.flatnonzero(kept)
