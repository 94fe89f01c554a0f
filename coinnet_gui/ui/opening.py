"""What is opened, and reading it. The readers are slow to import, so that is left to the worker."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from ..core.work import Progress
from ..data.dataset import Dataset
from ..figures.page import Page
from ..files.readers.choices import ImportChoices
from ..files.readers.origin import Origin, ProjectFile
from ..files.readers.source import Source
from ..files.saving.digest import same_data
from ..files.saving.record import View
from ..project.project import Project
from ..settings.recipe import Settings

# This many of the strongest pairs are kept, and T can be dragged among them.
SPARE_PAIRS = 2_000_000


@dataclass(frozen=True)
class Opening:
    source: Source
    choices: ImportChoices = field(default_factory=ImportChoices)
    settings: Settings = field(default_factory=Settings)
    dataset: Dataset | None = None  # if it has been read already
    as_read: ImportChoices | None = None
    again: bool = False  # whether it is the open project's data, read anew
    project: ProjectFile | None = None  # that it was opened from
    notes: tuple[str, ...] = ()  # on what in that project is not as it was saved
    page: Page = field(default_factory=Page)
    view: View = field(default_factory=View)

    @property
    def project_path(self) -> Path | None:
        return self.project.path if self.project else None

    @property
    def origin(self) -> Origin:
        return Origin(self.source, self.choices, self.as_read)

    def with_origin(self, origin: Origin) -> "Opening":
        return replace(self, source=origin.source, choices=origin.choices, as_read=origin.as_read)


def read_data(
    opening: Opening, before: Project | None, progress: Progress
) -> tuple[Opening, Project]:
    """If it is the data of the project `before`, read anew, the nodes start where they were."""
    from ..files.readers.reading import Reading

    reading = Reading(opening.source, opening.choices)
    dataset = opening.dataset or reading.dataset(progress)
    project = Project(dataset, opening.settings, progress, spare_pairs=SPARE_PAIRS)
    if before and same_data(before.dataset, dataset):
        project = replace(before, dataset=dataset, settings=opening.settings, progress=progress)
    elif before and before.last_layout:
        project = replace(project, last_layout=replace(before.last_layout, settled=False))
    return opening if opening.dataset else opening.with_origin(reading.origin), project


def read_project(path: Path, progress: Progress) -> tuple[Opening, Project]:
    from ..files.saving.restoring import restore

    saved = restore(path, progress, SPARE_PAIRS)
    opening = Opening(
        saved.origin.source,
        settings=saved.project.settings,
        project=saved.origin.project,
        notes=saved.notes,
        page=saved.page,
        view=saved.view,
    )
    return opening.with_origin(saved.origin), saved.project
