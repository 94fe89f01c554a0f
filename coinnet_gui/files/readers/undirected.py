"""Making one undirected link of all that a file says about a pair."""

import numpy as np

from ...core.arrays import Floats, Ints
from ...core.cutoff import TIE
from ...core.limits import check_links, check_nodes
from ...core.links import Links
from ...core.words import counted
from .choices import COMBINE

COMBINERS = {"sum": np.add, "mean": np.add, "larger": np.maximum, "smaller": np.minimum}


def undirected(
    node_count: int, source: Ints, target: Ints, weight: Floats, combine: str
) -> tuple[Links, list[str]]:
    """The links, and sentences on what was merged or left out."""
    check_nodes(node_count)
    check_links(len(weight) // 2)  # each may be there both ways round
    loops, notes = source == target, []
    if loops.any():
        notes.append(f"Left out {counted(int(loops.sum()), 'link')} from a node to itself.")
    ends = np.minimum(source, target).astype(np.int32), np.maximum(source, target).astype(np.int32)
    links = Links(node_count, *ends, weight).take(~loops).in_order()
    new_pair = (np.diff(links.source, prepend=-1) != 0) | (np.diff(links.target, prepend=-1) != 0)
    firsts = np.flatnonzero(new_pair)
    if len(firsts) < len(links):
        mentions = np.diff(firsts, append=len(links))
        merged = COMBINERS[combine].reduceat(links.weight, firsts)
        merged = merged / mentions if combine == "mean" else merged
        links = Links(node_count, links.source[firsts], links.target[firsts], merged)
        notes.append(
            f"{counted(int(np.sum(mentions > 1)), 'pair is', 'pairs are')} given more than once or "
            f"both ways round. Each is one undirected link, with {COMBINE[combine].lower()} "
            "of the weights."
        )
    if (zero := np.abs(links.weight) <= TIE).any():
        notes.append(f"Left out {counted(int(zero.sum()), 'link')} of weight 0.")
    return links.take(~zero), notes
