"""What a writer is given."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ...core.work import Progress
from ...data.listings import NodeColumn
from ...figures.charts import Chart
from ...figures.page import Page
from ...project.columns import node_columns
from ...project.project import Project
from ...settings.recipe import SETTINGS
from ..readers.origin import Origin
from ..saving.record import View


@dataclass(frozen=True)
class Export:
    project: Project
    coordinates: bool = False
    chart: Chart | None = None  # to be written instead of the network
    page: Page = field(default_factory=Page)
    origin: Origin | None = None
    view: View = field(default_factory=View)
    # The attributes that the user has ticked or unticked for exports.
    ticks: Mapping[str, bool] = field(default_factory=dict)
    # Once something may have been held back, the export as it was asked for.
    unguarded: "Export | None" = None

    def with_progress(self, progress: Progress) -> "Export":
        return replace(self, project=replace(self.project, progress=progress))

    @property
    def pictured(self) -> Project:
        """A map would give the sites away, so unless they are wanted the usual layout stands in."""
        project = self.project
        if self.coordinates or project.settings.placement.layout != "map":
            return project
        return replace(project, settings=project.settings.varied(layout=SETTINGS["layout"].default))

    @property
    def node_columns(self) -> list[NodeColumn]:
        return node_columns(self.project, self.pictured.layout, self.coordinates)
