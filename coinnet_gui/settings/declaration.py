"""Declaring a setting. Its check, option, keyword, stored id and control all follow from that."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields
from numbers import Real
from typing import Any, TypeVar

import numpy as np

from ..core.errors import InputError
from ..core.words import exact, quoted, typed_number

Value = TypeVar("Value")


@dataclass(frozen=True)
class Setting:
    default: Any
    help: str = ""  # one sentence, for --help and the tooltip; without it there is no option
    title: str = ""  # beside its control, and in messages
    # Each value, and its wording or a row with a title.
    choices: Mapping[str, Any] | None = None
    bounds: tuple[float, float] | None = None
    # From typed text or a Python value, where the choices or the default's type do not say how.
    parse: Callable[[Any], Any] | None = None
    # The reverse, where the value is not typed as it is kept.
    format: Callable[[Any], Any] = lambda value: value
    metavar: str = "NAME"
    aliases: tuple[str, ...] = ()
    repeatable: bool = False
    percent: bool = False  # above 0, and shown as a percentage
    page: str = ""  # of the Appearance dock, which then has a control for it
    id: str = ""  # in projects, if it has been renamed since it was first stored

    @property
    def is_flag(self) -> bool:
        return isinstance(self.default, bool)

    @property
    def name(self) -> str:
        """The title, without the mark before its shortcut key."""
        return self.title.replace("&", "")

    def read(self, given: Any) -> Any:
        """The value that text, or a Python value, stands for."""
        if self.parse:
            return self.parse(given)
        if self.is_flag:
            if not isinstance(given, bool | np.bool_):
                raise InputError(f"{quoted(str(given))} is not True or False")
            return bool(given)
        if self.choices:
            return one_of(self.choices, given)
        return {int: whole_number, float: number}.get(type(self.default), text)(given)

    def check(self, value: Any) -> None:
        if value is None:
            return
        if self.choices:
            for each in value if isinstance(value, tuple) else [value] * isinstance(value, str):
                if each not in self.choices:
                    raise InputError(f"{quoted(each)} is not one of {', '.join(self.choices)}.")
        if self.percent and not 0 < value <= 1:
            raise InputError(
                f"{self.name} must be above 0% and at most 100%, not {100 * value:g}%."
            )
        if self.bounds and not self.bounds[0] <= value <= self.bounds[1]:
            low, high = map(exact, self.bounds)
            within = f"{low} or more" if high == "inf" else f"between {low} and {high}"
            raise InputError(f"{self.name} must be {within}, not {exact(value)}.")
        if isinstance(value, float) and not math.isfinite(value):
            raise InputError(f"{self.name} must be a finite number, not {value}.")


def setting(default: Value, help: str = "", title: str = "", **details: Any) -> Value:
    """A field of a dataclass. The `details` are those of `Setting`."""
    return field(default=default, metadata={"setting": Setting(default, help, title, **details)})


def declared(kind: Any) -> dict[str, Setting]:
    return {each.name: each.metadata["setting"] for each in fields(kind) if each.metadata}


@dataclass(frozen=True)
class Section:
    """A few settings that belong together. It cannot hold a value that they refuse."""

    def __post_init__(self) -> None:
        for name, each in declared(type(self)).items():
            each.check(getattr(self, name))


def text(given: Any) -> str:
    if not isinstance(given, str | Real) or isinstance(given, bool):
        raise InputError(f"{quoted(str(given))} is not a single name")
    return str(given)


def one_of(names: Collection[str], given: Any) -> str:
    if (name := str(given).strip().lower()) not in names:
        raise InputError(f"{quoted(str(given))} is not one of {', '.join(names)}")
    return name


def number(given: Any) -> float:
    if (found := typed_number(str(given))) is None:
        raise InputError(f"{quoted(str(given))} is not a number")
    return found


def whole_number(given: Any) -> int:
    if number(given) % 1 != 0:
        raise InputError(f"{quoted(str(given))} is not a whole number")
    return int(number(given))


def share(given: Any) -> float:
    """A number, or a percentage."""
    return number(given[:-1]) / 100 if str(given).endswith("%") else number(given)
