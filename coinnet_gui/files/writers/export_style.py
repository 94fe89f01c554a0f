"""CoinNet's picture, as far as another program may be told of it."""

from dataclasses import dataclass

import numpy as np

from ...core.arrays import Floats, Ints
from ...figures.scales import THINNEST
from ...figures.scene import scene_of
from ...figures.symbols import GREY_INK, LIGHT_INK
from .export import Export

# A node of the usual size, in the units of Gephi and Cytoscape.
RADIUS = 12.0
# Of a link that the picture leaves out. Not 0, which Gephi takes for no colour at all.
FAINTEST = 0.01


@dataclass(frozen=True, eq=False)
class ExportStyle:
    xy: Floats  # around the origin, y upwards
    radius: Floats
    colour: Ints
    symbol: Ints
    link_colour: str
    link_width: Floats
    link_opacity: Floats


def export_style(export: Export) -> ExportStyle:
    project = export.pictured
    project.progress("Colouring", None)
    scene, layout, links = scene_of(project), project.layout, project.links
    width, opacity = np.full(len(links), THINNEST), np.full(len(links), FAINTEST)
    all_drawn = len(scene.strokes.links) == len(links)
    drawn = slice(None) if all_drawn else np.isin(links.keys, scene.strokes.links.keys)
    width[drawn], opacity[drawn] = scene.strokes.width, scene.strokes.opacity
    middle = (layout.xy.min(axis=0) + layout.xy.max(axis=0)) / 2
    return ExportStyle(
        (layout.xy - middle) * RADIUS / layout.radius,
        scene.size * RADIUS,
        scene.colouring.colour,
        scene.colouring.symbol,
        (GREY_INK if project.settings.style.palette == "grey" else LIGHT_INK).link,
        width * RADIUS,
        np.maximum(opacity, FAINTEST),
    )
