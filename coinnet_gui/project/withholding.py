"""A project as others may see it: the same network, without what gives the sites away.

The data themselves are replaced, so that no writer or study has to remember to leave anything out.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..core.arrays import Flags, Texts
from ..core.positions import are_positions, holds_position
from ..core.words import distinct_name, natural_order
from ..data.dataset import Attribute, Axis, Dataset, ImportedNetwork
from ..data.geography import coordinates_of
from ..data.site_positions import Positions
from ..data.subset import SIDES, Cuts, named
from ..settings.recipe import SETTINGS, Settings
from ..settings.sections import DATES
from .placing import KeptLayout
from .project import Project

NEUTRAL = {"rows": "Place", "columns": "Column", "values": "Location"}
_QUOTED = re.compile("“([^”]*)”")


@dataclass(frozen=True, eq=False)
class Withheld:
    """Each mapping has an entry for the rows and one for the columns."""

    positions: Mapping[str, Positions]
    # Attributes that the user keeps back for reasons of their own.
    unticked: frozenset[str]
    # Whether positions in the user's own words, such as a community's name, may stay.
    coordinates: bool

    def attributes(self, side: str) -> frozenset[str]:
        return self.positions[side].attributes | self.unticked

    def is_position(self, label: str) -> bool:
        """Of any label or heading in the file. Where the data's are positions, digits suffice."""
        return are_positions([label]) or (
            sum(map(str.isdigit, label)) > 2
            and any(len(each.labels) and each.labels.all() for each in self.positions.values())
        )


def without(project: Project, withheld: Withheld) -> Project:
    """The two share a cache, so whatever holds no labels is worked out only once."""
    dataset = _dataset(project, withheld)
    own, settings = project.settings, _settings(project, dataset, withheld)
    if dataset is project.dataset and settings == own:
        return project
    shown, kept = _with_data(project, dataset, settings), project.last_layout
    if kept and kept.is_final(own):
        return shown.with_layout(project.layout)
    if kept and kept.is_start(project.nodes, own):
        return replace(shown, last_layout=KeptLayout(kept.layout, shown.nodes, settings, False))
    return shown


def _with_data(project: Project, dataset: Dataset, settings: Settings) -> Project:
    """Evidence and saved results hold for the same network under its new labels too."""

    def relabelled(kept: Any) -> Any:
        if kept and kept.settings.data.subset == project.settings.data.subset:
            return replace(kept, settings=kept.settings.updated(subset=settings.data.subset))
        return None

    evidence, saved = relabelled(project.evidence), relabelled(project.saved)
    kept = {"last_evidence": evidence, "saved": saved, "last_layout": None}
    return replace(project, dataset=dataset, settings=settings, **kept)


def _dataset(project: Project, withheld: Withheld) -> Dataset:
    """The same object if nothing in it has to change."""
    dataset, subset = project.dataset, project.settings.data.subset
    axes = {}
    for side in SIDES:
        axis = dataset.axis(side)
        used = [name for name, _ in getattr(subset, side).by_value]
        used += [subset.group_by] if subset.group_by and side == "rows" else []
        used += filter(None, (project.settings[n] for n, own in DATES.items() if own == side))
        needed = [attribute for name in used if (attribute := axis.attribute(name))]
        if changed := _axis(axis, side, needed, withheld):
            axes[side] = changed
    notes, name = dataset.notes, dataset.name
    if not withheld.coordinates:
        # The notes quote labels, even some that are not in the data.
        notes = tuple(
            note
            for note in notes
            if not (holds_position(note) or any(map(withheld.is_position, _QUOTED.findall(note))))
        )
        name = "data" if holds_position(name.replace("_", " ")) else name
    if not axes and (notes, name) == (dataset.notes, dataset.name):
        return dataset
    if isinstance(dataset.content, ImportedNetwork) and axes:
        axes = {"nodes": axes["rows"]}
    changes: dict[str, Any] = axes
    return replace(dataset, name=name, content=replace(dataset.content, **changes), notes=notes)


def _axis(axis: Axis, side: str, needed: list[Attribute], withheld: Withheld) -> Axis | None:
    """None if it can stay as it is. The attributes that the subset uses are `needed`."""
    positions, held = withheld.positions[side], withheld.attributes(side)
    # Those with the role of a coordinate stay, for the map. Exports leave them out.
    if not positions.labels.any() and all(
        each.name not in held
        or (each.coordinate and each not in needed and not withheld.coordinates)
        for each in axis.attributes
    ):
        return None
    attributes = []
    for each in axis.attributes:
        if each.name in positions.attributes and each in needed:
            attributes.append(_neutral_attribute(each))
        elif each.name not in held:
            attributes.append(each)
        elif each.coordinate or each in needed:
            attributes.append(replace(each, withheld=True))
    labels = _neutral_labels(axis.labels, positions.labels, NEUTRAL[side])
    shown = replace(axis, labels=labels, attributes=tuple(attributes))
    if (points := coordinates_of(axis)) and not coordinates_of(shown):
        hidden = (replace(each, withheld=True) for each in points)
        return replace(shown, attributes=(*attributes, *hidden))
    return shown


def _neutral_labels(labels: Texts, flags: Flags, noun: str) -> Texts:
    """Numbered as in the whole dataset, so that every export of it has the same ones."""
    neutral, taken = labels.copy(), {label.casefold() for label in labels[~flags].tolist()}
    for place in np.flatnonzero(flags).tolist():
        neutral[place] = distinct_name(f"{noun} {place + 1}", taken, "_")
    return neutral


def _neutral_attribute(attribute: Attribute) -> Attribute:
    """Its values keep their order, which is that of the groups made by it."""
    values = sorted(set(attribute.texts.tolist()) - {""}, key=natural_order)
    names = {value: f"{NEUTRAL['values']} {n}" for n, value in enumerate(values, 1)}
    texts = np.array([names.get(text, "") for text in attribute.texts.tolist()], object)
    numbers = attribute.numbers if attribute.coordinate else None
    return replace(attribute, texts=texts, numbers=numbers, withheld=True)


def withheld_looks(project: Project, withheld: Withheld) -> dict[str, str]:
    """The settings that would show a withheld attribute in the picture, and its name."""
    settings, looks = project.settings, {}
    held = {name for side in SIDES for name in withheld.attributes(side)}
    # In a two-mode network, a name that both sides use has a number added.
    held |= {f"{name}_2" for name in held if settings.data.nodes == "both"}
    shown = {look: settings[look] for look in ("colour", "symbol", "size")}
    for look, name in (shown | {"step": settings.style.step and settings.style.step[0]}).items():
        if name and (attribute := project.nodes.attribute(name)) and attribute.name in held:
            looks[look] = attribute.name
    return looks


def _settings(project: Project, dataset: Dataset, withheld: Withheld) -> Settings:
    settings, own = project.settings, project.dataset
    changes = {look: SETTINGS[look].default for look in withheld_looks(project, withheld)}
    if not withheld.coordinates:
        changes["community_names"] = tuple(
            (label, name)
            for label, name in settings.style.community_names
            if not (holds_position(name) or are_positions([name]))
        )
    settings = settings.updated(**changes)
    if dataset is own:
        return settings
    cuts: dict[str, Any] = {
        side: _cuts(getattr(settings.data.subset, side), own.axis(side), dataset.axis(side))
        for side in SIDES
    }
    # No export goes back to the choices that are set aside.
    settings = settings.updated(subset=replace(settings.data.subset, **cuts), set_aside=())
    if not (settings.style.pins or settings.style.labelled or settings.style.community_names):
        return settings.updated(named_members=())
    renamed = _with_data(project, dataset, settings)
    labels = zip(project.nodes.labels.tolist(), renamed.nodes.labels.tolist(), strict=True)
    return _relabelled(settings, dict(labels))


def _relabelled(settings: Settings, new: dict[str, str]) -> Settings:
    """A name that is tied to an absent node still follows the other members of its community."""

    def present(labels: frozenset[str]) -> frozenset[str]:
        return frozenset(new[label] for label in labels if label in new)

    taken = {label.casefold() for label in new.values()}
    tied = {
        label: new[label] if label in new else distinct_name("absent", taken, "_")
        for label, _ in settings.style.community_names
    }
    return settings.updated(
        pins=tuple((new[label], x, y) for label, x, y in settings.style.pins if label in new),
        labelled=present(settings.style.labelled),
        community_names=tuple(
            (tied[label], name) for label, name in settings.style.community_names
        ),
        named_members=tuple(
            (tied[a], present(b)) for a, b in settings.style.named_members if a in tied
        ),
    )


def _cuts(cuts: Cuts, old: Axis, new: Axis) -> Cuts:
    by_value = []
    for name, values in cuts.by_value:
        before, after = old.attribute(name), new.attribute(name)
        if before and after and before.texts is not after.texts:
            values = frozenset(after.texts[[text in values for text in before.texts.tolist()]])
        by_value.append((name, values))
    if cuts.by_hand and not np.array_equal(old.labels, new.labels):
        cuts = replace(cuts, by_hand=frozenset(new.labels[named(old, cuts.by_hand)[0]]))
    return replace(cuts, by_value=tuple(by_value))
