"""The distribution of similarities, as the backdrop for choosing T."""

import math
from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints
from .cutoff import TIE
from .engine.sources import Sample
from .ranked_pairs import RankedPairs

BINS = 50


@dataclass(frozen=True, eq=False)
class Histogram:
    edges: Floats
    counts: Ints
    # Pairs at exactly 0 are never linked, and would dwarf the rest, so they are only counted.
    zeros: int
    pairs: int
    all_pairs: int


def histogram(sample: Sample, ranked: RankedPairs) -> Histogram:
    """Round bins from 0, or the least value, to the greatest."""
    ends = np.concatenate(
        [[0], sample.values[:1], sample.values[-1:], ranked.sign * ranked.growth.scores[-1:]]
    )
    low, high = float(ends.min()), float(ends.max())
    if high == low:
        high = 1.0
    rough = (high - low) / BINS
    power = 10.0 ** math.floor(math.log10(rough))
    width = next(step * power for step in (1, 2, 2.5, 5, 10) if step * power >= rough * (1 - 1e-9))
    if high > 1 and not (sample.values[:: max(len(sample.values) // 1000, 1)] % 1).any():
        width = math.ceil(width)
    edges = width * np.arange(math.floor(low / width + 1e-9), math.ceil(high / width - 1e-9) + 1)
    # A bin holds its upper edge, so that the bars past T are just the pairs above it.
    places = np.searchsorted(sample.values, edges + TIE)
    places[0] = 0
    zeros = sample.pairs - len(sample.values)
    return Histogram(edges, np.diff(places), zeros, sample.pairs, sample.all_pairs)
