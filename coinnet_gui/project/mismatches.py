"""Choices that name something which the data lack, as when the file has been edited since."""

from collections.abc import Callable, Collection

import numpy as np

from ..core.words import listed, natural_order, quoted
from ..data.dataset import Dataset, Samples
from ..data.subset import SIDES, Cuts, named
from ..settings.recipe import Settings

MOST_LISTED = 8


def without_absent_labels(dataset: Dataset, settings: Settings) -> tuple[Settings, list[str]]:
    """Less the choices whose label or value is not in the data, and a sentence for each kind."""
    subset, sentences = settings.data.subset, list[str]()
    for side in SIDES:
        cuts: Cuts = getattr(subset, side)
        axis, one, by_value = dataset.axis(side), side.removesuffix("s"), []
        if absent := named(axis, cuts.by_hand)[1]:
            sentences.append(
                f"You left out {_some(absent)}, but the data have no such {one}. "
                f"If a {one} was renamed, it is back in the analysis."
            )
        for name, values in cuts.by_value:
            attribute = axis.attribute(name)
            if gone := values.difference(attribute.texts.tolist() if attribute else values):
                sentences.append(
                    f"You left out the {side} where {quoted(name)} is {_some(gone)}, but there are "
                    f"none now. If the value was renamed, those {side} are back in the analysis."
                )
            by_value += [(name, values - gone)] if values - gone else []
        if absent or tuple(by_value) != cuts.by_value:
            by_hand = cuts.by_hand.difference(absent)
            subset = subset.with_cuts(side, by_hand=by_hand, by_value=tuple(by_value))

    lost: dict[str, set[str]] = {}
    own = _without_absent_nodes(dataset, settings, lost)
    set_aside = tuple((s, _without_absent_nodes(dataset, each, lost)) for s, each in own.set_aside)
    sentences += (form.format(_some(labels)) for form, labels in lost.items() if labels)
    return own.updated(subset=subset, set_aside=set_aside), sentences


def _without_absent_nodes(
    dataset: Dataset, settings: Settings, lost: dict[str, set[str]]
) -> Settings:
    """Adds to `lost`, which holds the labels for each form of sentence."""
    if not (
        settings.style.pins
        or settings.style.labelled
        or settings.style.community_names
        or settings.style.step
    ):
        return settings
    known, members = _node_test(dataset, settings), dict(settings.style.named_members)
    pins = {label for label, _, _ in settings.style.pins if not known(label)}
    labelled = {label for label in settings.style.labelled if not known(label)}
    names = {
        label: name
        for label, name in settings.style.community_names
        if not any(map(known, (label, *members.get(label, ()))))
    }
    step, steps = settings.style.step, set()
    if step:
        attribute, value = step
        found = [a for side in SIDES if (a := dataset.axis(side).attribute(attribute))]
        if found and not any(value in each.texts for each in found):
            step, steps = None, {value}
    for form, labels in (
        ("You pinned {}, but the data have no such node.", pins),
        ("You chose to label {}, but the data have no such node.", labelled),
        ("You named a community {}, but the data have none of its nodes.", names.values()),
        ("You chose to show the phase {}, but the data have no such phase.", steps),
    ):
        lost.setdefault(form, set()).update(labels)
    return settings.updated(
        pins=tuple(pin for pin in settings.style.pins if pin[0] not in pins),
        labelled=settings.style.labelled - labelled,
        community_names=tuple(
            each for each in settings.style.community_names if each[0] not in names
        ),
        named_members=tuple(each for each in settings.style.named_members if each[0] not in names),
        step=step,
    )


def _node_test(dataset: Dataset, settings: Settings) -> Callable[[str], bool]:
    """Whether a label would be a node's, if nothing were left out."""
    rows, group_by = dataset.axis("rows"), settings.data.subset.group_by
    groups = rows.attribute(group_by) if group_by else None
    labels = (
        set() if settings.data.nodes == "columns" else set(groups.texts if groups else rows.labels)
    )
    if settings.data.nodes != "rows":
        labels.update(dataset.axis("columns").labels)
    if settings.data.nodes == "both":  # where a label can start with "context" or "type"
        return lambda label: label in labels or label.partition(" ")[2] in labels
    return labels.__contains__


def new_labels(before: Dataset, after: Dataset) -> list[str]:
    """Sentences that help to find what was renamed."""
    added = {s: set(after.axis(s).labels).difference(before.axis(s).labels) for s in SIDES}
    return [f"New among the {side}: {_some(new)}." for side, new in added.items() if new]


def renumbered(before: Dataset, after: Dataset, settings: Settings) -> list[str]:
    """Rows without labels go by their numbers, which shift when a row is added or removed."""
    old, new = before.content, after.content
    if not (isinstance(old, Samples) and isinstance(new, Samples)):
        return []
    chosen = set(settings.data.subset.rows.by_hand)
    for each in settings, *(entry for _, entry in settings.set_aside):
        if each.data.nodes != "columns" and not each.data.subset.group_by:
            style = each.style
            chosen.update(style.labelled, dict(style.community_names), (p[0] for p in style.pins))
    numbered = (
        all(label == str(number) for number, label in enumerate(each.rows.labels, 1))
        for each in (old, new)
    )
    if not chosen or not all(numbered):
        return []
    rows = old.rows.places(chosen)
    rows = rows[rows < len(new.rows)]
    _, was, now = np.intersect1d(old.columns.labels, new.columns.labels, return_indices=True)
    differing = (old.values[rows][:, was] - new.values[rows][:, now]).count_nonzero(axis=1) > 0
    if not differing.any():
        return []
    return [
        "The rows go by their numbers, and some that you left out, pinned, labelled or named hold "
        f"other values now: {_some(old.rows.labels[rows[differing]])}. Check that they are still "
        "the rows that you mean."
    ]


def _some(labels: Collection[str]) -> str:
    words = (quoted(label) if label else "blank" for label in sorted(labels, key=natural_order))
    return listed(words, len(labels), MOST_LISTED)
