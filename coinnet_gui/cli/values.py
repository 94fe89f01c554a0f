"""Reading the values of options."""

import argparse
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.words import quoted, typed_number
from ..files.quoting import unescaped
from ..files.saving.codec import field_types


def add_choice(
    group: argparse._ArgumentGroup, name: str, values: Iterable[str], purpose: str
) -> None:
    values = list(values)
    text = f"{purpose}: {', '.join(values)}"
    group.add_argument(f"--{name}", choices=values, type=str.lower, metavar="NAME", help=text)


def given_for(options: argparse.Namespace, value_type: Any) -> dict[str, Any]:
    """The options that were given, of those that are named as a dataclass's fields are."""
    values = {name: getattr(options, name, None) for name in field_types(value_type)}
    given = {name: value for name, value in values.items() if value not in (None, [])}
    return {name: tuple(v) if isinstance(v, list) else v for name, v in given.items()}


def number(text: str) -> float:
    if (found := typed_number(text)) is None:
        raise argparse.ArgumentTypeError(f"“{text}” is not a number")
    return found


def share(text: str) -> float:
    """A number, or a percentage."""
    return number(text[:-1]) / 100 if text.endswith("%") else number(text)


@dataclass(frozen=True)
class Pair:
    """NAME=VALUE, as it was typed."""

    text: str

    def parts(self, form: str, known: Callable[[str], object]) -> tuple[str, str]:
        """Either part may hold `=`, so they are parted after the shortest name that is `known`."""
        text = self.text
        places = (place for place, character in enumerate(text) if character == "=")
        ways = [(unescaped(text[:place]), unescaped(text[place + 1 :])) for place in places]
        if not ways:
            raise InputError(f"Write {quoted(text)} as {form}.")
        return next((way for way in ways if known(way[0])), ways[0])


def with_codes_read(options: argparse.Namespace) -> argparse.Namespace:
    """With `{U+0025}` and the like as characters. A `Pair` reads its own, once it is parted."""

    def read(value: Any) -> Any:
        if isinstance(value, list):
            return [read(each) for each in value]
        return type(value)(unescaped(str(value))) if isinstance(value, str | Path) else value

    return argparse.Namespace(**{name: read(value) for name, value in vars(options).items()})
