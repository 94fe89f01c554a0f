"""Settings that were made for other data, less those that the data would now refuse."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial, reduce
from typing import Any

from ..core.errors import InputError, Question
from ..core.scaling import KINDS
from ..core.words import quoted
from ..data.dataset import Dataset
from ..data.geography import coordinates_of
from ..data.subset import SIDES
from ..settings.recipe import SETTINGS, Settings
from ..settings.sections import DATES
from .node_values import offered_values
from .project import Project

# A setting in words, and a way to do without it.
Removal = tuple[str, Callable[[Settings], Settings]]
# The first matter least.
_METHODS = {
    "link_back": "linking back",
    "missing": "the rule for missing values",
    "scale": "the scaling",
    "kind": "the kind of data",
    "measure": "the measure",
    "nodes": "the choice of nodes",
    "topology": "rebuilding from the topology",
}


def fitted(project: Project, same_data: bool = False) -> tuple[Settings, list[str]]:
    """The settings that fit, and sentences on the rest. Other faults and questions stay open.

    On the `same_data`, only a choice that was set aside can be outdated, so no other is dropped.
    """
    sentences: list[str] = []
    settings = _without_absent_attributes(project.dataset, project.settings, sentences)
    removals = [_reset("scale")] if same_data else list(_removals(settings))
    settings = _without_unfit_methods(replace(project, settings=settings), removals, sentences)
    with suppress(InputError):
        working, _ = answered(replace(project, settings=settings))
        settings = settings.changed(**_unfit_looks(working, sentences))
    return settings, sentences


def answered(project: Project) -> tuple[Project, list[str]]:
    """With an answer to each question that the data raise, and a note on each."""
    try:
        _ = project.builder.nodes
    except Question as question:
        if project.settings[question.setting]:
            raise
        value, note = answer_to(question, project.settings.data.kind)
        settings = project.settings.updated(**{question.setting: value})
        project, notes = answered(replace(project, settings=settings))
        return project, [note, *notes]
    return project, []


def answer_to(question: Question, kind: str | None = None) -> tuple[Any, str]:
    """An answer that lets a project open, and a note on it. Filling gaps keeps all the data."""
    fill = "median" if kind and not KINDS[kind].of_finds else "zero"
    value = fill if fill in question.choices else next(iter(question.choices))
    return value, f"{question} To open the project, CoinNet chose “{question.choices[value]}”."


def _without_absent_attributes(
    dataset: Dataset, settings: Settings, sentences: list[str]
) -> Settings:
    for side in SIDES:
        for name, _ in getattr(settings.data.subset, side).by_value:
            if not dataset.axis(side).attribute(name):
                settings = _without_cut_by(side, name, settings)
                sentences.append(f"{_no(name)}, so the {side} that you left out by it are back.")
    if (group_by := settings.data.subset.group_by) and not dataset.axis("rows").attribute(group_by):
        settings = _ungrouped(settings)
        sentences.append(f"{_no(group_by)}, so the rows are no longer grouped.")
    return settings


def _without_unfit_methods(
    project: Project, removals: list[Removal], sentences: list[str]
) -> Settings:
    """Settings are dropped until the rest work. Then each that does no harm is put back."""

    def without(parts: list[Removal]) -> Settings:
        # The last first, since dropping one can recall a lesser one that was set aside.
        return reduce(lambda settings, part: part[1](settings), parts[::-1], project.settings)

    @cache
    def fault(settings: Settings) -> str:
        try:
            answered(replace(project, settings=settings))
        except InputError as error:
            return str(error)
        return ""

    tries = (removals[:count] for count in range(len(removals) + 1))
    dropped = next((parts for parts in tries if not fault(without(parts))), [])
    for part in dropped[::-1]:
        fewer = [each for each in dropped if each is not part]
        dropped = dropped if fault(without(fewer)) else fewer
    if dropped:
        names = "; ".join(name for name, _ in dropped)
        sentences.append(f"{fault(project.settings)} These settings no longer apply: {names}.")
    return without(dropped)


def _removals(settings: Settings) -> Iterator[Removal]:
    def cuts(side: str, **changes: Any) -> Callable[[Settings], Settings]:
        return lambda now: now.changed(subset=now.data.subset.with_cuts(side, **changes))

    for side in SIDES:
        for name, _ in getattr(settings.data.subset, side).by_value:
            yield f"leaving out {side} by {quoted(name)}", partial(_without_cut_by, side, name)
        yield f"the limits on {side}", cuts(side, least_finds=0, least_share=0, most_share=1)
        yield f"leaving out {side} by name", cuts(side, by_hand=frozenset())
    if group_by := settings.data.subset.group_by:
        yield f"grouping by {quoted(group_by)}", _ungrouped
    yield "the period in view", lambda now: now.changed(in_period=None)
    yield "the periods", lambda now: now.changed(**dict.fromkeys([*DATES, "slices", "in_period"]))
    yield from map(_reset, _METHODS)


def _reset(name: str) -> Removal:
    return _METHODS[name], lambda settings: settings.changed(**{name: SETTINGS[name].default})


def _without_cut_by(side: str, name: str, settings: Settings) -> Settings:
    others = tuple(each for each in getattr(settings.data.subset, side).by_value if each[0] != name)
    return settings.changed(subset=settings.data.subset.with_cuts(side, by_value=others))


def _ungrouped(settings: Settings) -> Settings:
    return settings.changed(subset=replace(settings.data.subset, group_by=None))


def _unfit_looks(project: Project, sentences: list[str]) -> dict[str, Any]:
    settings, changes = project.settings, dict[str, Any]()
    for look, use in ("colour", "colour"), ("symbol", "shape"), ("size", "size"):
        name = settings[look]
        if not name or (name == "equal" and look != "colour"):
            continue
        if name not in offered_values(project) and not project.nodes.attribute(name):
            changes[look] = SETTINGS[look].default
            sentences.append(f"{_no(name)}, so the nodes’ {use} no longer shows it.")
    if settings.style.step and not project.nodes.attribute(settings.style.step[0]):
        changes["step"] = None
        sentences.append(f"{_no(settings.style.step[0])}, so all phases are shown.")
    if settings.placement.layout == "map":
        try:
            _ = project.geography
        except InputError as error:
            why = error if coordinates_of(project.nodes) else "There are no coordinates now."
            changes["layout"] = SETTINGS["layout"].default
            sentences.append(f"{why} The nodes are not on a map.")
    return changes


def _no(attribute: str) -> str:
    return f"There is no attribute {quoted(attribute)} now"
