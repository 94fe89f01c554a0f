"""What the user is told when data that were opened or read again lack what their choices name."""

from dataclasses import dataclass

from ..project.analysis import Analysis
from ..project.fitting import fitted
from ..project.mismatches import new_labels, renumbered, without_absent_labels
from ..settings.recipe import Settings


@dataclass(frozen=True)
class Unmatched:
    message: str
    # Choices whose labels are gone are kept, in case the labels return, until they are forgotten.
    can_forget: bool
    remaining: Settings


def unmatched_in(analysis: Analysis, before: Analysis | None) -> Unmatched:
    """`before` is the project as it was, if these are its data read again."""
    dataset = analysis.project.dataset
    remaining, absent = without_absent_labels(dataset, analysis.settings)
    sentences = list(absent)
    if before:
        sentences += fitted(analysis.under(before.settings))[1]
        sentences += new_labels(before.project.dataset, dataset) if absent else []
        sentences += renumbered(before.project.dataset, dataset, analysis.settings)
    return Unmatched("\n".join(sentences), bool(absent), remaining)
