"""Every study, in the order in which the tabs offer them."""

from ..data.listings import Listing, listing
from ..project.project import Project
from .curves import CURVES
from .distributions import DEGREES, DENSITIES, RICHNESS, SCATTER
from .evidence.centrality import CENTRALITY
from .evidence.chance import CHANCE
from .evidence.grouping import GROUPING
from .evidence.link_support import LINK_SUPPORT
from .evidence.sample_size import SAMPLE_SIZE
from .groups import COMMUNITIES, IDENTICAL
from .matrices import INCIDENCE, MATRIX
from .multiples import NETWORKS, ORIGINAL, SWEEP
from .period_curves import PERIOD_CURVES
from .periods import PERIODS
from .scale_free import SCALE_FREE
from .small_world import SMALL_WORLD
from .space import DISTANCE, PHASES
from .structure import CENTRALITIES, WHOLE

QUESTIONS = CHANCE, LINK_SUPPORT, SAMPLE_SIZE, GROUPING, CENTRALITY
STUDIES = {
    study.name: study
    for study in (
        *(MATRIX, INCIDENCE),
        *(DENSITIES, NETWORKS, ORIGINAL),
        *(SWEEP, CURVES),
        *(question.study for question in QUESTIONS),
        *(DISTANCE, PHASES, PERIODS, PERIOD_CURVES),
        *(
            COMMUNITIES,
            SCATTER,
            RICHNESS,
            IDENTICAL,
            CENTRALITIES,
            WHOLE,
            DEGREES,
            SCALE_FREE,
            SMALL_WORLD,
        ),
    )
}


def verdicts(project: Project) -> Listing:
    findings = [each.answer(project) for each in QUESTIONS]
    return listing(
        {
            "question": [each.name for each in QUESTIONS],
            "verdict": [each.verdict for each in findings],
            "trust": [each.trust for each in findings],
            "answer": [each.brief for each in findings],
            "sentence": [each.sentence for each in findings],
        }
    )
