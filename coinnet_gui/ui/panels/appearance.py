"""The appearance dock: nodes, links, groups and layout, a page each."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QHBoxLayout,
    QPushButton,
    QSpinBox,
    QTabWidget,
    QWidget,
)

from ...analyses.evidence.result import SIGNIFICANT, SUPPORTED
from ...builders.features import Objection
from ...core.errors import InputError
from ...core.layout.methods import LAYOUTS
from ...core.words import shortened
from ...core.work import interruptibly
from ...data.backdrop import Backdrop
from ...data.geography import MAP_UNITS, NO_COORDINATES
from ...figures.maps import check_overlap
from ...figures.symbols import PALETTES
from ...files.writers.rows import Export
from ...project.node_values import COMPUTED, FROM_EVIDENCE
from ...settings.recipe import LABELS, LINK_OPACITIES, LINK_WIDTHS, MAX_SEED, SHOWN_LINKS
from ..display_state import NetworkSummary
from ..file_dialogs import ask_for_backdrop
from ..selection import Selection
from ..session import Session
from ..widgets import (
    ChoiceBox,
    NumberEdit,
    Option,
    describe,
    form_layout,
    hint_label,
    literal,
    with_properties,
)
from .names_dialog import name_communities

NO_EVIDENCE = Objection("needs the evidence", "Weigh the evidence first, on the Evidence tab.")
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

    def _set(self, setting: str, value: object) -> None:
        self._session.change(None, **{setting: value})

    def _node_page(self, form: QFormLayout) -> None:
        self.colour = self._box(form, "&Colour", "colour", "What a node’s colour shows.")
        self.symbol = self._box(
            form, "Shape", "symbol", "What its shape shows. Numbers are cut into quarters."
        )
        self.node_size = self._box(form, "Si&ze", "size", "What its size shows.")
        self.labels = self._box(
            form, "&Labels", None, "“Automatic” shows labels when few nodes are in view."
        )
        self.colours = self._box(
            form, "&Palette", "palette", "All are safe for colour-blind readers."
        )
        self.labels.chosen.connect(self._choose_labels)

    def _link_page(self, form: QFormLayout) -> None:
        self.link_width = self._box(form, "Width", "link_width", "What a link’s width shows.")
        self.link_opacity = self._box(form, "Opacity", "link_opacity", "What its opacity shows.")
        self.show_links = self._box(
            form,
            "Show",
            "show_links",
            "Which links are drawn. Groups, positions and data exports keep them all.",
        )
        form.addRow(
            hint_label(
                f"A link holds if it beats chance (q ≤ {SIGNIFICANT:g}) and is supported by "
                f"{SUPPORTED:.0%} of resamples."
            )
        )

    def _group_page(self, form: QFormLayout) -> None:
        self.outlines = QCheckBox("Outline the communities")
        describe(self.outlines, "Outlines", "Draw a line around each community, with its name.")
        self.names_button = QPushButton("Name them…")
        describe(
            self.names_button,
            "Name the communities",
            "Names show in the legend, on outlines and in exports.",
        )
        self.resolution = NumberEdit(
            "Resolution", "Above 1 gives more and smaller communities; below 1, fewer."
        )
        self.link_back = QCheckBox("Link back those left out")
        describe(
            self.link_back,
            "Link back",
            "Attach each node that you left out to the community it is most like. It is "
            "drawn pale.",
        )
        self.outlines.clicked.connect(lambda on: self._set("outlines", on))
        self.names_button.clicked.connect(lambda: name_communities(self._session, self.window()))
        self.resolution.entered.connect(partial(self._set, "resolution"))
        self.resolution.refused.connect(self._session.refuse)
        self.link_back.clicked.connect(lambda on: self._set("link_back", on))
        form.addRow(self.outlines)
        form.addRow(self.names_button)
        form.addRow("Resolution", self.resolution)
        form.addRow(self.link_back)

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
        self.seed = with_properties(
            QSpinBox(maximum=MAX_SEED), keyboardTracking=False, minimumWidth=52
        )
        describe(
            self.seed,
            "Seed",
            "The same seed gives the same communities, evidence and fresh layout.",
        )
        self.seed.valueChanged.connect(partial(self._set, "seed"))
        form.addRow("Seed", self.seed)
        self.step = self._box(
            form,
            "Phases",
            None,
            "Step through an attribute’s values, with the nodes held in place.",
        )
        self.step.chosen.connect(self._choose_step)
        self.map_unit = self._box(
            form, "Map in", "map_unit", "The unit of the site coordinates. UTM is in metres."
        )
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
        if self._session.settings.backdrop:
            self._session.change(backdrop=None)
        else:
            ask_for_backdrop(self, self._read_backdrop, self._session.path)

    def _read_backdrop(self, path: Path) -> None:
        def read(export: Export) -> Backdrop:
            from ...files.readers.backdrops import read_backdrop  # Pillow is slow to import

            backdrop = interruptibly(
                lambda: read_backdrop(path), "Reading the map", export.analysis.progress
            )
            check_overlap(export.analysis.geography, backdrop)
            return backdrop

        self._session.with_export("backdrop", read, partial(self._set, "backdrop"))

    def _refresh(self) -> None:
        if summary := self._session.summary:
            self._refresh_looks(summary)
            self._refresh_layout(summary)

    def _refresh_looks(self, summary: NetworkSummary) -> None:
        settings, evidence = self._session.settings, self._session.evidence
        for_nodes = None if evidence else NO_EVIDENCE
        for_links = for_nodes if summary.features else NO_TABLE
        values = [
            Option(name, name)
            if summary.nodes.attribute(name)
            else Option(name, *COMPUTED[name], for_nodes if name in FROM_EVIDENCE else None)
            for name in summary.values
        ]
        community = Option("community", *COMPUTED["community"])
        others = [each for each in values if each != community]
        by_community = settings.colour == community.value and community in values
        self.colour.offer(
            [replace(community, value=None), *others], None if by_community else settings.colour
        )
        self.symbol.offer(
            [Option(None, "As the colour"), Option("equal", "All round"), *values], settings.symbol
        )
        self.node_size.offer([Option("equal", "All equal"), *others], settings.size)
        self.labels.offer((Option(*entry) for entry in LABELS.items()), settings.labels)
        self.colours.offer(
            (Option(name, each.title) for name, each in PALETTES.items()), settings.palette
        )

        def link_options(names: Mapping[str, str], plain: set[str]) -> list[Option]:
            return [
                Option(n, text, "", None if n in plain else for_links) for n, text in names.items()
            ]

        self.link_width.offer(link_options(LINK_WIDTHS, {"weight", "equal"}), settings.link_width)
        self.link_opacity.offer(
            link_options(LINK_OPACITIES, {"weight", "crowding"}), settings.link_opacity
        )
        self.show_links.offer(link_options(SHOWN_LINKS, {"all"}), settings.show_links)
        self.outlines.setChecked(settings.outlines)
        self.resolution.show_number(settings.resolution)
        self.link_back.setChecked(settings.link_back)
        self.link_back.setEnabled(summary.can_link_back)

    def _refresh_layout(self, summary: NetworkSummary) -> None:
        settings = self._session.settings
        no_map = None if summary.has_sites else Objection("needs coordinates", NO_COORDINATES)
        layouts = (
            Option(m.name, m.title, m.sentence, no_map if m.name == "map" else None)
            for m in LAYOUTS.values()
        )
        self.arrangement.offer(layouts, settings.layout)
        self.seed.blockSignals(True)
        self.seed.setValue(settings.seed)
        self.seed.blockSignals(False)
        steps = (Option(name, f"Step by {name}") for name in summary.steps)
        self.step.offer([Option(None, "All at once"), *steps], settings.step and settings.step[0])
        self.step.setEnabled(bool(summary.steps))
        self.map_unit.offer(
            (Option(unit, unit.capitalize()) for unit in MAP_UNITS), summary.map_unit or "metres"
        )
        backdrop = settings.backdrop
        self.backdrop.setText(
            literal(f"Remove {shortened(backdrop.name, 14)}") if backdrop else "Add a plan or map…"
        )
        self.map_unit.setEnabled(summary.has_sites)
        self.backdrop.setEnabled(settings.layout == "map")
