"""The appearance dock."""

from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QPushButton, QSpinBox, QWidget

from ...core.layout.methods import LAYOUTS
from ...core.statistics import STATISTICS
from ...project.settings import LABELS, MAX_SEED
from ..session import Session
from ..widgets import ChoiceBox, NumberEdit, Option, describe, form_layout, having, text_label


class AppearancePanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.colour = ChoiceBox(
            "Colour", "Colour and shape by community, or by a column of your table."
        )
        self.node_size = ChoiceBox("Size", "What a node’s size shows.")
        self.labels = ChoiceBox("Labels", "“Automatic” shows labels when few nodes are in view.")
        self.seed = having(QSpinBox(maximum=MAX_SEED), keyboardTracking=False, minimumWidth=52)
        describe(
            self.seed, "Seed", "The same seed gives the same communities and the same fresh layout."
        )
        self.afresh = QPushButton("Afresh")
        describe(
            self.afresh, "Lay out afresh", "Forget where the nodes are, and place them anew (F5)."
        )
        self.arrangement = ChoiceBox("Layout", "How the nodes are placed.")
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
        self.arrangement.chosen.connect(lambda layout: session.change(layout=layout))
        self.resolution.entered.connect(lambda resolution: session.change(resolution=resolution))
        self.resolution.refused.connect(session.refuse)
        self.link_back.clicked.connect(lambda on: session.change(link_back=on))
        self.colour.chosen.connect(lambda colour: session.change(colour=colour))
        self.node_size.chosen.connect(lambda size: session.change(size=size))
        self.labels.chosen.connect(lambda labels: session.change(labels=labels))
        self.seed.valueChanged.connect(lambda seed: session.change(seed=seed))
        self.afresh.clicked.connect(session.lay_out_afresh)
        session.settings_changed.connect(self._refresh)

        form = form_layout(self)
        form.setContentsMargins(12, 10, 12, 10)
        form.addRow(text_label("Appearance", "heading"))
        form.addRow("&Colour", self.colour)
        form.addRow("Si&ze", self.node_size)
        form.addRow("&Labels", self.labels)
        row = QHBoxLayout()
        row.setSpacing(6)
        row.addWidget(self.arrangement, 1)
        row.addWidget(self.afresh)
        form.addRow("Layout", row)
        row = QHBoxLayout()
        row.setSpacing(6)
        self.resolution.setFixedWidth(48)
        for widget in self.seed, text_label("Resolution", wrap=False), self.resolution:
            row.addWidget(widget, widget is self.seed)
        form.addRow("Seed", row)
        form.addRow(self.link_back)

    def _refresh(self) -> None:
        survey, settings = self._session.survey, self._session.settings
        attributes = [Option(a.name, a.name) for a in survey.nodes.attributes] if survey else []
        statistics = [Option(each.name, each.title, each.sentence) for each in STATISTICS.values()]
        community = Option(None, "Community", "Groups linked more within than between (Leiden).")
        self.colour.offer([community, *attributes, *statistics], settings.colour)
        self.node_size.offer([Option("equal", "All equal"), *statistics], settings.size)
        self.labels.offer((Option(*entry) for entry in LABELS.items()), settings.labels)
        self.arrangement.offer(
            (Option(m.name, m.title, m.sentence) for m in LAYOUTS.values()), settings.layout
        )
        self.resolution.show_number(settings.resolution)
        self.link_back.setChecked(settings.link_back)
        self.link_back.setEnabled(bool(survey and survey.can_link_back))
        if self.seed.value() != settings.seed:
            self.seed.setValue(settings.seed)
