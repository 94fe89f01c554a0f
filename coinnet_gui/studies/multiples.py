"""Networks side by side: over α or T, under several measures, or beside the original."""

from dataclasses import replace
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
from ..project.project import Project
from ..settings.recipe import SETTINGS
from .study import Control, Picks, Study, needs_links, needs_measure, table_of

PANELS = 6
MOST_LINKS_GROUPED = 50_000
# The panels' networks have no evidence of their own, and each is shown whole.
WHOLE_NETWORK: dict[str, Any] = {
    "step": None,
    "outlines": False,
    "show_links": "all",
    "link_width": "weight",
    "link_opacity": "crowding",
}
CARDINALS = "overlap", "jaccard", "dice", "coincidence"
_RISING_WITH_SHARED_PROPORTION = "coincidence", "real-jaccard", "interiority", "brainerd-robinson"
COSTAS = "cosine", "real-jaccard", "interiority", "coincidence"


def _has_groups(variant: Project) -> bool:
    """Communities of a large network would take longer than all the rest of its panel."""
    return len(variant.links) <= MOST_LINKS_GROUPED


def _panel(
    title: str,
    variant: Project,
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


def _figures(variants: list[Project]) -> dict[str, Any]:
    return {
        "links": [each.counts.links for each in variants],
        "components": [each.counts.components for each in variants],
        "lone nodes": [each.counts.alone for each in variants],
        "communities": [v.communities.count if _has_groups(v) else np.nan for v in variants],
        "modularity": [v.communities.modularity if _has_groups(v) else np.nan for v in variants],
    }


def _base(project: Project) -> tuple[Project, Colouring]:
    """Every panel starts from this layout and keeps these colours, so that the eye can compare."""
    base = project.variant(link_back=False, size="equal", **WHOLE_NETWORK)
    return base.with_layout(base.layout), colouring_of(base)


def _threshold_unit(project: Project) -> float:
    """What a step of T is a share of: 1, or the greatest weight where that is well above 1."""
    high = project.similarities.value_range[1]
    if not np.isfinite(high):
        high = float(project.ranking.strongest(project.progress).growth.scores.max(initial=1))
    return high if high > 2 else 1.0


def _sweep(project: Project, picks: Picks) -> Chart:
    base, colouring = _base(project)
    linking, rule, step = base.linking, base.linking.rule, float(picks["step"][0])
    if picks["over"] == ("alpha",):
        over, name, now, low, high = "alpha", "α", base.settings.links.alpha, 0.0, 1.0
    else:
        over, name, now = rule.setting, rule.words[0], linking.amount
        step, low, high = rule.sweep(linking, step, _threshold_unit(base))
    first = max(min(now - 2 * step, high - (PANELS - 1) * step), low)
    values = [round(first + step * place, 10) for place in range(PANELS)]
    # T is held as α moves, as in Costa's figures.
    changes = [{rule.setting: linking.amount, over: SETTINGS[over].read(value)} for value in values]
    variants = [base.variant(**change) for change in changes]
    panels = tuple(
        _panel(f"{name} = {exact(value)}" + " (now)" * (value == now), variant, colouring, change)
        for value, variant, change in zip(values, variants, changes, strict=True)
    )
    text = (
        f"Around {base.network.description}. The colours are those of the Network tab. "
        "Click a panel to adopt it."
    )
    return Chart(
        text, listing({name: values, **_figures(variants)}), panels, 3, colouring.titled_keys
    )


def _sweep_controls(project: Project) -> list[Control]:
    features, uses_alpha = (
        project.builder.features,
        MEASURES[project.settings.data.measure].uses_alpha,
    )
    over = {"alpha": "α"} if features and uses_alpha else {}
    # Without negative values α only rescales, and T is the more telling.
    default = ("alpha",) if over and features and features.signed else ("threshold",)
    over["threshold"] = project.linking.rule.words[1]
    scaled = _threshold_unit(project) > 1
    sizes = "0.005", "0.01", "0.02", "0.048", "0.05", "0.1", "0.2"
    steps = {size: f"{100 * float(size):g}% of all" if scaled else size for size in sizes}
    return [
        Control("over", "Vary", over, default),
        Control("step", "in steps of", steps, ("0.02",)),
    ]


def measure_control(project: Project) -> Control:
    prepared = table_of(project)
    usable = {
        each.name: each.title
        for each in MEASURES.values()
        if not prepared.measure_objection(each) and not prepared.futility(each.implies)
    }
    usual = COSTAS if not prepared.kind.of_finds else CARDINALS
    default = tuple(name for name in usual if name in usable)
    if (own := project.settings.data.measure) not in default:
        default = (*default[:3], own)
    return Control("measures", "Measures", usable, default, several=True)


def same_ranking_note(variants: list[Project]) -> str:
    """Some measures rise with each other, so their agreement confirms nothing."""
    alike: dict[str, list[str]] = {"sets": [], "proportions": []}
    for each in variants:
        name, features = each.settings.data.measure, each.builder.features
        scaling = features and features.scaling.name
        if name in ("jaccard", "dice") or (name, scaling) == ("real-jaccard", "presence"):
            alike["sets"].append(each.builder.value_name)
        elif scaling == "proportions" and name in _RISING_WITH_SHARED_PROPORTION:
            alike["proportions"].append(each.builder.value_name)
    return "".join(
        f" On {basis}, {' and '.join(titles)} put the pairs in the same order, so they are not "
        "independent checks."
        for basis, titles in alike.items()
        if len(titles) > 1
    )


def _side_by_side(project: Project, picks: Picks) -> Chart:
    base, colouring = _base(project)
    count, threshold = len(base.nodes), base.linking.threshold
    held: dict[str, Any] = {"rule": base.linking.rule.name, "threshold": threshold}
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

    found = interruptibly(overlaps, "Matching the links", project.progress)
    common = [np.flatnonzero(np.all(own, axis=0)) for own in found]
    panels = tuple(
        _panel(
            each.builder.value_name
            + (f", T = {each.linking.threshold:.3g}" if each.linking.rule.has_threshold else ""),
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
            "T": [each.linking.threshold for each in variants],
            **_figures(variants),
            **shared,
        }
    )
    legend = (*colouring.titled_keys, Key("links in all", LIGHT_INK.accent, 1))
    return Chart(
        f"{text}{same_ranking_note(variants)} Click a panel to adopt it.",
        numbers,
        panels,
        2 if len(panels) in (2, 4) else min(len(panels), 3),
        legend,
    )


def _beside_original(project: Project, picks: Picks) -> Chart:
    base, colouring = _base(project)
    original = replace(base.variant(topology=(), rule="above", nodes="rows"), last_layout=None)
    panels = (
        _panel("As given", original, colouring, None),
        _panel("Rebuilt from topology", base, colouring, None),
    )
    text = (
        f"Both have the rebuilt network’s colours: {base.network.description}, on "
        f"{', '.join(base.settings.data.topology)}."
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
    lambda project: needs_measure(project) or needs_links(project),
    lambda project: [
        measure_control(project),
        Control(
            "equal",
            "at equal",
            {"density": "density", "threshold": "T"}
            if project.settings.links.sign > 0
            else {"threshold": "T"},
        ),
    ],
)
ORIGINAL = Study(
    "original",
    "Compare",
    "Rebuilt network beside the original",
    _beside_original,
    lambda project: (
        ""
        if project.settings.data.topology and project.settings.data.nodes == "rows"
        else "Open a ready-made network, and under “Links” choose to rebuild it."
    ),
)
