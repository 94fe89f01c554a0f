"""Reading a project's original file again, with readers that may have changed since."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from ...core.errors import InputError, Question
from ...core.words import listed, quoted
from ...core.work import Progress
from ...data.dataset import Dataset
from ...project.fitting import answer_to
from ..readers.choices import ImportChoices
from ..readers.origin import Origin
from ..readers.parsed_sheet import ParsedSheet
from ..readers.reading import Reading
from ..readers.source import Source
from .digest import digest_of, same_data
from .format_1 import OldProject, requoted
from .record import Data


@dataclass(frozen=True)
class Reread:
    data: Data
    exact: bool  # whether the data are as they were when the project was saved
    notes: list[str]


def reread(old: OldProject, progress: Progress) -> Reread:
    """The reading that gives the data that were saved or, failing that, the nearest to it."""
    found, errors = list[Reread](), []
    for number, (source, choices) in enumerate(_ways_to_read(old.origin)):
        try:
            data, notes = _read_somehow(source, choices, progress)
        except InputError as error:
            errors.append(error)
        else:
            found.append(Reread(data, digest_of(data.dataset) == old.digest, notes))
        if found and (found[-1].exact or number):
            break
    if not found:
        raise InputError(
            f"CoinNet now finds a fault in the file that this project was made from. {errors[0]} "
            "If you no longer have that file, unzip a copy of the project: it is data/0."
        )
    best = max(found, key=lambda each: each.exact)
    used, wanted = best.data.origin, old.origin.choices
    notes = [] if best.exact else best.notes
    if wanted.join and not used.choices.join:
        notes.append(f"The joined table {quoted(wanted.join.source.name)} no longer applies.")
    if not best.exact and old.origin.as_read and (names := _other_roles(old.origin, used)):
        notes.append(f"These columns could not keep their roles: {names}.")
    origin = replace(used, source=old.origin.source, choices=wanted)
    origin, differs = with_roles_kept(origin, best.data.dataset, progress)
    return Reread(Data(origin, best.data.dataset), best.exact, [*notes, *filter(None, [differs])])


def with_roles_kept(origin: Origin, dataset: Dataset, progress: Progress) -> tuple[Origin, str]:
    """If the user's choices no longer give `dataset`, the guesses that did become choices too.

    Returns a note in that case.
    """
    if not origin.as_read:
        return origin, ""
    fresh, fault = Reading(origin.source, origin.choices), ""
    try:
        now = fresh.dataset(progress)
        if names := _other_roles(origin, fresh.origin):
            how = f"it gives other roles to {names}"
        elif same_data(now, dataset):
            return origin, ""
        else:
            how = "it gives other values or labels"
    except Question:
        how = "CoinNet would ask how to read it"
    except InputError as error:
        how, fault = "CoinNet would refuse it", f" {error}"
    note = (
        f"A fresh reading of {quoted(origin.source.name)} differs: {how}. "
        f"The project keeps the roles that it was saved with.{fault}"
    )
    return replace(origin, choices=origin.as_read), note


def _other_roles(one: Origin, other: Origin) -> str:
    """The columns that have a role in both readings, but not the same."""
    own, theirs = (dict((each.as_read or each.choices).roles) for each in (one, other))
    names = [name for name, role in own.items() if theirs.get(name, role) != role]
    return listed(map(quoted, names), len(names), 8)


def _ways_to_read(origin: Origin) -> Iterator[tuple[Source, ImportChoices]]:
    """Those after the first two give something up, and serve only if neither can be read."""
    source, pinned = origin.source, origin.as_read or origin.choices
    for join in (pinned.join, None) if pinned.join else (None,):
        yield source, replace(pinned, join=join)
        yield source, replace(origin.choices, join=join)
        yield requoted(source, pinned), replace(pinned, join=join)
        yield source, replace(pinned, roles=(), join=join)
        yield source, ImportChoices(join=join)


def _read_somehow(
    source: Source, choices: ImportChoices, progress: Progress
) -> tuple[Data, list[str]]:
    """Less the roles of columns that are gone, and with an answer to each question."""
    reading, notes, tried = Reading(source, choices), list[str](), {choices}
    while True:
        try:
            dataset = reading.dataset(progress)
            return Data(reading.origin, dataset), notes
        except InputError as error:
            if isinstance(error, Question):
                value, note = answer_to(error)
                choices = choices.answered(error.setting, value)
                notes.append(note)
            elif frame := reading.frame:
                choices = replace(choices, roles=tuple(_still_there(choices, frame)))
            if choices in tried:
                raise
            tried.add(choices)
            reading = reading.with_choices(choices)


def _still_there(choices: ImportChoices, frame: ParsedSheet) -> Iterator[tuple[str, str]]:
    for name, role in choices.roles:
        with suppress(InputError):
            yield frame.column(name).name, role
