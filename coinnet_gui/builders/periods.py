"""One period's own table, from the dates of the contexts and the types."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..core.apportioning import CellDates
from ..core.arrays import Floats
from ..core.dates import slice_edges, slice_names, year_of
from ..core.errors import InputError
from ..core.scaling import Kind
from ..core.tables import as_table, row_of_each_value
from ..core.words import brief, listed, names_of, quoted, spelling_key
from ..data.dataset import Axis, Samples
from ..data.subset import LeftOut, attribute_named, drop
from ..settings.sections import DataSettings


class TooFewInPeriod(InputError):
    """A period that has no network. The others still have theirs."""


def period_names(settings: DataSettings) -> list[str]:
    return slice_names(settings.slices) if settings.slices else []


def period_in_view(settings: DataSettings) -> str | None:
    """Its full name, though it may have been chosen by its first year."""
    if settings.in_period is None:
        return None
    names, sought = period_names(settings), spelling_key(settings.in_period)
    for name in names:
        if sought in (spelling_key(name), spelling_key(name.split()[0])):
            return name
    there = f"There are {listed(map(quoted, names), len(names), 12)}."
    there = there if names else "Give dates and slices first."
    raise InputError(f"There is no period {quoted(settings.in_period)}. {there}")


def dated(
    samples: Samples, kind: Kind, settings: DataSettings, left_out: list[LeftOut]
) -> tuple[Samples, list[str]]:
    """The period in view, or else the whole table; and notes on what is in no period."""
    name = period_in_view(settings)
    contexts = _ranges(samples.rows, settings.start, settings.end, "contexts")
    types = _ranges(samples.columns, settings.type_start, settings.type_end, "types")
    if not settings.slices:
        if contexts is not None or types is not None:
            raise InputError("Dates need slices of time, such as 1200:1400:50.")
        return samples, []
    if contexts is None and types is None:
        raise InputError("Slices need the start and end dates of the contexts, the types or both.")
    if not kind.of_finds or len(samples.numeric_columns) < len(samples.columns):
        raise InputError("Only counts, amounts or presences can be shared between periods.")
    dates = CellDates.of(samples.values, contexts, types, settings.popularity)
    edges, names = slice_edges(settings.slices), period_names(settings)
    notes = list(_unplaced(samples, dates, edges))
    if name is None:
        return samples, notes
    place = names.index(name)
    shares = dates.share(edges[place], edges[place + 1], name == names[-1])
    values = samples.values.copy()
    values.data = np.sign(shares) if kind.name == "presences" else values.data * shares
    values.eliminate_zeros()
    empty = np.diff(values.indptr) == 0
    if np.sum(~empty) < 2:
        raise TooFewInPeriod(f"Fewer than two contexts have finds in the period {name}.")
    samples = replace(samples, values=as_table(values))
    return drop(samples, "rows", [(f"no finds in {name}", empty)], left_out), notes


def _ranges(axis: Axis, start: str | None, end: str | None, nouns: str) -> Floats | None:
    if start is None and end is None:
        return None
    if start is None or end is None:
        raise InputError(f"The {nouns} need a start and an end. For single years, name one twice.")
    ranges = np.array([_years(axis, start), _years(axis, end)])
    for at in np.flatnonzero(ranges[0] > ranges[1])[:1]:
        raise InputError(
            f"{quoted(axis.labels[at])} ends in {ranges[1, at]:g}, before it starts in "
            f"{ranges[0, at]:g}. Years before the common era need BC or a minus sign."
        )
    return ranges


def _years(axis: Axis, name: str) -> Floats:
    attribute, years = attribute_named(axis, name), dict[str, float]()
    # The reader has settled what a separator in a plain number means.
    if attribute.numbers is not None:
        return attribute.numbers
    for label, text in zip(axis.labels.tolist(), attribute.texts.tolist(), strict=True):
        if text not in years:
            try:
                years[text] = year_of(text)
            except InputError as error:
                cell = f"{quoted(attribute.name)} of {quoted(label)}"
                raise InputError(f"{cell}: {error}.") from None
    return np.array([years[text] for text in attribute.texts.tolist()])


def _unplaced(samples: Samples, dates: CellDates, edges: Floats) -> Iterator[str]:
    values, (start, end) = samples.values, dates.overlap
    shares = {
        "with no date": np.isnan(start + end),
        "whose type’s dates miss their context’s": start > end,
        "dated outside the slices": (start <= end) * (1 - dates.share(edges[0], edges[-1], True)),
    }
    for reason, share in shares.items():
        if (cells := share > 1e-12).any():
            amount = float(values.data @ share)
            types = samples.columns.labels[np.unique(values.indices[cells])]
            contexts = samples.rows.labels[np.unique(row_of_each_value(values)[cells])]
            yield (
                f"In no period: finds {reason} ({brief(amount)}, or "
                f"{brief(100 * amount / values.data.sum())}%), of {names_of(types)} in "
                f"{names_of(contexts)}."
            )
