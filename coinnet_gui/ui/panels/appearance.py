"""The appearance dock."""

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSpinBox, QWidget

from ...project.settings import LABELS, MAX_SEED, SIZES
from ..session import Session
from ..widgets import ChoiceBox, Option, describe, form_layout, having, text_label


class AppearancePanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.colour = ChoiceBox(
            "Colour", "Colour and shape by community, or by a column of your table."
        )
        self.node_size = ChoiceBox("Size", "What a node’s size shows.")
        self.labels = ChoiceBox("Labels", "“Automatic” shows labels when few nodes are in view.")
        self.seed = having(QSpinBox(maximum=MAX_SEED), keyboardTracking=False, minimumWidth=60)
        describe(
            self.seed, "Seed", "The same seed gives the same communities and the same fresh layout."
        )
        self.afresh = QPushButton("Lay out afresh")
        describe(
            self.afresh, "Lay out afresh", "Forget where the nodes are, and place them anew (F5)."
        )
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
        row.addWidget(self.seed, 1)
        row.addWidget(self.afresh)
        form.addRow("Seed", row)

    def _refresh(self) -> None:
        survey, settings = self._session.survey, self._session.settings
        attributes = survey.nodes.attributes if survey else ()
        community = Option(None, "Community", "Groups linked more within than between (Leiden).")
        self.colour.offer(
            [community, *(Option(a.name, a.name) for a in attributes)], settings.colour
        )
        self.node_size.offer((Option(*entry) for entry in SIZES.items()), settings.size)
        self.labels.offer((Option(*entry) for entry in LABELS.items()), settings.labels)
        if self.seed.value() != settings.seed:
            self.seed.setValue(settings.seed)
