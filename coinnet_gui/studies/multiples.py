"""Networks side by side: over α or T, under several measures, or beside the original."""

from dataclasses import replace
from functools import reduce
from typing import Any

import numpy as np

from ..core.arrays import Ints
from ..core.links import Links
from ..core.measures import MEASURES
from ..core.words import counted, exact
from ..figures.charts import Chart, Panel, SmallNetwork
from ..figures.colouring import Colouring, Key
from ..figures.scene import colouring_of, scene_of
from ..figures.symbols import LIGHT_INK
from ..project.analysis import Analysis
from ..project.listings import listing
from ..project.report import recipe
from .study import Control, Picks, Study, needs_links, needs_measure

PANELS = 6
CARDINALS = "overlap", "jaccard", "dice", "coincidence"
COSTAS = "cosine", "real-jaccard", "interiority", "coincidence"


def _panel(
    title: str,
    variant: Analysis,
    colouring: Colouring,
    adopts: dict[str, Any] | None,
    stressed: Ints | None = None,
) -> Panel:
    scene = replace(scene_of(variant, colouring), labels="none", stressed_links=stressed)
    groups = counted(variant.communities.count, "community", "communities")
    size = f"{counted(len(variant.links), 'link')}, {groups}"
    return Panel(f"{title}\n{size}", (SmallNetwork(scene, variant.layout),), adopts=adopts)


def _figures(variants: list[Analysis]) -> dict[str, Any]:
    return {
        "links": [each.counts.links for each in variants],
        "components": [each.counts.components for each in variants],
        "lone nodes": [each.counts.alone for each in variants],
        "communities": [each.communities.count for each in variants],
        "modularity": [each.communities.modularity for each in variants],
    }


def _base(analysis: Analysis) -> tuple[Analysis, Colouring]:
    """Every panel starts from this layout and keeps these colours, so that the eye can compare."""
    base = analysis.variant(link_back=False, size="equal")
    base.go_on_from(base.layout)
    return base, colouring_of(base)


def _sweep(analysis: Analysis, picks: Picks) -> Chart:
    base, colouring = _base(analysis)
    settings, step, threshold = base.settings, float(picks["step"][0]), base.choice.threshold
    offsets = np.arange(PANELS) - 2
    if picks["over"] == ("alpha",):
        first = min(max(settings.alpha - 2 * step, 0), 1 - (PANELS - 1) * step)
        name, values = "α", [round(first + step * place, 10) for place in range(PANELS)]
        held = {"threshold": threshold} if base.rule.by == "threshold" else {}
        changes: list[dict[str, Any]] = [{"alpha": value, **held} for value in values]
    else:
        low, high = base.similarities.value_range
        high = high if np.isfinite(high) else float(base.ranked_pairs.growth.scores.max(initial=1))
        step = step if high <= 2 else max(round(step * high), 1)
        first = max(min(threshold + offsets[0] * step, high - PANELS * step), low)
        name, values = "T", [round(first + step * place, 10) for place in range(PANELS)]
        rule = base.rule.name if base.rule.by == "threshold" else "above"
        changes = [{"threshold": value, "rule": rule} for value in values]
    variants = [base.variant(**change) for change in changes]
    panels = tuple(
        _panel(f"{name} = {exact(value)}", variant, colouring, change)
        for value, variant, change in zip(values, variants, changes, strict=True)
    )
    text = (
        f"Around {recipe(base)}. The colours are those of the Network tab. Click a panel to "
        f"adopt its {name}."
    )
    return Chart(text, listing({name: values, **_figures(variants)}), panels, 3, colouring.keys)


def _sweep_controls(analysis: Analysis) -> list[Control]:
    over = {"alpha": "α"} if analysis.measure.uses_alpha and not analysis.given else {}
    # Without negative values α only rescales, and T is the more telling.
    default = ("alpha",) if over and analysis.features.signed else ("threshold",)
    steps = {step: step for step in ("0.005", "0.01", "0.02", "0.048", "0.05", "0.1", "0.2")}
    return [
        Control("over", "Vary", over | {"threshold": "T"}, default),
        Control("step", "in steps of", steps, ("0.02",)),
    ]


def measure_control(analysis: Analysis) -> Control:
    prepared = analysis.prepared
    usable = {
        each.name: each.title
        for each in MEASURES.values()
        if not prepared.measure_objection(each) and not prepared.futility(each.implies)
    }
    usual = COSTAS if prepared.kind.name == "measurements" else CARDINALS
    default = tuple(name for name in usual if name in usable)
    if (own := analysis.measure.name) not in default:
        default = (*default[:3], own)
    return Control("measures", "Measures", usable, default, several=True)


def _keys(links: Links) -> Ints:
    return links.source.astype(np.int64) * links.node_count + links.target


def _side_by_side(analysis: Analysis, picks: Picks) -> Chart:
    base, colouring = _base(analysis)
    count, threshold = len(base.nodes), base.choice.threshold
    held: dict[str, Any] = {"rule": base.rule.name, "threshold": threshold}
    if picks["equal"] == ("density",):
        held = {"rule": "strongest", "share": len(base.links) / (count * (count - 1) / 2)}
    changes = [{"measure": name, **held} for name in picks["measures"]]
    variants = [base.variant(**change) for change in changes]
    keys = [_keys(each.links) for each in variants]
    common = reduce(np.intersect1d, keys)
    panels = tuple(
        _panel(
            each.measure.title
            + (f", T = {each.choice.threshold:.3g}" if each.rule.by != "neighbours" else ""),
            each,
            colouring,
            change,
            np.flatnonzero(np.isin(own, common)),
        )
        for each, change, own in zip(variants, changes, keys, strict=True)
    )
    shared = {
        f"shared with {n}": [np.isin(own, k).sum() for own in keys]
        for n, k in zip(picks["measures"], keys, strict=True)
    }
    text = f"{counted(len(common), 'link is', 'links are')} in all of these networks. "
    if "share" in held:
        text += "Each has as many links as the current one, and those that tie with the last."
    else:
        text += (
            "At one T the densities differ, so a sparser network looks more modular whatever "
            "its measure."
        )
    numbers = listing(
        {
            "measure": list(picks["measures"]),
            "T": [each.choice.threshold for each in variants],
            **_figures(variants),
            **shared,
        }
    )
    legend = (*colouring.keys, Key("links in all", LIGHT_INK.accent, 1))
    return Chart(
        f"{text} Click a panel to adopt it.",
        numbers,
        panels,
        2 if len(panels) in (2, 4) else min(len(panels), 3),
        legend,
    )


def _beside_original(analysis: Analysis, picks: Picks) -> Chart:
    base, colouring = _base(analysis)
    original = base.variant(topology=(), rule="above", nodes="rows")
    original.forget_layout()
    panels = (
        _panel("As given", original, colouring, None),
        _panel("Rebuilt from topology", base, colouring, None),
    )
    text = (
        f"Both have the rebuilt network’s colours: {recipe(base)}, on "
        f"{', '.join(base.settings.topology)}."
    )
    return Chart(
        text,
        listing({"network": ["given", "rebuilt"], **_figures([original, base])}),
        panels,
        2,
        colouring.keys,
    )


SWEEP = Study("sweep", "Sweep", "Networks over α or T", _sweep, controls=_sweep_controls)
NETWORKS = Study(
    "networks",
    "Compare",
    "Networks under several measures",
    _side_by_side,
    lambda analysis: needs_measure(analysis) or needs_links(analysis),
    lambda analysis: [
        measure_control(analysis),
        Control("equal", "at equal", {"density": "density", "threshold": "T"}),
    ],
)
ORIGINAL = Study(
    "original",
    "Compare",
    "Rebuilt network beside the original",
    _beside_original,
    lambda analysis: (
        ""
        if analysis.settings.topology and analysis.settings.nodes == "rows"
        else "Open a ready-made network, and under “Links” choose to rebuild it."
    ),
)
