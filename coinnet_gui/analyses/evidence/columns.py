"""The evidence, link by link and node by node. There is none while it is stale."""

import numpy as np

from ...core.arrays import Flags, Floats
from ...project.analysis import Analysis
from .result import SIGNIFICANT, SUPPORTED


def too_small(analysis: Analysis) -> Flags:
    """A node of one find always resamples to itself, which would look like full support."""
    core, settings = analysis.core, analysis.settings
    if core.given or not core.prepared.counts_finds:
        return np.zeros(len(core.nodes), bool)
    return core.prepared.totals(settings.nodes) < settings.enough_finds


def link_evidence(analysis: Analysis) -> dict[str, Floats]:
    """NaN where support is withheld, and for links to nodes that were linked back."""
    if not (evidence := analysis.evidence) or not evidence.links:
        return {}
    small, own, columns = too_small(analysis), analysis.core.links, {}
    withheld = small[own.source] | small[own.target]
    for name, values in evidence.links.items():
        columns[name] = np.full(len(analysis.links), np.nan)
        shown = np.where(withheld, np.nan, values) if name == "support" else values
        columns[name][analysis.links.target < own.node_count] = shown
    return columns


def node_evidence(analysis: Analysis) -> dict[str, Floats]:
    """The consensus is a community's number, or NaN for a node that most runs put in none."""
    if not (evidence := analysis.evidence):
        return {}
    small, added = too_small(analysis), len(analysis.nodes) - len(evidence.stability)
    consensus = np.where(evidence.consensus < 0, np.nan, evidence.consensus + 1)
    return {
        name: np.append(np.where(small, np.nan, values), np.full(added, np.nan))
        for name, values in (("stability", evidence.stability), ("consensus", consensus))
    }


def passing(columns: dict[str, Floats]) -> dict[str, Flags]:
    """Which links pass each test. A link holds if it passes both."""
    significant = columns["q_value"] <= SIGNIFICANT + 1e-12
    supported = columns["support"] >= SUPPORTED - 1e-12
    return {"significant": significant, "supported": supported, "holding": significant & supported}
