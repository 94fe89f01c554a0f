"""The scale-free test. A straight line on a log-log plot is no test."""

import numpy as np

from ..core.power_law import LEAST_TAIL, Rival, fit_power_law, goodness_of_fit, rivals
from ..data.listings import listing
from ..figures.charts import MAIN, SECOND, Chart, Line, Panel
from ..figures.colouring import Key
from ..project.analysis import LINKS, Analysis
from ..project.stages import stage
from .study import Study, needs_links

# Clauset, Shalizi and Newman's level, for the goodness of fit and for the likelihood ratios.
LEVEL = 0.1
# The range of exponents for which a network is called scale-free (Broido & Clauset 2019).
USUAL_EXPONENTS = 2, 3.5


def _verdict(exponent: float, p: float, found: list[Rival]) -> str:
    better = [rival.name for rival in found if rival.ratio < 0 and rival.p < LEVEL]
    undecided = [rival.name for rival in found if rival.p >= LEVEL]
    if p < LEVEL:
        return f"Not scale-free: a power law does not fit the degrees (p = {p:.3f})."
    if better:
        return (
            f"Not scale-free: the {' and the '.join(better)} distribution fits the degrees better."
        )
    if exponent > USUAL_EXPONENTS[1]:
        return (
            "Not scale-free in any useful sense: the tail falls so steeply (exponent "
            f"{exponent:.2f}) that there are no true hubs."
        )
    verdict = f"A power law fits the best-linked nodes (p = {p:.2f})"
    if undecided:
        return (
            f"{verdict}, but the {' or '.join(undecided)} distribution fits as well. That allows "
            "a scale-free network, and does not prove one."
        )
    return f"{verdict}, better than its rivals: the network is plausibly scale-free."


@stage((*LINKS, "seed"))
def _scale_free_test(analysis: Analysis) -> Chart:
    degrees = analysis.core.links.degree
    degrees = degrees[degrees > 0]
    distinct, counts = np.unique(degrees, return_counts=True)
    reaching = np.cumsum(counts[::-1])[::-1] / len(degrees)
    fit, marks = fit_power_law(degrees), [Line(distinct, reaching, dotted=True)]
    figures: dict[str, float] = {"nodes with links": len(degrees), "nodes in the tail": fit.tail}
    keys = [Key("the nodes", MAIN)]
    tail = distinct[distinct >= fit.least]
    if len(distinct) < 4 and fit.tail >= LEAST_TAIL:
        text = "Not scale-free: the degrees hardly vary."
    elif fit.tail < LEAST_TAIL:
        text = f"Too few nodes to tell: the test needs at least {LEAST_TAIL} with links."
    else:
        p, found = (
            goodness_of_fit(degrees, fit, analysis.settings.seed, analysis.progress),
            rivals(degrees, fit),
        )
        text = (
            f"{_verdict(fit.exponent, p, found)} The fit has exponent {fit.exponent:.2f}, for "
            f"the {fit.tail:,} nodes with {fit.least} links or more."
        )
        figures |= {
            "least degree in the tail": fit.least,
            "exponent": fit.exponent,
            "KS distance": fit.distance,
            "goodness of fit p": p,
        }
        for rival in found:
            figures |= {
                f"likelihood ratio against {rival.name}": rival.ratio,
                f"p against {rival.name}": rival.p,
            }
        marks.append(Line(tail, fit.share_at_least(tail) * fit.tail / len(degrees), SECOND))
        keys.append(Key("the fitted power law", SECOND, 1))
    panel = Panel(
        "", tuple(marks), "degree", "share of nodes with at least this degree", logarithmic=True
    )
    return Chart(
        text,
        listing({"figure": list(figures), "value": list(figures.values())}),
        (panel,),
        keys=tuple(keys),
    )


SCALE_FREE = Study(
    "scale-free",
    "Explore",
    "Is it scale-free?",
    lambda analysis, picks: _scale_free_test(analysis),
    needs_links,
)
