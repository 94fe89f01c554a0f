"""Opening a file: the readers' steps, in order."""

from pathlib import Path

from ...core import limits
from ...core.errors import InputError, naming
from ...core.words import quoted
from ...core.work import Progress
from ...project.dataset import Dataset
from .choices import ImportChoices
from .delimited import read_delimited
from .frame import Frame, find_frame
from .link_list import LINK_LIST
from .plan import Plan
from .table import TABLE

# In the order in which they are tried.
SHAPES = {shape.name: shape for shape in (LINK_LIST, TABLE)}


def read_dataset(path: Path, choices: ImportChoices, progress: Progress) -> Dataset:
    with naming(path.name or str(path)):
        progress("Reading the file", None)
        grid = read_delimited(_content(path), choices, progress)
        plan = make_plan(find_frame(grid, choices, progress), choices)
        progress("Reading the values", None)
        content, notes = plan.shape.interpret(plan)
    return Dataset(path.name, content, (*plan.frame.notes, *notes))


def make_plan(frame: Frame, choices: ImportChoices) -> Plan:
    fixed = {frame.column(name).name: role for name, role in choices.roles}
    if choices.shape:
        shape = SHAPES[choices.shape]
    else:
        possible = (s for s in SHAPES.values() if set(fixed.values()) <= set(s.roles))
        shape = next((shape for shape in possible if shape.recognises(frame)), TABLE)
    for name, role in fixed.items():
        if role not in shape.roles:
            raise InputError(
                f"In {shape.title.lower()}, {quoted(name)} cannot have the role “{role}”."
            )
    return Plan(frame, shape, shape.propose(frame, fixed), choices)


def _content(path: Path) -> bytes:
    try:
        if (size := path.stat().st_size) > limits.MAX_FILE_BYTES:
            raise InputError(f"The file is {size / 1e9:.1f} GB, and the limit is 1 GB.")
        return path.read_bytes()
    except FileNotFoundError as error:
        raise InputError(f"The file was not found in {path.absolute().parent}.") from error
    except OSError as error:
        raise InputError(f"The file cannot be read ({error.strerror}).") from error
