"""What a file would give under some choices. Worked out on the worker thread."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ...builders.builder import Builder
from ...builders.features import Prepared
from ...core.arrays import Flags, Ints
from ...core.errors import InputError, Question
from ...core.work import Progress
from ...data.dataset import Dataset, Samples
from ...figures.scene import check_appearance
from ...files.readers.cells import Cell
from ...files.readers.choices import ImportChoices
from ...files.readers.plan import Plan
from ...files.readers.questions import read_with_questions
from ...files.readers.reading import Reading
from ...files.readers.unreadable import unreadable
from ...project.fitting import fitted
from ...project.project import Project
from ...settings.recipe import Settings

DOUBTFUL, MISSING = 1, 2


@dataclass(frozen=True, eq=False)
class Preview:
    reading: Reading
    settings: Settings
    unanswered: tuple[ImportChoices, Settings]  # those two, less the answers to the questions
    dataset: Dataset | None = None
    error: InputError | None = None
    questions: tuple[tuple[Question, Any], ...] = ()
    offers: tuple[Question, ...] = ()
    sentence: str = ""
    notes: tuple[str, ...] = ()
    prepared: Prepared | None = None
    # For each row of the grid, whether it holds data; and by column, which cells need a look.
    data_rows: Flags | None = None
    marks: dict[int, Ints] = field(default_factory=dict)
    first_mark: tuple[int, int] | None = None


def preview_of(
    reading: Reading,
    settings: Settings,
    progress: Progress,
    answers: Mapping[str, Any] | None = None,
) -> Preview:
    """Settings from before an edit or a reload are kept, unless they no longer fit the data."""
    passed: list[Builder] = []

    def check(dataset: Dataset, settings: Settings) -> None:
        project = Project(dataset, settings, progress)
        check_appearance(project)
        passed.append(project.builder)

    found = read_with_questions(reading, settings, check, progress, answers)
    dataset, error = found.dataset, found.error
    plain = Settings.of(kind=settings.data.kind, missing=settings.data.missing)
    if dataset and error and not isinstance(error, Question) and settings != plain:
        fitting, changes = fitted(Project(dataset, found.settings, progress))
        tried = preview_of(reading, fitting if changes else plain, progress, answers)
        changes = changes or [f"The settings will start afresh. {error}"]
        return replace(tried, notes=(*changes, *tried.notes))
    preview = Preview(
        found.reading,
        found.settings,
        (reading.choices, settings),
        dataset,
        error,
        found.questions,
        found.offers,
        notes=dataset.notes if dataset else (),
    )
    if not error:
        builder = passed[0]
        prepared = builder.prepared if isinstance(builder.dataset.content, Samples) else None
        preview = replace(preview, sentence=builder.size, notes=builder.notes, prepared=prepared)
    return _marked(preview, found.reading.plan) if found.reading.plan else preview


def _marked(preview: Preview, plan: Plan) -> Preview:
    frame, marks = plan.frame, dict[int, Ints]()
    data_rows = np.zeros(frame.grid.height, bool)
    data_rows[frame.sheet_rows - 1] = True
    blank_is_zero = not preview.prepared or preview.prepared.kind.of_finds
    if isinstance(preview.error, Question) and preview.error.setting == "missing":
        blank_is_zero = " is blank" not in str(preview.error)
    for column in frame.columns:
        role = plan.roles[column.name]
        if role in ("feature", "count", "weight") and (column.numeric or column.marked):
            gaps = [Cell.MISSING, Cell.BELOW_LIMIT, *([] if blank_is_zero else [Cell.BLANK])]
            found = DOUBTFUL * unreadable(column) + MISSING * np.isin(column.kinds, gaps)
        elif role in ("id", "unit", "type", "source", "target"):
            found = MISSING * ~column.filled
        else:
            continue
        if found.any():
            marks[column.place] = np.zeros(len(data_rows), np.int8)
            marks[column.place][frame.sheet_rows - 1] = found
    firsts = [
        (kind, int(np.argmax(cells == kind)), place)
        for place, cells in marks.items()
        for kind in (DOUBTFUL, MISSING)
        if (cells == kind).any()
    ]
    first = min(firsts)[1:] if firsts else None
    return replace(preview, data_rows=data_rows, marks=marks, first_mark=first)
