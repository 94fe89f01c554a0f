"""The order of an attribute's values."""

import re

import numpy as np

from ..core.words import sequence_order
from .dataset import Attribute


def in_order(texts: set[str], attribute: Attribute) -> list[str]:
    """Some of an attribute's values: numbers by size, and "Phase 2" before "Phase 10".

    Values that are not numbered follow the file, if its rows are sorted by them.
    """
    if attribute.numbers is None:
        known = attribute.texts[attribute.texts != ""]
        runs = known[np.append(True, known[1:] != known[:-1])].tolist() if len(known) else []
        numbered = all(re.search(r"\d", text) for text in texts)
        if not numbered and len(runs) == len(texts) and set(runs) == texts:
            return list(runs)
        # Among trenches A to Z, "I" and "V" are letters.
        romans = not any(len(text) == 1 and text not in "IVX" for text in texts)
        return sorted(texts, key=lambda text: sequence_order(text, romans))
    number = dict(zip(attribute.texts.tolist(), attribute.numbers.tolist(), strict=True))
    return sorted(texts, key=lambda text: (number.get(text, np.inf), text))
