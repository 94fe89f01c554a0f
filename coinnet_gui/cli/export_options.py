"""The options of `coinnet build` that say which attributes go into exports."""

import argparse

from ..core.errors import InputError
from ..core.words import names_of, quoted
from ..data.dataset import Attribute, Dataset
from ..data.subset import SIDES


def add_export_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("what goes into exports")
    group.add_argument("--coordinates", action="store_true", help="include site positions")
    for name, purpose in (
        ("--hold-back", "keep this attribute out"),
        ("--release", "include this attribute, which only looks like a site position"),
    ):
        group.add_argument(name, action="append", default=[], metavar="COL", help=purpose)


def ticks_from(options: argparse.Namespace, dataset: Dataset) -> dict[str, bool]:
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
