"""Opening a file: the readers' steps, in order."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, cast

from ...core import limits
from ...core.errors import InputError, Question, naming
from ...core.words import names_of, quoted
from ...core.work import Progress
from ...data.dataset import Dataset, ImportedNetwork, Samples
from .cells import tidy
from .choices import ImportChoices, Join
from .delimited import read_delimited
from .formats import read_grid, reader_for
from .framing import find_frame, turned, without_repeated_headers
from .grid import Grid
from .header_row import LISTINGS
from .joining import join
from .link_list import LINK_LIST
from .orientation import is_turned
from .origin import Origin
from .parsed_sheet import ParsedSheet
from .plan import Plan
from .shapes import make_plan, shape_of
from .sheets import likely_sheet, sheet_sizes
from .source import Source
from .stacks import stacked_tables
from .table import TABLE
from .text_encodings import ENCODINGS

SAMPLED_BYTES = 2_000_000
Result = TypeVar("Result")


@dataclass(eq=False)
class Reading:
    """One source under one set of choices. After an error it holds the steps that did succeed."""

    source: Source
    choices: ImportChoices
    grid: Grid | None = None
    frame: ParsedSheet | None = None
    plan: Plan | None = None
    # If the sheet holds several tables, the values of `ImportChoices.table` and their titles.
    tables: dict[int, str] = field(default_factory=dict)
    # The attribute table's grid and frame, and the column that it was joined by.
    joined: "Reading | None" = field(default=None, repr=False)
    joined_by: str = ""
    # The last result of each slow step, with the choices that it rests on.
    _kept: dict[str, tuple[object, Any]] = field(default_factory=dict, repr=False)

    def with_choices(self, choices: ImportChoices) -> "Reading":
        """A new reading, which keeps the steps that the changed choices do not affect."""
        return Reading(self.source, choices, _kept=self._kept)

    def afresh(self) -> "Reading":
        """The same choices, on the files as they are now."""
        join = self.choices.join
        join = join and replace(join, source=join.source.forgotten())
        return Reading(self.source.forgotten(), replace(self.choices, join=join))

    @property
    def name(self) -> str:
        several = self.grid and len(self.grid.sheets) > 1
        return (
            f"{self.source.name}, sheet {quoted(self.grid.sheet)}"
            if self.grid and several
            else self.source.name
        )

    @property
    def can_gain_nodes(self) -> bool:
        """From a joined table. Unlike a graph file, a list of links cannot name a lone node."""
        return bool(self.plan and self.plan.shape is LINK_LIST and not self.plan.frame.grid.nodes)

    @property
    def origin(self) -> Origin:
        """Once the dataset has been read."""
        assert self.grid and self.plan
        grid, frame = self.grid, self.plan.frame
        as_read = replace(
            self.choices,
            sheet=grid.sheet or None,
            table=self.choices.table or 0,
            encoding=grid.encoding or None,
            separator=grid.separator or None,
            decimal=frame.decimal,
            header_row=frame.header_row,
            samples_in="columns" if frame.turned_at else "rows",
            shape=self.plan.shape.name,
            roles=tuple(self.plan.roles.items()),
        )
        if as_read.join and self.joined and self.joined.grid:
            join = replace(as_read.join, sheet=self.joined.grid.sheet or None, by=self.joined_by)
            as_read = replace(as_read, join=join)
        return Origin(self.source, self.choices, as_read)

    def dataset(self, progress: Progress) -> Dataset:
        self.grid = grid = self._grid(progress)
        with naming(self.name):
            self.frame = self._frame(grid, progress)
            progress("Reading the values", None)
            self.plan = make_plan(self.frame, self.choices)
            content, notes = self.plan.shape.interpret(self.plan)
        if self.choices.join:
            content, more = self._with_joined(content, self.choices.join, progress)
            notes += more
        first = f"Read as {self.plan.shape.title.lower()}."
        return Dataset(self.name, content, (first, *self._notes(grid), *self.frame.notes, *notes))

    def usable_sheets(self, progress: Progress) -> dict[str, int]:
        """A workbook's sheets that hold something to compare, and how many values."""
        return self._keep("sheets", None, lambda: sheet_sizes(self.source, progress))

    def _keep(self, step: str, key: object, work: Callable[[], Result]) -> Result:
        if step not in self._kept or self._kept[step][0] != key:
            self._kept[step] = key, work()
        return cast(Result, self._kept[step][1])

    def _grid(self, progress: Progress) -> Grid:
        def read() -> Grid:
            _check_length(self.source, choices, progress)
            return read_grid(self.source, choices, progress)

        with naming(self.name):
            self.source, choices = self.source.loaded(), self.choices
            if choices.sheet is None:
                choices = replace(choices, sheet=likely_sheet(self.usable_sheets(progress)))
            return self._keep("grid", (choices.sheet, choices.encoding, choices.separator), read)

    def _frame(self, grid: Grid, progress: Progress) -> ParsedSheet:
        if grid.nodes:  # a graph file, whose cells were laid out by its reader
            self.choices = replace(self.choices, header_row=None, samples_in=None)
            return find_frame(grid, self.choices, progress)
        self.frame = frame = self._chosen_table(grid, progress)
        if is_turned(frame, choices := self.choices):
            return self._keep("turned", frame, lambda: turned(frame, choices, progress))
        return frame

    def _chosen_table(self, grid: Grid, progress: Progress) -> ParsedSheet:
        def frame_of(step: str, choices: ImportChoices, rows: range) -> ParsedSheet:
            key = grid, rows, choices.header_row, choices.decimal, choices.shape in LISTINGS
            cut = grid if rows.stop == grid.height else replace(grid, cells=grid.cells[: rows.stop])
            return self._keep(step, key, lambda: find_frame(cut, choices, progress, rows.start))

        choices, rows = self.choices, range(grid.height)
        if choices.table == 0:
            return self._without_repeats(frame_of("frame", choices, rows))
        self.frame = whole = frame_of("frame", replace(choices, header_row=None), rows)
        tables = self._keep("tables", whole, lambda: stacked_tables(whole))
        self.tables = {number: table.title for number, table in enumerate(tables, 1)}
        if (choices.table or 1) > max(len(tables), 1):
            raise InputError(f"There is no table {choices.table} in the sheet.")
        if tables:
            self.tables[0] = "All, as one table"
            # A header row says which table is meant.
            number = choices.table or sum(t.rows.start < (choices.header_row or 0) for t in tables)
            if not number:
                message = f"The sheet holds {len(tables)} tables. Which one should be read?"
                raise Question(message, "table", self.tables, likely=True)
            self.choices, rows = replace(choices, table=number), tables[number - 1].rows
        plain = not tables and choices.header_row in (None, whole.header_row)
        return self._without_repeats(whole if plain else frame_of("table", choices, rows))

    def _without_repeats(self, frame: ParsedSheet) -> ParsedSheet:
        return self._keep("pages", frame, lambda: without_repeated_headers(frame))

    def _with_joined(
        self, content: Samples | ImportedNetwork, wanted: Join, progress: Progress
    ) -> tuple[Samples | ImportedNetwork, list[str]]:
        """If no sheet is named, the first whose labels match."""
        with naming(wanted.source.name):
            source = wanted.source.loaded()
        self.choices = replace(self.choices, join=replace(wanted, source=source))

        def from_sheet(sheet: str | None) -> tuple[Samples | ImportedNetwork, list[str]]:
            choices = ImportChoices(sheet=sheet, samples_in="rows", table=0)
            self.joined = other = Reading(source, choices)
            with naming(source.name):
                other.grid = read_grid(source, choices, progress)
            with naming(other.name):
                other.frame = other._frame(other.grid, progress)
                add_nodes = self.can_gain_nodes and not wanted.only_linked
                joined, self.joined_by, notes = join(content, other.frame, wanted.by, add_nodes)
            return joined, notes

        try:
            return from_sheet(wanted.sheet)
        except InputError:
            first = self.joined
            for sheet in first.grid.sheets if first and first.grid and not wanted.sheet else ():
                with suppress(InputError):
                    return from_sheet(sheet)
            self.joined = first
            raise

    def _notes(self, grid: Grid) -> list[str]:
        notes = [*grid.notes]
        others = [
            name + " (hidden)" * (name in grid.hidden_sheets)
            for name in grid.sheets
            if name != grid.sheet
        ]
        if others:
            notes.append(
                f"Other {'networks' if grid.nodes else 'sheets'}, not read: {names_of(others)}."
            )
        if self.choices.table and len(self.tables) > 1:
            others = [title for n, title in self.tables.items() if n not in (0, self.choices.table)]
            notes.append(f"Other tables, not read: {names_of(others)}.")
        if grid.encoding and not grid.encoding.startswith("utf"):
            title = ENCODINGS.get(grid.encoding, grid.encoding)
            notes.append(f"The text’s encoding is taken to be {title}.")
        return notes


def read_dataset(source: Source, choices: ImportChoices, progress: Progress) -> Dataset:
    return Reading(source, choices).dataset(progress)


def read_labels(source: Source, progress: Progress) -> frozenset[str]:
    """The first column of a file, or its only row."""
    with naming(source.name):
        grid = read_grid(source, ImportChoices(), progress)
        if grid.separator == " ":  # labels hold spaces
            grid = read_grid(source, ImportChoices(separator="\t"), progress)
    cells = grid.cells
    line = cells[0] if len(cells) == 1 else next((c for c in cells.T if any(c)), cells[0])
    return frozenset(map(tidy, line)) - {""}


def _check_length(source: Source, choices: ImportChoices, progress: Progress) -> None:
    """How many rows are too many depends on what they are, which the first of them tell."""
    content = source.content or b""
    if (
        reader_for(content) is not read_delimited
        or (rows := content.count(b"\n")) <= limits.MAX_TABLE_ROWS
    ):
        return
    try:
        start = Source(source.name, None, content[: content.rfind(b"\n", 0, SAMPLED_BYTES) + 1])
        frame = find_frame(read_grid(start, choices, progress), choices, progress)
        shape = shape_of(frame, choices)
    except InputError:
        return  # reading it all will say what is wrong
    if shape is TABLE:
        raise InputError(
            f"This table has {rows:,} rows. The limits are {limits.MAX_TABLE_ROWS:,} rows, and "
            f"{limits.MAX_NODES:,} nodes."
        )
    if shape is LINK_LIST:
        limits.check_links(rows - 1)
