"""Opening a file: the readers' steps, in order."""

from dataclasses import dataclass, field, replace

from ...core import limits
from ...core.errors import InputError, naming
from ...core.words import listed, quoted
from ...core.work import Progress
from ...project.dataset import Dataset
from .catalogue import CATALOGUE
from .cells import tidy
from .choices import ENCODINGS, ImportChoices
from .delimited import read_delimited
from .formats import read_grid, reader_for
from .frame import Frame, find_frame
from .grid import Grid
from .joining import join
from .link_list import LINK_LIST
from .matrix import DISTANCES, SIMILARITIES, is_square
from .origin import Origin
from .plan import Plan
from .source import Source
from .table import TABLE
from .table_roles import has_types_in_rows

SAMPLED_BYTES = 2_000_000
# In the order in which they are tried.
SHAPES = {shape.name: shape for shape in (DISTANCES, SIMILARITIES, LINK_LIST, CATALOGUE, TABLE)}


@dataclass(eq=False)
class Reading:
    """One source under one set of choices. After an error it holds the steps that did succeed."""

    source: Source
    choices: ImportChoices
    grid: Grid | None = None
    frame: Frame | None = None
    plan: Plan | None = None
    # The attribute table's grid and frame, and the column that it was joined by.
    joined: "Reading | None" = field(default=None, repr=False)
    joined_by: str = ""

    def with_choices(self, choices: ImportChoices) -> "Reading":
        """A new reading, which keeps the steps that the changed choices do not affect."""

        def same(*names: str) -> bool:
            return all(getattr(choices, name) == getattr(self.choices, name) for name in names)

        grid = self.grid if same("sheet", "encoding", "separator") else None
        frame = (
            self.frame if grid and same("header_row", "decimal", "samples_in", "shape") else None
        )
        return Reading(self.source, choices, grid, frame)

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
    def origin(self) -> Origin:
        """Once the dataset has been read."""
        assert self.grid and self.plan
        grid, frame = self.grid, self.plan.frame
        as_read = replace(
            self.choices,
            sheet=grid.sheet or None,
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
        frame = self._frame(progress)
        with naming(self.name):
            progress("Reading the values", None)
            self.plan = make_plan(frame, self.choices)
            content, notes = self.plan.shape.interpret(self.plan)
        if wanted := self.choices.join:
            self.joined = Reading(
                wanted.source, ImportChoices(sheet=wanted.sheet, samples_in="rows")
            )
            attributes = self.joined._frame(progress)
            self.choices = replace(self.choices, join=replace(wanted, source=self.joined.source))
            with naming(self.joined.name):
                content, self.joined_by, more = join(content, attributes, wanted.by)
            notes += more
        first = f"Read as {self.plan.shape.title.lower()}."
        return Dataset(
            self.name, content, (first, *_format_notes(frame.grid), *frame.notes, *notes)
        )

    def _frame(self, progress: Progress) -> Frame:
        with naming(self.name):
            self.source = self.source.loaded()
            if not self.grid:
                _check_length(self.source, self.choices, progress)
            self.grid = self.grid or read_grid(self.source, self.choices, progress)
        with naming(self.name):
            if self.frame is None:
                if self.grid.nodes:  # a graph file, whose cells were laid out by its reader
                    self.choices = replace(self.choices, header_row=None, samples_in=None)
                frame = find_frame(self.grid, self.choices, progress)
                free = self.choices.samples_in is None and self.choices.shape in (None, "table")
                if free and has_types_in_rows(frame) and not is_square(frame):
                    frame = find_frame(
                        self.grid, replace(self.choices, samples_in="columns"), progress
                    )
                self.frame = frame
        return self.frame


def read_dataset(source: Source, choices: ImportChoices, progress: Progress) -> Dataset:
    return Reading(source, choices).dataset(progress)


def read_labels(source: Source, progress: Progress) -> frozenset[str]:
    """The first column of a file, or its only row."""
    with naming(source.name):
        grid = read_grid(source, ImportChoices(), progress)
        if grid.separator == " ":  # labels hold spaces
            grid = read_grid(source, ImportChoices(separator="\t"), progress)
    cells = grid.whole().cells
    line = cells[0] if len(cells) == 1 else next((c for c in cells.T if any(c)), cells[0])
    return frozenset(map(tidy, line)) - {""}


def make_plan(frame: Frame, choices: ImportChoices) -> Plan:
    fixed = {frame.column(name).name: role for name, role in choices.roles}
    if choices.other_columns:
        fixed = {c.name: fixed.get(c.name, choices.other_columns) for c in frame.columns}
    if frame.grid.nodes:
        shape = LINK_LIST
    elif choices.shape:
        # An adjacency matrix is a network too.
        adjacency = choices.shape == LINK_LIST.name and not fixed and is_square(frame)
        shape = SIMILARITIES if adjacency else SHAPES[choices.shape]
    else:
        possible = [s for s in SHAPES.values() if set(fixed.values()) <= set(s.roles)] or [TABLE]
        shape = next((shape for shape in possible if shape.recognises(frame)), possible[-1])
    for name, role in fixed.items():
        if role not in shape.roles:
            raise InputError(
                f"In {shape.title.lower()}, {quoted(name)} cannot have the role “{role}”."
            )
    return Plan(frame, shape, shape.propose(frame, fixed), choices)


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
        shape = make_plan(
            find_frame(read_grid(start, choices, progress), choices, progress), choices
        ).shape
    except InputError:
        return  # reading it all will say what is wrong
    if shape is TABLE:
        raise InputError(
            f"This table has {rows:,} rows. The limits are {limits.MAX_TABLE_ROWS:,} rows, and "
            f"{limits.MAX_NODES:,} nodes."
        )
    if shape is LINK_LIST:
        limits.check_links(rows - 1)


def _format_notes(grid: Grid) -> list[str]:
    others = [name for name in grid.sheets if name != grid.sheet]
    if others:
        return [f"Other sheets, not read: {listed(map(quoted, others), len(others))}."]
    if grid.encoding and not grid.encoding.startswith("utf"):
        return [
            f"The text’s encoding is taken to be {ENCODINGS.get(grid.encoding, grid.encoding)}."
        ]
    return []
