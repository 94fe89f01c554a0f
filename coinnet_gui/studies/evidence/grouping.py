"""Are the groups real?"""

from dataclasses import replace
from typing import Any

import numpy as np

from ...analyses.evidence.gaps import CLOUD, DISTINCT, GRADUAL, LEAST_ROWS, MOST_ROWS, UNKNOWN
from ...analyses.evidence.stability import STABLE
from ...core.palettes import PALETTES
from ...core.words import counted, listed, shortened
from ...data.listings import listing
from ...figures.charts import Chart, Panel, SmallNetwork, Spans
from ...figures.colouring import coloured
from ...figures.scene import scene_of, small_scene
from ...project.columns import node_evidence
from ...project.names import community_names
from ...project.node_values import NodeValues, group_letter
from ...project.project import Project
from ..study import Picks
from .chance import CHANCE, too_few_clumps
from .question import EvidenceQuestion, Finding, cannot_tell, weighed

MOST_SHOWN = 12
FEW_ROWS = 60
MOST_LONE = 0.2


def _runs(project: Project) -> dict[str, str]:
    names = {"seeds": "other seeds", "nearby": project.linking.rule.words[2]}
    names |= {"subsets": "nodes left out", "resamples": "resamples"}
    return {name: text for name, text in names.items() if name in weighed(project).agreement}


def _stable(project: Project) -> str:
    """Which communities come back, in words."""
    cohesion, names = weighed(project).cohesion, community_names(project)
    stable = [names.get(n, str(n + 1)) for n in np.flatnonzero(cohesion >= STABLE).tolist()]
    whole = counted(len(cohesion), "community", "communities")
    if len(stable) == len(cohesion) > 1:
        return f"{'Both communities' if len(stable) == 2 else f'All {whole}'} are stable"
    some = f" ({listed(stable, len(stable), 8)})" * bool(stable)
    return f"{len(stable):,} of {whole} {'is' if len(stable) == 1 else 'are'} stable{some}"


def _distinct(project: Project) -> Finding:
    evidence = weighed(project)
    start = "There are distinct groups: the gaps are clearer than in one gradient or one cloud."
    count, steady = len(evidence.distinct_cohesion), evidence.distinct_cohesion >= STABLE
    if count < 2:
        advice = "But this network’s communities miss them: try a higher T, or the rule “nearest”."
        return Finding("Distinct groups", start, "yes", "some", advice)
    advice = f"{_stable(project)}. " + (
        "You can interpret them."
        if (evidence.cohesion >= STABLE).all()
        else "Interpret only those."
    )
    if count == len(evidence.cohesion):
        steady = evidence.cohesion >= STABLE
    elif steady.any():
        parts = (
            (n, np.flatnonzero(evidence.distinct == n) + 1) for n in np.flatnonzero(steady).tolist()
        )
        groups = (f"{group_letter(n)} ({listed(map(str, own), len(own), 6)})" for n, own in parts)
        advice = (
            f"Trust these sets of communities: {', '.join(groups)}. Finer groups are not proved."
        )
    if (lone := float(np.mean(project.links.degree == 0))) > MOST_LONE:
        advice += f" But {lone:.0%} of the nodes have no link, and so no group."
    if not steady.all() or lone > MOST_LONE:
        return Finding("Distinct groups", start, "yes", "some", advice)
    return Finding(f"{count} distinct groups", start, "yes", "high", advice)


def _finding(project: Project, picks: Picks) -> Finding:
    evidence, pattern = weighed(project), weighed(project).pattern
    if not pattern:
        sentence = (
            f"{_stable(project)} when a fifth of the nodes are left out. Without the table, "
            "CoinNet cannot tell whether there are gaps between them: any network has communities."
        )
        stable = int(np.sum(evidence.cohesion >= STABLE))
        return Finding(f"{stable:,} of {len(evidence.cohesion):,} stable", sentence)
    if pattern == UNKNOWN:
        return cannot_tell(f"it takes at least {LEAST_ROWS} nodes that differ from each other.")
    chance = CHANCE.answer(project).verdict if project.builder.has_finds else ""
    if (why := too_few_clumps(project)) and (chance != "yes" or pattern == CLOUD):
        return cannot_tell(why)
    if chance == "no":
        pattern = CLOUD
    if pattern == DISTINCT:
        return _distinct(project)
    few = " With so few nodes, groups could be missed." * (evidence.pattern_rows < FEW_ROWS)
    if pattern == GRADUAL:
        sentence = (
            "There is gradual change, as in a sequence: the nodes are more drawn out than one "
            "cloud, with no clear gaps. Groups that overlap would look the same. Treat the "
            f"communities as cuts along it, not as types.{few}"
        )
        return Finding("Gradual change", sentence, "no", "some")
    sentence = (
        "The nodes form one cloud: they have no more gaps than simulated data without groups. Do "
        f"not interpret the communities, even those that are stable.{few}"
    )
    return Finding("One cloud", sentence, "no", "low")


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
    if evidence.pattern_rows == MOST_ROWS:
        text += f" Gaps were looked for among {MOST_ROWS} of the nodes."
    columns = {"node": project.nodes.labels, "community": found.group + 1, **nodes}
    overlaps = np.append(evidence.cohesion, np.nan)[np.minimum(found.group, found.count)]
    numbers = listing(columns | {"its community’s overlap": overlaps})
    offers: dict[str, dict[str, Any]] = {"Colour by stability": {"colour": "stability"}}
    if 1 < len(evidence.distinct_cohesion) < found.count:
        offers["Colour by distinct group"] = {"colour": "distinct_group"}
    else:
        offers["Colour by consensus"] = {"colour": "consensus"}
    if evidence.steadier_by_nearest:
        offers["Link the nearest, for steadier groups"] = {"rule": "nearest", "neighbours": None}
    numbers = replace(numbers, ends=(np.arange(len(project.nodes)),))
    return Chart(text, numbers, panels, 2, colouring.titled_keys, offers=offers)


GROUPING = EvidenceQuestion("groups", "Are the groups real?", _finding, _chart)
