"""The options that leave out and group data."""

from collections.abc import Iterator
from dataclasses import replace

from ..core.errors import InputError
from ..core.words import counted, listed, quoted
from ..core.work import Progress
from ..data.dataset import Attribute, Axis, Dataset
from ..data.subset import LIMITS, SIDES, Subset, attribute_named, named, values_meant
from ..files.readers.reading import read_labels
from ..files.readers.source import Source
from .options import Options, Pair


def subset_from(
    options: Options, subset: Subset, dataset: Dataset, progress: Progress
) -> tuple[Subset, list[str]]:
    """A project's `subset` with the options added, and notes on listed names that the data lack."""
    notes = []
    for side in SIDES:
        axis, one = dataset.axis(side), side.removesuffix("s")
        meant, absent = named(axis, frozenset(getattr(options, f"without_{one}")))
        for name in absent:
            raise InputError(f"There is no {one} {quoted(name)} to leave out.")
        for path in getattr(options, f"without_{side}_in"):
            more, absent = named(axis, read_labels(Source.file(path), progress))
            meant |= more
            if absent:
                count, some = counted(len(absent), "name"), listed(map(quoted, absent), len(absent))
                notes.append(f"{path.name} lists {count} not among the {side}: {some}.")
        limits = {name: getattr(options, option.format(one)) for name, option in LIMITS.items()}
        subset = subset.with_cuts(
            side,
            by_hand=getattr(subset, side).by_hand.union(axis.labels[meant]),
            **{name: limit for name, limit in limits.items() if limit is not None},
        )
    for side, name, values in _by_value(options, dataset):
        subset = subset.without_values(side, name, values) if values else subset
    if options.group_by:
        name = attribute_named(dataset.axis("rows"), options.group_by).name
        subset = replace(subset, group_by=name)
    elif options.group_by == "":
        subset = replace(subset, group_by=None)
    return subset, notes


def _by_value(options: Options, dataset: Dataset) -> Iterator[tuple[str, str, set[str]]]:
    """A side, an attribute, and its values to leave out."""
    others: dict[tuple[str, str], set[str]] = {}
    for entry in options.only:
        side, attribute, meant = _meant(entry, dataset, SIDES)
        others.setdefault((side, attribute.name), set(attribute.texts)).difference_update(meant)
    yield from ((side, name, values) for (side, name), values in others.items())
    for entries, sides in (options.without, SIDES), (options.without_columns_where, SIDES[1:]):
        for entry in entries:
            side, attribute, meant = _meant(entry, dataset, sides)
            yield side, attribute.name, meant


def _meant(
    entry: Pair, dataset: Dataset, sides: tuple[str, ...]
) -> tuple[str, Attribute, set[str]]:
    """The first of the `sides` that has the attribute, the attribute, and the values."""
    every = Axis(dataset.axis("rows").labels, sum((dataset.axis(s).attributes for s in sides), ()))
    name, value = entry.parts("ATTRIBUTE=VALUE", lambda name: every.attribute(name.strip()))
    attribute = attribute_named(every, name.strip())
    side = next(side for side in sides if attribute in dataset.axis(side).attributes)
    return side, attribute, values_meant(attribute, value)
