"""Choosing among a workbook's sheets, by what they hold."""

from contextlib import suppress

from ...core import limits
from ...core.errors import InputError, Question
from ...core.work import Progress
from .choices import ImportChoices
from .formats import reader_for
from .framing import find_frame
from .link_list import LINK_LIST
from .parsed_sheet import ParsedSheet
from .shapes import likely_shapes
from .source import Source
from .table import TABLE
from .table_roles import judge_table
from .workbook import read_workbook, sheet_starts

# The first sheet is read without a question unless another holds this many times as much.
LARGER = 2


def sheet_sizes(source: Source, progress: Progress) -> dict[str, int]:
    """About how many values each sheet would give, of those that would give any."""
    content, sizes = source.content or b"", {}
    starts = sheet_starts(content, progress) if reader_for(content) is read_workbook else []
    for grid in starts if len(starts) > 1 else ():
        with suppress(InputError):
            sizes[grid.sheet] = _size(find_frame(grid, ImportChoices(), progress))
    return {name: size for name, size in sizes.items() if size}


def _size(frame: ParsedSheet) -> int:
    if len(frame) < 2 or len(frame.columns) < 2:
        return 0
    shapes = [*likely_shapes(frame, {})]
    if shapes == [LINK_LIST]:
        return limits.MAX_LINKS  # the sheets beside a network only describe it
    roles = judge_table(frame, {}).roles
    values = sum(c.profile.known for c in frame.columns if roles[c.name] == "feature")
    return values if shapes == [TABLE] else max(values, 3 * len(frame))


def likely_sheet(sizes: dict[str, int]) -> str | None:
    """The first that holds data. Raises a `Question` if a later one holds much more."""
    first = next(iter(sizes), None)
    if first and max(sizes.values()) > LARGER * sizes[first]:
        largest = max(sizes, key=sizes.__getitem__)
        names = {name: name for name in (largest, *sizes)}
        raise Question("Several sheets hold data. Which should be read?", "sheet", names, True)
    return first
