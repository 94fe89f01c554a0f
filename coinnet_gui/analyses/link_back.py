"""Attaching the nodes that were left out to the communities found without them (Cardinal)."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..builders.builder import Builder
from ..builders.registry import make_builder
from ..core.arrays import Ints
from ..core.cache import Cache
from ..core.communities import Communities
from ..core.links import Links
from ..core.words import distinct_name
from ..core.work import Progress
from ..data.dataset import Attribute
from ..data.network import Network
from ..data.subset import SIDES, Cuts


def link_back(
    builder: Builder, network: Network, communities: Communities, alpha: float, progress: Progress
) -> tuple[Network, Communities]:
    """Each joins the community that it is most like on average, by a link to its most alike member.

    A node that is like no community comes back without a link.
    """
    whole = _with_all_nodes(builder, progress)
    nodes, everyone, source = (
        network.nodes,
        whole.nodes,
        whole.similarities(alpha, Cache(), progress),
    )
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
    extended = replace(
        network,
        nodes=replace(axis, attributes=(*axis.attributes, marks)),
        links=Links.joined(count, [network.links, *added]).in_order(),
        reattached=count - len(own),
    )
    return extended, replace(communities, group=group)


def _with_all_nodes(builder: Builder, progress: Progress) -> Builder:
    """The other side stays just as it is, though its limits would now leave out something else."""
    settings, side = builder.settings, builder.settings.nodes
    other = SIDES[side == SIDES[0]]
    gone = (label for each in builder.left_out if each.side == other for label in each.labels)
    cuts: dict[str, Any] = {side: Cuts(), other: Cuts(frozenset(gone))}
    whole = replace(settings, subset=replace(settings.subset, **cuts))
    return make_builder(builder.dataset, whole, False, progress)
