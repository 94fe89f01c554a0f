"""The bundled examples, icons and style sheet."""

from dataclasses import dataclass, field
from pathlib import Path

import coinnet_resources

from ..settings.recipe import Settings

FOLDER = Path(coinnet_resources.__file__).parent


@dataclass(frozen=True)
class Example:
    file: str
    title: str
    description: str
    credit: str
    settings: Settings = field(default_factory=Settings)

    @property
    def path(self) -> Path:
        return FOLDER / "examples" / self.file


EXAMPLES = (
    Example(
        "munsingen.csv",
        "Münsingen graves",
        "Which of 70 artefact types lie in each of 59 Iron Age graves.",
        "Hodson 1968; Kendall 1971",
    ),
    Example(
        "pottery_romano_british.csv",
        "Romano-British pottery",
        "Nine oxides measured in 45 sherds from five kilns.",
        "Tubb, Parker & Nickless 1980",
        Settings.of(colour="kiln"),
    ),
    Example(
        "simulated_catalogue.csv",
        "Simulated excavation",
        "A finds catalogue of an invented site, with four known assemblages.",
        "Simulated: not real finds",
        Settings.of(colour="true_group"),
    ),
    Example(
        "iris.csv",
        "Iris flowers",
        "Four measurements of 150 flowers: Costa’s own example.",
        "Fisher 1936",
        Settings.of(threshold=0.5, colour="species"),
    ),
    Example(
        "celegans.csv",
        "C. elegans neurons",
        "A ready-made network of 297 neurons, as a list of links.",
        "White et al. 1986; Watts & Strogatz 1998",
    ),
)
