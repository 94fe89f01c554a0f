"""Attaching the nodes that were left out to the communities found without them (Cardinal)."""

from dataclasses import dataclass, replace

import numpy as np

from ..core.arrays import Ints
from ..core.communities import Communities
from ..core.engine.sources import Similarities
from ..core.links import Links
from ..core.words import distinct_name
from ..core.work import Progress
from ..data.dataset import Attribute, Axis


@dataclass(frozen=True, eq=False)
class Extended:
    """A network whose nodes past the first `own_count` were linked back."""

    nodes: Axis
    links: Links
    communities: Communities
    own_count: int


def link_back(
    nodes: Axis,
    links: Links,
    communities: Communities,
    everyone: Axis,
    source: Similarities,
    progress: Progress,
) -> Extended:
    """Each joins the community that it is most like on average, by a link to its most alike member.

    `source` compares `everyone`. A node that is like no community comes back without a link.
    """
    place = {label: node for node, label in enumerate(everyone.labels.tolist())}
    own: Ints = np.array([place[label] for label in nodes.labels.tolist()])
    order = np.concatenate([own, np.setdiff1d(np.arange(len(everyone)), own)])
    renumbered, count, groups = np.argsort(order), len(order), communities.count
    group = np.append(communities.group, communities.group.max() + 1 + np.arange(count - len(own)))
    sizes, added = np.bincount(communities.group)[:groups], []
    for block in source.pairs_of(order[len(own) :], 1, -np.inf, progress) if groups else ():
        block = Links(count, renumbered[block.target], renumbered[block.source], block.weight)
        block = block.take(block.source < len(own))
        block = block.take(group[block.source] < groups)
        returning, row = np.unique(block.target, return_inverse=True)
        sums = np.bincount(
            row * groups + group[block.source], block.weight, len(returning) * groups
        )
        means = sums.reshape(-1, groups) / sizes
        fitting = (group[block.source] == means.argmax(axis=1)[row]) & (means.max(axis=1)[row] > 0)
        block = block.take(fitting)
        block = block.take(np.lexsort((block.source, -block.weight, block.target)))
        best = block.take(np.unique(block.target, return_index=True)[1])
        group[best.target] = group[best.source]
        added.append(
            replace(best, source=best.source.astype(np.int32), target=best.target.astype(np.int32))
        )

    axis = everyone.take(order)
    name = distinct_name("linked_back", {each.name.casefold() for each in axis.attributes}, "_")
    marks = Attribute(name, np.where(np.arange(count) < len(own), "no", "yes").astype(object))
    return Extended(
        replace(axis, attributes=(*axis.attributes, marks)),
        Links.joined(count, [links, *added]).in_order(),
        replace(communities, group=group),
        len(own),
    )
