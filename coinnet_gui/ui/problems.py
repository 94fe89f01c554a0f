"""Something that went wrong, as the banner shows it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from ..core.errors import InputError, Question


@dataclass(frozen=True)
class Problem:
    message: str
    # Ways on, by their wording.
    remedies: Mapping[str, Callable[[], object]] = field(default_factory=dict)
    # About the data, so that it is still true after saving, exporting or weighing.
    lasting: bool = False


def problem_of(error: InputError, answer: Callable[[str, str], None] | None = None) -> Problem:
    """A `Question` offers its choices, if there is somewhere to take the `answer`."""
    if isinstance(error, Question) and answer:
        remedies = error.choices.items()
        return Problem(
            str(error), {text: partial(answer, error.setting, v) for v, text in remedies}
        )
    return Problem(str(error))
