"""The scale-free test. A straight line on a log-log plot is no test."""

from ..analyses.scale_free import scale_free_test
from ..core.power_law import LEAST_TAIL, Rival
from ..data.listings import listing
from ..figures.charts import MAIN, SECOND, Chart, Line, Panel
from ..figures.colouring import Key
from ..project.project import Project
from .study import Picks, Study, needs_links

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


def _scale_free(project: Project, picks: Picks) -> Chart:
    test = project.cached(scale_free_test, project.linking.links, project.settings.communities.seed)
    fit, p, found = test.fit, test.p, test.rivals
    marks, keys = [Line(test.degrees, test.reaching, dotted=True)], [Key("the nodes", MAIN)]
    figures: dict[str, float] = {"nodes with links": test.linked, "nodes in the tail": fit.tail}
    tail = test.degrees[test.degrees >= fit.least]
    if fit.tail < LEAST_TAIL:
        text = f"Too few nodes to tell: the test needs at least {LEAST_TAIL} with links."
    elif p is None:
        text = "Not scale-free: the degrees hardly vary."
    else:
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
        marks.append(Line(tail, fit.share_at_least(tail) * fit.tail / test.linked, SECOND))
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


SCALE_FREE = Study("scale-free", "Explore", "Is it scale-free?", _scale_free, needs_links)
