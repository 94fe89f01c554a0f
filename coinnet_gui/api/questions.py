"""Questions without the window: all at once, each with the options that answer it."""

from collections.abc import Callable
from typing import Any

from ..core.errors import InputError, Question
from ..data.missing import MISSING
from ..files.readers.questions import ReadingResult

MOST_VALUES = 12
# Writes options and their values as the user would type them.
Spelling = Callable[[list[tuple[str, Any]]], str]


def raise_open_questions(outcome: ReadingResult, spell: Spelling) -> None:
    """Or else the refusal, with the readings that would work."""
    questions = [question for question, _ in outcome.questions]
    if len(questions) == 1:
        raise InputError(f"{questions[0]}{advice(questions[0], spell)}")
    if questions:
        lines = (
            f"\n{n}. {each.message}{advice(each, spell)}" for n, each in enumerate(questions, 1)
        )
        start = f"{outcome.reading.name}: {len(questions)} questions need an answer."
        raise InputError(start + "".join(lines))
    if outcome.error:
        offers = (f" {offer.message}{advice(offer, spell)}" for offer in outcome.offers)
        raise InputError(f"{outcome.error}{''.join(offers)}")


def advice(question: Question, spell: Spelling) -> str:
    """On one line where the values speak for themselves, and else a line for each answer."""
    # In a sheet that is the other way round, drop-rows drops its columns.
    turned = question.choices.get("drop-rows") not in (None, MISSING["drop-rows"])
    if not (question.likely or turned or question.setting in ("roles", "sheet")):
        first, *others = [*question.choices][:MOST_VALUES]
        values = " | ".join([spell([(question.setting, first)]), *others])
        more = " | …" * (len(question.choices) > MOST_VALUES)
        return f" Choose with {values}{more}."
    return "".join(
        f"\n     {wording}{' (likely)' * (question.likely and not place)}:  "
        f"{spell(_options(question.setting, value))}"
        for place, (value, wording) in enumerate(question.choices.items())
    )


def _options(setting: str, value: Any) -> list[tuple[str, Any]]:
    return [(role, name) for name, role in value] if setting == "roles" else [(setting, value)]
