"""Networks side by side: over α or T, under several measures, or beside the original."""

from typing import Any

import numpy as np

from ..core.arrays import Flags, Ints
from ..core.measures import MEASURES
from ..core.words import counted, exact
from ..core.work import interruptibly
from ..data.listings import listing
from ..figures.charts import Chart, Panel, SmallNetwork
from ..figures.colouring import Colouring, Key
from ..figures.scene import colouring_of, scene_of, small_scene
from ..figures.symbols import LIGHT_INK
from ..project.analysis import Analysis
from ..project.report import recipe
from .study import Control, Picks, Study, needs_links, needs_measure

PANELS = 6
MOST_LINKS_GROUPED = 50_000
# The panels' networks have no evidence of their own, and each is shown whole.
_WHOLE: dict[str, Any] = {
    "step": None,
    "outlines": False,
    "show_links": "all",
    "link_width": "weight",
    "link_opacity": "crowding",
}
CARDINALS = "overlap", "jaccard", "dice", "coincidence"
COSTAS = "cosine", "real-jaccard", "interiority", "coincidence"


def _has_groups(variant: Analysis) -> bool:
    """Communities of a large network would take longer than all the rest of its panel."""
    return len(variant.links) <= MOST_LINKS_GROUPED


def _panel(
    title: str,
    variant: Analysis,
    colouring: Colouring,
    adopts: dict[str, Any] | None,
    stressed: Ints | None = None,
) -> Panel:
    variant.progress("Drawing the panels", None)
    scene = small_scene(scene_of(variant, colouring), stressed)
    size = counted(len(variant.links), "link")
    if _has_groups(variant):
        size += f", {counted(variant.communities.count, 'community', 'communities')}"
    return Panel(f"{title}\n{size}", (SmallNetwork(scene, variant.layout),), adopts=adopts)


def _figures(variants: list[Analysis]) -> dict[str, Any]:
    return {
        "links": [each.counts.links for each in variants],
        "components": [each.counts.components for each in variants],
        "lone nodes": [each.counts.alone for each in variants],
        "communities": [v.communities.count if _has_groups(v) else np.nan for v in variants],
        "modularity": [v.communities.modularity if _has_groups(v) else np.nan for v in variants],
    }


def _base(analysis: Analysis) -> tuple[Analysis, Colouring]:
    """Every panel starts from this layout and keeps these colours, so that the eye can compare."""
    base = analysis.variant(link_back=False, size="equal", **_WHOLE)
    base.go_on_from(base.layout)
    return base, colouring_of(base)


def _threshold_unit(analysis: Analysis) -> float:
    """What a step of T is a share of: 1, or the greatest weight where that is well above 1."""
    high = analysis.similarities.value_range[1]
    high = high if np.isfinite(high) else float(analysis.ranked_pairs.growth.scores.max(initial=1))
    return high if high > 2 else 1.0


def _swept(base: Analysis, over: str, step: float) -> tuple[str, float, list[float]]:
    """The setting's name, its value now, and its values in the panels."""
    settings, (low, high) = base.settings, base.similarities.value_range
    if over == "alpha":
        name, now, low, high = "α", settings.alpha, 0, 1
    elif over == "neighbours":
        name, now, low, high = "k", settings.neighbours, 1, np.inf
    elif over == "share":
        name, now, low, high = "share", settings.share, min(step, settings.share), 1
    else:
        name, now, high = (
            "T",
            base.choice.threshold,
            min(high, max(_threshold_unit(base), 2)) - step,
        )
    first = max(min(now - 2 * step, high - (PANELS - 1) * step), low)
    return name, now, [round(first + step * place, 10) for place in range(PANELS)]


def _sweep(analysis: Analysis, picks: Picks) -> Chart:
    base, colouring = _base(analysis)
    (over,) = picks["over"]
    over, step = base.rule.by if over == "threshold" else over, float(picks["step"][0])
    if over == "neighbours":
        step = 1
    elif over == "threshold" and (unit := _threshold_unit(base)) > 1:
        step = max(round(step * unit), 1)
    name, now, values = _swept(base, over, step)
    # T is held as α moves, as in Costa's figures.
    held = {"threshold": base.choice.threshold} if base.rule.by == "threshold" else {}
    changes = [held | {over: value if over == "neighbours" else float(value)} for value in values]
    variants = [base.variant(**change) for change in changes]
    panels = tuple(
        _panel(f"{name} = {exact(value)}" + " (now)" * (value == now), variant, colouring, change)
        for value, variant, change in zip(values, variants, changes, strict=True)
    )
    text = (
        f"Around {recipe(base)}. The colours are those of the Network tab. Click a panel to "
        "adopt it."
    )
    return Chart(
        text, listing({name: values, **_figures(variants)}), panels, 3, colouring.titled_keys
    )


def _sweep_controls(analysis: Analysis) -> list[Control]:
    over = {"alpha": "α"} if analysis.measure.uses_alpha and not analysis.given else {}
    # Without negative values α only rescales, and T is the more telling.
    default = ("alpha",) if over and analysis.features.signed else ("threshold",)
    over["threshold"] = {"threshold": "T", "share": "the share", "neighbours": "k, by ones"}[
        analysis.rule.by
    ]
    scaled = _threshold_unit(analysis) > 1
    sizes = "0.005", "0.01", "0.02", "0.048", "0.05", "0.1", "0.2"
    steps = {size: f"{100 * float(size):g}% of all" if scaled else size for size in sizes}
    return [
        Control("over", "Vary", over, default),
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


def _side_by_side(analysis: Analysis, picks: Picks) -> Chart:
    base, colouring = _base(analysis)
    count, threshold = len(base.nodes), base.choice.threshold
    held: dict[str, Any] = {"rule": base.rule.name, "threshold": threshold}
    if picks["equal"] == ("density",):
        held = {"rule": "strongest", "share": len(base.links) / (count * (count - 1) / 2)}
    changes = [{"measure": name, **held} for name in picks["measures"]]
    for change in changes if "threshold" in held else ():
        # A T beyond a measure's range gives it no links, as does the end of that range.
        change["threshold"] = float(np.clip(threshold, *MEASURES[change["measure"]].widest_range))
    variants = [base.variant(**change) for change in changes]
    networks = [each.links for each in variants]

    def overlaps() -> list[list[Flags]]:
        return [[own.also_in(other) for other in networks] for own in networks]

    found = interruptibly(overlaps, "Matching the links", analysis.progress)
    common = [np.flatnonzero(np.all(own, axis=0)) for own in found]
    panels = tuple(
        _panel(
            each.measure.title
            + (f", T = {each.choice.threshold:.3g}" if each.rule.by != "neighbours" else ""),
            each,
            colouring,
            change,
            own,
        )
        for each, change, own in zip(variants, changes, common, strict=True)
    )
    shared = {
        f"shared with {name}": [own[place].sum() for own in found]
        for place, name in enumerate(picks["measures"])
    }
    text = f"{counted(len(common[0]), 'link is', 'links are')} in all of these networks. "
    if "share" in held:
        text += "Each aims at as many links as the current one. Ties are kept, which can add many."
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
    legend = (*colouring.titled_keys, Key("links in all", LIGHT_INK.accent, 1))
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
        colouring.titled_keys,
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
        Control(
            "equal",
            "at equal",
            {"density": "density", "threshold": "T"}
            if analysis.rule.sign > 0
            else {"threshold": "T"},
        ),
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
