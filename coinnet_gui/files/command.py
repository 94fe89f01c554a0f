"""The `coinnet build` command that gives the same network, communities and evidence."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..core.errors import InputError
from ..core.rules import RULES
from ..core.words import exact, natural_order
from ..data.dataset import Dataset
from ..data.subset import LIMITS, SIDES, Cuts, Subset, named
from ..project.names import community_names, named_communities
from ..project.project import Project
from ..settings.declaration import Setting, declared
from ..settings.recipe import SETTINGS
from .quoting import escaped, escaped_pair, joined
from .readers.choices import BULK_ROLES, ImportChoices
from .readers.origin import Origin
from .readers.source import Source
from .saving.record import ENDING

# An option's name, and its value: True for a flag, and a tuple if it is repeated.
Option = tuple[str, Any]
CHECKSUM_DIGITS = 12
LONGEST_IN_CMD = 8191


class _Pair(NamedTuple):
    name: str
    value: str


def checksum_of(source: Source) -> str:
    return hashlib.sha256(source.loaded().content or b"").hexdigest()[:CHECKSUM_DIGITS]


def command_words(origin: Origin, project: Project) -> list[str]:
    """To be run in the folder that holds the files."""
    file, stem = origin.source.name, Path(origin.source.name).stem
    options: list[Option] = []
    if origin.source.is_pasted:  # there is no other file
        file, options = stem + ENDING, [("data_only", True)]
    choices, settings = _stated(origin), project.settings
    options += _reading(origin)
    # One option serves both: a table's gaps are a setting, and other shapes' an import choice.
    first = settings.data.missing if choices.shape == "table" else choices.missing
    options.append(("missing", first or settings.data.missing or choices.missing))
    options += _subset(settings.data.subset, project.dataset)
    options += (*_network(project), *_looks(project))
    if evidence := project.evidence:
        options.append(("evidence", evidence.replicates))
    options.append(("checksum", checksum_of(origin.source)))
    words = ["coinnet", "build", _file_word(file)]
    for name, value in options:
        words += option_words(name, value)
    for ending in "-links.csv", "-network.nodes.csv", "-network.pdf":
        words += "-o", _file_word(stem + ending)
    return words


def command_line(origin: Origin, project: Project) -> str:
    return joined(command_words(origin, project))


def command_advice(origin: Origin, line: str) -> str:
    """Where and how the command can be run."""
    name, join = origin.source.name, origin.choices.join
    advice = "Run it in the folder that holds your files."
    if origin.source.is_pasted:
        advice = f"Save the project as “{name}{ENDING}”, and run it in that folder."
    elif changed := [s.name for s in (origin.source, join and join.source) if s and _differs(s)]:
        advice = (
            f"The data here are no longer those in {' and '.join(changed)}. Save the project, give "
            f"its name in place of {name}, and add --data-only."
        )
    if len(line) > LONGEST_IN_CMD:
        advice += " It is too long for the Windows Command Prompt: there, build the saved project."
    return advice


def named_columns(origin: Origin) -> dict[str, str]:
    """The columns that the command names, with their roles."""
    choices = _stated(origin)
    return {name: role for name, role in choices.roles if role != choices.other_columns}


def _differs(source: Source) -> bool:
    with suppress(InputError):
        return source.forgotten().loaded().content != source.loaded().content
    return True


def _file_word(name: str) -> str:
    return escaped(f"./{name}" if name.startswith("-") else name)


def option_words(name: str, value: Any) -> list[str]:
    flag = "--" + name.replace("_", "-")
    if value is None or value is True:
        return [flag] if value else []
    if isinstance(value, _Pair):
        text = escaped_pair(*value)
    elif isinstance(value, tuple):
        return [word for each in value for word in option_words(name, each)]
    else:
        text = exact(value) if isinstance(value, float) else escaped(str(value))
    # PowerShell drops an empty word, and argparse takes one that starts with - for an option.
    return [f"{flag}={text}"] if text[:1] in ("", "-") else [flag, text]


def _changed(
    declarations: Mapping[str, Setting], value_of: Callable[[str], Any]
) -> Iterator[Option]:
    for name, each in declarations.items():
        if each.help and value_of(name) != each.default:
            yield name, each.format(value_of(name))


def _stated(origin: Origin) -> ImportChoices:
    """With all that was guessed. The columns that have the commonest role need not be listed."""
    if not (as_read := origin.as_read):
        return origin.choices
    bulk = Counter(role for _, role in as_read.roles if role in BULK_ROLES)
    # Only a table is turned unasked, and a choice between several tables is never guessed.
    may_turn = as_read.shape == "table" or as_read.samples_in != "rows"
    return replace(
        as_read,
        other_columns=max(bulk, key=bulk.__getitem__, default=None),
        samples_in=as_read.samples_in if may_turn else None,
        table=origin.choices.table,
    )


def _reading(origin: Origin) -> Iterator[Option]:
    choices = _stated(origin)
    yield from _changed(declared(type(choices)), partial(getattr, choices))
    yield from ((role, name) for name, role in named_columns(origin).items())
    if join := choices.join:
        yield from (("join", join.source.name), ("join_checksum", checksum_of(join.source)))
        yield from (("join_sheet", join.sheet), ("join_by", join.by))
        yield "join_only_linked", join.only_linked or None


def _subset(subset: Subset, dataset: Dataset) -> Iterator[Option]:
    """The command refuses labels and values that the data lack, so those are not given."""
    for side in SIDES:
        cuts: Cuts = getattr(subset, side)
        axis, one = dataset.axis(side), side.removesuffix("s")
        yield f"without_{one}", tuple(axis.labels[named(axis, cuts.by_hand)[0]])
        for name, values in cuts.by_value:
            attribute = axis.attribute(name)
            there = values.intersection(attribute.texts if attribute else ())
            shared = side == "columns" and dataset.axis("rows").attribute(name)
            pairs = tuple(_Pair(name, value) for value in sorted(there, key=natural_order))
            yield "without_columns_where" if shared else "without", pairs
        for name, option in LIMITS.items():
            if getattr(cuts, name) != getattr(Cuts, name):
                yield option.format(one), getattr(cuts, name)
    yield "group_by", subset.group_by


def _network(project: Project) -> Iterator[Option]:
    """The kind, the scaling and T are stated, whoever chose them."""
    settings, linking = project.settings, project.linking
    stated = dict[str, Any](project.builder.stated) | {linking.rule.setting: linking.amount}
    if project.builder.periods.names and not settings.data.in_period:
        # What was chosen for the whole table is not what its periods get.
        stated[linking.rule.setting] = settings[linking.rule.setting]
    # Those of other rules would be refused, and the rest are given elsewhere or have no effect.
    skipped = {rule.setting for rule in RULES.values()} | {"missing", "kind", "scale", "measure"}
    skipped |= set() if project.builder.features else {"alpha"}
    yield from stated.items()
    yield from _changed(
        {n: s for n, s in SETTINGS.items() if n not in skipped}, settings.__getitem__
    )


def _looks(project: Project) -> Iterator[Option]:
    """Only of the nodes that are in the network."""
    settings, nodes = project.settings, project.nodes
    if settings.data.nodes == "both" and settings.style.colour is None:
        yield "colour", "community"
    if settings.style.labels == "selected":
        yield "label", tuple(nodes.labels[nodes.places(settings.style.labelled)])
    bearers = named_communities(project)
    for group, name in community_names(project).items():
        members = nodes.labels[project.communities.group == group].tolist()
        yield "name", _Pair(next((m for m in members if m in bearers), members[0]), name)
    if step := settings.style.step:
        attribute = nodes.attribute(step[0])
        if attribute and np.any(attribute.texts == step[1]):
            yield "step", _Pair(*step)
    if settings.style.backdrop and settings.placement.layout == "map":
        yield "backdrop", settings.style.backdrop.name
