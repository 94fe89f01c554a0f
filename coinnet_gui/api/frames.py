"""DataFrames in and out."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Flags, Texts
from ..core.errors import InputError, naming
from ..core.tables import as_table
from ..core.words import distinct_name, names_of, quoted
from ..data.dataset import Attribute, Axis, Dataset, Gaps, Samples
from ..data.listings import Listing, Numbers, Words
from ..files.readers.choices import ImportChoices
from ..files.readers.origin import Origin
from ..files.readers.source import FRAME, Source
from ..files.readers.table import TABLE


def frame_dataset(frame: pd.DataFrame) -> Dataset:
    """Nothing is guessed: the index gives the labels, and the numeric columns the features."""
    with naming(FRAME):
        labels, names, numeric = (
            _labels(frame.index, "row"),
            _labels(frame.columns, "column"),
            _numeric(frame),
        )
        if not len(labels):
            raise InputError("There are no rows.")
        if not numeric.any():
            raise InputError("No column holds numbers. Convert some, as with pandas.to_numeric.")
        values = frame.loc[:, numeric].to_numpy(float, na_value=np.nan)
        for row, column in np.argwhere(np.isinf(values))[:1]:
            cell = f"{quoted(labels[row])}, column {quoted(names[numeric][column])}"
            raise InputError(f"Row {cell} is infinite.")
    missing, gaps = np.isnan(values), None
    if missing.any():
        gaps = Gaps(as_table(missing.astype(float)), np.array(["NaN"], object), np.array([np.nan]))
    others = zip(names[~numeric], frame.loc[:, ~numeric].items(), strict=True)
    attributes = tuple(Attribute(name, _texts(column)) for name, (_, column) in others)
    table = as_table(np.where(missing, 0.0, values))
    samples = Samples(Axis(labels, attributes), Axis(names[numeric]), table, gaps)
    notes = (f"Not compared, since they are not numeric: {names_of(names[~numeric])}.",)
    return Dataset(FRAME, samples, notes if attributes else ())


def frame_origin(frame: pd.DataFrame, choices: ImportChoices) -> Origin:
    """The frame as a file that reads the same, for the options about reading and for projects."""
    roles, names = dict(choices.roles), _labels(frame.columns, "column")
    is_table = choices.shape in (None, TABLE.name) and {*roles.values()} <= {*TABLE.roles}
    sheet = frame.set_axis(names, axis=1).reset_index(drop=True)
    if is_table:
        given = {name.casefold() for name in roles}
        for name, numeric in zip(names, _numeric(frame), strict=True):
            if numeric and roles.get(name, "feature") == "feature":  # a blank would be no finds
                sheet[name] = sheet[name].astype(float).astype(object).fillna("NA")
            if name.casefold() not in given:
                roles[name] = choices.other_columns or ("feature" if numeric else "attribute")
        stated: dict[str, Any] = {"shape": TABLE.name, "samples_in": choices.samples_in or "rows"}
        choices = replace(choices, keep_totals=True, keep_spellings=True, **stated)
    labelled = (
        "id" not in roles.values() if is_table else not isinstance(frame.index, pd.RangeIndex)
    )
    if labelled:
        heading = distinct_name(str(frame.index.name or "id"), {n.casefold() for n in names}, "_")
        sheet.insert(0, heading, _texts(frame.index))
        roles |= {heading: "id"} if is_table else {}
    as_written: dict[str, Any] = {"separator": ",", "decimal": "point", "header_row": 1, "table": 0}
    choices = replace(choices, roles=tuple(roles.items()), **as_written)
    return Origin(Source.pasted(sheet.to_csv(index=False), FRAME), choices)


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


def _texts(values: "pd.Index[Any] | pd.Series[Any]") -> Texts:
    """The levels of an index are joined as the readers join the parts of a label."""
    if isinstance(values, pd.MultiIndex):
        return np.array([" / ".join(map(str, parts)) for parts in values], object)
    return np.where(values.isna(), "", np.array([str(each) for each in values.tolist()], object))


def _labels(index: "pd.Index[Any]", noun: str) -> Texts:
    labels = pd.Index(_texts(index))
    if (labels == "").any():
        raise InputError(f"A {noun} has no label.")
    if labels.has_duplicates:
        repeated = names_of(labels[labels.duplicated()].unique().tolist(), 5)
        raise InputError(f"Several {noun}s have the same label: {repeated}.")
    return labels.to_numpy(object)
