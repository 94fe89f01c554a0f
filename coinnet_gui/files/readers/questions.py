"""Finding all that the user must be asked about a file, for the window and the command line.

A reader raises one `Question` at a time. Each is given an answer here, and the reading goes on.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ...core.errors import InputError, Question
from ...core.words import quoted
from ...core.work import Progress
from ...data.dataset import Dataset
from ...settings.recipe import Settings
from .choices import ImportChoices
from .reading import Reading
from .shapes import possible_shapes

# Raises what the data raise under these settings, such as a question on missing values.
Check = Callable[[Dataset, Settings], object]
# Beyond this, trying other readings would hold up a refusal.
MOST_CELLS_RETRIED = 2_000_000


@dataclass(frozen=True, eq=False)
class ReadingResult:
    """How far the reading came with the answers that are known or likely."""

    reading: Reading
    settings: Settings
    dataset: Dataset | None
    error: InputError | None  # a refusal, or the first question that has no answer
    # Every question, with its answer or None.
    questions: tuple[tuple[Question, Any], ...] = ()
    # After a refusal, the other shapes and sheets that would work.
    offers: tuple[Question, ...] = ()


def read_with_questions(
    reading: Reading,
    settings: Settings,
    check: Check,
    progress: Progress,
    answers: Mapping[str, Any] | None = None,
) -> ReadingResult:
    """`answers` are the user's, by the question's message."""
    questions, stops = list[tuple[Question, Any]](), list[ReadingResult]()
    for step in _steps(reading, settings, check, progress, answers or {}):
        questions += step.questions
        if not step.questions or step.questions[0][1] is None:
            stops.append(step)
    outcome = replace(stops[0], questions=tuple(questions))
    refused = outcome.error and not isinstance(outcome.error, Question) and not outcome.dataset
    return replace(outcome, offers=_offers(outcome.reading, progress)) if refused else outcome


def _steps(
    reading: Reading,
    settings: Settings,
    check: Check,
    progress: Progress,
    answers: Mapping[str, Any],
) -> Iterator[ReadingResult]:
    """An outcome for each question, and a last one. Without an answer, the first is tried."""
    dataset, asked = None, set[str]()
    while True:
        try:
            dataset = dataset or reading.dataset(progress)
            check(dataset, settings)
        except InputError as error:
            if not isinstance(error, Question) or error.message in asked:
                yield ReadingResult(reading, settings, dataset, error)
                return
            asked.add(error.message)
            first = next(iter(error.choices))
            answer = answers.get(error.message, first if error.likely else None)
            yield ReadingResult(reading, settings, dataset, error, ((error, answer),))
            answer = first if answer is None else answer
            if dataset:
                settings = settings.changed(**{error.setting: answer})
            else:
                reading = reading.with_choices(reading.choices.answered(error.setting, answer))
        else:
            yield ReadingResult(reading, settings, dataset, None)
            return


def _offers(reading: Reading, progress: Progress) -> tuple[Question, ...]:
    grid, frame = reading.grid, reading.frame
    if not grid or grid.height * grid.cells.shape[1] > MOST_CELLS_RETRIED:
        return ()

    def works(choices: ImportChoices) -> bool:
        steps = _steps(reading.with_choices(choices), Settings(), lambda *_: None, progress, {})
        return [*steps][-1].error is None

    tried = reading.plan and reading.plan.shape
    shapes = {
        shape.name: f"Read as {shape.title.lower()}"
        for shape in (possible_shapes(frame) if frame else ())
        if shape is not tried and works(replace(reading.choices, shape=shape.name, roles=()))
    }
    sheets = {
        name: f"Read the sheet {quoted(name)}"
        for name in reading.usable_sheets(progress)
        if name != grid.sheet
    }
    offers = (
        Question("It can be read in another way.", "shape", shapes),
        Question("Another sheet can be read.", "sheet", sheets),
    )
    return tuple(offer for offer in offers if offer.choices)
