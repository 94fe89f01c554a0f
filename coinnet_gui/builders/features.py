"""From the user's table to the scaled features of each node."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
import scipy

from ..core.arrays import Flags, Floats, Table, Texts
from ..core.errors import InputError
from ..core.limits import check_magnitudes, check_nodes
from ..core.measures import MEASURES, Measure
from ..core.scaling import SCALINGS, Kind, Needs, Scaling
from ..core.tables import as_table, has_negatives
from ..core.words import counted, exact, names_of, quoted
from ..data.dataset import Axis, Samples
from ..data.missing import valueless, without_missing
from ..data.subset import LeftOut, grouped, without_chosen, without_extremes
from ..settings.sections import DataSettings
from .kinds import kind_of
from .periods import Periods, in_period, periods_of, too_few_in


@dataclass(frozen=True)
class Objection:
    """Why a choice makes no sense for the data: in a few words for a menu, and in full."""

    brief: str
    sentence: str


ALL_PRESENT = Objection(
    "nothing is absent", "Every value is above 0, so by presence alone all nodes are identical."
)


@dataclass(frozen=True, eq=False)
class Prepared:
    """A table with no missing values, and what can be done with it."""

    samples: Samples
    periods: Periods
    kind: Kind
    kind_reason: str
    notes: tuple[str, ...]
    filled: str  # how missing values were filled in, if any were
    # The first cell below 0, and the first that is not above 0, in words.
    negative_cell: str
    unloggable_cell: str
    left_out: tuple[LeftOut, ...]
    # Rows and columns of the file that held nothing, whatever has been filled in since.
    empty_rows: Flags
    empty_columns: Flags

    def by_node(self, side: str) -> tuple[Axis, Axis, Table]:
        """The "rows" or "columns", the other side, and the unscaled values with a row for each."""
        samples = self.samples
        if side == "columns":
            return samples.columns, samples.rows, self._turned
        return samples.rows, samples.columns, samples.values

    @cached_property
    def _turned(self) -> Table:
        return as_table(self.samples.values.T)

    @cached_property
    def counts_finds(self) -> bool:
        """Whether the values are numbers of finds, which weights and percentages are not."""
        return self.kind.name == "counts" and not self.are_shares

    @cached_property
    def are_shares(self) -> bool:
        """Whether every row adds up to 1, or to 100, rounding aside."""
        totals = self.totals("rows")
        return any(np.allclose(totals[totals > 0], whole, rtol=0.025) for whole in (1, 100))

    def totals(self, side: str) -> Floats:
        """How much each of the "rows" or the "columns" holds."""
        return np.asarray(
            self.samples.numeric_values.sum(axis=1)
            if side == "rows"
            else self.samples.values.sum(axis=0),
            float,
        )

    def two_mode_objection(self) -> Objection | None:
        if not self.kind.of_finds:
            sentence = (
                "A two-mode network links contexts to the types found in them, so it needs "
                "counts or presences."
            )
            return Objection("needs counts or presences", sentence)
        return None

    def kind_objection(self, kind: Kind) -> Objection | None:
        if kind.name != "measurements" and self.negative_cell:
            sentence = f"{kind.title} cannot be negative, but {self.negative_cell}."
            return Objection("never negative", sentence)
        return None

    def measure_objection(self, measure: Measure) -> Objection | None:
        if measure.implies and self.negative_cell:
            return Objection(
                "not for negative values",
                f"{measure.title} is for counts or presences, which cannot be negative, "
                f"but {self.negative_cell}.",
            )
        return None

    def scaling_objection(self, scaling: Scaling, measure: Measure) -> Objection | None:
        name = quoted(scaling.name)
        if not measure.accepts(scaling.name):
            basis = "unscaled counts" if measure.implies == "none" else measure.implies
            sentence = f"{measure.title} works on {basis}, so the scaling {name} does not apply."
            return Objection("not with this measure", sentence)
        cells = {Needs.NO_NEGATIVES: self.negative_cell, Needs.POSITIVES: self.unloggable_cell}
        if cell := cells.get(scaling.needs):
            needs = f"needs {scaling.needs.value}"
            return Objection(needs, f"The scaling {name} {needs}, but {cell}.")
        return None

    def futility(self, scale: str | None) -> Objection | None:
        """Why a scaling that is allowed would show nothing."""
        rows, columns = self.samples.values.shape
        full = self.samples.values.nnz == rows * columns and not self.negative_cell
        return ALL_PRESENT if scale == "presence" and full else None

    def suggested_scale(self, measure: Measure) -> str:
        has_no_logs = self.kind.scale == "clr" and self.unloggable_cell
        return measure.implies or ("standardise" if has_no_logs else self.kind.scale)


@dataclass(frozen=True, eq=False)
class Features:
    """One row for each node."""

    nodes: Axis
    names: Texts
    table: Table
    empty: Flags
    scaling: Scaling
    notes: tuple[str, ...]

    @cached_property
    def signed(self) -> bool:
        return has_negatives(self.table)


def _check_enough(samples: Samples, settings: DataSettings) -> None:
    if len(samples.columns if settings.nodes == "columns" else samples.rows) < 2:
        line = "column" if settings.nodes == "columns" else "row"
        raise InputError(f"There is only one {line} of data, and a network needs at least two.")


def prepare(original: Samples, settings: DataSettings) -> Prepared:
    """The kind is judged on all the data, so that leaving something out never changes it."""
    _check_enough(original, settings)
    check_magnitudes(original.values.data, partial(_cell_of_value, original))
    kind, reason = kind_of(original, settings)
    zero_is_absence, subset = kind.of_finds, settings.subset
    left_out: list[LeftOut] = []
    chosen = without_chosen(original, subset, left_out)
    samples, filled = without_missing(chosen, zero_is_absence, settings.missing, left_out)
    periods = periods_of(original.rows, settings)
    samples, unplaced = in_period(samples, kind, periods, settings, left_out)
    periods = replace(periods, has_unplaced=bool(unplaced))
    samples = grouped(samples, subset, kind, left_out)
    with too_few_in(periods):
        samples = without_extremes(samples, subset, left_out)
        if periods.in_view:
            _check_enough(samples, settings)

    notes = [each.sentence(kind.nouns[each.side]) for each in left_out] + [filled, *unplaced]
    if zero_is_absence and chosen.blank is not None:
        notes.append(f"{counted(int(chosen.blank.sum()), 'blank cell')} read as 0.")
    if subset.group_by:
        notes.append(
            f"Grouped by {quoted(subset.group_by)} into {counted(len(samples.rows), 'row')}."
        )
    empty = [
        np.array([label in unknown for label in axis.labels.tolist()], bool)
        | (zero_is_absence & (samples.values.count_nonzero(axis=across) == 0))
        for axis, across, unknown in zip(
            (samples.rows, samples.columns), (1, 0), valueless(chosen, zero_is_absence), strict=True
        )
    ]
    cells = _first_cell(samples, np.less), _first_cell(samples, np.less_equal)
    said, gone = tuple(filter(None, notes)), tuple(left_out)
    return Prepared(samples, periods, kind, reason, said, filled, *cells, gone, *empty)


def _cell_of_value(samples: Samples, place: int) -> str:
    row = int(np.searchsorted(samples.values.indptr, place, "right")) - 1
    return samples.cell_name(row, samples.values.indices[place])


def _first_cell(samples: Samples, compare: np.ufunc) -> str:
    """The first number that compares so with 0, in words; "" if there is none."""
    values = samples.numeric_values
    if not values.shape[1] or not (rows := compare(values.min(axis=1).toarray(), 0)).any():
        return ""
    row = int(rows.argmax())
    cells = values[[row]].toarray()[0]
    column = int(compare(cells, 0).argmax())
    return f"{samples.cell_name(row, samples.numeric_columns[column])} is {exact(cells[column])}"


def scaling_for(prepared: Prepared, settings: DataSettings) -> Scaling:
    """What the measure implies comes first, then the user's choice, then the kind's suggestion."""
    measure = MEASURES[settings.measure]
    chosen = SCALINGS[settings.scale or prepared.suggested_scale(measure)]
    if objection := (
        prepared.measure_objection(measure)
        or prepared.kind_objection(prepared.kind)
        or prepared.scaling_objection(chosen, measure)
    ):
        raise InputError(objection.sentence)
    if measure.implies and chosen.name not in measure.also_accepts:
        return SCALINGS[measure.implies]
    return chosen


def scale(prepared: Prepared, settings: DataSettings) -> Features:
    samples, by_row = prepared.samples, settings.nodes == "rows"
    nodes, across = (samples.rows, samples.columns) if by_row else (samples.columns, samples.rows)
    _check_enough(samples, settings)
    check_nodes(len(nodes))
    scaling, notes = scaling_for(prepared, settings), []
    table = scaled_table(samples, scaling, by_row)
    empty = prepared.empty_rows if by_row else prepared.empty_columns

    if (
        scaling.drops_constants
        and (constant := table.count_nonzero(axis=0 if by_row else 1) == 0).any()
    ):
        if constant.all():
            raise InputError("All rows are identical, so there is nothing to standardise.")
        names = names_of(samples.columns.labels[constant])
        notes.append(f"Left out, because the value never varies: {names}.")
        if by_row:
            varying = np.flatnonzero(~constant)
            table, across = table[:, varying], across.take(varying)
        else:
            empty = empty | constant

    if prepared.kind.scale == "clr" and prepared.unloggable_cell and not settings.scale:
        notes.append(f"Log-ratios need values above 0, but {prepared.unloggable_cell}.")
    if futility := prepared.futility(scaling.name):
        notes.append(futility.sentence)
    if settings.measure == "pearson" and table.shape[1] < 2:
        notes.append("A correlation needs at least two values for each node.")
    if empty.any():
        notes.append(f"{counted(int(empty.sum()), 'node has', 'nodes have')} no values to compare.")
    return Features(nodes, across.labels, table, empty, scaling, tuple(notes))


def scaled_table(samples: Samples, scaling: Scaling, by_row: bool) -> Table:
    """With a row for each node."""
    first = scaling.before_transposing
    table = _scaled_beside_categories(samples, scaling) if first else samples.values
    table = table if by_row else as_table(table.T)
    return table if first else scaling.apply(table)


def _scaled_beside_categories(samples: Samples, scaling: Scaling) -> Table:
    """Categories stay 0 or 1, so that each such feature weighs about as much as one measurement."""
    if samples.categorical is None:
        return scaling.apply(samples.values)
    if samples.categorical.all():
        return samples.values
    # The categories are always the last columns.
    parts = [
        scaling.apply(samples.numeric_values),
        samples.values[:, np.flatnonzero(samples.categorical)],
    ]
    return as_table(scipy.sparse.hstack(parts))
