"""What a file would give under some choices. Worked out on the worker thread."""

from dataclasses import dataclass, field, replace

import numpy as np

from ...core.arrays import Flags, Ints
from ...core.errors import InputError, Question
from ...core.work import Progress
from ...figures.scene import check_appearance
from ...files.readers.cells import Cell
from ...files.readers.plan import Plan
from ...files.readers.reading import Reading
from ...files.readers.table import unreadable
from ...project.analysis import Analysis
from ...project.dataset import Dataset
from ...project.features import Prepared
from ...project.mismatches import fitted
from ...project.report import data_size
from ...project.settings import Settings
from ...project.stages import Project

DOUBTFUL, MISSING = 1, 2


@dataclass(frozen=True, eq=False)
class Preview:
    reading: Reading
    settings: Settings
    dataset: Dataset | None = None
    error: InputError | None = None
    sentence: str = ""
    notes: tuple[str, ...] = ()
    prepared: Prepared | None = None
    # For each row of the grid, whether it holds data; and by column, which cells need a look.
    data_rows: Flags | None = None
    marks: dict[int, Ints] = field(default_factory=dict)
    first_mark: tuple[int, int] | None = None


def preview_of(reading: Reading, settings: Settings, progress: Progress) -> Preview:
    preview = Preview(reading, settings)
    try:
        preview = replace(preview, dataset=reading.dataset(progress))
        preview = _tried(preview, progress)
    except InputError as error:
        preview = replace(
            preview, error=error, notes=preview.dataset.notes if preview.dataset else ()
        )
    return _marked(preview, reading.plan) if reading.plan else preview


def _tried(preview: Preview, progress: Progress) -> Preview:
    """Settings from before an edit or a reload are kept, unless they no longer fit the data."""
    assert preview.dataset
    settings = preview.settings
    plain = Settings(kind=settings.kind, missing=settings.missing)
    analysis = Analysis(Project(preview.dataset), settings, progress)
    try:
        check_appearance(analysis)
        prepared = None if analysis.original else analysis.prepared
        return replace(
            preview, sentence=data_size(analysis), notes=analysis.notes, prepared=prepared
        )
    except InputError as error:
        if isinstance(error, Question) or settings == plain:
            raise
        fitting, changes = fitted(analysis)
        if changes:
            tried = _tried(replace(preview, settings=fitting), progress)
            return replace(tried, notes=(*changes, *tried.notes))
        tried = _tried(replace(preview, settings=plain), progress)
        return replace(tried, notes=(f"The settings will start afresh. {error}", *tried.notes))


def _marked(preview: Preview, plan: Plan) -> Preview:
    frame, marks = plan.frame, dict[int, Ints]()
    data_rows = np.zeros(frame.grid.height, bool)
    data_rows[frame.sheet_rows - 1] = True
    blank_is_zero = not preview.prepared or preview.prepared.kind.name != "measurements"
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
