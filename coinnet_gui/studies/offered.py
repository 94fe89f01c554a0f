"""Every study, in the order in which the tabs offer them."""

from .curves import CURVES
from .distributions import DEGREES, DENSITIES, RICHNESS, SCATTER
from .groups import COMMUNITIES, IDENTICAL
from .matrices import INCIDENCE, MATRIX
from .multiples import NETWORKS, ORIGINAL, SWEEP
from .scale_free import SCALE_FREE
from .small_world import SMALL_WORLD
from .structure import CENTRALITIES, WHOLE

STUDIES = {
    study.name: study
    for study in (
        *(MATRIX, INCIDENCE),
        *(DENSITIES, NETWORKS, ORIGINAL),
        *(SWEEP, CURVES),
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
