"""Weighing the evidence: a network against its null tables, its resamples and other seeds."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import scipy

from ...builders.builder import Builder
from ...core.arrays import Flags, Floats
from ...core.communities import Communities, leiden
from ...core.cutoff import TIE
from ...core.errors import InputError
from ...core.links import Links
from ...core.rules import Linking
from ...core.statistics import STATISTICS, Graph, clustering
from ...core.work import Progress, interruptibly, map_jobs
from ...settings.recipe import Settings
from ...settings.sections import MAX_SEED
from .random_tables import RandomTables, generator_for
from .result import LEAST_REPLICATES, MOST_REPLICATES, Evidence
from .significance import MOST_PAIRS, p_values, q_values, tested_pairs
from .stability import Match, match, stability_and_consensus

# Every replicate tests the links. Only the first few are also made into whole networks, with
# communities and centralities; fewer past `LARGE` links. So memory stops growing there.
NETWORKS, LARGE_NETWORKS, LARGE = 199, 59, 10_000
SEEDS, LARGE_SEEDS = 30, 10
# Centralities that follow every path are left out past this many nodes × links.
MOST_PATH_STEPS = 3e7


@dataclass(frozen=True, eq=False)
class Subject:
    """The network that is tested, and how it was made."""

    builder: Builder
    linking: Linking
    communities: Communities
    settings: Settings

    @property
    def seed(self) -> int:
        return self.settings.communities.seed

    def regrouped(
        self, links: Links, seed: int, progress: Progress, quick: bool = False
    ) -> Communities:
        return leiden(links, seed, progress, self.settings.communities.resolution, quick)


def weigh(subject: Subject, replicates: int, progress: Progress) -> Evidence:
    """The same on any number of cores."""
    if not LEAST_REPLICATES <= replicates <= MOST_REPLICATES:
        raise InputError(
            f"The evidence needs from {LEAST_REPLICATES} to {MOST_REPLICATES:,} null tables, "
            f"not {replicates:,}."
        )
    if not len(subject.linking.links):
        raise InputError("There are no links to weigh the evidence for.")
    evidence = Evidence(subject.settings, replicates)
    runs = {"seeds": _other_seeds(subject, progress), "nearby": _nearby(subject, progress)}
    if tables := RandomTables.of(subject.builder, subject.linking):
        networks = min(
            replicates, NETWORKS if len(subject.linking.links) <= LARGE else LARGE_NETWORKS
        )
        evidence = against_chance(subject, tables, replicates, networks, progress)
        support, runs["resamples"], ranks = _resampled(
            subject, tables, replicates, networks, progress
        )
        links = evidence.links | {"support": support}
        evidence = replace(evidence, resampling=tables.resampling, links=links, ranks=ranks)
    deciding = runs.get("resamples") or runs["seeds"] + runs["nearby"]
    stability, consensus = interruptibly(
        lambda: stability_and_consensus(subject.communities, np.array([m.vote for m in deciding])),
        "Counting the votes",
        progress,
    )
    return replace(
        evidence,
        agreement={name: np.array([m.agreement for m in own]) for name, own in runs.items() if own},
        cohesion=np.mean([each.overlap for each in deciding], axis=0),
        stability=stability,
        consensus=consensus,
    )


def against_chance(
    subject: Subject, tables: RandomTables, replicates: int, networks: int, progress: Progress
) -> Evidence:
    """Every pair against every null table, and the whole network against the first `networks`."""
    linking, rule, links = subject.linking, subject.linking.rule, subject.linking.links
    by_residuals, by_threshold = tables.by_residuals, not rule.is_by_rank
    lots, empty = generator_for(subject.seed, "pairs", 0), tables.builder.features.empty
    pairs = interruptibly(lambda: tested_pairs(links, empty, lots), "Listing", progress)
    shares = pairs.stands_for / pairs.stands_for.sum()

    def residual_score(scores: Floats) -> dict[str, float]:
        return {"residuals": float((shares * scores**2).sum())} if by_residuals else {}

    def shape(network: Links, progress: Progress) -> dict[str, float]:
        groups = subject.regrouped(network, subject.seed, progress, quick=True)
        if by_residuals:
            return {"modularity": groups.modularity}
        local = float(clustering(Graph(network), progress).mean())
        return {"clustering": local, "modularity": groups.modularity}

    def null(number: int, progress: Progress) -> tuple[Flags, dict[str, float]]:
        generator = generator_for(subject.seed, "null", number)
        table = tables.null_table(generator)
        scores = tables.scores(table, pairs.source, pairs.target)
        figures = residual_score(scores)
        if number < networks:
            source = tables.compared(table, progress)
            if "links" in structure:
                figures["links"] = len(rule.repeat(linking, source, progress))
            figures |= shape(tables.equally_dense(source, generator, progress), progress)
        return rule.sign * scores >= least, figures

    seen = interruptibly(
        lambda: tables.scores(tables.samples, pairs.source, pairs.target),
        "Scoring",
        progress,
    )
    # Rounding must not turn a tie into a win, and residuals round more than similarities do.
    least = rule.sign * seen - 1000 * TIE
    real = {"links": float(len(links))} if by_threshold and not by_residuals else {}
    real |= residual_score(seen) | shape(links, progress)
    structure = {name: [value] for name, value in real.items()}
    matched = np.zeros(len(seen), np.int32)
    step = f"Trying {replicates:,} null tables"
    for matching, figures in map_jobs(null, range(replicates), step, progress):
        matched += matching
        for name, value in figures.items():
            structure[name].append(value)

    by_matches, own = (
        np.bincount(matched, pairs.stands_for, replicates + 1).astype(float),
        matched[pairs.linked],
    )
    return Evidence(
        subject.settings,
        replicates,
        tables.null,
        structure={name: np.array(values, float) for name, values in structure.items()},
        pairs_by_matches=by_matches,
        sampled_pairs=len(seen) if by_matches.sum() > MOST_PAIRS + 0.5 else 0,
        links={"p_value": p_values(own, replicates), "q_value": q_values(by_matches)[own]},
    )


def _resampled(
    subject: Subject, tables: RandomTables, replicates: int, networks: int, progress: Progress
) -> tuple[Floats, list[Match], dict[str, Floats]]:
    settings, links, found = subject.settings, subject.linking.links, subject.communities
    names = ["strength", "degree"]
    if len(links) * links.node_count <= MOST_PATH_STEPS:
        names += "betweenness", "closeness"

    def ranks(network: Links, progress: Progress) -> Floats:
        graph = Graph(network, settings.statistics.weighted)
        values = np.abs([STATISTICS[name].compute(graph, progress) for name in names])
        return np.asarray(scipy.stats.rankdata(-values.round(10), axis=1), np.float32)

    def resample(number: int, progress: Progress) -> tuple[Flags, Any]:
        generator = generator_for(subject.seed, "resample", number)
        table = tables.resample(generator)
        kept = tables.still_linked(table, progress)
        if number >= networks:
            return kept, None
        network = tables.equally_dense(tables.compared(table, progress), generator, progress)
        seed = int(generator.integers(MAX_SEED))
        groups = subject.regrouped(network, seed, progress, quick=True)
        return kept, (match(found, groups.group), ranks(network, progress))

    times_kept, wholes = np.zeros(len(links), np.int32), []
    step = f"Resampling {replicates:,} times"
    for kept, whole in map_jobs(resample, range(replicates), step, progress):
        times_kept += kept
        wholes += [whole] if whole else []
    low, high = interruptibly(
        lambda: np.quantile([own for _, own in wholes], [0.025, 0.975], axis=0),
        "Ranking the nodes",
        progress,
    )
    intervals = np.stack([ranks(links, progress), low, high], axis=1).astype(float)
    return times_kept / replicates, [m for m, _ in wholes], dict(zip(names, intervals, strict=True))


def _other_seeds(subject: Subject, progress: Progress) -> list[Match]:
    links = subject.linking.links

    def regroup(step: int, progress: Progress) -> Match:
        seed = (subject.seed + 1 + step) % MAX_SEED
        return match(subject.communities, subject.regrouped(links, seed, progress).group)

    steps = range(SEEDS if len(links) <= LARGE else LARGE_SEEDS)
    return list(map_jobs(regroup, steps, "Trying other seeds", progress))


def _nearby(subject: Subject, progress: Progress) -> list[Match]:
    """With up to a fifth more or fewer links, or up to two more or fewer nearest."""
    linking, rule = subject.linking, subject.linking.rule

    def regroup(size: int, progress: Progress) -> Match:
        generator = generator_for(subject.seed, "nearby", size)
        links = rule.links_of_size(linking.ranking.source, size, generator, progress)
        return match(subject.communities, subject.regrouped(links, subject.seed, progress).group)

    return list(map_jobs(regroup, rule.nearby_sizes(linking), "Trying nearby T", progress))
