"""Refusing a project whose parts have the right types, but do not make sense."""

from collections.abc import Collection
from typing import Any

import numpy as np

from ...core.layout.methods import LAYOUTS
from ...core.measures import MEASURES
from ...core.rules import RULES
from ...core.scaling import KINDS, SCALINGS
from ...core.statistics import STATISTICS
from ...core.suggest import AIMS
from ...figures.page import BACKGROUNDS
from ...figures.symbols import PALETTES
from ...project import settings as names
from ...project.analysis import Analysis
from ...project.derived import TOPOLOGY
from ...project.evidence import LEAST_REPLICATES, Evidence
from ...project.geography import MAP_UNITS
from ...project.random_tables import NULLS, RESAMPLINGS
from ..readers import choices
from ..readers.shapes import SHAPES
from .archive import Damaged
from .record import Record

# The values that each field of `Settings`, and of `ImportChoices`, can name.
SETTING_NAMES: dict[str, Collection[str]] = {
    "missing": names.MISSING,
    "kind": KINDS,
    "nodes": names.NODES,
    "scale": SCALINGS,
    "measure": MEASURES,
    "rule": RULES,
    "threshold": AIMS,
    "layout": LAYOUTS,
    "map_unit": MAP_UNITS,
    "palette": PALETTES,
    "link_width": names.LINK_WIDTHS,
    "link_opacity": names.LINK_OPACITIES,
    "show_links": names.SHOWN_LINKS,
    "labels": names.LABELS,
}
_CHOICE_NAMES: dict[str, Collection[str]] = {
    "separator": choices.SEPARATORS,
    "decimal": choices.DECIMALS,
    "samples_in": choices.SAMPLES_IN,
    "shape": SHAPES,
    "duplicates": choices.DUPLICATES,
    "blanks": choices.BLANKS,
    "combine": choices.COMBINE,
    "missing": names.MISSING,
}


def require(sound: bool, part: str) -> None:
    if not sound:
        raise Damaged(f"there is a fault in {part}")


def check_names(record: Record) -> None:
    def known(holder: Any, allowed: dict[str, Collection[str]]) -> bool:
        values = ((getattr(holder, name), own) for name, own in allowed.items())
        return all(value in own for value, own in values if isinstance(value, str))

    for settings in record.settings, (record.evidence or record).settings:
        require(
            known(settings, SETTING_NAMES) and set(settings.topology) <= set(TOPOLOGY),
            "the settings",
        )
    for each in record.choices, record.as_read:
        require(known(each, _CHOICE_NAMES) and (each.header_row or 0) >= 0, "the import choices")
    require(record.page.background in BACKGROUNDS, "the page")
    require(record.view.viewport is None or record.view.viewport[2] > 0, "the view")


def check_evidence(evidence: Evidence, analysis: Analysis) -> None:
    links, nodes, groups = len(analysis.links), len(analysis.nodes), analysis.communities.count
    shapes: list[tuple[np.ndarray, tuple[int, ...]]] = [
        (evidence.stability, (nodes,)),
        (evidence.consensus, (nodes,)),
        (evidence.cohesion, (groups,)),
    ]
    shapes += ((values, (links,)) for values in evidence.links.values())
    shapes += ((values, (3, nodes)) for values in evidence.ranks.values())
    series = [*evidence.agreement.values(), *evidence.structure.values()]
    sound = (
        evidence.replicates >= LEAST_REPLICATES
        and links > 0
        and all(values.shape == shape for values, shape in shapes)
        and all(values.ndim == 1 and len(values) and np.isfinite(values).all() for values in series)
        and {"seeds"} <= set(evidence.agreement) <= {"seeds", "nearby", "resamples"}
        and bool(((evidence.consensus >= -1) & (evidence.consensus < groups)).all())
    )
    if analysis.given:
        sound &= not (evidence.null or evidence.links or evidence.structure or evidence.ranks)
    else:
        sound &= (
            evidence.null in NULLS
            and evidence.resampling in RESAMPLINGS
            and "resamples" in evidence.agreement
            and set(evidence.links) == {"p_value", "q_value", "support"}
            and {"modularity"}
            <= set(evidence.structure)
            <= {"links", "clustering", "modularity", "residuals"}
            and all(len(values) > LEAST_REPLICATES for values in evidence.structure.values())
            and {"strength"} <= set(evidence.ranks) <= set(STATISTICS)
            and evidence.pairs_by_matches.shape == (evidence.replicates + 1,)
            and bool(evidence.pairs_by_matches.sum() > 0)
        )
    require(bool(sound), "the evidence")
