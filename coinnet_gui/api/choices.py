"""The settings, import choices and picks that the options stand for."""

from dataclasses import replace

from ..builders.periods import with_sites_as_nodes
from ..core.errors import InputError
from ..core.rules import RULES
from ..core.words import names_of, quoted
from ..data.dataset import Attribute, Dataset
from ..data.subset import SIDES, attribute_named, values_meant
from ..figures.maps import check_overlap
from ..figures.scene import check_appearance
from ..files.readers.backdrops import read_backdrop
from ..files.readers.choices import ROLES, ImportChoices, Join
from ..project.names import with_names
from ..project.project import Project
from ..settings.declaration import declared
from ..settings.recipe import MODE, NEGATIVE_NETWORK, SETTINGS, Settings
from ..studies.study import Picks
from .options import Options


def settings_from(options: Options, saved: Settings | None) -> Settings:
    """Those of a `saved` project hold, unless an option says otherwise."""
    given = options.given_for(SETTINGS)
    if options.backdrop:
        given |= {"backdrop": read_backdrop(options.backdrop), "layout": options.layout or "map"}
    if options.negative:
        given = NEGATIVE_NETWORK | given
    # A rule's own option implies the first rule that takes it.
    before = RULES[(saved or Settings()).links.rule]
    for rule in RULES.values():
        if rule.setting in given and rule.setting != before.setting:
            given.setdefault("rule", rule.name)
    if given.get("nodes") == "both":
        given.setdefault("colour", MODE)
    settings = saved.changed(**given) if saved else Settings.of(**given)
    by = RULES[settings.links.rule].setting
    for name in sorted({rule.setting for rule in RULES.values()} - {by}):
        if getattr(options, name) is not None:
            raise InputError(f"The rule {settings.links.rule} takes --{by}, not --{name}.")
    return settings


def picks_from(options: Options) -> Picks:
    """An option that is given several times takes them all."""
    picks: dict[str, tuple[str, ...]] = {}
    for name, value in (entry.parts("NAME=VALUE", bool) for entry in options.with_):
        picks[name] = (*picks.get(name, ()), value)
    if picks and not options.study:
        raise InputError("--with sets an option of a study, so it needs --study.")
    return picks


def choices_from(options: Options) -> ImportChoices:
    given = options.given_for(declared(ImportChoices)) | {"missing": options.missing}
    roles = tuple((name, role) for role in ROLES for name in getattr(options, role))
    details = options.join_sheet, options.join_by, bool(options.join_only_linked)
    if options.join:
        given["join"] = Join(options.join, *details)
    elif any(details):
        raise InputError("--join-by, --join-sheet and --join-only-linked need --join FILE.")
    return ImportChoices(roles=roles, **given)


def with_dates_as_attributes(choices: ImportChoices, options: Options) -> ImportChoices:
    """The contexts' dates are in the file itself, unless a joined table may hold them."""
    if options.join and not options.type_start:
        return choices
    given = {name.casefold() for name, _ in choices.roles}
    names = dict.fromkeys(filter(None, (options.start, options.end)))
    roles = ((name, "attribute") for name in names if name.casefold() not in given)
    return replace(choices, roles=(*choices.roles, *roles))


def with_checked_looks(project: Project, options: Options) -> Project:
    """Add the options that name nodes, and refuse what the data lack, before any long work."""
    if options.period:
        subset = with_sites_as_nodes(project.dataset.axis("rows"), project.settings.data)
        project = replace(project, settings=project.settings.changed(subset=subset))
    settings, nodes = project.settings, project.nodes
    if options.step:
        name, value = options.step.parts("ATTRIBUTE=VALUE", nodes.attribute)
        attribute = attribute_named(nodes, name)
        settings = settings.updated(step=(attribute.name, min(values_meant(attribute, value))))
    if options.name or options.label:
        known = set(nodes.labels.tolist())
        names = dict(each.parts("NODE=NAME", known.__contains__) for each in options.name)
        for label in sorted({*names, *options.label} - known):
            raise InputError(f"There is no node {quoted(label)}.")
        settings = with_names(settings, names)
    if options.label:
        own = settings.style.labelled if settings.style.labels == "selected" else frozenset()
        settings = settings.updated(labels="selected", labelled=own.union(options.label))
    project = replace(project, settings=settings)
    check_appearance(project)
    if options.backdrop and settings.style.backdrop:
        check_overlap(project.geography, settings.style.backdrop)
    return project


def ticks_from(options: Options, dataset: Dataset) -> dict[str, bool]:
    """As in the window's list of the columns that go out."""
    ticks = {each.name: False for name in options.hold_back for each in _named(dataset, name)}
    for each in (each for name in options.release for each in _named(dataset, name)):
        if not ticks.setdefault(each.name, True):
            raise InputError(f"{quoted(each.name)} cannot be both held back and released.")
        if each.coordinate and not options.coordinates:
            raise InputError(
                f"{quoted(each.name)} was read as a site position, so it needs --coordinates."
            )
    return ticks


def _named(dataset: Dataset, name: str) -> list[Attribute]:
    axes = [dataset.axis(side) for side in SIDES]
    if found := [attribute for axis in axes if (attribute := axis.attribute(name))]:
        return found
    there = names_of([*dict.fromkeys(each.name for axis in axes for each in axis.attributes)])
    raise InputError(
        f"There is no attribute {quoted(name)}" + (f", only {there}." if there else ".")
    )
