"""How often each verdict is given to tables whose truth is known, by the program's own pipeline."""

from dataclasses import replace

import numpy as np

from coinnet_gui.analyses.distance_decay import distance_decay
from coinnet_gui.analyses.evidence import evidence_tests
from coinnet_gui.analyses.evidence.evidence_tests import Subject
from coinnet_gui.analyses.evidence.gaps import DISTINCT
from coinnet_gui.analyses.evidence.random_tables import RandomTables
from coinnet_gui.analyses.evidence.result import SIGNIFICANT
from coinnet_gui.core.work import silent
from coinnet_gui.data.geography import Geography
from coinnet_gui.studies.evidence.chance import CHANCE
from tests import known_tables as known
from tests.support import analyse

NO_STRUCTURE = {
    "counts": (known.one_assemblage, "counts"),
    "overdispersed counts": (known.overdispersed, "counts"),
    "sherds": (known.evenly_broken, "counts"),
    "sherds, by type": (known.sherds, "counts"),
    "apportioned counts": (known.apportioned, "counts"),
    "sparse catalogue": (known.catalogue, "counts"),
    "grams, by type": (known.grams, "amounts"),
    "percentages": (known.percentages, "amounts"),
    "presences": (known.presences, "presences"),
    "one composition": (known.one_recipe, "compositions"),
    "independent measurements": (known.cloud, "measurements"),
}
NO_GROUPS = {
    "correlated cloud": (known.correlated_cloud, "measurements"),
    "diluted clay": (known.diluted_clay, "measurements"),
    "measured gradient": (known.measured_gradient, "measurements"),
    "sequence of counts": (known.sequence, "counts"),
    "sequence of presences": (known.grave_sequence, "presences"),
}
GROUPS = {
    "measured groups": (known.measured_groups, "measurements"),
    "counted groups": (known.counted_groups, "counts"),
}
WEAK = {
    "weak groups": (known.weak_groups, "counts"),
    "weak groups, always 200 × 60": (lambda lots, _: known.weak_groups(lots, 200, 60), "counts"),
}
TABLES = NO_STRUCTURE | NO_GROUPS | GROUPS | WEAK


def project_of(name, rows, seed):
    make, kind = TABLES[name]
    return analyse(make(np.random.default_rng([seed, *name.encode()]), rows), kind=kind, seed=seed)


def _subject(project):
    tables = RandomTables.of(
        project.builder, project.linking, project.settings.communities.seed, silent
    )
    return Subject(project.builder, project.linking, project.communities, project.settings), tables


def against_chance(project, replicates, networks=None):
    """The project with only this part of the evidence."""
    networks = min(replicates, evidence_tests.NETWORKS) if networks is None else networks
    evidence = evidence_tests.against_chance(*_subject(project), replicates, networks, silent)
    return replace(project, last_evidence=evidence)


def chance_and_links(project, replicates):
    """Whether it is more than chance, and whether any link beats chance. To hold takes more."""
    project = against_chance(project, replicates)
    beats = bool((project.evidence.links["q_value"] <= SIGNIFICANT).any())
    return CHANCE.answer(project).verdict == "yes", beats


def has_distinct_groups(project, replicates):
    """Before the answer on chance, which can only overrule it."""
    subject, tables = _subject(project)
    return evidence_tests.pattern_in(subject, tables, replicates, silent).answer == DISTINCT


def nearer_is_more_alike(rows, seed, trend):
    """On a site that is richer in the middle."""
    places, counts = known.dig(np.random.default_rng([seed, rows]), rows, trend)
    project = analyse(counts, kind="counts", measure="brainerd-robinson")
    geography = Geography(places, "metres")
    decay = distance_decay(project.builder, project.similarities, geography, seed, silent)
    return decay.p <= SIGNIFICANT and decay.correlation < 0
