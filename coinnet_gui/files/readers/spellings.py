"""Labels that were typed by hand, row after row."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...core.arrays import Ints, Texts
from ...core.words import listed, natural_order, quoted, spelling_key
from .cells import tidy
from .parsed_sheet import distinct_labels


@dataclass(frozen=True, eq=False)
class Labelled:
    codes: Ints  # each row's place in `labels`
    labels: Texts  # in natural order, so that the order of the rows changes nothing
    note: str = ""


def labelled(codes: Ints, typed: Texts, keep_spellings: bool) -> Labelled:
    """Unless they are kept apart, `Bowl`, `bowl` and `Bowl ` are one, under the commonest form."""
    tidied = [tidy(text) for text in typed.tolist()]
    keys = typed if keep_spellings else np.array([spelling_key(text) for text in tidied], object)
    group, _ = pd.factorize(keys)
    commonest_last = np.argsort(np.bincount(codes, minlength=len(typed))[::-1], kind="stable")
    spelling = np.empty(group.max() + 1, np.intp)
    spelling[group[::-1][commonest_last]] = len(typed) - 1 - commonest_last
    labels = distinct_labels([tidied[place] for place in spelling])[0]
    order = np.array(sorted(range(len(labels)), key=lambda place: natural_order(labels[place])))

    forms: dict[int, list[str]] = {}
    for place in np.flatnonzero(np.bincount(group)[group] > 1):
        forms.setdefault(group[place], []).append(quoted(typed[place]))
    merged = listed((" = ".join(same) for same in forms.values()), len(forms), joint="; ")
    note = f"Read as the same, since only capitals or spaces differ: {merged}." if forms else ""
    return Labelled(np.argsort(order)[group][codes], np.array(labels, object)[order], note)
