"""Which links hold?"""

from dataclasses import replace

import numpy as np

from ...analyses.evidence.random_tables import RESAMPLINGS
from ...analyses.evidence.result import SIGNIFICANT, SUPPORTED, passing
from ...core.words import counted
from ...data.listings import link_listing
from ...figures.charts import Bars, Chart, Cut, Panel, SmallNetwork
from ...figures.colouring import Key, with_ghosts
from ...figures.scene import GHOST_SIZE, colouring_of, scene_of, small_scene
from ...figures.symbols import LIGHT_INK
from ...project.columns import link_columns, link_evidence
from ...project.project import Project
from ..study import Picks
from .chance import CHANCE, too_little
from .question import EvidenceQuestion, Finding, cannot_tell, needs_table, weighed

BINS = 20
# With fewer, a lone link cannot pass the correction.
ENOUGH_TABLES = 199


def _finding(project: Project, picks: Picks) -> Finding:
    evidence, columns, total = weighed(project), link_evidence(project), len(project.links)
    if why := too_little(project):
        return cannot_tell(why)
    if np.isnan(columns["support"]).all():
        return cannot_tell("the nodes have too few finds or variables to be resampled.")
    counts = {name: int(flags.sum()) for name, flags in passing(columns).items()}
    if not counts["significant"] and evidence.replicates < ENOUGH_TABLES:
        sentence = f"No link passed, but it takes {ENOUGH_TABLES} null tables or more to tell."
        return Finding("Too few null tables", sentence)
    withheld, brief = (
        int(np.isnan(columns["support"]).sum()),
        f"{counts['holding']:,} of {total:,} hold",
    )
    unknown = f" (for {withheld:,} there are too few finds to tell)" * bool(withheld)
    start = (
        f"{counts['holding']:,} of {counted(total, 'link')} hold: {counts['significant']:,} are "
        f"stronger than in shuffled tables, and {counts['supported']:,} come back in "
        f"{SUPPORTED:.0%} of resamples{unknown}."
    )
    if not counts["holding"]:
        sentence = f"{start} Do not argue from any single link."
        sentence += " Groups can still be real." * (CHANCE.answer(project).verdict != "no")
        return Finding(brief, sentence, "no", "low")
    if CHANCE.answer(project).verdict == "no":
        sentence = f"{start} But the table as a whole is no more than chance, so doubt even these."
        return Finding(brief, sentence, "no", "low")
    sentence = f"{start} Argue only from those that hold. The others may be real, but are unproved."
    return Finding(brief, sentence, "yes", "high" if 2 * counts["holding"] >= total else "some")


def _chart(project: Project, picks: Picks) -> Chart:
    evidence, columns = weighed(project), link_evidence(project)
    passed, edges, support = passing(columns), np.linspace(0, 1, BINS + 1), columns["support"]
    known = support[~np.isnan(support)]
    base = project.variant(size="equal", step=None, link_width="weight", link_opacity="crowding")
    # Links between very alike nodes can lie hidden under them, so only their ends keep a colour.
    others = base.links.take(passed["holding"]).degree == 0
    scene = scene_of(base, with_ghosts(colouring := colouring_of(base), others))
    scene = replace(scene, size=np.where(others, GHOST_SIZE, scene.size))
    scene = small_scene(scene, np.flatnonzero(passed["holding"]))
    keys = (*colouring.titled_keys, Key("links that hold", LIGHT_INK.accent, 1))
    bars = Bars(edges, np.histogram(known + 1e-9 * (known < 1), edges)[0])
    panels = (
        Panel("The links that hold, and their nodes", (SmallNetwork(scene, base.layout),)),
        Panel(
            "Under resampling",
            (bars, Cut(SUPPORTED, label="supported")),
            "how often a link comes back",
            "links",
        ),
    )
    text = f"A link beats chance at q ≤ {SIGNIFICANT:g}, which allows for testing every pair."
    if evidence.resampling:
        text += f" Each of {evidence.replicates:,} resamples {RESAMPLINGS[evidence.resampling]}."
    if evidence.sampled_pairs:
        text += f" The correction is estimated from {evidence.sampled_pairs:,} pairs."
    offers = {"Draw links by support": {"link_width": "support", "link_opacity": "support"}}
    if passed["holding"].any():
        offers["Keep only the links that hold"] = {"show_links": "holding"}
    elif passed["supported"].any():
        offers["Keep only the supported links"] = {"show_links": "supported"}
    numbers = link_listing(project.nodes, project.links, link_columns(project))
    return Chart(text, numbers, panels, 2, keys, offers=offers)


LINK_SUPPORT = EvidenceQuestion("links", "Which links hold?", _finding, _chart, needs_table)
