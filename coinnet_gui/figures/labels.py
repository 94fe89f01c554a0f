"""Choosing which nodes to label, and where, so that no label covers a node or another label."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.words import shortened
from .scene import Scene

# "Automatic" labels a view that holds no more nodes than this.
FEW_NODES = 90
MOST_TRIED = 300
_ANGLES = np.radians([0, 180, 90, 270, 40, 140, 220, 320, 20, 160, 200, 340, 65, 115, 245, 295])
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


@dataclass(frozen=True)
class Label:
    text: str
    x: float  # of its centre
    y: float
    # From the node's edge to a label that had to stand off.
    leader: tuple[float, float, float, float] | None


def place_labels(
    scene: Scene,
    xy: Floats,
    radii: Floats,
    page: tuple[float, float],
    text_width: Callable[[str], float],
    height: float,
    wanted: Sequence[int] = (),
) -> list[Label]:
    """Labels inside a page from (0, 0) to `page`. The `wanted` nodes come first, in any mode."""
    visible = np.asarray(((xy >= 0) & (xy <= page)).all(axis=1))
    few = int(visible.sum()) <= FEW_NODES
    nodes = [node for node in wanted if visible[node]]
    if scene.labels == "fit" or (scene.labels == "automatic" and few):
        nodes += scene.prominence[visible[scene.prominence]][:MOST_TRIED].tolist()
    if not nodes:
        return []

    cell = height / 8
    taken = np.zeros((int(page[0] / cell) + 2, int(page[1] / cell) + 2), bool)
    _mark_nodes(taken, xy[visible] / cell, radii[visible] / cell)
    labels = []
    for rank, node in enumerate(dict.fromkeys(nodes)):
        text = shortened(scene.nodes.labels[node], 36)
        half = np.array([text_width(text) / 2 + 0.12 * height, 0.45 * height])
        directions = _DIRECTIONS[
            np.argsort(_DIRECTIONS @ _crowded_side(scene, xy, node), stable=True)
        ]
        gaps = radii[node] + height * np.array([0.2, 1.0, 1.9, 3.0] if few else [0.2])
        anchors = (xy[node] + gaps[:, None, None] * directions).reshape(-1, 2)
        centres = anchors + np.tile(np.clip(2.2 * directions, -1, 1), (len(gaps), 1)) * half
        inside = np.flatnonzero(((centres >= half) & (centres + half <= page)).all(axis=1))
        corners = np.hstack([centres - half, centres + half + cell])[inside] / cell
        boxes = [(slice(a, c), slice(b, d)) for a, b, c, d in corners.astype(int).tolist()]
        tries = np.arange(len(boxes))
        if few:
            # A label that nearly touches another node could be taken for that node's.
            others = xy[visible & (np.arange(len(xy)) != node)]
            apart = np.maximum(np.abs(centres[inside, None] - others) - half, 0)
            close = (np.hypot(*apart.T) < radii[node] + 0.65 * height).any(axis=0)
            tries = np.argsort(inside // len(directions) + 1.5 * close, stable=True)
        spot = next((int(i) for i in tries if not taken[boxes[i]].any()), None)
        if spot is None and rank == 0 and wanted:
            spot = 0 if boxes else None  # what the user points at is named even in a crowd
        if spot is None:
            continue
        taken[boxes[spot]] = True
        place, leader = inside[spot], None
        if place >= len(directions):
            edge = xy[node] + radii[node] * directions[place % len(directions)]
            leader = edge[0], edge[1], anchors[place, 0], anchors[place, 1]
            taken[tuple((np.linspace(edge, anchors[place], 24) / cell).astype(int).T)] = True
        labels.append(Label(text, centres[place, 0], centres[place, 1], leader))
    return labels


def _mark_nodes(taken: np.ndarray, xy: Floats, radii: Floats) -> None:
    reach = int(np.ceil(radii.max()))
    steps = np.arange(-reach, reach + 1)
    centres, top = xy.astype(int), np.array(taken.shape) - 1
    offsets = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    for distance in np.unique(np.ceil(radii)):
        disc = offsets[np.hypot(*offsets.T) <= distance - 0.5]
        cells = np.clip(centres[np.ceil(radii) == distance, None] + disc, 0, top)
        taken[cells[..., 0], cells[..., 1]] = True


def _crowded_side(scene: Scene, xy: Floats, node: int) -> Floats:
    """The general direction of a node's links, which its label had better avoid."""
    starts = scene.link_numbers.indptr
    others: Ints = scene.link_numbers.indices[starts[node] : starts[node + 1]]
    if not len(others):
        return np.array([0.0, 1.0])
    towards = xy[others] - xy[node]
    return np.asarray((towards / (np.hypot(*towards.T)[:, None] + 1e-9)).sum(axis=0))
