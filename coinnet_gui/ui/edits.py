"""The changes of settings that follow from the picture on show."""

from typing import Any

from ..core.arrays import Ints
from ..core.layout.packing import Layout
from ..settings.recipe import Settings
from .display_state import DisplayState


def with_members_of(picture: DisplayState | None, settings: Settings) -> Settings:
    """Before a change: who is in each named community, so that its name can outlast a member."""
    members = picture and picture.named_members
    if (
        picture
        and members
        and picture.settings.style.community_names == settings.style.community_names
    ):
        return settings.updated(named_members=members)
    return settings


def without_nodes(picture: DisplayState, nodes: Ints, settings: Settings) -> dict[str, Any]:
    subset, summary = settings.data.subset, picture.summary
    chosen = {summary.settings.data.nodes: picture.scene.nodes.labels[nodes]}
    if summary.settings.data.nodes == "both" and summary.builder.prepared:
        rows, columns = (
            summary.builder.prepared.samples.rows.labels,
            summary.builder.prepared.samples.columns.labels,
        )
        is_row = nodes < len(rows)
        chosen = {"rows": rows[nodes[is_row]], "columns": columns[nodes[~is_row] - len(rows)]}
    for side, labels in chosen.items():
        subset = subset.without(side, labels) if len(labels) else subset
    return {"subset": subset}


def with_pins_toggled(picture: DisplayState, nodes: Ints, settings: Settings) -> dict[str, Any]:
    chosen = _pins(picture, picture.layout, nodes)
    labels = {label for label, _, _ in chosen}
    others = tuple(pin for pin in settings.style.pins if pin[0] not in labels)
    all_pinned = len(others) + len(chosen) == len(settings.style.pins)
    return {"pins": others if all_pinned else others + chosen}


def with_pins_moved(picture: DisplayState, layout: Layout, settings: Settings) -> dict[str, Any]:
    nodes = picture.scene.nodes.places({label for label, _, _ in settings.style.pins})
    moved = {pin[0]: pin for pin in _pins(picture, layout, nodes)}
    # The pins of nodes that are left out stay as they are.
    return {"pins": tuple(moved.get(pin[0], pin) for pin in settings.style.pins)}


def _pins(
    picture: DisplayState, layout: Layout, nodes: Ints
) -> tuple[tuple[str, float, float], ...]:
    labels, (xs, ys) = picture.scene.nodes.labels[nodes], layout.xy[nodes].T.tolist()
    return tuple(zip(labels.tolist(), xs, ys, strict=True))
