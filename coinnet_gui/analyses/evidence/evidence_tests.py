"""Weighing the evidence: a network against its null tables, its resamples and other seeds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import Any

import numpy as np
import scipy

from ...builders.builder import Builder
from ...core.arrays import Flags, Floats, Ints
from ...core.communities import Communities, leiden
from ...core.errors import InputError
from ...core.links import Links
from ...core.rules import RULES, Linking
from ...core.statistics import STATISTICS, Graph, clustering
from ...core.tables import as_table
from ...core.work import Progress, interruptibly, map_jobs
from ...data.dataset import Samples
from ...settings.recipe import Settings
from ...settings.sections import MAX_SEED
from .gaps import Pattern, pattern_of
from .missing_nodes import rank_correlations, regroupings
from .random_tables import RandomTables, generator_for
from .result import LEAST_REPLICATES, METHODS, MOST_REPLICATES, Evidence
from .significance import MOST_PAIRS, PairScale, q_values, scaling_tables, tested_pairs
from .stability import Match, coarser, cohesion_of, match, stability_and_consensus, stable_share

# Every replicate tests the links. Only the first few are also made into whole networks, with
# communities and centralities; fewer past `LARGE` links. So memory stops growing there.
NETWORKS, LARGE_NETWORKS, LARGE = 199, 59, 10_000
SEEDS, SUBSETS, MISSING_DRAWS = 10, 50, 40
# The nearest-neighbour rule is offered if it puts this much more of the nodes in stable groups.
STEADIER = 0.2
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
    links, found = subject.linking.links, subject.communities
    # The runs on whole networks are slow: there are fewer of them in a quick or a large weighing.
    networks = min(replicates, NETWORKS if len(links) <= LARGE else LARGE_NETWORKS)
    seeds, draws, missing = (
        max(n * networks // NETWORKS, 3) for n in (SEEDS, SUBSETS, MISSING_DRAWS)
    )
    evidence = Evidence(subject.settings, replicates, METHODS)
    subsets = _subsets(subject, links, draws, progress)
    runs = {
        "seeds": _other_seeds(subject, seeds, progress),
        "nearby": _nearby(subject, seeds, progress),
        "subsets": [match(found, each) for each in subsets],
    }
    deciding = runs["subsets"]
    if tables := RandomTables.of(subject.builder, subject.linking, subject.seed, progress):
        evidence, support = against_chance(subject, tables, replicates, networks, progress), None
        if tables.resampling:
            support, runs["resamples"], ranks = _resampled(
                subject, tables, replicates, networks, progress
            )
            evidence = replace(evidence, resampling=tables.resampling, ranks=ranks)
        # Drawing variables again rewards those that repeat each other, and says little of groups.
        deciding = runs["resamples"] if tables.clumps else deciding
        support = np.full(len(links), np.nan) if support is None else support
        evidence = replace(evidence, links=evidence.links | {"support": support})
        evidence = _with_pattern(evidence, subject, tables, subsets, progress)
        steady = stable_share(found, cohesion_of(runs["subsets"]))
        steadier = _steadiness_by_nearest(subject, steady, draws, progress) >= steady + STEADIER
        evidence = replace(evidence, steadier_by_nearest=steadier)
    votes = np.array([each.vote for each in deciding])
    count = partial(stability_and_consensus, found, votes)
    stability, consensus = interruptibly(count, "Counting the votes", progress)
    return replace(
        evidence,
        agreement={name: np.array([m.agreement for m in own]) for name, own in runs.items() if own},
        cohesion=cohesion_of(deciding),
        stability=stability,
        consensus=consensus,
        missing=_with_nodes_missing(subject, missing, progress),
    )


def against_chance(
    subject: Subject, tables: RandomTables, replicates: int, networks: int, progress: Progress
) -> Evidence:
    """Every pair against every null table, and the whole table against the first `networks`."""
    linking, rule, links = subject.linking, subject.linking.rule, subject.linking.links
    lots, empty = generator_for(subject.seed, "pairs", 0), tables.builder.features.empty
    pairs = interruptibly(lambda: tested_pairs(links, empty, lots), "Listing", progress)

    def scores(table: Samples) -> Floats:
        return rule.sign * tables.scores(table, pairs.source, pairs.target)

    def figures(table: Samples, lots: np.random.Generator, progress: Progress) -> dict[str, float]:
        if (share := tables.shared_pattern(table)) is not None:
            return {"pattern": share}
        found, network = {}, links
        if table is not tables.samples:
            network = tables.equally_dense(
                source := tables.compared(table, progress), lots, progress
            )
        if not rule.is_by_rank:
            found["links"] = len(
                links if network is links else rule.repeat(linking, source, progress)
            )
        local = float(clustering(Graph(network), progress).mean())
        groups = subject.regrouped(network, subject.seed, progress, quick=True)
        return found | {"clustering": local, "modularity": groups.modularity}

    def null_scores(numbers: range, finish: Callable[[Floats], Floats]) -> Iterator[Floats]:
        def null(number: int, progress: Progress) -> tuple[Floats, dict[str, float]]:
            lots = generator_for(subject.seed, "null", number)
            table = tables.null_table(lots)
            return finish(scores(table)), figures(
                table, lots, progress
            ) if number < networks else {}

        def overall(step: str, share: float | None) -> None:
            progress(step, (numbers.start + (share or 0) * len(numbers)) / replicates)

        for found, own in map_jobs(null, numbers, f"Trying {replicates:,} null tables", overall):
            for name, value in own.items():
                structure[name].append(value)
            yield found

    (real,) = map_jobs(
        lambda table, check: figures(table, lots, check), [tables.samples], "Scoring", progress
    )
    structure, first = {name: [value] for name, value in real.items()}, scaling_tables(replicates)
    alike = tables.by_row and tables.null in ("shuffle", "parts")
    scale = PairScale.of(null_scores(range(first), lambda found: found), pairs, alike)
    tally = reduce(np.add, null_scores(range(first, replicates), scale.tally))
    p = interruptibly(lambda: scale.p_values(scores(tables.samples), tally), "Scoring", progress)
    return Evidence(
        subject.settings,
        replicates,
        METHODS,
        tables.null,
        structure={name: np.array(values, float) for name, values in structure.items()},
        clumps_a_row=tables.clumps_a_row,
        sampled_pairs=len(p) if pairs.stands_for.sum() > MOST_PAIRS + 0.5 else 0,
        links={"p_value": p[pairs.linked], "q_value": q_values(p, pairs.stands_for)[pairs.linked]},
    )


def pattern_in(
    subject: Subject, tables: RandomTables, replicates: int, progress: Progress
) -> Pattern:
    """Of the nodes that have values."""
    features, samples, finds = tables.builder.features, tables.samples, tables.builder.has_finds
    # Categories are groups by construction, so they take no part.
    if finds:
        table = samples.numeric_values if tables.by_row else as_table(samples.values.T)
    else:
        numeric = np.isin(features.names, samples.columns.labels[samples.numeric_columns])
        table = features.table[:, np.flatnonzero(numeric)] if tables.by_row else features.table
    filled, lots = np.flatnonzero(~features.empty), generator_for(subject.seed, "gaps", 0)
    return pattern_of(table[filled], finds, replicates, lots, progress)


def _with_pattern(
    evidence: Evidence, subject: Subject, tables: RandomTables, subsets: Ints, progress: Progress
) -> Evidence:
    """Whether the nodes form distinct groups, and which communities make up each."""
    pattern, empty = (
        pattern_in(subject, tables, evidence.replicates, progress),
        tables.builder.features.empty,
    )
    evidence = replace(evidence, pattern=pattern.answer, pattern_rows=pattern.rows)
    if pattern.group is None:
        return evidence
    found, group = subject.communities, np.full(len(empty), -1)
    group[~empty] = pattern.group
    joined = coarser(subject.linking.links, found, group)
    members = np.unique(found.group, return_index=True)[1][: found.count]
    cohesion = cohesion_of([match(joined, each, joining=True) for each in subsets])
    return replace(evidence, distinct=joined.group[members], distinct_cohesion=cohesion)


def _centralities(links: Links) -> list[str]:
    slow = len(links) * links.node_count > MOST_PATH_STEPS
    return ["strength", "degree"] + ([] if slow else ["betweenness", "closeness"])


def _with_nodes_missing(subject: Subject, draws: int, progress: Progress) -> dict[str, Floats]:
    graph = Graph(subject.linking.links, subject.settings.statistics.weighted)
    names, lots = _centralities(graph.links), generator_for(subject.seed, "missing", 0)
    found = rank_correlations(graph, names, draws, lots, progress)
    return {
        name: np.quantile(np.nan_to_num(own), [0.5, 0.05, 0.95], axis=1)
        for name, own in zip(names, found, strict=True)
        if not np.isnan(own).all()
    }


def _subsets(subject: Subject, links: Links, draws: int, progress: Progress) -> Ints:
    lots = generator_for(subject.seed, "subsets", 0)
    return regroupings(links, subject.settings.communities.resolution, draws, lots, progress)


def _steadiness_by_nearest(
    subject: Subject, steady: float, draws: int, progress: Progress
) -> float:
    """The share of the nodes in stable communities under that rule; 0 if it cannot do better."""
    source, rule = subject.linking.ranking.source, RULES["nearest"]
    if subject.linking.rule is rule or subject.linking.rule.sign < 0 or steady + STEADIER > 1:
        return 0.0
    lots, count = np.random.default_rng(0), rule.default_amount(source.node_count, "")
    try:
        links = rule.links_of_size(source, count, lots, progress)
    except InputError:  # too many ties
        return 0.0
    found, subsets = (
        subject.regrouped(links, subject.seed, progress),
        _subsets(subject, links, draws, progress),
    )
    return stable_share(found, cohesion_of([match(found, each) for each in subsets]))


def _resampled(
    subject: Subject, tables: RandomTables, replicates: int, networks: int, progress: Progress
) -> tuple[Floats, list[Match], dict[str, Floats]]:
    settings, links, found = subject.settings, subject.linking.links, subject.communities
    names = _centralities(links)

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


def _other_seeds(subject: Subject, count: int, progress: Progress) -> list[Match]:
    links = subject.linking.links

    def regroup(step: int, progress: Progress) -> Match:
        seed = (subject.seed + 1 + step) % MAX_SEED
        return match(subject.communities, subject.regrouped(links, seed, progress).group)

    return list(map_jobs(regroup, range(count), "Trying other seeds", progress))


def _nearby(subject: Subject, most: int, progress: Progress) -> list[Match]:
    """With up to a fifth more or fewer links, or up to two more or fewer nearest."""
    linking, rule = subject.linking, subject.linking.rule

    def regroup(size: int, progress: Progress) -> Match:
        generator = generator_for(subject.seed, "nearby", size)
        links = rule.links_of_size(linking.ranking.source, size, generator, progress)
        return match(subject.communities, subject.regrouped(links, subject.seed, progress).group)

    sizes = rule.nearby_sizes(linking)
    return list(
        map_jobs(regroup, sizes[:: len(sizes) // (most + 1) + 1], "Trying nearby T", progress)
    )
