"""Refusing a project whose parts have the right types, but do not make sense."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ...analyses.evidence.gaps import DISTINCT, MOST_GROUPS, PATTERNS
from ...analyses.evidence.missing_nodes import MISSING_SHARES
from ...analyses.evidence.random_tables import NULLS, RESAMPLINGS
from ...analyses.evidence.result import LEAST_REPLICATES, Evidence
from ...core.links import Links
from ...core.scaling import KINDS
from ...core.statistics import STATISTICS
from ...data.dataset import ImportedNetwork, Samples
from ...project.project import Project
from ...settings.recipe import Settings
from ...settings.scopes import SCOPES
from ..readers.origin import Origin
from ..readers.shapes import SHAPES
from .archive import Damaged
from .record import Record, Results


def require(sound: bool, part: str) -> None:
    if not sound:
        raise Damaged(f"there is a fault in {part}")


def check_record(record: Record, origins: Iterable[Origin]) -> None:
    def usable(settings: Settings) -> bool:
        return all(scope in SCOPES and usable(each) for scope, each in settings.set_aside)

    for settings in record.settings, (record.results.evidence or record).settings:
        require(usable(settings), "the settings")
    for origin in origins:
        require(all(each.content is not None for each in origin.sources), "the original file")
        for each in filter(None, (origin.choices, origin.as_read)):
            require(each.shape is None or each.shape in SHAPES, "the import choices")
    for data in record.data:
        require(_is_sound(data.dataset.content), "the data")
    _check_results(record.results)
    selected = record.view.selected
    require(selected is None or _within(selected, len(record.results.positions)), "the selection")
    require(record.view.viewport is None or record.view.viewport[2] > 0, "the view")


def _within(values: np.ndarray, count: int) -> bool:
    return values.ndim == 1 and bool(((values >= 0) & (values < count)).all())


def _shaped(shape: tuple[int, ...], *arrays: Any) -> bool:
    return all(each is None or each.shape == shape for each in arrays)


def _is_sound(content: Samples | ImportedNetwork) -> bool:
    axes = (
        [content.nodes] if isinstance(content, ImportedNetwork) else [content.rows, content.columns]
    )
    shape = tuple(map(len, axes))
    for axis in axes:
        columns = (part for each in axis.attributes for part in (each.texts, each.numbers))
        if not len(axis) or not _shaped((len(axis),), axis.sheet_rows, *columns):
            return False
    if isinstance(content, ImportedNetwork):
        links = content.links
        return (
            all(_links_fit(each, *shape) for each in (links, content.arcs) if each is not None)
            and bool((links.source < links.target).all())
            and bool((np.diff(links.keys) > 0).all())
        )
    if (gaps := content.gaps) and not (
        _shaped(shape, gaps.cells)
        and _shaped(gaps.texts.shape, gaps.limits)
        and _within(gaps.cells.data - 1, len(gaps.texts))
    ):
        return False
    return (
        _shaped(shape, content.values, content.blank)
        and _shaped(shape[1:], content.categorical)
        and bool(np.isfinite(content.values.data).all())
        and (content.known_kind is None or content.known_kind[0] in KINDS)
    )


def _links_fit(links: Links, node_count: int) -> bool:
    return (
        links.node_count == node_count
        and _shaped(links.weight.shape, links.source, links.target)
        and _within(links.source, node_count)
        and _within(links.target, node_count)
        and bool(np.isfinite(links.weight).all())
    )


def _check_results(results: Results) -> None:
    xy, groups = results.positions, results.communities
    require(bool(np.isfinite(results.threshold.threshold)), "T")
    require(results.kind is None or results.kind in KINDS, "the kind of data")
    require(
        xy.shape[1:] == (2,)
        and bool((np.abs(xy) < 1e100).all())
        and 1e-100 < results.radius < 1e100
        and _shaped(xy.shape[:1], results.nodes),
        "the positions",
    )
    require(_within(groups, groups.size) and len(groups) <= len(xy), "the communities")


def check_evidence(evidence: Evidence, project: Project) -> None:
    links, nodes, groups = len(project.links), len(project.nodes), project.communities.count
    shapes: list[tuple[np.ndarray, tuple[int, ...]]] = [
        (evidence.stability, (nodes,)),
        (evidence.consensus, (nodes,)),
        (evidence.cohesion, (groups,)),
    ]
    shapes += ((values, (links,)) for values in evidence.links.values())
    shapes += ((values, (3, nodes)) for values in evidence.ranks.values())
    shapes += ((values, (3, len(MISSING_SHARES))) for values in evidence.missing.values())
    series = [*evidence.agreement.values(), *evidence.structure.values()]
    distinct = len(evidence.distinct_cohesion)
    sound = (
        evidence.replicates >= LEAST_REPLICATES
        and links > 0
        and all(values.shape == shape for values, shape in shapes)
        and all(values.ndim == 1 and len(values) and np.isfinite(values).all() for values in series)
        and {"seeds", "subsets"}
        <= set(evidence.agreement)
        <= {"seeds", "nearby", "subsets", "resamples"}
        and bool(((evidence.consensus >= -1) & (evidence.consensus < groups)).all())
        and {*evidence.ranks, *evidence.missing} <= set(STATISTICS)
        and evidence.distinct.shape == (groups * (evidence.pattern == DISTINCT),)
        and _within(evidence.distinct, distinct)
        and distinct <= MOST_GROUPS + 1
    )
    if not project.builder.features:
        sound &= not (evidence.null or evidence.links or evidence.structure or evidence.ranks)
    else:
        sound &= (
            evidence.null in NULLS
            and evidence.pattern in PATTERNS
            and (evidence.resampling in RESAMPLINGS) == ("resamples" in evidence.agreement)
            and (evidence.resampling in RESAMPLINGS) == ("strength" in evidence.ranks)
            and set(evidence.links) == {"p_value", "q_value", "support"}
            and set() < set(evidence.structure) <= {"links", "clustering", "modularity", "pattern"}
            and all(len(values) > LEAST_REPLICATES for values in evidence.structure.values())
        )
    require(bool(sound), "the evidence")
