"""What the user is told when data that were opened or read again lack what their choices name."""

from dataclasses import dataclass

from ..project.fitting import fitted
from ..project.mismatches import new_labels, renumbered, without_absent_labels
from ..project.project import Project
from ..settings.recipe import Settings


@dataclass(frozen=True)
class Unmatched:
    message: str
    # Choices whose labels are gone are kept, in case the labels return, until they are forgotten.
    can_forget: bool
    remaining: Settings


def unmatched_in(project: Project, before: Project | None) -> Unmatched:
    """`before` is the project as it was, if these are its data read again."""
    dataset = project.dataset
    remaining, absent = without_absent_labels(dataset, project.settings)
    sentences = list(absent)
    if before:
        sentences += fitted(project.under(before.settings))[1]
        sentences += new_labels(before.dataset, dataset) if absent else []
        sentences += renumbered(before.dataset, dataset, project.settings)
    return Unmatched("\n".join(sentences), bool(absent), remaining)
