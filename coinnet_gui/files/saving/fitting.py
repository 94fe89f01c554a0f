"""The saved settings, less those that do not apply to the data as they are now read."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial, reduce
from typing import Any

from ...core.errors import InputError, Question
from ...core.words import quoted
from ...figures.scene import check_appearance
from ...project.analysis import Analysis
from ...project.settings import Settings
from ...project.subset import SIDES

Removal = Callable[[Settings], Settings]
# The settings that depend on the data, in words. The first matter least.
_LOOKS = {
    "step": "the step on show",
    "size": "the size of the nodes",
    "symbol": "the shape of the nodes",
    "colour": "the colour of the nodes",
    "layout": "the layout",
}
_METHODS = {
    "link_back": "linking back",
    "missing": "the rule for missing values",
    "scale": "the scaling",
    "kind": "the kind of data",
    "measure": "the measure",
    "nodes": "the choice of nodes",
    "topology": "rebuilding from the topology",
}


def answer_to(question: Question, kind: str | None = None) -> tuple[Any, str]:
    """An answer that lets a project open, and a note on it. Filling gaps keeps all the data."""
    fill = "median" if kind == "measurements" else "zero"
    value = fill if fill in question.choices else next(iter(question.choices))
    return value, f"{question} To open the project, CoinNet chose “{question.choices[value]}”."


def with_kind(analysis: Analysis, kind: str | None) -> Analysis:
    """The kind of data as it was saved, even if it would now be guessed otherwise."""
    if kind is None or analysis.settings.kind:
        return analysis
    with suppress(InputError):
        if analysis.prepared.kind.name == kind:
            return analysis
    return replace(analysis, settings=replace(analysis.settings, kind=kind))


def fitted(analysis: Analysis) -> tuple[Analysis, list[str]]:
    """Settings are dropped until the rest work. Then each that does no harm is put back."""
    saved, removals = analysis.settings, list(_removals(analysis.settings))

    def without(parts: list[tuple[str, Removal]]) -> tuple[Analysis, list[str]] | InputError:
        settings = reduce(lambda settings, part: part[1](settings), parts, saved)
        try:
            return _working(replace(analysis, settings=settings))
        except InputError as error:
            return error

    dropped: list[tuple[str, Removal]] = []
    first = outcome = without(dropped)
    while isinstance(outcome, InputError):
        if len(dropped) == len(removals):
            raise first if isinstance(first, InputError) else outcome
        outcome = without(dropped := removals[: len(dropped) + 1])
    for part in dropped[-2::-1]:
        fewer = [each for each in dropped if each is not part]
        if not isinstance(tried := without(fewer), InputError):
            dropped, outcome = fewer, tried
    analysis, notes = outcome
    if dropped:
        notes.append(f"These settings no longer apply: {'; '.join(name for name, _ in dropped)}.")
    return analysis, notes


def _working(analysis: Analysis) -> tuple[Analysis, list[str]]:
    try:
        _ = analysis.core.nodes
        check_appearance(analysis)
    except Question as question:
        if getattr(analysis.settings, question.setting):
            raise
        value, note = answer_to(question, analysis.settings.kind)
        settings = replace(analysis.settings, **{question.setting: value})
        analysis, notes = _working(replace(analysis, settings=settings))
        return analysis, [note, *notes]
    return analysis, []


def _removals(saved: Settings) -> Iterator[tuple[str, Removal]]:
    def fields(titles: dict[str, str]) -> Iterator[tuple[str, Removal]]:
        for name, title in titles.items():
            if getattr(saved, name) != (usual := getattr(Settings, name)):
                yield title, partial(replace, **{name: usual})

    def cuts(side: str, **changes: Any) -> Removal:
        return lambda now: replace(now, subset=now.subset.with_cuts(side, **changes))

    def by_value(side: str, name: str, now: Settings) -> Settings:
        others = tuple(each for each in getattr(now.subset, side).by_value if each[0] != name)
        return cuts(side, by_value=others)(now)

    yield from fields(_LOOKS)
    for side in SIDES:
        for name, _ in getattr(saved.subset, side).by_value:
            yield f"leaving out {side} by {quoted(name)}", partial(by_value, side, name)
        yield f"the limits on {side}", cuts(side, least_finds=0, least_share=0, most_share=1)
        yield f"leaving out {side} by name", cuts(side, by_hand=frozenset())
    if name := saved.subset.group_by:
        yield (
            f"grouping by {quoted(name)}",
            lambda now: replace(now, subset=replace(now.subset, group_by=None)),
        )
    yield from fields(_METHODS)
