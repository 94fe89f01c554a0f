"""The questions about the roles of columns."""

from collections.abc import Mapping, Sequence

from ...core.errors import Question
from ...core.words import counted, listed, names_of, shortened
from .column import Column
from .parsed_sheet import ParsedSheet
from .plan import Roles
from .totals import mentions_a_total

MOST_ANSWERS = 8
ASKED = {
    "unit": "Which column says where each find comes from?",
    "count": "Which column says how many finds a row stands for?",
    "type": "Which column says what each find is?",
}
Answer = tuple[tuple[str, str], ...]


class ColumnsQuestion(Question):
    """Which of some columns to compare. Any selection of them is an answer."""

    def __init__(self, likely: Mapping[str, bool], of_finds: bool) -> None:
        names, chosen = [*likely], [name for name in likely if likely[name]]
        if len(names) == 1:
            what = "a type of find" if of_finds else "a measurement"
            message = f"Is {names_of(names)} {what} to compare, or does it only describe?"
            every, none = "Compare it", "Do not compare it"
        else:
            what = "types of find" if of_finds else "measurements"
            message = f"Which of these columns are {what} to compare? {names_of(names)}."
            every, none = "Compare them all", "Compare none of them"
        self.columns = names
        answers = {self.answer(chosen): f"Compare only {names_of(chosen, 3)}"}
        answers |= {self.answer(names): every, self.answer([]): none}
        super().__init__(message, "roles", answers, likely=True)

    def answer(self, compared: Sequence[str]) -> Answer:
        return tuple(
            (name, "feature" if name in compared else "attribute") for name in self.columns
        )


def _answer(names: Sequence[str], role: str) -> Answer:
    return tuple((name, role) for name in names)


def lone_question(name: str, frame: ParsedSheet, roles: Roles) -> Question:
    answers = {_answer([name], "feature"): "Yes, compare only that"}
    others = [c.name for c in frame.columns if c.numeric and roles[c.name] == "attribute"]
    others = [other for other in others if not mentions_a_total(other)]
    if others:
        answers[_answer([name, *others], "feature")] = f"Also compare {names_of(others, 2)}"
    return Question(
        f"Only one column, {names_of([name])}, holds values to compare. Is that right? "
        "If each row is a find, the sheet is a catalogue.",
        "roles",
        answers,
        likely=True,
    )


def repeat_question(own: list[str], again: list[str]) -> Question:
    return Question(
        f"{counted(len(own), 'type')} seem to come twice, as in {names_of([own[0], again[0]])}. "
        "Which columns should be compared?",
        "roles",
        {
            _answer(own, "feature") + _answer(again, "attribute"): f"Those like {own[0]}",
            _answer(again, "feature") + _answer(own, "attribute"): f"Those like {again[0]}",
            _answer(own + again, "feature"): "Both",
        },
        likely=True,
    )


def place_question(roles: Roles, likely: bool) -> Question:
    yes = {tuple(roles.items()): "Yes, keep them private"}
    no = {_answer([*roles], "feature"): "No, compare them"}
    message = f"Do {names_of([*roles])} say where the sites are?"
    return Question(message, "roles", yes | no if likely else no | yes, likely=True)


def described(column: Column) -> str:
    examples = listed((shortened(text, 12) for text in column.examples), 2, 2)
    return f"{shortened(column.name, 20)} ({counted(len(column.raw), 'value')}: {examples})"
