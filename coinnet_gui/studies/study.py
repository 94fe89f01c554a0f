"""What a study is, and how one is run."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from ..builders.features import Prepared
from ..core.errors import InputError
from ..core.words import listed, quoted
from ..figures.charts import Chart
from ..project.project import Project

# For each control, the values picked.
Picks = Mapping[str, tuple[str, ...]]


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    options: Mapping[str, str]  # value: wording
    # Picked unless the user says otherwise; by default, the first option.
    default: tuple[str, ...] = ()
    several: bool = False


def _nothing_missing(project: Project) -> str:
    return ""


@dataclass(frozen=True)
class Study:
    name: str
    tab: str
    title: str
    make: Callable[[Project, Picks], Chart]
    # Why the study cannot be made of these data, or "".
    lacks: Callable[[Project], str] = _nothing_missing
    controls: Callable[[Project], list[Control]] = lambda project: []


@dataclass(frozen=True, eq=False)
class StudyResult:
    chart: Chart
    controls: list[Control]
    picks: Picks


def run_study(study: Study, project: Project, wishes: Picks, strict: bool = False) -> StudyResult:
    """A wish that is not on offer gives way to the default or, if `strict`, is an error."""
    if reason := study.lacks(project):
        raise InputError(reason)
    controls, picks = study.controls(project), {}
    for name in set(wishes) - {control.name for control in controls} if strict else ():
        there = ", ".join(control.name for control in controls) or "none"
        raise InputError(f"The study {study.name} has no option {quoted(name)}. It has: {there}.")
    for control in controls:
        wished = wishes.get(control.name, ())
        for value in set(wished) - set(control.options) if strict else ():
            there = listed(control.options, len(control.options), 20)
            raise InputError(
                f"{quoted(control.name)} cannot be {quoted(value)}. It can be: {there}."
            )
        offered = tuple(value for value in wished if value in control.options)
        picks[control.name] = offered or control.default or tuple(control.options)[:1]
    chart = study.make(project, picks)
    chart = replace(chart, remake=lambda other: run_study(study, other, picks).chart)
    return StudyResult(chart, controls, picks)


def needs_measure(project: Project) -> str:
    if not project.builder.prepared:
        return "This needs a table. Under “Links”, a ready-made network can be rebuilt from one."
    one_mode = "This needs the contexts or the types as nodes, not both."
    return "" if project.builder.features else one_mode


def needs_finds(project: Project) -> str:
    return "" if project.builder.has_finds else "This needs a table of counts or presences."


def table_of(project: Project) -> Prepared:
    """For a study that cannot be made without one."""
    assert project.builder.prepared
    return project.builder.prepared


def needs_links(project: Project) -> str:
    return "" if len(project.links) else "This needs a network with some links."
