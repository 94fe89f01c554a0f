"""The appearance dock: nodes, links, groups and layout, a page each."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFormLayout, QHBoxLayout, QPushButton, QTabWidget, QWidget

from ...analyses.evidence.result import SIGNIFICANT, SUPPORTED
from ...builders.features import Objection
from ...core.errors import InputError
from ...core.layout.methods import LAYOUTS
from ...core.words import shortened
from ...core.work import interruptibly
from ...data.backdrop import Backdrop
from ...data.geography import NO_COORDINATES
from ...figures.maps import check_overlap
from ...files.writers.export import Export
from ...project.node_values import COMPUTED, FROM_EVIDENCE
from ...settings.recipe import SETTINGS
from ...settings.sections import LABELS
from ..display_state import NetworkSummary
from ..file_dialogs import ask_for_backdrop
from ..selection import Selection
from ..session import Session
from ..setting_control import SettingControl, options_of
from ..widgets import ChoiceBox, Option, describe, form_layout, hint_label, literal
from .names_dialog import name_communities

NO_EVIDENCE = Objection("needs the evidence", "Weigh the evidence first, on the Evidence tab.")
OF_LINK_EVIDENCE = "support", "significant", "supported", "holding"
NO_TABLE = Objection(
    "needs a table", "Only a network made from a table has evidence for its links."
)


class AppearancePanel(QTabWidget):
    def __init__(self, session: Session, selection: Selection) -> None:
        super().__init__(documentMode=True, usesScrollButtons=False)
        self.setObjectName("appearance")
        self.tabBar().setDrawBase(False)
        self.tabBar().setAccessibleName("Appearance")
        self._session, self._selection = session, selection
        self.controls: dict[str, SettingControl] = {}
        self._node_page(self._page("Nodes"))
        self._link_page(self._page("Links"))
        self._group_page(self._page("Groups"))
        self._layout_page(self._page("Layout"))
        session.settings_changed.connect(self._refresh)

    def _page(self, title: str) -> QFormLayout:
        self.addTab(page := QWidget(), title)
        form = form_layout(page)
        form.setContentsMargins(12, 8, 12, 8)
        return form

    def _box(self, form: QFormLayout, label: str, setting: str | None, purpose: str) -> ChoiceBox:
        box = ChoiceBox(label.replace("&", ""), purpose)
        if setting:
            box.chosen.connect(partial(self._set, setting))
        form.addRow(label, box)
        return box

    def _add_declared(self, form: QFormLayout, page: str) -> None:
        for name, declared in SETTINGS.items():
            if declared.page == page:
                change = partial(self._set, name)
                self.controls[name] = SettingControl(declared, form, change, self._session.refuse)

    def _set(self, setting: str, value: object) -> None:
        self._session.change(None, **{setting: value})

    def _node_page(self, form: QFormLayout) -> None:
        self.colour = self._box(form, "&Colour", "colour", "What a node’s colour shows.")
        self.symbol = self._box(
            form, "Shape", "symbol", "What its shape shows. Numbers are cut into quarters."
        )
        self.node_size = self._box(form, "Si&ze", "size", "What its size shows.")
        self.labels = self._box(form, "&Labels", None, SETTINGS["labels"].help)
        self._add_declared(form, "Nodes")
        self.labels.chosen.connect(self._choose_labels)

    def _link_page(self, form: QFormLayout) -> None:
        self._add_declared(form, "Links")
        form.addRow(
            hint_label(
                f"A link holds if it beats chance (q ≤ {SIGNIFICANT:g}) and is supported by "
                f"{SUPPORTED:.0%} of resamples."
            )
        )

    def _group_page(self, form: QFormLayout) -> None:
        self._add_declared(form, "Groups")
        self.names_button = QPushButton("Name them…")
        purpose = "Names show in the legend, on outlines and in exports."
        describe(self.names_button, "Name the communities", purpose)
        self.names_button.clicked.connect(lambda: name_communities(self._session, self.window()))
        form.addRow(self.names_button)

    def _layout_page(self, form: QFormLayout) -> None:
        self.arrangement = ChoiceBox("Layout", "How the nodes are placed.")
        self.arrangement.chosen.connect(partial(self._set, "layout"))
        self.afresh = QPushButton("Afresh")
        describe(
            self.afresh, "Lay out afresh", "Forget where the nodes are, and place them anew (F5)."
        )
        self.afresh.clicked.connect(self._session.lay_out_afresh)
        row = QHBoxLayout()
        row.setSpacing(6)
        row.addWidget(self.arrangement, 1)
        row.addWidget(self.afresh)
        form.addRow("Layout", row)
        self.step = self._box(
            form,
            "Phases",
            None,
            "Step through an attribute’s values, with the nodes held in place.",
        )
        self.step.chosen.connect(self._choose_step)
        self._add_declared(form, "Layout")
        self.backdrop = QPushButton()
        describe(
            self.backdrop,
            "Backdrop",
            "Your own plan or map: GeoJSON, or an image with a world file, in the sites’ "
            "coordinates.",
        )
        self.backdrop.setMinimumWidth(1)
        self.backdrop.clicked.connect(self._choose_backdrop)
        form.addRow("Beneath", self.backdrop)

    def _choose_labels(self, labels: str) -> None:
        picture, nodes = self._session.picture, self._selection.nodes
        if labels != "selected":
            self._session.change(labels=labels)
        elif picture and len(nodes):
            self._session.change_later(
                lambda settings: {
                    "labels": labels,
                    "labelled": frozenset(picture.scene.nodes.labels[nodes]),
                }
            )
        else:
            self._session.refuse(
                InputError("Select the nodes to label first: click one, and Shift-click more.")
            )

    def _choose_step(self, name: str | None) -> None:
        if summary := self._session.summary:
            self._session.change(step=(name, summary.steps[name][0]) if name else None)

    def _choose_backdrop(self) -> None:
        if self._session.settings.style.backdrop:
            self._session.change(backdrop=None)
        else:
            ask_for_backdrop(self, self._read_backdrop, self._session.path)

    def _read_backdrop(self, path: Path) -> None:
        def read(export: Export) -> Backdrop:
            from ...files.readers.backdrops import read_backdrop  # Pillow is slow to import

            backdrop = interruptibly(
                lambda: read_backdrop(path), "Reading the map", export.project.progress
            )
            check_overlap(export.project.geography, backdrop)
            return backdrop

        self._session.with_export("backdrop", read, partial(self._set, "backdrop"))

    def _refresh(self) -> None:
        if summary := self._session.summary:
            self._refresh_looks(summary)
            self._refresh_layout(summary)

    def _refresh_looks(self, summary: NetworkSummary) -> None:
        settings, evidence = self._session.settings, self._session.evidence
        for_nodes = None if evidence else NO_EVIDENCE
        for_links = for_nodes if summary.builder.features else NO_TABLE
        values = [
            Option(name, name)
            if summary.nodes.attribute(name)
            else Option(name, *COMPUTED[name], for_nodes if name in FROM_EVIDENCE else None)
            for name in summary.values
        ]
        community = Option("community", *COMPUTED["community"])
        others = [each for each in values if each != community]
        by_community = settings.style.colour == community.value and community in values
        self.colour.offer(
            [replace(community, value=None), *others],
            None if by_community else settings.style.colour,
        )
        self.symbol.offer(
            [Option(None, "As the colour"), Option("equal", "All round"), *values],
            settings.style.symbol,
        )
        self.node_size.offer([Option("equal", "All equal"), *others], settings.style.size)
        self.labels.offer(options_of(LABELS), settings.style.labels)

        def objection(value: str) -> Objection | None:
            return for_links if value in OF_LINK_EVIDENCE else None

        shown = {"map_unit": summary.map_unit or "metres"}
        for name, control in self.controls.items():
            control.show(shown.get(name, settings[name]), objection)
        self.controls["link_back"].widget.setEnabled(summary.can_link_back)
        self.controls["map_unit"].widget.setEnabled(bool(summary.map_unit))

    def _refresh_layout(self, summary: NetworkSummary) -> None:
        settings = self._session.settings
        no_map = None if summary.map_unit else Objection("needs coordinates", NO_COORDINATES)
        layouts = options_of(LAYOUTS, {"map": no_map}.get)
        self.arrangement.offer(layouts, settings.placement.layout)
        steps = (Option(name, f"Step by {name}") for name in summary.steps)
        self.step.offer(
            [Option(None, "All at once"), *steps], settings.style.step and settings.style.step[0]
        )
        self.step.setEnabled(bool(summary.steps))
        backdrop = settings.style.backdrop
        self.backdrop.setText(
            literal(f"Remove {shortened(backdrop.name, 14)}") if backdrop else "Add a plan or map…"
        )
        self.backdrop.setEnabled(settings.placement.layout == "map")
