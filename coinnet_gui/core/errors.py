"""Problems that the user can put right."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any


class InputError(Exception):
    """Bad data or settings. The message names the cause, in the user's words."""


NO_MEMORY = "There is not enough memory for this. Close other programs, raise T, or use less data."


class Question(InputError):
    """Work cannot go on until the user picks one of `choices` (value: wording) for `setting`.

    If `likely`, the first choice is the probable one, and the window has it ready.
    """

    def __init__(
        self, message: str, setting: str, choices: Mapping[Any, str], likely: bool = False
    ) -> None:
        super().__init__(message)
        self.message = message  # without the file's name, which `naming` adds
        self.setting = setting
        self.choices = choices
        self.likely = likely


@contextmanager
def naming(place: str) -> Iterator[None]:
    """Start the message of any `InputError` raised inside with the file it is about."""
    try:
        yield
    except InputError as error:
        error.args = (f"{place}: {error}",)
        raise
