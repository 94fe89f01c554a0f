"""Which side of T is linked.

A pair's *score* is its similarity times the sign, so that every rule keeps the scores above
some cut, and the rest of the code is written once for both directions.
"""

from dataclasses import dataclass

# A similarity this close to T is a tie, and one this close to 0 is 0: rounding decides no link.
TIE = 1e-12


@dataclass(frozen=True, kw_only=True)
class Cutoff:
    sign: float = 1.0
    keeps_ties: bool = True

    def cut(self, threshold: float) -> float:
        """Pairs that score above this are linked."""
        return self.sign * threshold + (-TIE if self.keeps_ties else TIE)

    def floor(self, threshold: float) -> float:
        """Pairs that score above this are linked or tied."""
        return self.sign * threshold - TIE
