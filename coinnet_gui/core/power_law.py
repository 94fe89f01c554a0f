"""Is a distribution of degrees a power law? After Clauset, Shalizi and Newman (2009)."""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from .arrays import Floats, Ints
from .work import Progress

# A tail with fewer nodes than this cannot tell a power law from its rivals.
LEAST_TAIL = 50
BOOTSTRAPS = 500
MOST_STARTS = 80
EXPONENTS = np.arange(1.05, 12.001, 0.01)


@dataclass(frozen=True)
class Fit:
    exponent: float
    least: int  # x_min
    tail: int  # how many values reach it
    distance: float  # Kolmogorov-Smirnov

    def share_at_least(self, values: Ints) -> Floats:
        """Among the tail."""
        zeta = scipy.special.zeta
        return np.asarray(zeta(self.exponent, values) / zeta(self.exponent, self.least))


@dataclass(frozen=True)
class Rival:
    name: str
    ratio: float  # Vuong's statistic: positive favours the power law
    p: float


class _Fitter:
    """Discrete maximum likelihood on a grid of exponents, with x_min by the least KS distance
    among those that leave a tail large enough to test."""

    def __init__(self) -> None:
        self._log_zetas: dict[int, Floats] = {}

    def fit(self, values: Ints) -> Fit:
        distinct, counts = np.unique(values, return_counts=True)
        tails = np.cumsum(counts[::-1])[::-1]
        log_sums = np.cumsum((counts * np.log(distinct))[::-1])[::-1]
        last = max(int(np.sum(tails[:-1] >= LEAST_TAIL)) - 1, 0)
        starts = np.unique(np.linspace(0, last, min(last + 1, MOST_STARTS)).astype(int))
        norms = np.array([self._log_zeta(int(least)) for least in distinct[starts]])
        likelihood = -np.outer(log_sums[starts], EXPONENTS) - tails[starts, None] * norms
        best = likelihood.argmax(axis=1)
        exponents, norm = (
            EXPONENTS[best, None],
            np.exp(norms[np.arange(len(starts)), best])[:, None],
        )
        # The two curves are furthest apart at a value that occurs, or just after one.
        at = scipy.special.zeta(exponents, distinct) / norm
        after = at - distinct.astype(float) ** -exponents / norm
        seen = tails / tails[starts, None]
        gaps = np.maximum(np.abs(at - seen), np.abs(after - (seen - counts / tails[starts, None])))
        distances = np.where(np.arange(len(distinct)) >= starts[:, None], gaps, 0).max(axis=1)
        least = int(distances.argmin())
        exponent, start = float(exponents[least, 0]), starts[least]
        return Fit(exponent, int(distinct[start]), int(tails[start]), float(distances[least]))

    def _log_zeta(self, least: int) -> Floats:
        if least not in self._log_zetas:
            self._log_zetas[least] = np.log(scipy.special.zeta(EXPONENTS, least))
        return self._log_zetas[least]


def fit_power_law(values: Ints) -> Fit:
    """`values` are whole and above 0."""
    return _Fitter().fit(values)


def goodness_of_fit(values: Ints, fit: Fit, seed: int, progress: Progress) -> float:
    """The share of true power laws, alike under x_min, that fit their own no better."""
    generator, fitter, body, worse = (
        np.random.default_rng(seed),
        _Fitter(),
        values[values < fit.least],
        0,
    )
    support = np.arange(fit.least, fit.least + 100_000)
    rising = -fit.share_at_least(support)
    for number in range(BOOTSTRAPS):
        progress("Simulating power laws", number / BOOTSTRAPS)
        in_tail = generator.binomial(len(values), fit.tail / len(values))
        tail = support[np.searchsorted(rising, -generator.random(in_tail)) - 1]
        rest = generator.choice(body, len(values) - in_tail) if len(body) else body
        worse += fitter.fit(np.concatenate([rest, tail])).distance >= fit.distance
    return (1 + worse) / (1 + BOOTSTRAPS)


def rivals(values: Ints, fit: Fit) -> list[Rival]:
    """Likelihood ratios on the same tail, against an exponential and a log-normal."""
    tail = values[values >= fit.least].astype(float)
    power = -fit.exponent * np.log(tail) - np.log(scipy.special.zeta(fit.exponent, fit.least))
    stay = max(np.mean(tail - fit.least), 1e-9) / (1 + np.mean(tail - fit.least))
    exponential = np.log1p(-stay) + (tail - fit.least) * np.log(stay)

    def log_normal(parameters: Floats) -> Floats:
        def beyond(edge: Floats | float) -> Floats:
            return np.asarray(
                scipy.special.log_ndtr((parameters[0] - np.log(edge)) / np.exp(parameters[1]))
            )

        low, high = beyond(tail - 0.5), beyond(tail + 0.5)
        return np.asarray(
            low + np.log(np.maximum(-np.expm1(high - low), 1e-300)) - beyond(fit.least - 0.5)
        )

    first = [np.log(tail).mean(), np.log(np.log(tail).std() + 0.05)]

    def misfit(parameters: np.ndarray) -> float:
        return -float(log_normal(parameters).sum())

    bounds = scipy.optimize.Bounds(np.array([-200.0, -5.0]), np.array([20.0, 4.0]))
    best = scipy.optimize.minimize(misfit, np.array(first), method="Nelder-Mead", bounds=bounds)
    found = []
    for name, likelihoods in ("exponential", exponential), ("log-normal", log_normal(best.x)):
        gain = power - likelihoods
        ratio = float(gain.sum() / (math.sqrt(len(gain)) * gain.std() + 1e-12))
        found.append(Rival(name, ratio, math.erfc(abs(ratio) / math.sqrt(2))))
    return found
