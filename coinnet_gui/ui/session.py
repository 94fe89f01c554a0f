"""The open project and its settings. Every edit in the window passes through here."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from ..analyses.evidence.result import Evidence
from ..core.arrays import Ints
from ..core.errors import InputError, Question
from ..core.layout.packing import Layout
from ..core.rules import RULES
from ..core.work import Progress
from ..figures.colouring import plain
from ..figures.page import Page
from ..files.saving.record import View
from ..files.writers.export import Export
from ..project.fitting import fitted
from ..project.placing import KeptLayout
from ..project.project import Project
from ..settings.history import History
from ..settings.recipe import Settings
from .display_state import DisplayState, NetworkSummary, explore, summary_of
from .edits import with_members_of, with_pins_moved, with_pins_toggled, without_nodes
from .jobs import Job, Runner
from .opening import Opening, read_data, read_project
from .past_layouts import PastLayouts
from .problems import Problem, problem_of
from .unmatched import Unmatched, unmatched_in

# During a drag, a running job gets this long to show something before it is replaced.
PATIENCE_MS = 250


class Session(QObject):
    settings_changed = Signal()
    summarised = Signal()
    pictured = Signal()
    about_to_open = Signal()
    opened = Signal()
    edited = Signal()  # something besides the settings that is worth saving
    cancelled = Signal()
    problem = Signal(object)  # a Problem, or None once it no longer holds
    announced = Signal(str)
    import_settings_wanted = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.runner = Runner("analysis", self)
        # The evidence can take minutes, and the window stays in use meanwhile.
        self.weighing = Runner("evidence", self)
        self.page = Page()
        self.view: Callable[[], View] = View
        self._hand_edits = 0
        # For the worker to import what is slow, so that the window does not stall on it.
        self.preload: Callable[[], object] = lambda: None
        self._project: Project | None = None
        # Where the nodes are now. The project learns of it when they settle, or at the next change.
        self._layout: KeptLayout | None = None
        self._layouts = PastLayouts()
        self.opening: Opening | None = None
        self.history = History((Settings(),))
        self.summary: NetworkSummary | None = None
        self.picture: DisplayState | None = None
        # The history that led to the picture on show.
        self._shown = self.history
        self._pictured_yet = True
        self._deferred = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self._deferred.timeout.connect(self._build)
        self._problem: Problem | None = None
        self.problem.connect(self._note_problem)

    @property
    def settings(self) -> Settings:
        return self.history.settings

    @property
    def project(self) -> Project:
        """As it is now. A job that takes it sees no later change."""
        assert self._project
        return replace(self._project, settings=self.settings)

    @property
    def path(self) -> Path | None:
        """The file that is open, unless the data were pasted."""
        return (self.opening.source.path or self.opening.project_path) if self.opening else None

    @property
    def stem(self) -> str:
        """For naming exports."""
        return Path(self.opening.source.name).stem if self.opening else ""

    @property
    def busy(self) -> bool:
        return self.runner.busy or self.weighing.busy or self._deferred.isActive()

    @property
    def evidence(self) -> Evidence | None:
        """Unless it is stale."""
        return self.project.evidence if self._project else None

    @property
    def state(self) -> object:
        """Equal for as long as there is nothing new to save."""
        project = self._project
        return project and (
            project.dataset,
            project.last_evidence,
            self.settings,
            self.page,
            self._hand_edits,
        )

    def open(self, opening: Opening) -> None:
        """What is open stays open until the new file has given a network."""
        before = replace(self.project, last_layout=self._layout) if opening.again else None
        if before:
            opening = replace(opening, settings=with_members_of(self.picture, opening.settings))
        self._open(partial(read_data, opening, before), before)

    def open_project(self, path: Path) -> None:
        self._open(partial(read_project, path))

    def _open(
        self, read: Callable[[Progress], tuple[Opening, Project]], before: Project | None = None
    ) -> None:
        def work(job: Job) -> tuple[Opening, NetworkSummary, Unmatched]:
            self.preload()
            opening, project = read(job.progress)
            return opening, summary_of(project), unmatched_in(project, before)

        def prepare(found: tuple[Opening, NetworkSummary, Unmatched]) -> None:
            """The event loop gets a turn between building the workspace and showing it."""
            self.about_to_open.emit()
            self.runner.submit("open", lambda job: found, lambda _: self._adopt(*found))

        self.begin_opening(work, prepare)

    def begin_opening(self, work: Callable[[Job], object], then: Callable[[Any], None]) -> None:
        self.problem.emit(None)
        self.runner.cancel("warm-up")
        self.runner.submit("open", work, then, self._report)

    def change(self, gesture: object = None, **changes: Any) -> None:
        """Changes that share a `gesture`, such as one drag, are one step to undo."""
        settings = self.settings
        if any(settings[name] != value for name, value in changes.items()):
            settings = with_members_of(self.picture, settings)
            if "kind" in changes and self.summary and self.summary.builder.prepared:
                settings = settings.with_kind(self.summary.builder.prepared.kind.name)
        try:
            history = self.history.then(settings.changed(**changes), gesture)
        except InputError as error:
            self.refuse(error)
        else:
            (self._revisit if gesture is None else self._move_to)(history)

    def change_later(self, changes: Callable[[Settings], dict[str, Any]]) -> None:
        """For changes that take some work to spell out, such as a long list of labels."""
        settings = self.settings
        self.runner.cancel("build")

        def apply(found: dict[str, Any]) -> None:
            self.change(**found)
            if not self.runner.running("build"):
                self._build()

        self.runner.submit("change", lambda job: changes(settings), apply, self._report)

    def set_page(self, page: Page) -> None:
        self.page = page
        self.edited.emit()

    def weigh(self, replicates: int) -> None:
        def work(project: Project, job: Job) -> Evidence | None:
            return replace(project, progress=job.progress).weighed(replicates).evidence

        def take(evidence: Evidence) -> None:
            self._project = replace(self.project, last_evidence=evidence)
            self.announced.emit("The evidence is weighed.")
            self._build()

        if self._project:
            self.clear_error()
            self.weighing.submit("weigh", partial(work, self.project.variant()), take, self._report)

    def refuse(self, error: InputError) -> None:
        """Say what is wrong with an entry, and put the controls back."""
        self._report(error)
        self.settings_changed.emit()

    def clear_error(self) -> None:
        """Before another try. What the banner says about the data stays."""
        if not (self._problem and self._problem.lasting):
            self.problem.emit(None)

    def undo(self) -> None:
        self._revisit(self.history.moved(-1))

    def redo(self) -> None:
        self._revisit(self.history.moved(1))

    def set_threshold(self, threshold: float | str, gesture: object = None) -> None:
        self.change(gesture, **RULES[self.settings.links.rule].with_threshold(threshold))

    def swap_nodes(self) -> None:
        self.change(nodes="columns" if self.settings.data.nodes == "rows" else "rows")

    def leave_out(self, nodes: Ints) -> None:
        if picture := self.picture:
            self.change_later(partial(without_nodes, picture, nodes))

    def pin(self, nodes: Ints) -> None:
        """Or free them, if they are all pinned already."""
        if picture := self.picture:
            self.change_later(partial(with_pins_toggled, picture, nodes))

    def cancel(self) -> None:
        """Stop all work, and go back to the settings of the network on show."""
        self._deferred.stop()
        self.runner.cancel()
        self.weighing.cancel()
        if self.picture and not self.picture.coloured:
            scene = self.picture.scene
            colouring = plain(len(scene.nodes), "Communities not found (cancelled)")
            self._take_picture(replace(self.picture, scene=replace(scene, colouring=colouring)))
        self._go_back()
        self.cancelled.emit()
        self.announced.emit("Cancelled.")

    def place_nodes(self, picture: DisplayState, layout: Callable[[], Layout]) -> None:
        """Keep the positions that the user made of `picture` by hand."""
        self._edit_layout(KeptLayout(cache(layout), picture.scene.nodes, picture.settings))
        if self.settings.style.pins:
            self.change_later(lambda settings: with_pins_moved(picture, layout(), settings))

    def lay_out_afresh(self) -> None:
        self._edit_layout(None)

    def snapshot(self) -> Export:
        assert self.opening
        return Export(self.project, page=self.page, origin=self.opening.origin, view=self.view())

    def with_export(
        self,
        lane: object,
        work: Callable[[Export], object],
        then: Callable[[Any], object],
        failed: Callable[[InputError], None] | None = None,
    ) -> None:
        if self.summary:
            export = self.snapshot()
            self.runner.submit(
                lane,
                lambda job: work(export.with_progress(job.progress)),
                then,
                failed or self._report,
            )

    def close(self) -> None:
        self._deferred.stop()
        self.runner.close()
        self.weighing.close()

    def _adopt(self, opening: Opening, summary: NetworkSummary, unmatched: Unmatched) -> None:
        self.weighing.cancel()
        self.runner.cancel("change", "backdrop", "names")
        self.opening, self.summary, self.picture = opening, summary, None
        self._project, self._layout = summary.project, summary.project.last_layout
        self._layouts = PastLayouts()
        self.page = self.page if opening.again else opening.page
        self.history = History((opening.settings,))
        self._shown = self.history
        self.opened.emit()
        self.summarised.emit()
        self.pictured.emit()
        self.settings_changed.emit()
        self._build()
        remedies: dict[str, Callable[[], object]] = {}
        if opening.notes:
            remedies["See how the file is read"] = self.import_settings_wanted.emit
        if unmatched.can_forget:
            forgetting = self.history.then(unmatched.remaining)
            remedies["Forget these choices"] = partial(self._revisit, forgetting)
        if message := f"{' '.join(opening.notes)}\n{unmatched.message}".strip():
            self.problem.emit(Problem(message, remedies, lasting=True))

    def _revisit(self, history: History) -> None:
        """A network that is gone back to has its nodes where they were left."""
        if self.settings.layout_key != history.settings.layout_key:
            self._layout = self._layouts.under(history.settings) or self._layout
        self._move_to(history)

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

    def _edit_layout(self, layout: KeptLayout | None) -> None:
        if self._project:
            self._layout, self._hand_edits = layout, self._hand_edits + 1
            self._build()
            self.edited.emit()

    def _build(self) -> None:
        self._deferred.stop()
        if self._project:
            self._project = replace(self._project, last_layout=self._layout)
            self._pictured_yet, history = False, self.history
            self.runner.submit(
                "build",
                partial(explore, self.project, self.picture),
                partial(self._take, history),
                partial(self._build_failed, history),
            )

    def _take(self, history: History, result: NetworkSummary | DisplayState) -> None:
        if isinstance(result, NetworkSummary):
            self.summary = result
            self.summarised.emit()
            self.settings_changed.emit()
        else:
            self._shown = history
            self._take_picture(result)
            if self._deferred.isActive():
                self._build()

    def _take_picture(self, picture: DisplayState) -> None:
        self.picture, self._pictured_yet = picture, True
        self._layout = picture.kept_layout
        if picture.settled:
            self._project = replace(self.project, last_layout=self._layout)
            self._layouts.keep(picture)
        self.pictured.emit()

    def _build_failed(self, history: History, error: InputError) -> None:
        def answer(setting: str, value: str) -> None:
            answered: dict[str, Any] = {setting: value}
            self._move_to(self.history.then(history.settings.updated(**answered)))

        def go_on(found: tuple[Settings, list[str]]) -> None:
            if found[1] and self.history is history:
                self._move_to(history.amended(found[0]))
                self.problem.emit(Problem(" ".join(found[1]), lasting=True))
            elif self.history is history:
                give_up()

        def give_up() -> None:
            self._go_back()
            if history is not self.history:
                self._build()  # the picture on show may not have finished
            self._report(error, answer)

        # Choices that were set aside may no longer suit the data, and must not block the change.
        recalled = any(e not in history.settings.set_aside for e in self._shown.settings.set_aside)
        if self.summary and recalled and not isinstance(error, Question):
            project = replace(self.project, settings=history.settings)
            self.runner.submit(
                "build",
                lambda job: fitted(replace(project, progress=job.progress), same_data=True),
                go_on,
            )
        else:
            give_up()

    def _go_back(self) -> None:
        if self.picture:
            self.history, self.summary = self._shown, self.picture.summary
            if not (self._layout and self._layout.is_final(self.settings)):
                self._layout = self.picture.kept_layout
                self._project = replace(self.project, last_layout=self._layout)
        elif self.history is not self._shown:
            self._move_to(self._shown)
        self.summarised.emit()
        self.settings_changed.emit()

    def _note_problem(self, problem: Problem | None) -> None:
        self._problem = problem

    def _report(self, error: InputError, answer: Callable[[str, str], None] | None = None) -> None:
        self.problem.emit(problem_of(error, answer))
