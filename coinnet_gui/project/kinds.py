"""Proposing what kind of data a table holds."""

import numpy as np

from ..core.errors import Question
from ..core.measures import MEASURES
from ..core.scaling import KINDS, SCALINGS, Kind
from ..core.tables import has_negatives, row_sums
from .dataset import Samples
from .settings import Settings

SPARSE_SHARE = 0.1
SUM_TOLERANCE = 0.011


def kind_of(samples: Samples, settings: Settings) -> tuple[Kind, str]:
    """The kind, and the reason for it. Raises a `Question` where the values could be either."""
    if settings.kind:
        return KINDS[settings.kind], "As you chose."
    name, reason = _proposal(samples, settings)
    return KINDS[name], reason


def _proposal(samples: Samples, settings: Settings) -> tuple[str, str]:
    values = samples.numeric_values
    scaling = SCALINGS[settings.scale] if settings.scale else None
    if samples.known_kind:
        return samples.known_kind
    if has_negatives(values):
        return "measurements", "Some values are negative."
    if (values.data == 1).all():
        return "presences", "Every value is 0 or 1."
    whole = bool((values.data % 1 == 0).all())
    if scaling and scaling.before_transposing and samples.blank is not None and not whole:
        return "measurements", "The chosen scaling is for measurements."

    gaps = samples.gaps.cells[:, samples.numeric_columns].nnz if samples.gaps else 0
    known = values.shape[0] * values.shape[1] - gaps
    if (zeros := 1 - values.nnz / known) >= SPARSE_SHARE - 1e-9:
        return "counts", f"{zeros:.0%} of the cells are zero or blank."
    for total in 1, 100:
        if np.allclose(row_sums(values, values.data), total, rtol=SUM_TOLERANCE):
            return "counts", f"Every row adds up to {total}."
    if not whole:
        return "measurements", "The values have decimals, and few are zero."
    # A choice of measure settles only what is in doubt. Otherwise trying one on measurements
    # would turn their missing values into zeros.
    if MEASURES[settings.measure].implies or (scaling and scaling.for_counts):
        return "counts", "The chosen measure or scaling is for counts."
    if scaling:
        return "measurements", "Few values are zero, and the chosen scaling is not for counts."
    raise Question(
        "The values are whole numbers with hardly a zero, so they could be counts of finds or "
        "measurements. Which are they?",
        "kind",
        {name: KINDS[name].title for name in ("counts", "measurements")},
    )
