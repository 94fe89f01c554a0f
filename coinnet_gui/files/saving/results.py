"""Putting back T, communities, positions and evidence, wherever they still apply."""

from dataclasses import replace

import numpy as np

from ...analyses.evidence.result import Evidence
from ...core.arrays import Ints
from ...core.communities import communities_from
from ...core.errors import InputError
from ...core.layout.packing import Layout
from ...core.suggest import Suggestion
from ...project.analysis import COMMUNITIES, EVIDENCE, LINKS, Analysis
from .checks import check_evidence
from .digest import digest_of_links
from .record import Record, Results, View

# T means something else once one of these changes.
_MEANING_OF_T = "topology", "nodes", "scale", "measure"


def put_back(record: Record, analysis: Analysis, exact: bool) -> tuple[View, list[str]]:
    """The view, and notes on what was not kept. `exact` if data and settings are as saved."""
    saved, core, notes = record.results, analysis.core, []
    if not _put_back_threshold(record, core, exact):
        notes.append("T was chosen again.")
    places = _places(record, core, len(saved.communities))
    same_nodes = places is not None and np.array_equal(places, np.arange(len(saved.communities)))
    if exact and not (same_nodes and saved.links in (None, digest_of_links(core.links))):
        exact = False
        notes.append("This version of CoinNet finds other links than the one that saved them.")
    if not _put_back_communities(saved, core, places, exact):
        notes.append("The communities were found again.")

    places, view = _places(record, analysis, len(saved.positions)), record.view
    # Positions from a map would give the sites away under another layout.
    if places is None or analysis.settings.layout != record.settings.layout:
        was, now = len(saved.positions), len(analysis.nodes)
        why = f", since there are now {now:,} and not {was:,}" * (now != was)
        notes.append(f"The nodes were placed again{why}.")
        view = replace(view, selected=None, viewport=None)
    else:
        sites = analysis.geography.flat_sites if analysis.settings.layout == "map" else None
        xy, component = saved.positions[places], analysis.links.component
        analysis.adopt_layout(Layout(xy, saved.radius, component, sites))
        if view.selected is not None:
            view = replace(view, selected=np.flatnonzero(np.isin(places, view.selected)))

    if saved.evidence and exact and _fits(saved.evidence, core):
        analysis.project.evidence = saved.evidence
    elif saved.evidence:
        notes.append("The evidence no longer applies: weigh it again.")
    return view, notes


def _put_back_threshold(record: Record, core: Analysis, exact: bool) -> bool:
    saved = record.results.threshold
    if exact:
        core.keep("choice", LINKS, saved)
        return True
    if core.rule.by != "threshold" or isinstance(core.settings.threshold, float):
        return True  # the settings say it all
    if not core.settings.agrees(record.settings, _MEANING_OF_T):
        return False
    kept, trial = Suggestion(saved.threshold, "As it was saved."), core.variant()
    trial.keep("choice", LINKS, kept)
    if applies := bool(trial.counts.links):
        core.keep("choice", LINKS, kept)
    return applies


def _put_back_communities(saved: Results, core: Analysis, places: Ints | None, exact: bool) -> bool:
    """On other links, the saved ones apply only if they are as good as any found afresh."""
    if places is None:
        return False
    kept = communities_from(core.links, saved.communities[places])
    if not exact:
        fresh = core.communities
        # At another resolution, modularity is not what the search aims at.
        as_good = core.settings.resolution == 1 and kept.modularity >= fresh.modularity - 1e-9
        if not as_good:
            return np.array_equal(kept.group, fresh.group)
    core.keep("_communities", COMMUNITIES, kept)
    return True


def _places(record: Record, analysis: Analysis, count: int) -> Ints | None:
    """Where each node stood among the first `count` saved ones, if that is known of them all."""
    nodes, labels = analysis.nodes, record.results.nodes
    if labels is None:
        same = len(nodes) == count or (
            len(nodes) < count and _only_last_rows_gone(record, analysis)
        )
        return np.arange(len(nodes)) if same else None
    place = {label: number for number, label in enumerate(labels[:count].tolist())}
    places = np.array([place.get(label, -1) for label in nodes.labels.tolist()])
    return places if (places >= 0).all() else None


def _only_last_rows_gone(record: Record, analysis: Analysis) -> bool:
    """Format 1 names no nodes. But they were in the file's order, so a footnote came last."""
    settings, (data,) = analysis.settings, record.data
    rows, as_read = data.dataset.axis("rows").sheet_rows, data.origin.as_read
    if rows is None or not as_read or settings.nodes != "rows" or settings.link_back:
        return False
    all_used = len(analysis.nodes) == len(rows)
    return all_used and np.array_equal(rows, (as_read.header_row or 0) + 1 + np.arange(len(rows)))


def _fits(evidence: Evidence, core: Analysis) -> bool:
    current = core.settings.agrees(evidence.settings, EVIDENCE)
    try:
        check_evidence(evidence, core if current else core.under(evidence.settings).core)
    except InputError:
        return False
    return True
