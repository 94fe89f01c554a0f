"""Whether the degrees follow a power law (Clauset, Shalizi & Newman 2009)."""

from dataclasses import dataclass

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.links import Links
from ..core.power_law import LEAST_TAIL, Fit, Rival, fit_power_law, goodness_of_fit, rivals
from ..core.work import Progress


@dataclass(frozen=True, eq=False)
class ScaleFree:
    linked: int  # nodes with links
    degrees: Ints  # each that occurs
    reaching: Floats  # the share of the linked nodes with at least that degree
    fit: Fit
    p: float | None  # of the goodness of fit; None if the degrees are too few or too alike
    rivals: list[Rival]


def scale_free_test(links: Links, seed: int, progress: Progress) -> ScaleFree:
    degrees = links.degree[links.degree > 0]
    distinct, counts = np.unique(degrees, return_counts=True)
    reaching, fit = np.cumsum(counts[::-1])[::-1] / len(degrees), fit_power_law(degrees)
    if len(distinct) < 4 or fit.tail < LEAST_TAIL:
        return ScaleFree(len(degrees), distinct, reaching, fit, None, [])
    p = goodness_of_fit(degrees, fit, seed, progress)
    return ScaleFree(len(degrees), distinct, reaching, fit, p, rivals(degrees, fit))
