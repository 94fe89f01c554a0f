"""How large each node is drawn, and how wide and dark each link. Lengths are in node radii."""

import math
from dataclasses import dataclass

import numpy as np

from ..core.arrays import Flags, Floats
from ..core.layout.packing import radius_share
from ..core.links import Links
from ..core.words import brief, shortened
from ..data.network import Network
from ..project.node_values import NodeValues
from ..settings.sections import StyleSettings
from .maps import Ground

THINNEST, THICKEST, EQUAL_WIDTH = 0.07, 0.36, 0.18
SMALLEST, LARGEST = 0.7, 2.0
MAP_COVER = 0.25  # the most ink that links lay on a map, on average


@dataclass(frozen=True)
class ScaleMark:
    text: str
    size: float
    opacity: float = 1.0


@dataclass(frozen=True)
class Scale:
    """A legend for widths or sizes: some values, and how each is drawn."""

    title: str
    samples: tuple[ScaleMark, ...] = ()


@dataclass(frozen=True, eq=False)
class Strokes:
    """The links that are drawn."""

    links: Links
    width: Floats
    opacity: Floats
    scales: tuple[Scale, ...]


def node_sizes(values: NodeValues) -> tuple[Floats, Scale | None]:
    """Area grows from 0 or, with negatives, from the least. Groups grow in their order."""
    numbers, (low, high) = values.numbers, values.ends
    if numbers is None:
        assert values.group is not None
        numbers, low, high = np.maximum(values.group, 0).astype(float), 0, len(values.names) - 1
    # In a negative network, the strongest have the lowest values.
    zero, top = (0, low) if values.title == "Strength" and high <= 0 else (min(low, 0), high)
    if top == zero:
        return np.ones(len(numbers)), None

    def size(of: Floats) -> Floats:
        share = np.clip(np.nan_to_num((of - zero) / (top - zero)), 0, None)
        return np.asarray(np.sqrt(SMALLEST**2 + (LARGEST**2 - SMALLEST**2) * share))

    ends = np.unique([end if not end % 1 else _rounded(end) for end in (low, high)])
    texts = [
        shortened(values.names[int(end)], 30) if values.numbers is None else brief(end)
        for end in ends
    ]
    return size(numbers), Scale(values.title, tuple(map(ScaleMark, texts, size(ends).tolist())))


def strokes_of(
    network: Network,
    style: StyleSettings,
    evidence: dict[str, Floats],
    ground: Ground | None,
    shown_nodes: Flags,
) -> Strokes:
    """What needs `evidence` that is lacking is drawn as if it had not been asked for."""
    links = network.links
    by_width, by_opacity = style.link_width, style.link_opacity
    shares, samples = {}, {}
    shares["weight"], samples["weight"] = _weight_shares(network)
    if evidence:
        shares["support"], samples["support"] = (
            np.nan_to_num(evidence["support"]),
            {"0%": 0.0, "100%": 1.0},
        )
    elif by_width == "support":
        by_width = "weight"

    kept, titles = np.ones(len(links), bool), {"weight": network.description, "support": "Support"}
    notes = [Scale(network.filter_words)] if network.filter_words else []
    if style.step:
        kept = kept & shown_nodes[links.source] & shown_nodes[links.target]
    which = slice(None) if kept.all() else kept
    drawn = links if kept.all() else links.take(which)

    # Links are fainter where they crowd, so that dense groups stay light and sparse ones show.
    faintness = np.clip(1.5 * np.maximum(drawn.degree, 1) ** -0.62, 0.01, 0.75).astype(np.float32)
    faintness *= min(1.0, (500 / links.node_count) ** 0.35)
    darkest = min(2.5 * float(np.median(faintness)), 0.95)

    def width(share: Floats) -> Floats:
        return THINNEST + (THICKEST - THINNEST) * share

    def opacity(share: Floats) -> Floats:
        return darkest * (0.08 + 0.92 * share**2)

    scales = []
    for name, own in samples.items():
        ends = np.array(list(own.values()) if name in (by_width, by_opacity) else [])
        widths = width(ends) if name == by_width else np.full(len(ends), THICKEST)
        inks = opacity(ends) / darkest if name == by_opacity else np.ones(len(ends))
        if len(ends) or name == "weight":
            scales.append(
                Scale(titles[name], tuple(map(ScaleMark, own, widths.tolist(), inks.tolist())))
            )
    widths = (
        np.full(len(drawn), EQUAL_WIDTH) if by_width == "equal" else width(shares[by_width][which])
    )
    if by_opacity in shares:
        inks = opacity(shares[by_opacity][which])
    else:
        inks = np.maximum(faintness[drawn.source], faintness[drawn.target])
    if ground:
        inks = inks * _thinning(drawn, widths * inks, ground.geography.flat_sites)
    return Strokes(drawn, widths.astype(np.float32), inks.astype(np.float32), (*scales, *notes))


def _thinning(links: Links, ink: Floats, sites: Floats) -> float:
    """On a map, links run right across the page, and at their usual opacity would blot it out."""
    extent = np.nanmax(sites, axis=0) - np.nanmin(sites, axis=0)
    if not extent.max():
        return 1.0
    lengths = np.nan_to_num(np.hypot(*(sites[links.source] - sites[links.target]).T))
    covered = float(lengths @ ink) * radius_share(links.node_count) * extent.max()
    page = extent.max() * max(extent.min(), 0.2 * extent.max())
    return float(MAP_COVER * page / max(covered, MAP_COVER * page))


def _weight_shares(network: Network) -> tuple[Floats, dict[str, float]]:
    """Shares of the strongest pair's weight, which no T removes, so moving T changes none."""
    weight = network.links.weight
    if not len(weight):
        return weight, {}
    top = float(np.max(network.sign * weight))
    if top <= 0:
        top = max(map(abs, network.weight_range))
    ends = sorted({_rounded(weight.min()), _rounded(weight.max())}, key=abs)
    samples = {f"{end:g}": min(abs(end) / top, 1.0) for end in ends if len(ends) > 1}
    return np.minimum(np.abs(weight) / top, 1), samples


def _rounded(value: float) -> float:
    return round(float(value), max(1 - math.floor(math.log10(abs(value))), 0)) if value else 0.0
