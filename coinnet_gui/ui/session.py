"""The open project and its settings. Every edit in the window passes through here."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from ..core.arrays import Ints
from ..core.errors import InputError, Question
from ..core.layout.packing import Layout
from ..core.rules import RULES
from ..figures.charts import Chart
from ..figures.colouring import plain
from ..files.readers.choices import ImportChoices
from ..files.readers.source import Source
from ..files.writers.formats import Format, write_exports
from ..files.writers.rows import Export
from ..project.analysis import Analysis
from ..project.dataset import Dataset
from ..project.history import History
from ..project.settings import Settings
from ..project.stages import Project
from .jobs import Job, Runner
from .results import Picture, Survey, explore, survey_of

# This many of the strongest pairs are kept, and T can be dragged among them.
SPARE_PAIRS = 2_000_000
# During a drag, a running job gets this long to show something before it is replaced.
PATIENCE_MS = 250


@dataclass(frozen=True)
class Problem:
    message: str
    # Ways on, by their wording.
    remedies: dict[str, Callable[[], None]] = field(default_factory=dict)


@dataclass(frozen=True)
class Opening:
    source: Source
    choices: ImportChoices = field(default_factory=ImportChoices)
    settings: Settings = field(default_factory=Settings)
    dataset: Dataset | None = None  # if it has been read already


def problem_of(error: InputError, answer: Callable[[str, str], None] | None = None) -> Problem:
    """A `Question` offers its choices, if there is somewhere to take the `answer`."""
    if isinstance(error, Question) and answer:
        remedies = error.choices.items()
        return Problem(
            str(error), {text: partial(answer, error.setting, v) for v, text in remedies}
        )
    return Problem(str(error))


class Session(QObject):
    settings_changed = Signal()
    surveyed = Signal()
    pictured = Signal()
    opened = Signal()
    cancelled = Signal()
    problem = Signal(object)  # a Problem, or None once it no longer holds
    announced = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.runner = Runner("analysis", self)
        self.opening: Opening | None = None
        self.history = History((Settings(),))
        self.survey: Survey | None = None
        self.picture: Picture | None = None
        # The history that led to the picture on show.
        self._shown = self.history
        self._pictured_yet = True
        self._deferred = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self._deferred.timeout.connect(self._build)

    @property
    def settings(self) -> Settings:
        return self.history.settings

    @property
    def path(self) -> Path | None:
        """The file that is open, unless the data were pasted."""
        return self.opening.source.path if self.opening else None

    @property
    def stem(self) -> str:
        """For naming exports."""
        return Path(self.opening.source.name).stem if self.opening else ""

    @property
    def busy(self) -> bool:
        return self.runner.busy or self._deferred.isActive()

    def open(self, opening: Opening) -> None:
        """What is open stays open until the new file has given a network."""

        def work(job: Job) -> Survey:
            from ..files.readers.reading import read_dataset  # pandas is slow to import

            import_module(
                ".workspace", __package__
            )  # here, so that the window does not stall on it
            dataset = opening.dataset or read_dataset(opening.source, opening.choices, job.progress)
            return survey_of(
                Analysis(Project(dataset, SPARE_PAIRS), opening.settings, job.progress)
            )

        self.begin_opening(work, partial(self._adopt, opening))

    def begin_opening(self, work: Callable[[Job], object], then: Callable[[Any], None]) -> None:
        self.problem.emit(None)
        self.runner.cancel("warm-up")
        self.runner.submit("open", work, then, self._report)

    def change(self, gesture: object = None, **changes: Any) -> None:
        """Changes that share a `gesture`, such as one drag, are one step to undo."""
        try:
            settings = self.settings.changed(**changes)
        except InputError as error:
            self.refuse(error)
        else:
            self._move_to(self.history.then(settings, gesture))

    def refuse(self, error: InputError) -> None:
        """Say what is wrong with an entry, and put the controls back."""
        self._report(error)
        self.settings_changed.emit()

    def undo(self) -> None:
        self._move_to(self.history.moved(-1))

    def redo(self) -> None:
        self._move_to(self.history.moved(1))

    def set_threshold(self, threshold: float | str, gesture: object = None) -> None:
        """Setting T ends a rule that has none."""
        rule = RULES[self.settings.rule]
        self.change(
            gesture, threshold=threshold, rule=rule.name if rule.by == "threshold" else "above"
        )

    def swap_nodes(self) -> None:
        self.change(nodes="columns" if self.settings.nodes == "rows" else "rows")

    def leave_out(self, nodes: Ints) -> None:
        if picture := self.picture:
            subset, survey = self.settings.subset, picture.survey
            if survey.settings.nodes == "both" and survey.prepared:
                rows, columns = (
                    survey.prepared.samples.rows.labels,
                    survey.prepared.samples.columns.labels,
                )
                chosen = {
                    "rows": rows[nodes[nodes < len(rows)]],
                    "columns": columns[nodes[nodes >= len(rows)] - len(rows)],
                }
            else:
                chosen = {survey.settings.nodes: picture.scene.nodes.labels[nodes]}
            for side, labels in chosen.items():
                subset = subset.without(side, labels) if len(labels) else subset
            self.change(subset=subset)

    def cancel(self) -> None:
        """Stop all work, and go back to the settings of the network on show."""
        self._deferred.stop()
        self.runner.cancel()
        if self.picture and not self.picture.coloured:
            scene = self.picture.scene
            colouring = plain(len(scene.nodes), "Communities not found (cancelled)")
            self._take_picture(replace(self.picture, scene=replace(scene, colouring=colouring)))
        self._go_back()
        self.cancelled.emit()
        self.announced.emit("Cancelled.")

    def place_nodes(self, picture: Picture, layout: Callable[[], Layout]) -> None:
        """Keep the positions that the user made of `picture` by hand."""
        self._edit_layout(picture.settings, lambda analysis: analysis.adopt_layout(layout()))

    def lay_out_afresh(self) -> None:
        self._edit_layout(self.settings, Analysis.forget_layout)

    def export(
        self, path: Path, its_format: Format, coordinates: bool, chart: Chart | None = None
    ) -> None:
        if not (self.survey and self.opening):
            return
        project, settings, join = self.survey.project, self.settings, self.opening.choices.join
        inputs = [each for each in (self.opening.source.path, join and join.source.path) if each]

        def work(job: Job) -> str:
            export = Export(Analysis(project, settings, job.progress), coordinates, chart)
            write_exports(export, [(path, its_format)], inputs)
            return f"Saved {path}"

        self.problem.emit(None)
        self.runner.submit(("export", path), work, self.announced.emit, self._report)

    def close(self) -> None:
        self._deferred.stop()
        self.runner.close()

    def _adopt(self, opening: Opening, survey: Survey) -> None:
        self.opening, self.survey, self.picture = opening, survey, None
        self.history = History((opening.settings,))
        self._shown = self.history
        self.opened.emit()
        self.surveyed.emit()
        self.pictured.emit()
        self.settings_changed.emit()
        self._build()

    def _move_to(self, history: History) -> None:
        if history is self.history:
            self.settings_changed.emit()
            return
        self.history = history
        self.problem.emit(None)
        self.settings_changed.emit()
        if history.gesture is None or self._pictured_yet or not self.runner.running("build"):
            self._build()
        elif not self._deferred.isActive():
            self._deferred.start()

    def _edit_layout(self, settings: Settings, edit: Callable[[Analysis], None]) -> None:
        if self.survey:
            project = self.survey.project
            self.runner.cancel("build")
            self.runner.submit(
                object(), lambda job: edit(Analysis(project, settings, job.progress))
            )
            self._build()

    def _build(self) -> None:
        self._deferred.stop()
        if self.survey:
            self._pictured_yet, history = False, self.history
            self.runner.submit(
                "build",
                partial(explore, self.survey.project, self.settings, self.picture),
                partial(self._take, history),
                partial(self._build_failed, history),
            )

    def _take(self, history: History, result: Survey | Picture) -> None:
        if isinstance(result, Survey):
            self.survey = result
            self.surveyed.emit()
            self.settings_changed.emit()
        else:
            self._shown = history
            self._take_picture(result)
            if self._deferred.isActive():
                self._build()

    def _take_picture(self, picture: Picture) -> None:
        self.picture, self._pictured_yet = picture, True
        self.pictured.emit()

    def _build_failed(self, history: History, error: InputError) -> None:
        def answer(setting: str, value: str) -> None:
            answered: dict[str, Any] = {setting: value}
            self._move_to(self.history.then(replace(history.settings, **answered)))

        self._go_back()
        if history is not self.history:
            self._build()  # the picture on show may not have finished
        self._report(error, answer)

    def _go_back(self) -> None:
        if self.picture:
            self.history, self.survey = self._shown, self.picture.survey
        elif self.history is not self._shown:
            self._move_to(self._shown)
        self.surveyed.emit()
        self.settings_changed.emit()

    def _report(self, error: InputError, answer: Callable[[str, str], None] | None = None) -> None:
        self.problem.emit(problem_of(error, answer))
