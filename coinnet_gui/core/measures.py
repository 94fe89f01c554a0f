"""The similarity measures, one row each. Menus, options, help and kernels follow from the rows.

The engine gathers sums over the features of two nodes x and y, and a measure's formula turns them
into a similarity. Nodes whose size is 0 never reach a formula.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias, cast

import numpy as np

from .arrays import Floats, Table
from .jit import helper
from .scaling import constant_along, proportions
from .tables import as_dense, as_table, divide_rows, row_sums, with_values

# (total, opposed, size of x, size of y, parameter) → similarity
Formula: TypeAlias = Callable[[float, float, float, float, float], float]
# A plain 1 or 2 would turn a float32 screen into float64. These leave float64 as it is.
_ONE, _TWO = cast(float, np.float32(1)), cast(float, np.float32(2))


class Sums(Enum):
    """What a formula's arguments hold."""

    # total P and opposed M: Σ min(|x|, |y|) where signs agree and differ; size Σ|x|; parameter α
    MINIMA = auto()
    # total x·y; size x·x. The formula must grow with the total.
    PRODUCTS = auto()
    # total Σ(x − y)²; parameter: the greatest distance between two nodes
    DISTANCES = auto()


@helper()
def _real_jaccard(total: float, opposed: float, sx: float, sy: float, alpha: float) -> float:
    # Σ max(|x|, |y|) = Sx + Sy − (P + M). The factor 2 makes α = 0.5 Costa's Equation 5.
    return _TWO * (alpha * total - (_ONE - alpha) * opposed) / (sx + sy - (total + opposed))


@helper()
def _interiority(total: float, opposed: float, sx: float, sy: float, _: float) -> float:
    return (total + opposed) / min(sx, sy)


@helper()
def _coincidence(total: float, opposed: float, sx: float, sy: float, alpha: float) -> float:
    # One division, where real-jaccard × interiority would take two.
    both, net = total + opposed, alpha * total - (_ONE - alpha) * opposed
    return _TWO * net * both / ((sx + sy - both) * min(sx, sy))


@helper()
def _jaccard(total: float, _: float, sx: float, sy: float, __: float) -> float:
    return total / (sx + sy - total)


@helper()
def _over_mean_size(total: float, _: float, sx: float, sy: float, __: float) -> float:
    return _TWO * total / (sx + sy)


@helper()
def _total(total: float, _: float, sx: float, sy: float, __: float) -> float:
    return total


@helper()
def _nearness(squared: float, _: float, sx: float, sy: float, greatest: float) -> float:
    return 1 - math.sqrt(max(squared, 0.0)) / greatest


def _unit_rows(table: Table) -> Table:
    return divide_rows(table, np.sqrt(row_sums(table, table.data**2)))


def _centred_unit_rows(table: Table) -> Table:
    """A constant row has no correlation with anything, and becomes empty."""
    values = as_dense(table)
    centred = values - values.mean(axis=1, keepdims=True)
    centred[constant_along(values, axis=1)] = 0
    return _unit_rows(as_table(centred))


def _chi_square_profiles(table: Table) -> Table:
    """Proportions over the root of each column's share, so that plain distance is chi-square's."""
    share = np.bincount(table.indices, table.data)[table.indices] / table.data.sum()
    return with_values(table, proportions(table).data / np.sqrt(share))


def _unit_range(alpha: float, signed: bool) -> tuple[float, float]:
    return 0.0, 1.0


def _alpha_range(alpha: float, signed: bool) -> tuple[float, float]:
    return (-2 * (1 - alpha) if signed else 0.0), 2 * alpha


@dataclass(frozen=True)
class Measure:
    name: str
    title: str
    sentence: str
    definition: str
    citation: str
    sums: Sums
    formula: Formula
    # The scaling that the measure is defined on. Such a measure is for counts or sets.
    implies: str | None = None
    also_accepts: tuple[str, ...] = ()
    prepare: Callable[[Table], Table] = lambda table: table
    # The least and greatest value, given α and whether the scaled data hold negatives.
    value_range: Callable[[float, bool], tuple[float, float]] = _unit_range
    customary_top: float | None = None

    @property
    def uses_alpha(self) -> bool:
        return self.value_range is _alpha_range

    @property
    def widest_range(self) -> tuple[float, float]:
        """Under any α, on any data."""
        return self.value_range(0.0, True)[0], self.value_range(1.0, True)[1]

    @property
    def is_cosine(self) -> bool:
        """Whether the similarity is the plain product of rows of length 1."""
        return self.sums is Sums.PRODUCTS and self.formula is _total

    def accepts(self, scale: str) -> bool:
        """With "none", a measure still applies the scaling that it implies."""
        return self.implies is None or scale in ("none", self.implies, *self.also_accepts)


MEASURES = {
    measure.name: measure
    for measure in (
        Measure(
            "coincidence",
            "Coincidence",
            "Strict: high only when two nodes largely overlap and one lies within the other.",
            "real-jaccard × interiority",
            "Costa 2022",
            Sums.MINIMA,
            _coincidence,
            value_range=_alpha_range,
        ),
        Measure(
            "real-jaccard",
            "Real-valued Jaccard",
            "The amount in common over the amount in either. Uses the values, not just presence.",
            "2(αP − (1 − α)M) / U",
            "Costa 2022",
            Sums.MINIMA,
            _real_jaccard,
            value_range=_alpha_range,
        ),
        Measure(
            "interiority",
            "Interiority",
            "How far the smaller node’s values lie within the larger’s, whatever their signs.",
            "(P + M) / min(Sx, Sy)",
            "Costa 2022",
            Sums.MINIMA,
            _interiority,
        ),
        Measure(
            "cosine",
            "Cosine",
            "Whether two nodes point the same way, whatever their size. More lenient.",
            "x·y / (‖x‖ ‖y‖)",
            "Salton & McGill 1983",
            Sums.PRODUCTS,
            _total,
            prepare=_unit_rows,
            value_range=lambda alpha, signed: (-1.0 if signed else 0.0, 1.0),
        ),
        Measure(
            "pearson",
            "Pearson correlation",
            "Whether two nodes’ values rise and fall together, from −1 to 1.",
            "the cosine of the centred rows",
            "Pearson 1895",
            Sums.PRODUCTS,
            _total,
            prepare=_centred_unit_rows,
            value_range=lambda alpha, signed: (-1.0, 1.0),
        ),
        Measure(
            "jaccard",
            "Jaccard (presence)",
            "Types in both over types in either. Uses presence only; differences weigh heavily.",
            "a / (nx + ny − a)",
            "Jaccard 1901",
            Sums.MINIMA,
            _jaccard,
            implies="presence",
        ),
        Measure(
            "dice",
            "Sørensen–Dice",
            "Like Jaccard, but shared types count twice. Uses presence only.",
            "2a / (nx + ny)",
            "Dice 1945; Sørensen 1948",
            Sums.MINIMA,
            _over_mean_size,
            implies="presence",
        ),
        Measure(
            "overlap",
            "Overlap",
            "The share of the smaller set that is in the larger: any subset scores 1.",
            "a / min(nx, ny)",
            "Szymkiewicz 1934; Simpson 1943",
            Sums.MINIMA,
            _interiority,
            implies="presence",
        ),
        Measure(
            "shared",
            "Number shared",
            "Simply how many types two nodes share. Rich contexts link to nearly everything.",
            "a",
            "Breiger 1974",
            Sums.MINIMA,
            _total,
            implies="presence",
            value_range=lambda alpha, signed: (0.0, math.inf),
        ),
        Measure(
            "brainerd-robinson",
            "Brainerd–Robinson",
            "How far two assemblages agree in their percentages: archaeology’s usual choice.",
            "1 − Σ|p − q| / 2",
            "Brainerd 1951; Robinson 1951",
            Sums.MINIMA,
            _total,  # between proportions, Σ min(p, q) is the same number
            implies="proportions",
            customary_top=200,
        ),
        Measure(
            "bray-curtis",
            "Bray–Curtis",
            "The finds in common, by raw counts, so samples of unlike size are unlike.",
            "2 Σ min(x, y) / (Sx + Sy)",
            "Bray & Curtis 1957",
            Sums.MINIMA,
            _over_mean_size,
            implies="none",
            also_accepts=("presence", "proportions"),
        ),
        Measure(
            "morisita-horn",
            "Morisita–Horn",
            "Agreement in the common types. Rare types and sample size matter little.",
            "2 Σpq / (Σp² + Σq²)",
            "Horn 1966",
            Sums.PRODUCTS,
            _over_mean_size,
            implies="proportions",
        ),
        Measure(
            "chi-square",
            "Chi-square",
            "Nearness as in correspondence analysis: rare types weigh more.",
            "1 − d / max d, with d² = Σ (p − q)² / c",
            "Benzécri 1973",
            Sums.DISTANCES,
            _nearness,
            implies="none",
            also_accepts=("presence",),
            prepare=_chi_square_profiles,
        ),
        Measure(
            "euclidean",
            "Euclidean",
            "Straight-line nearness: 1 for identical nodes, 0 for the two furthest apart.",
            "1 − d / max d, with d² = Σ (x − y)²",
            "",
            Sums.DISTANCES,
            _nearness,
        ),
    )
}


def feature_shares(measure: Measure, pair: Table, alpha: float) -> Floats:
    """Each feature's part in the similarity of two prepared rows or, for a distance, in d².

    Their sizes add up to 1, and a negative part speaks against likeness.
    """
    x, y = pair.toarray()
    if measure.sums is Sums.MINIMA:
        parts = np.minimum(np.abs(x), np.abs(y))
        parts *= np.where(x * y > 0, alpha, alpha - 1) if measure.uses_alpha else 1
    else:
        parts = x * y if measure.sums is Sums.PRODUCTS else -((x - y) ** 2)
    return np.asarray(parts / (np.abs(parts).sum() or 1))
