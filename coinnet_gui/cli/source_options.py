"""The options of `coinnet build` that say which data are meant."""

import argparse
from dataclasses import replace

from ..core.errors import InputError, naming
from ..files.command import checksum_of
from ..files.readers.choices import ImportChoices
from ..files.readers.origin import Origin
from ..files.readers.source import Source


def add_source_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("repeating an analysis")
    for name, what in ("checksum", "FILE"), ("join-checksum", "the joined table"):
        purpose = f"refuse {what} unless its SHA-256 starts with these 12 digits"
        group.add_argument(f"--{name}", type=str.lower, metavar="HEX", help=purpose)
    group.add_argument(
        "--data-only", action="store_true", help="take a project’s files, but none of its settings"
    )


def origin_from(
    options: argparse.Namespace, choices: ImportChoices, stored: Origin | None
) -> Origin:
    """The files to read: those named, or the copies that a project has `stored`."""
    source, join = stored.source if stored else Source.file(options.file), choices.join
    own = stored.choices.join if stored else None
    if join and own and own.source.name == join.source.name:
        join = replace(join, source=own.source)
    return checked(Origin(source, replace(choices, join=join)), options)


def checked(origin: Origin, options: argparse.Namespace) -> Origin:
    """The files are loaded here, so that the bytes that were checked are those that are read."""
    source, join = _checked(origin.source, options.checksum, "--checksum"), origin.choices.join
    if join:
        join = replace(join, source=_checked(join.source, options.join_checksum, "--join-checksum"))
    elif options.join_checksum:
        raise InputError("--join-checksum needs --join FILE.")
    return replace(origin, source=source, choices=replace(origin.choices, join=join))


def _checked(source: Source, checksum: str | None, option: str) -> Source:
    if checksum is None:
        return source
    with naming(source.name):
        source = source.loaded()
        if (found := checksum_of(source)) != checksum:
            raise InputError(
                f"The file has changed since this command was made: its checksum is {found}, not "
                f"{checksum}. For the same network, give the earlier file, or give a project that "
                f"was saved from it and add --data-only. To use it as it is now, remove {option}."
            )
    return source
