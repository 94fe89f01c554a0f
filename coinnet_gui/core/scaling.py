"""The kinds of data, and the scalings that make nodes comparable."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

import numpy as np

from .arrays import Flags, Floats, Table
from .tables import as_dense, as_table, divide_rows, row_sums, with_values

ROUNDING = 1e-12


class Needs(Enum):
    ANYTHING = "any values"
    NO_NEGATIVES = "values of 0 or more"
    POSITIVES = "values above 0"


@dataclass(frozen=True)
class Scaling:
    name: str
    title: str
    sentence: str
    wording: str  # for a paper: "Values were …"
    apply: Callable[[Table], Table]
    needs: Needs = Needs.ANYTHING
    for_counts: bool = False
    # Applied to samples × variables even when the variables are the nodes.
    before_transposing: bool = False
    drops_constants: bool = False


@dataclass(frozen=True)
class Kind:
    name: str
    title: str
    scale: str
    row_noun: str
    column_noun: str
    of_finds: bool = True  # so that 0 is an absence, and a row is a sample of some size

    @property
    def nouns(self) -> dict[str, str]:
        return {"rows": self.row_noun, "columns": self.column_noun}


def presence(table: Table) -> Table:
    """1 where the value is above 0."""
    present = with_values(table, (table.data > 0).astype(np.float64))
    return present if present.data.all() else as_table(present)


def proportions(table: Table) -> Table:
    """Each row over its sum. An empty row stays empty."""
    return divide_rows(table, row_sums(table, table.data))


def constant_along(values: Floats, axis: int) -> Flags:
    """Which columns (axis 0) or rows (axis 1) hold one value, rounding aside."""
    low, high = values.min(axis=axis), values.max(axis=axis)
    return np.asarray(high - low <= 1e-14 * np.maximum(high, -low))


def _z_scores(values: Floats) -> Table:
    """(x − mean) / sd for each column, sd with n − 1. A constant column becomes zeros."""
    constant = constant_along(values, axis=0)
    values -= values.mean(axis=0)
    values[:, constant] = 0
    squares = np.einsum("ij,ij->j", values, values)
    values /= np.where(constant, 1, np.sqrt(squares / max(len(values) - 1, 1)))
    return _without_rounding(values)


def centred_log_ratios(table: Table) -> Table:
    """The log of each value over its row's geometric mean (Aitchison 1986).

    Each variable is then centred, since its unit would otherwise shift it against 0.
    """
    logs = np.log(as_dense(table))
    logs -= logs.mean(axis=1, keepdims=True)
    return _without_rounding(logs - logs.mean(axis=0))


def _without_rounding(values: Floats) -> Table:
    # A value at the mean must be 0: ratios such as interiority would magnify its rounding error.
    values[np.abs(values) < ROUNDING] = 0
    return as_table(values)


SCALINGS = {
    scaling.name: scaling
    for scaling in (
        Scaling(
            "none",
            "None",
            "Values are compared as they are.",
            "used as they are",
            lambda table: table,
        ),
        Scaling(
            "presence",
            "Presence",
            "Only whether a type is there counts, not how much of it.",
            "reduced to presence and absence",
            presence,
            for_counts=True,
        ),
        Scaling(
            "proportions",
            "Proportions",
            "Each node’s values become shares of its total, so large and small samples compare.",
            "turned into proportions of each node’s total",
            proportions,
            Needs.NO_NEGATIVES,
            for_counts=True,
        ),
        Scaling(
            "standardise",
            "Standardise",
            "Every variable gets the same mean and spread, so that its unit does not matter.",
            "standardised to z-scores",
            lambda table: _z_scores(as_dense(table)),
            before_transposing=True,
            drops_constants=True,
        ),
        Scaling(
            "log-standardise",
            "Log, then standardise",
            "Logarithms, then the same mean and spread: usual for trace elements.",
            "log-transformed and standardised to z-scores",
            lambda table: _z_scores(np.log10(as_dense(table))),
            Needs.POSITIVES,
            before_transposing=True,
            drops_constants=True,
        ),
        Scaling(
            "clr",
            "Centred log-ratio",
            "Compares the ratios between parts: for compositions that add up to a whole.",
            "turned into centred log-ratios (Aitchison 1986), with each variable then centred",
            centred_log_ratios,
            Needs.POSITIVES,
            before_transposing=True,
        ),
    )
}

KINDS = {
    kind.name: kind
    for kind in (
        Kind("presences", "Presences", "presence", "context", "type"),
        Kind("counts", "Counts", "proportions", "context", "type"),
        Kind("amounts", "Amounts", "proportions", "context", "type"),
        Kind("measurements", "Measurements", "standardise", "sample", "variable", of_finds=False),
        Kind("compositions", "Compositions", "clr", "sample", "variable", of_finds=False),
    )
}
