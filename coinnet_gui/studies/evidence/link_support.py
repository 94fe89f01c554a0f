"""Which links hold?"""

import numpy as np
import scipy

from ...analyses.evidence.random_tables import RESAMPLINGS
from ...analyses.evidence.result import SIGNIFICANT, SUPPORTED, passing
from ...analyses.evidence.significance import p_values
from ...core.palettes import GROUP_COLOURS
from ...core.words import counted
from ...data.listings import link_listing
from ...figures.charts import Bars, Chart, Cut, Line, Panel
from ...project.columns import link_columns, link_evidence
from ...project.project import Project
from ..study import Picks
from .chance import CHANCE
from .question import EvidenceQuestion, Finding, needs_table, weighed

BINS = 20


def _finding(project: Project, picks: Picks) -> Finding:
    evidence, columns, total = weighed(project), link_evidence(project), len(project.links)
    counts = {name: int(flags.sum()) for name, flags in passing(columns).items()}
    supported = f"{counts['supported']:,} come back in {SUPPORTED:.0%} of resamples or more"
    if withheld := int(np.isnan(columns["support"]).sum()):
        supported += f" ({withheld:,} have too few finds to tell)"
    # The least p is 1 / (tables + 1), and the correction passes it only if enough pairs share it.
    tables, pairs = evidence.replicates, evidence.pairs_by_matches.sum()
    unbeaten = int(np.sum(columns["p_value"] <= 1 / (1 + tables) + 1e-12))
    if unbeaten and not counts["significant"]:
        sentence = (
            f"{tables:,} null tables are too few for any link to pass the correction for testing "
            f"{pairs:,.0f} pairs at once: {counted(unbeaten, 'link beats', 'links beat')} "
            "them all, "
        )
        of_all = round(evidence.pairs_by_matches[0])
        if scipy.stats.poisson.sf(of_all - 1, pairs / (1 + tables)) > SIGNIFICANT:
            sentence += f"but luck alone would give as many. Of the {total:,} links, {supported}."
            return Finding(f"0 of {total:,} hold", sentence, "low")
        needed = int(10 ** np.ceil(np.log10(pairs / of_all / SIGNIFICANT))) - 1
        sentence += f"and {needed:,} tables might tell. Of the {total:,} links, {supported}."
        return Finding("Too few null tables", sentence)
    sentence = (
        f"{counts['holding']:,} of {counted(total, 'link')} hold: {counts['significant']:,} beat "
        f"chance, allowing for how many pairs were tested (q ≤ {SIGNIFICANT:g}), and {supported}."
    )
    share = counts["holding"] / total
    brief = f"{counts['holding']:,} of {total:,} hold"
    if share and CHANCE.answer(project).trust == "low":
        doubt = " But the table as a whole is no more than chance, so doubt even these."
        return Finding(brief, sentence + doubt, "low")
    return Finding(brief, sentence, "high" if share >= 0.5 else "some" if share else "low")


def _chart(project: Project, picks: Picks) -> Chart:
    evidence, support = weighed(project), link_evidence(project)["support"]
    edges, pairs = np.linspace(0, 1, BINS + 1), evidence.pairs_by_matches
    p = p_values(np.arange(len(pairs)), evidence.replicates)
    heights = 100 * np.histogram(p - 1e-9, edges, weights=pairs)[0] / pairs.sum()
    even = Line(np.array([0, 1]), np.full(2, 100 / BINS), GROUP_COLOURS[4])
    known = support[~np.isnan(support)]
    panels = (
        Panel(
            f"Against chance: {heights[0]:.1f}% of all pairs have p ≤ 0.05; noise gives 5% "
            "(the line)",
            (Bars(edges, heights), even),
            "p: how often a null table does as well",
            "% of pairs",
        ),
        Panel(
            "Under resampling",
            (
                Bars(edges, np.histogram(known + 1e-9 * (known < 1), edges)[0]),
                Cut(SUPPORTED, label="supported"),
            ),
            "support: how often a link comes back",
            "links",
        ),
    )
    text = f"Each of {evidence.replicates:,} resamples {RESAMPLINGS[evidence.resampling]}."
    if evidence.sampled_pairs:
        text += f" The correction is estimated from {evidence.sampled_pairs:,} pairs."
    offers = {"Draw links by support": {"link_width": "support", "link_opacity": "support"}}
    passed = passing(link_evidence(project))
    if passed["holding"].any():
        offers["Keep only the links that hold"] = {"show_links": "holding"}
    elif passed["supported"].any():
        offers["Keep only the supported links"] = {"show_links": "supported"}
    numbers = link_listing(project.nodes, project.links, link_columns(project))
    return Chart(text, numbers, panels, offers=offers)


LINK_SUPPORT = EvidenceQuestion("links", "Which links hold?", _finding, _chart, needs_table)
