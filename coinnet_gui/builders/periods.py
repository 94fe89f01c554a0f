"""One period's own table, by a column of periods or by the contexts' and the types' dates."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

import numpy as np

from ..core.apportioning import CellDates
from ..core.arrays import Floats, Texts
from ..core.dates import MOST_SLICES, slice_edges, slice_names, year_of
from ..core.errors import InputError
from ..core.scaling import Kind
from ..core.tables import as_table, row_of_each_value
from ..core.words import brief, listed, names_of, quoted, spelling_key
from ..data.dataset import Attribute, Axis, Samples
from ..data.missing import SENTINELS
from ..data.ordering import in_order
from ..data.subset import LeftOut, Subset, attribute_named, drop
from ..settings.sections import DataSettings


class TooFewInPeriod(InputError):
    """A period that has no network. The others still have theirs."""


@dataclass(frozen=True)
class Periods:
    names: tuple[str, ...] = ()
    in_view: str | None = None
    has_unplaced: bool = False  # whether some finds are in no period


def periods_of(rows: Axis, settings: DataSettings) -> Periods:
    """A slice can be chosen by its first year alone."""
    names = slice_names(settings.slices) if settings.slices else []
    short = (
        dict(zip(slice_edges(settings.slices)[:-1].tolist(), names, strict=True))
        if settings.slices
        else {}
    )
    if settings.period:
        if settings.slices:
            raise InputError("Periods come from a column or from dates, not from both.")
        attribute = attribute_named(rows, settings.period)
        attribute = replace(attribute, texts=_spelled_alike(attribute))
        if not 0 < len(values := set(attribute.texts.tolist()) - {""}) <= MOST_SLICES:
            raise InputError(
                f"{quoted(attribute.name)} has {len(values):,} values, and there can be 1 to "
                f"{MOST_SLICES} periods."
            )
        names = in_order(values, attribute)
    if (sought := settings.in_period) is None or sought in names:
        return Periods(tuple(names), sought)
    for name in names:
        if spelling_key(name) == spelling_key(sought):
            return Periods(tuple(names), name)
    with suppress(InputError, KeyError):
        return Periods(tuple(names), short[year_of(sought)])
    there = f"There are {listed(map(quoted, names), len(names), 12)}."
    there = there if names else "Give a column of periods, or dates and slices."
    raise InputError(f"There is no period {quoted(sought)}. {there}")


def with_sites_as_nodes(rows: Axis, settings: DataSettings) -> Subset:
    """If there is a row for each site and period, they are grouped by site. No rows of one period
    merge, but a site is the same node in every period."""
    if settings.subset.group_by or not (period := rows.attribute(settings.period or "")):
        return settings.subset
    periods = _spelled_alike(period)
    placed = periods != ""
    for site in rows.attributes:
        names = site.texts[placed].tolist()
        # Numbers that recur are more likely depths than names, unless they are in the labels.
        in_labels = all(map(str.__contains__, rows.labels[placed].tolist(), names))
        if (
            site is not period
            and not site.coordinate
            and (site.numbers is None or in_labels)
            and all(names)
            and len(set(names)) < len(names) == len(set(zip(names, periods[placed], strict=True)))
        ):
            return replace(settings.subset, group_by=site.name)
    return settings.subset


def _spelled_alike(attribute: Attribute) -> Texts:
    """Values that differ only in capitals or spaces take the commonest of their spellings."""
    usual, counts = dict[str, str](), Counter(attribute.texts.tolist())
    spelled = {text: usual.setdefault(spelling_key(text), text) for text, _ in counts.most_common()}
    return np.array([spelled[text] for text in attribute.texts.tolist()], object)


def in_period(
    samples: Samples, kind: Kind, periods: Periods, settings: DataSettings, left_out: list[LeftOut]
) -> tuple[Samples, list[str]]:
    """The period in view, or else the whole table; and notes on what is in no period."""
    contexts = _ranges(samples.rows, settings.start, settings.end, "contexts")
    types = _ranges(samples.columns, settings.type_start, settings.type_end, "types")
    if (contexts is None and types is None) == bool(settings.slices):
        raise InputError(
            "Slices need the start and end dates of the contexts, the types or both."
            if settings.slices
            else "Dates need slices of time, such as 1200:1400:50."
        )
    if not periods.names:
        return samples, []
    if not kind.of_finds or len(samples.numeric_columns) < len(samples.columns):
        raise InputError("Only counts, amounts or presences can be split into periods.")
    name, values = periods.in_view, samples.values.copy()
    if settings.slices:
        dates = CellDates.of(values, contexts, types, settings.popularity)
        edges, place = slice_edges(settings.slices), periods.names.index(name) if name else 0
        notes = list(_unplaced(samples, dates, edges))
        shares = dates.share(edges[place], edges[place + 1], name == periods.names[-1])
    else:
        texts = attribute_named(samples.rows, settings.period or "").texts
        unknown = samples.rows.labels[texts == ""]
        part = brief(100 * values[np.flatnonzero(texts == "")].sum() / (values.sum() or 1))
        notes = [f"In no period: {part}% of the finds, in {names_of(unknown)}."] * bool(
            len(unknown)
        )
        key = spelling_key(name or "")
        meant = np.array([spelling_key(text) == key for text in texts.tolist()], float)
        shares = meant[row_of_each_value(values)]
    if name is None:
        return samples, notes
    values.data = np.sign(shares) if kind.name == "presences" else values.data * shares
    values.eliminate_zeros()
    samples, empty = replace(samples, values=as_table(values)), np.diff(values.indptr) == 0
    with too_few_in(periods):
        return drop(samples, "rows", [(f"no finds in {name}", empty)], left_out), notes


@contextmanager
def too_few_in(periods: Periods) -> Iterator[None]:
    """Around steps whose only fault can be that too little is left."""
    try:
        yield
    except InputError as error:
        if periods.in_view is None:
            raise
        raise TooFewInPeriod(f"The period {periods.in_view} has no network. {error}") from None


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
                years[text] = np.nan if text in map(str, SENTINELS) else year_of(text)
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
                f"{names_of(contexts, 8)}."
            )
