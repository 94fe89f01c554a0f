"""Questions on the command line: all at once, each with the options that answer it."""

import shlex
from typing import Any

from ..core.errors import InputError, Question
from ..files.readers.questions import Outcome


def raise_open_questions(outcome: Outcome) -> None:
    """Or else the refusal, with the readings that would work."""
    questions = [question for question, _ in outcome.questions]
    if len(questions) == 1:
        raise InputError(f"{questions[0]}{advice(questions[0])}")
    if questions:
        lines = (f"\n{n}. {each.message}{advice(each)}" for n, each in enumerate(questions, 1))
        start = f"{outcome.reading.name}: {len(questions)} questions need an answer."
        raise InputError(start + "".join(lines))
    if outcome.error:
        offers = (f" {offer.message}{advice(offer)}" for offer in outcome.offers)
        raise InputError(f"{outcome.error}{''.join(offers)}")


def advice(question: Question) -> str:
    """On one line where the values speak for themselves, and else a line for each answer."""
    if not question.likely and question.setting not in ("roles", "sheet", "table"):
        return f" Choose with {_flag(question.setting)} {' | '.join(question.choices)}."
    return "".join(
        f"\n     {wording}{' (likely)' * (question.likely and not place)}:  "
        f"{_options(question.setting, value)}"
        for place, (value, wording) in enumerate(question.choices.items())
    )


def _options(setting: str, value: Any) -> str:
    pairs = [(role, name) for name, role in value] if setting == "roles" else [(setting, value)]
    return " ".join(
        f"{_flag(name)}{'=' if str(text).startswith('-') else ' '}{shlex.quote(str(text))}"
        for name, text in pairs
    )


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
