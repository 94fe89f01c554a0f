"""What a writer is given."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from ...core.errors import InputError
from ...core.work import Progress
from ...data.listings import NodeColumn
from ...figures.charts import Chart
from ...figures.page import Page
from ...project.columns import node_columns
from ...project.periods import NO_NETWORKS, each_period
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

    @property
    def node_columns_by_period(self) -> list[NodeColumn]:
        """With a row for each node in each period, and the columns that all periods have."""
        names, exports = zip(*self.by_period(), strict=True)
        if not names[0]:
            return self.node_columns
        tables = [{column.name: column.values for column in own.node_columns} for own in exports]
        columns = [
            NodeColumn(name, np.concatenate([table[name] for table in tables]))
            for name in tables[0]
            if all(name in table for table in tables)
        ]
        periods = np.repeat(np.array(names, object), [len(table["id"]) for table in tables])
        return [*columns, NodeColumn("period", periods)]

    def by_period(self) -> "list[tuple[str, Export]]":
        """The period in view, or else all that have a network. Without periods, itself unnamed."""
        known = self.project.builder.periods
        if not known.names or known.in_view:
            return [(known.in_view or "", self)]
        periods = each_period(self.project.variant(show_links="all"))
        if found := [(name, replace(self, project=own)) for name, own in periods if own]:
            return found
        raise InputError(NO_NETWORKS)
