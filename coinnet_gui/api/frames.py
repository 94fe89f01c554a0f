"""DataFrames in and out."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..builders.kinds import SPARSE_SHARE
from ..core.arrays import Flags, Texts
from ..core.errors import InputError, Question, naming
from ..core.tables import as_table, has_negatives
from ..core.words import distinct_name, exact, names_of, quoted
from ..data.dataset import Attribute, Axis, Dataset, Gaps, Samples
from ..data.listings import Listing, Numbers, Words
from ..data.site_positions import compared_positions
from ..files.readers.choices import ImportChoices
from ..files.readers.origin import Origin
from ..files.readers.shapes import SHAPES
from ..files.readers.source import FRAME, Source
from ..files.readers.table import TABLE, kind_by_headers


def frame_dataset(frame: pd.DataFrame) -> Dataset:
    """No role is guessed: the index gives the labels, and the numeric columns the features."""
    with naming(FRAME):
        labels, names, numeric = (
            _labels(frame.index, "row"),
            _labels(frame.columns, "column"),
            _numeric(frame),
        )
        if not len(labels):
            raise InputError("There are no rows.")
        if not numeric.any():
            raise InputError(
                "No column holds numbers. For a list of links, give --source and --target; for a "
                "catalogue, --unit and --type."
            )
        values = frame.loc[:, numeric].to_numpy(float, na_value=np.nan)
        for row, column in np.argwhere(np.isinf(values))[:1]:
            cell = f"{quoted(labels[row])}, column {quoted(names[numeric][column])}"
            raise InputError(f"Row {cell} is infinite.")
        if np.array_equal(labels, names[numeric]) and np.allclose(values, values.T, equal_nan=True):
            shapes = {name: SHAPES[name].title for name in ("similarity", "distance", "table")}
            raise Question("Its rows and columns are the same. Is it a matrix?", "shape", shapes)
    missing, gaps = np.isnan(values), None
    if missing.any():
        gaps = Gaps(as_table(missing.astype(float)), np.array(["NaN"], object), np.array([np.nan]))
    others = zip(names[~numeric], frame.loc[:, ~numeric].items(), strict=True)
    texts = _levels(frame, names) | {name: _texts(column) for name, (_, column) in others}
    attributes = tuple(Attribute(*each) for each in texts.items())
    table = as_table(np.where(missing, 0.0, values))
    samples = Samples(Axis(labels, attributes), Axis(names[numeric]), table, gaps)
    if (table.data != 1).any():
        measured = dict(zip(names[numeric], (values % 1 != 0).any(axis=0).tolist(), strict=True))
        sparse = bool(np.mean(values == 0) >= SPARSE_SHARE)
        kind = kind_by_headers(measured, has_negatives(table), lambda: sparse)
        samples = replace(samples, known_kind=kind)
    notes = [f"Compared: {names_of(names[numeric])}."]
    notes += [f"Not compared, kept as attributes: {names_of(texts)}."] * bool(texts)
    if places := dict(compared_positions(samples)):
        notes.append(
            f"{names_of(places)} look like coordinates. If they are, give them as x and y."
        )
    return Dataset(FRAME, samples, tuple(notes))


def frame_origin(frame: pd.DataFrame, choices: ImportChoices) -> Origin:
    """The frame as a file that reads the same, for the options about reading and for projects."""
    roles = dict(choices.roles)
    if choices.shape in (None, TABLE.name) and {*roles.values()} <= {*TABLE.roles}:
        frame = frame.T.infer_objects() if choices.samples_in == "columns" else frame
        given, names = {name.casefold() for name in roles}, _labels(frame.columns, "column")
        guessed = dict.fromkeys(_levels(frame, names), "attribute") | {
            name: choices.other_columns or ("feature" if numeric else "attribute")
            for name, numeric in zip(names, _numeric(frame), strict=True)
        }
        guessed[_id_heading(frame)] = "ignore" if "id" in roles.values() else "id"
        roles = {
            name: role for name, role in guessed.items() if name.casefold() not in given
        } | roles
        as_it_is: dict[str, Any] = {
            "keep_totals": True,
            "keep_spellings": True,
            "samples_in": "rows",
        }
        choices = replace(choices, shape=TABLE.name, roles=tuple(roles.items()), **as_it_is)
    choices = replace(choices, separator=",", decimal="point", header_row=1, table=0)
    return Origin(frame_source(frame, roles, choices.shape == TABLE.name), choices)


def frame_source(frame: pd.DataFrame, roles: Mapping[str, str], numbered: bool = False) -> Source:
    """A plain index of row numbers is left out, unless the rows are to be `numbered`."""
    names, columns = _labels(frame.columns, "column"), dict[str, Texts]()
    levels = _levels(frame, names)
    if numbered or not (levels or isinstance(frame.index, pd.RangeIndex)):
        columns[_id_heading(frame)] = _texts(frame.index)
    columns |= levels
    for name, (_, column) in zip(names, frame.items(), strict=True):
        texts = _texts(column.astype(float) if column.dtype.kind == "b" else column)
        # Among finds, a blank would be read as 0.
        columns[name] = (
            np.where(texts == "", "NA", texts) if roles.get(name) == "feature" else texts
        )
    return Source.pasted(pd.DataFrame(columns).to_csv(index=False), FRAME)


def as_frame(listing: Listing) -> pd.DataFrame:
    def values(column: Words | Numbers) -> Any:
        if isinstance(column, Numbers):
            return column.values(slice(None))
        texts = pd.array([text or None for text in column.distinct.tolist()], "str")
        return texts if column.places is None else texts.take(column.places)

    frame = pd.DataFrame(dict(enumerate(map(values, listing.columns))))
    return frame.set_axis([column.name for column in listing.columns], axis=1)


def _numeric(frame: pd.DataFrame) -> Flags:
    return np.array([kind.kind in "biuf" for kind in frame.dtypes], bool)


def _levels(frame: pd.DataFrame, names: Texts) -> dict[str, Texts]:
    """The parts of an index that has several."""
    index, taken = frame.index, {name.casefold() for name in names}
    return {
        distinct_name(str(name or f"level {level}"), taken, "_"): _texts(
            index.get_level_values(level)
        )
        for level, name in enumerate(index.names if index.nlevels > 1 else ())
    }


def _id_heading(frame: pd.DataFrame) -> str:
    levels = frame.index.names if frame.index.nlevels > 1 else []
    taken = {str(name).casefold() for name in (*frame.columns, *levels)}
    return distinct_name(str(frame.index.name or "id"), taken, "_")


def _texts(values: "pd.Index[Any] | pd.Series[Any]") -> Texts:
    """The levels of an index are joined as the readers join the parts of a label."""
    if isinstance(values, pd.MultiIndex):
        return np.array([" / ".join(map(_text, parts)) for parts in values], object)
    return np.where(values.isna(), "", np.array([_text(each) for each in values.tolist()], object))


def _text(value: object) -> str:
    """As it would be typed: 1 and not 1.0, and a date without its midnight."""
    if isinstance(value, float):
        return exact(value)
    if isinstance(value, tuple | list | np.ndarray):
        return ", ".join(map(_text, value))
    return str(value).removesuffix(" 00:00:00" if isinstance(value, pd.Timestamp) else "")


def _labels(index: "pd.Index[Any]", noun: str) -> Texts:
    labels = pd.Index(_texts(index))
    if (labels == "").any():
        raise InputError(f"A {noun} has no label.")
    if labels.has_duplicates:
        repeated = names_of(labels[labels.duplicated()].unique().tolist(), 5)
        raise InputError(f"Several {noun}s have the same label: {repeated}.")
    return labels.to_numpy(object)
