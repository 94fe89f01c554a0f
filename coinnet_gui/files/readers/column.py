"""One column under its header. Each distinct text is read once, however often it occurs."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ...core.arrays import Flags, Floats, Ints, Texts
from ...core.words import spelling_key
from ...data.dataset import Attribute
from .cells import Cell, read_cells, tidy
from .profile import Profile

# A column with more distinct texts than this is judged on a sample of its cells.
JUDGED = 300
PROFILED_ROWS = 1000
_LEADING_ZERO = re.compile(r"\n *0\d")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    place: int  # in the grid
    named: bool
    codes: Ints  # each cell's place in `raw`
    raw: Texts  # the distinct cells
    decimal: str | None = None
    missing: frozenset[str] = frozenset()  # texts that the user wants read as missing

    @classmethod
    def of(cls, name: str, place: int, named: bool, cells: Texts) -> "Column":
        codes, raw = pd.factorize(cells)
        return cls(name, place, named, codes.astype(np.int32), raw)

    def take(self, rows: Ints | Flags) -> "Column":
        codes = self.codes[rows]
        used = np.bincount(codes, minlength=len(self.raw)) > 0
        return replace(self, codes=(np.cumsum(used, dtype=np.int32) - 1)[codes], raw=self.raw[used])

    def with_text(self, cells: Flags, text: str) -> "Column":
        raw = np.append(self.distinct, np.array([text], object))
        changed = replace(self, codes=np.where(cells, len(self.raw), self.codes), raw=raw)
        return changed.take(np.ones(len(cells), bool))

    @property
    def distinct(self) -> Texts:
        return self.raw

    def has(self, sign: str) -> bool:
        """Whether any cell holds this character."""
        return sign in self.joined

    @property
    def header(self) -> str:
        """As the file has it, so "" where CoinNet made the name up."""
        return self.name if self.named else ""

    @cached_property
    def profile(self) -> Profile:
        codes = self.codes[:: -(-len(self.codes) // PROFILED_ROWS) or 1]
        if len(self.raw) > len(codes):
            kinds, values = read_cells(self.raw[codes], self.decimal)
        else:
            kinds, values = self._read[0][codes], self._read[1][codes]
        return Profile.of(values, kinds == Cell.BLANK)

    @cached_property
    def examples(self) -> list[str]:
        """Some of the distinct texts."""
        texts = self.raw[:: -(-len(self.raw) // JUDGED) or 1].tolist()
        return [text.strip() for text in texts if text.strip()]

    @cached_property
    def joined(self) -> str:
        return "\n".join(self.distinct.tolist())

    @cached_property
    def filled(self) -> Flags:
        filled: Flags = np.fromiter(map(str.strip, self.raw), bool, len(self.raw))
        return np.ones(len(self.codes), bool) if filled.all() else filled[self.codes]

    @cached_property
    def tidied(self) -> Texts:
        """`distinct`, as labels."""
        return np.array([tidy(text) for text in self.distinct.tolist()], object)

    @cached_property
    def folded_codes(self) -> Ints:
        """Like `codes`, but the same where only capitals or spaces differ."""
        keys = np.array([spelling_key(text) for text in self.distinct.tolist()], object)
        return pd.factorize(keys)[0].astype(np.int32)[self.codes]

    @property
    def texts(self) -> Texts:
        return self.tidied[self.codes]

    @cached_property
    def _read(self) -> tuple[Ints, Floats]:
        kinds, values = read_cells(self.distinct, self.decimal)
        if self.missing:
            gaps = [text in self.missing for text in self.distinct.tolist()]
            kinds[gaps], values[gaps] = Cell.MISSING, np.nan
        return kinds, values

    @cached_property
    def kinds(self) -> Ints:
        return self._read[0][self.codes]

    @property
    def values(self) -> Floats:
        """NaN where a cell has no value, and the limit where it is below one."""
        return self._read[1][self.codes]

    @cached_property
    def numbers(self) -> Floats:
        """The values of the cells that are plain numbers."""
        return self.values[np.flatnonzero(self.kinds == Cell.NUMBER)]

    @cached_property
    def tally(self) -> Ints:
        """How many cells are of each `Cell` kind; in a long column, among a sample."""
        if len(self.raw) <= JUDGED:
            return np.bincount(
                self._read[0], np.bincount(self.codes, minlength=len(self.raw)), len(Cell)
            ).astype(int)
        sample = self.codes[self.filled][:: max(int(self.filled.sum()) // JUDGED, 1)]
        return np.bincount(read_cells(self.raw[sample], self.decimal)[0], minlength=len(Cell))

    @cached_property
    def numeric(self) -> bool:
        """Whether the column is meant to hold numbers, even if some cells spoil it."""
        wordy = self.tally[Cell.TEXT] + self.tally[Cell.MARK]
        meant = self.tally.sum() - wordy - self.tally[Cell.BLANK] - self.tally[Cell.MISSING]
        if meant >= wordy or not meant or not self.tally[Cell.TEXT]:
            return bool(meant or not wordy)
        # One or two words, however frequent, stand for gaps among many different numbers.
        kinds = read_cells(np.array(self.examples, object), self.decimal)[0]
        return bool(np.sum(kinds == Cell.TEXT) <= 2 and np.sum(kinds == Cell.NUMBER) >= 10)

    @property
    def has_doubts(self) -> bool:
        """Whether some cells are meant as numbers, but are none."""
        return bool(self.tally[Cell.BELOW_LIMIT : Cell.TEXT].any())

    @property
    def marked(self) -> bool:
        """Whether it holds marks of presence, such as x or yes. N beside S is no "no"."""
        return bool(self.tally[Cell.MARK] > 4 * self.tally[Cell.TEXT])

    @cached_property
    def zero_padded(self) -> bool:
        return bool(_LEADING_ZERO.search(f"\n{self.joined}"))

    def as_attribute(self, role: str) -> Attribute:
        """Numbers only if nothing is lost by it: `007` stays text, and `1.01` beside `1.010`."""
        coordinate = role if role in ("x", "y", "place") else ""
        if self.numeric and not self.zero_padded:
            kinds, values = self._read
            known = kinds == Cell.NUMBER
            clean = np.isin(kinds, (Cell.NUMBER, Cell.BLANK, Cell.MISSING)).all()
            lossless = len(np.unique(values[known])) == len(set(self.tidied[known]))
            if known.any() and clean and (lossless or coordinate):
                texts = np.where(known, self.tidied, "")[self.codes]
                return Attribute(self.name, texts, self.values, coordinate)
        return Attribute(self.name, self.texts, None, coordinate)
