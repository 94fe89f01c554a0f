"""Are the groups real?"""

from dataclasses import replace

import numpy as np

from ...core.palettes import PALETTES
from ...core.words import counted, shortened
from ...data.listings import listing
from ...figures.charts import Chart, Panel, SmallNetwork, Spans
from ...figures.colouring import coloured
from ...figures.scene import scene_of, small_scene
from ...project.columns import node_evidence
from ...project.names import community_names
from ...project.node_values import NodeValues
from ...project.project import Project
from ..study import Picks
from .chance import CHANCE, Figure
from .question import EvidenceQuestion, Finding, weighed

# Hennig's (2007) guide to the mean overlap: from here on, a group is stable.
STABLE = 0.75
MOST_SHOWN = 12


def _runs(project: Project) -> dict[str, str]:
    nearby = project.linking.rule.words[2]
    names = {"seeds": "other seeds", "nearby": nearby, "resamples": "resamples"}
    return {name: text for name, text in names.items() if name in weighed(project).agreement}


def _finding(project: Project, picks: Picks) -> Finding:
    evidence, found = weighed(project), project.communities
    stable = evidence.cohesion >= STABLE
    share = stable[found.group[found.group < found.count]].mean()
    runs = _runs(project)
    agreement = ", ".join(
        f"{np.median(evidence.agreement[n]):z.2f} across {w}" for n, w in runs.items()
    )
    under = "under resampling" if "resamples" in runs else "across " + " and ".join(runs.values())
    count = "All" if stable.all() and found.count > 1 else f"{stable.sum():,} of"
    sentence = (
        f"{count} {counted(found.count, 'community', 'communities')} "
        f"{'is' if stable.sum() == 1 else 'are'} stable {under} (agreement {agreement}; 1 is "
        "perfect)"
    )
    brief = f"{count} {found.count:,} stable"
    if not evidence.null:
        sentence += ", but without null tables that does not show them to be more than chance."
        return Finding(brief, sentence, "some" if share >= 0.5 else "low")
    if CHANCE.answer(project).trust == "low":
        sentence += (
            ", but the table has no more structure than chance, and noise has communities too."
        )
        return Finding("No more than chance", sentence, "low")
    return Finding(brief, sentence + ".", "high" if share >= 0.8 else "some" if share else "low")


def _chart(project: Project, picks: Picks) -> Chart:
    evidence, found, nodes = weighed(project), project.communities, node_evidence(project)
    values = NodeValues(
        "Stability", nodes["stability"], (0, 1), unknown="not placed", is_trust=True
    )
    colouring = coloured(values, PALETTES[project.settings.style.palette])
    # The nodes that are linked back are left out here, so the layout on show may not serve.
    base = project.variant(size="equal", step=None)
    network = SmallNetwork(small_scene(scene_of(base, colouring)), base.layout)
    runs = _runs(project)
    low, middle, high = np.transpose(
        [np.quantile(evidence.agreement[n], [0.05, 0.5, 0.95]) for n in runs]
    )
    names, shown = community_names(project), evidence.cohesion[:MOST_SHOWN]
    rows = -np.arange(len(runs)), -np.arange(len(shown)) - len(runs) - 0.6
    words = list(runs.values())
    words += (shortened(names.get(n, f"community {n + 1}"), 18) for n in range(len(shown)))
    marks = Spans(rows[0], low, middle, high), Spans(rows[1], shown, shown, shown)
    ticks = dict(zip(np.concatenate(rows).tolist(), words, strict=True))
    panels = (
        Panel("How often each node stays with its community", (network,)),
        Panel(
            "Agreement, and each community’s overlap",
            marks,
            "1 is perfect",
            y_ticks=ticks,
            x_range=(min(low.min(), 0), 1.03),
        ),
    )
    text = f"Bars hold 90% of the runs. A community is stable from an overlap of {STABLE:g}."
    if "modularity" in evidence.structure:
        text += (
            " Modularity beside equally dense null networks: "
            f"{Figure.of(evidence, 'modularity').words}."
        )
    columns = {"node": project.nodes.labels, "community": found.group + 1, **nodes}
    overlaps = np.append(evidence.cohesion, np.nan)[np.minimum(found.group, found.count)]
    numbers = listing(columns | {"its community’s overlap": overlaps})
    offers = {
        "Colour by stability": {"colour": "stability"},
        "Colour by consensus": {"colour": "consensus"},
    }
    numbers = replace(numbers, ends=(np.arange(len(project.nodes)),))
    return Chart(text, numbers, panels, 2, colouring.titled_keys, offers=offers)


GROUPING = EvidenceQuestion("groups", "Are the groups real?", _finding, _chart)
