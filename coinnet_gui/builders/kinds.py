"""Proposing what kind of data a table holds."""

import math

import numpy as np

from ..core.arrays import Floats, Table
from ..core.errors import Question
from ..core.measures import MEASURES
from ..core.scaling import KINDS, SCALINGS, Kind
from ..core.tables import has_negatives, row_sums
from ..data.dataset import Samples
from ..settings.sections import DataSettings

SPARSE_SHARE = 0.1
SUM_TOLERANCE = 0.011
# A doubtful find is often shared between two types.
MOST_FRACTIONS = 0.15
# Fractions that add up to less than this in the usual row are no numbers of finds.
LEAST_FINDS = 10
# Weights of finds range at least so many times from their first decile to their last, and their
# columns have at least this mean rank correlation, since a large context has more of everything.
WIDE_RANGE, TOGETHER = 2, 0.1
MOST_ROWS, MOST_COLUMNS = 1000, 200


def kind_of(samples: Samples, settings: DataSettings) -> tuple[Kind, str]:
    """The kind, and the reason for it. Raises a `Question` where the values could be either."""
    if settings.kind:
        return KINDS[settings.kind], "As you chose."
    name, reason = _proposal(samples, settings)
    values = samples.numeric_values
    if name == "measurements" and samples.known_kind and _is_closed(values):
        name, reason = "compositions", f"{reason} The rows add up to 1 or to 100."
    elif name == "counts" and _finds_kind(values) == "amounts":
        name, reason = "amounts", f"{reason} They are shares or weights, not numbers of finds."
    return KINDS[name], reason


def are_mostly_whole(values: Table) -> bool:
    return int(np.count_nonzero(values.data % 1)) <= MOST_FRACTIONS * values.nnz


def _is_closed(values: Table) -> bool:
    sums = row_sums(values, values.data)
    near = (np.isclose(sums, total, rtol=SUM_TOLERANCE) for total in (1, 100))
    return not has_negatives(values) and any(np.mean(each) > 0.9 for each in near)


def _finds_kind(values: Table) -> str:
    """Counts that were shared out between periods or types have fractions, and are still counts."""
    if are_mostly_whole(values) and (values.data.max(initial=0) <= 1 or not _is_closed(values)):
        return "counts"
    sums = row_sums(values, values.data)
    return "amounts" if _is_closed(values) or np.median(sums[sums > 0]) < LEAST_FINDS else "counts"


def _proposal(samples: Samples, settings: DataSettings) -> tuple[str, str]:
    values = samples.numeric_values
    scaling = SCALINGS[settings.scale] if settings.scale else None
    if samples.known_kind:
        return samples.known_kind
    if has_negatives(values):
        return "measurements", "Some values are negative."
    if (values.data == 1).all():
        return "presences", "Every value is 0 or 1."
    whole = bool(np.mean(values.data % 1 == 0) > 0.9)
    if scaling and scaling.before_transposing and samples.blank is not None and not whole:
        return "measurements", "The chosen scaling is for measurements."

    gaps = samples.gaps.cells[:, samples.numeric_columns].nnz if samples.gaps else 0
    known = values.shape[0] * values.shape[1] - gaps
    blanks = 0 if samples.blank is None else samples.blank.sum() / known
    absent = 1 - values.nnz / known
    sparse, written = (share >= SPARSE_SHARE - 1e-9 for share in (absent, absent - blanks))
    least, most, lacking = _column_ranges(samples)
    # Counts go down to 1 or 2. A blank beside values that never come near 0 was not measured.
    low = np.mean(least <= 3 if whole else most > 20 * least) >= 0.5
    low |= whole and absent >= 0.25 and np.quantile(values.data, 0.1) <= 5
    # Where zeros are written out, a blank may mean something else.
    mixed = written and blanks >= SPARSE_SHARE and np.mean(least <= 3) < 0.7
    if sparse and not mixed and ((written and (whole or lacking >= 0.7)) or (low and whole)):
        return "counts", f"{absent:.0%} of the cells are zero or blank."
    closed = _is_closed(values)
    if closed and (sparse or whole):
        return "counts", "The rows add up to 1 or to 100."
    if whole and absent > blanks and not mixed and np.mean(most >= 10 * least) >= 0.5:
        return "counts", "The values are whole numbers that range from 0 to many."
    for_counts = MEASURES[settings.measure].implies or (scaling and scaling.for_counts)
    if not whole and not written and not closed and not (sparse and low):
        if not _follows_sample_size(values) or (scaling and not scaling.for_counts):
            return "measurements", "The values have decimals, and few are zero."
        if for_counts and not blanks:
            return "amounts", "The chosen measure or scaling is for finds."
        doubt = (
            "The columns range widely and rise together, as if some rows were larger samples. Are "
            "they weights or counts of finds, or measurements?"
        )
        names = ["amounts", "counts", "measurements"]
        raise Question(doubt, "kind", {name: KINDS[name].title for name in names})
    # A choice of measure settles only what is in doubt. Otherwise trying one on measurements
    # would turn their missing values into zeros.
    if for_counts:
        return "counts", "The chosen measure or scaling is for counts."
    if closed and (scaling or not absent):
        return "compositions", "The rows add up to 1 or to 100, with decimals and hardly a zero."
    if scaling:
        return "measurements", "The chosen scaling is not for counts."
    if closed:
        doubt = "The rows add up to 1 or to 100. Are they shares of finds, or chemistry?"
        raise Question(doubt, "kind", {"compositions": "Chemistry", "amounts": "Shares of finds"})
    if sparse:
        doubt = f"{absent:.0%} of the cells are zero or blank: no finds, or not measured"
    else:
        doubt = "The values are whole numbers with hardly a zero"
    doubt += ". Are they counts of finds, or measurements?"
    names = [_finds_kind(values), "measurements"]
    names = names if low or (whole and absent > blanks) else names[::-1]
    raise Question(doubt, "kind", {name: KINDS[name].title for name in names})


def _follows_sample_size(values: Table) -> bool:
    sample = values[:: values.shape[0] // MOST_ROWS + 1, :MOST_COLUMNS].toarray()
    sample = sample[:, np.ptp(sample, axis=0) > 0]
    rows, pairs = len(sample), math.comb(sample.shape[1], 2)
    if not pairs:
        return False
    low, high = np.quantile(sample, [0.1, 0.9], axis=0)
    correlations = np.corrcoef([np.searchsorted(np.sort(column), column) for column in sample.T])
    together = (np.sum(correlations) - sample.shape[1]) / (2 * pairs)
    by_chance = 3 / math.sqrt(pairs * (rows - 1))
    return bool(np.mean(high >= WIDE_RANGE * low) >= 0.5 and together > max(TOGETHER, by_chance))


def _column_ranges(samples: Samples) -> tuple[Floats, Floats, float]:
    """The least and the greatest value above 0 in each column, and the share that has a 0."""
    values = samples.numeric_values
    held = values.count_nonzero(axis=0)
    least, most = (extreme(axis=0, explicit=True).toarray() for extreme in (values.min, values.max))
    return least[held > 0], most[held > 0], float(np.mean(held < 0.95 * values.shape[0]))
