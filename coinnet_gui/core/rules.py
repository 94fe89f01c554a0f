"""The rules that decide which pairs are linked.

A pair's *score* is its similarity times the rule's sign, so that every rule keeps the scores above
some cut, and the rest of the code is written once for both directions.
"""

from dataclasses import dataclass

# A similarity this close to T is a tie, and one this close to 0 is 0: rounding decides no link.
TIE = 1e-12


@dataclass(frozen=True)
class Rule:
    name: str
    title: str
    sentence: str
    sign: float
    keeps_ties: bool
    # The setting that says how far to go: "threshold", "share" or "neighbours".
    by: str = "threshold"

    def cut(self, threshold: float) -> float:
        """Pairs that score above this are linked."""
        return self.sign * threshold + (-TIE if self.keeps_ties else TIE)

    def floor(self, threshold: float) -> float:
        """Pairs that score above this are linked or tied."""
        return self.sign * threshold - TIE


RULES = {
    rule.name: rule
    for rule in (
        Rule("above", "above", "Link pairs more alike than T.", 1.0, False),
        Rule("at-least", "at least", "Also link the pairs exactly on T.", 1.0, True),
        Rule("below", "below", "Link opposites: pairs less alike than T.", -1.0, False),
        Rule("strongest", "strongest", "Link this share of all pairs.", 1.0, True, "share"),
        Rule(
            "nearest",
            "nearest",
            "Link each node to this many of its most alike.",
            1.0,
            True,
            "neighbours",
        ),
        Rule(
            "mutual", "mutual", "Link those among each other’s most alike.", 1.0, True, "neighbours"
        ),
    )
}
