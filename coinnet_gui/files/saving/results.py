"""Putting back T, communities, positions and evidence, wherever they still apply."""

from dataclasses import replace

import numpy as np

from ...analyses.evidence.result import OUTDATED, Evidence
from ...core.arrays import Ints
from ...core.communities import Communities, communities_from
from ...core.errors import InputError
from ...core.layout.packing import Layout
from ...core.rules import RULES
from ...core.suggest import Suggestion
from ...project.project import Project, SavedResults
from .checks import check_evidence
from .digest import digest_of_links
from .record import Record, Results, View

# T means something else once one of these changes.
_MEANING_OF_T = "topology", "nodes", "scale", "measure"


def put_back(record: Record, project: Project, exact: bool) -> tuple[Project, View, list[str]]:
    """With notes on what was not kept. `exact` if data and settings are as saved."""
    saved, notes = record.results, []
    with_threshold = _with_threshold(record, project, exact)
    if not with_threshold:
        notes.append("T was chosen again.")
    project = with_threshold or project
    own = project.tested
    places = _places(record, own, len(saved.communities))
    same_nodes = places is not None and np.array_equal(places, np.arange(len(saved.communities)))
    if exact and not (same_nodes and saved.links in (None, digest_of_links(own.links))):
        exact = False
        notes.append("This version of CoinNet finds other links than the one that saved them.")
    if communities := _communities(saved, own, places, exact):
        threshold = project.saved.threshold if project.saved else None
        project = replace(project, saved=SavedResults(project.settings, threshold, communities))
    else:
        notes.append("The communities were found again.")

    if saved.evidence and saved.evidence.is_outdated:
        project = replace(project, last_evidence=saved.evidence)
        notes.append(OUTDATED)
    elif saved.evidence and exact and _fits(saved.evidence, project):
        project = replace(project, last_evidence=saved.evidence)
    elif saved.evidence:
        notes.append("The evidence no longer applies: weigh it again.")

    places, view = _places(record, project, len(saved.positions)), record.view
    method = project.settings.placement.layout
    # Positions from a map would give the sites away under another layout.
    if places is None or method != record.settings.placement.layout:
        was, now = len(saved.positions), len(project.nodes)
        why = f", since there are now {now:,} and not {was:,}" * (now != was)
        notes.append(f"The nodes were placed again{why}.")
        view = replace(view, selected=None, viewport=None)
    else:
        sites = project.geography.flat_sites if method == "map" else None
        xy, component = saved.positions[places], project.links.component
        project = project.with_layout(Layout(xy, saved.radius, component, sites))
        if view.selected is not None:
            view = replace(view, selected=np.flatnonzero(np.isin(places, view.selected)))

    return project, view, notes


def _with_threshold(record: Record, project: Project, exact: bool) -> Project | None:
    """None if the T that was saved no longer applies."""
    saved, settings = record.results.threshold, project.settings
    if exact:
        return replace(project, saved=SavedResults(settings, saved))
    if RULES[settings.links.rule].is_by_rank or isinstance(settings.links.threshold, float):
        return project  # the settings say it all
    if any(settings[name] != record.settings[name] for name in _MEANING_OF_T):
        return None
    kept = SavedResults(settings, Suggestion(saved.threshold, "As it was saved."))
    return trial if (trial := replace(project, saved=kept)).counts.links else None


def _communities(
    saved: Results, project: Project, places: Ints | None, exact: bool
) -> Communities | None:
    """On other links, the saved ones apply only if they are as good as any found afresh."""
    if places is None:
        return None
    kept = communities_from(project.links, saved.communities[places])
    if exact or np.array_equal(kept.group, (fresh := project.communities).group):
        return kept
    # At another resolution, modularity is not what the search aims at.
    ordinary = project.settings.communities.resolution == 1
    return kept if ordinary and kept.modularity >= fresh.modularity - 1e-9 else None


def _places(record: Record, project: Project, count: int) -> Ints | None:
    """Where each node stood among the first `count` saved ones, if that is known of them all."""
    nodes, labels = project.nodes, record.results.nodes
    if labels is None:
        same = len(nodes) == count or (len(nodes) < count and _only_last_rows_gone(record, project))
        return np.arange(len(nodes)) if same else None
    place = {label: number for number, label in enumerate(labels[:count].tolist())}
    places = np.array([place.get(label, -1) for label in nodes.labels.tolist()])
    return places if (places >= 0).all() else None


def _only_last_rows_gone(record: Record, project: Project) -> bool:
    """Format 1 names no nodes. But they were in the file's order, so a footnote came last."""
    settings, (data,) = project.settings, record.data
    rows, as_read = data.dataset.axis("rows").sheet_rows, data.origin.as_read
    if rows is None or not as_read or settings.data.nodes != "rows" or settings.placement.link_back:
        return False
    all_used = len(project.nodes) == len(rows)
    return all_used and np.array_equal(rows, (as_read.header_row or 0) + 1 + np.arange(len(rows)))


def _fits(evidence: Evidence, project: Project) -> bool:
    current = replace(project, last_evidence=evidence).evidence
    weighed = project if current else project.under(evidence.settings)
    try:
        check_evidence(evidence, weighed.tested)
    except InputError:
        return False
    return True
