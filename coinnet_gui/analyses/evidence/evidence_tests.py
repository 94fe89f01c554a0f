"""Weighing the evidence: a network against its null tables, its resamples and other seeds."""

from dataclasses import replace
from typing import Any

import numpy as np
import scipy

from ...core.arrays import Flags, Floats, Ints
from ...core.communities import leiden
from ...core.errors import InputError
from ...core.links import Links
from ...core.nearest import nearest_links, strongest_links
from ...core.rules import TIE
from ...core.statistics import STATISTICS, Graph, clustering
from ...core.work import Progress, interruptibly, map_jobs
from ...project.analysis import Analysis
from ...settings.recipe import MAX_SEED
from .random_tables import RandomTables, generator_for
from .result import LEAST_REPLICATES, MOST_REPLICATES, Evidence
from .significance import MOST_PAIRS, p_values, q_values, tested_pairs
from .stability import Match, match, stability_and_consensus

# Every replicate tests the links. Only the first few are also made into whole networks, with
# communities and centralities; fewer past `LARGE` links. So memory stops growing there.
NETWORKS, LARGE_NETWORKS, LARGE = 199, 59, 10_000
SEEDS, LARGE_SEEDS = 30, 10
NEARBY_DENSITIES = 0.8, 0.85, 0.9, 0.95, 1.05, 1.1, 1.15, 1.2
# Centralities that follow every path are left out past this many nodes × links.
MOST_PATH_STEPS = 3e7


def weigh(analysis: Analysis, replicates: int) -> Evidence:
    """The same on any number of cores."""
    if not LEAST_REPLICATES <= replicates <= MOST_REPLICATES:
        raise InputError(
            f"The evidence needs from {LEAST_REPLICATES} to {MOST_REPLICATES:,} null tables, "
            f"not {replicates:,}."
        )
    analysis = analysis.core
    if not len(analysis.links):
        raise InputError("There are no links to weigh the evidence for.")
    evidence = Evidence(analysis.settings, replicates)
    runs = {"seeds": _other_seeds(analysis), "nearby": _nearby(analysis)}
    if not analysis.given:
        tables = RandomTables.of(analysis)
        networks = min(replicates, NETWORKS if len(analysis.links) <= LARGE else LARGE_NETWORKS)
        evidence = against_chance(analysis, tables, replicates, networks)
        support, runs["resamples"], ranks = _resampled(analysis, tables, replicates, networks)
        links = evidence.links | {"support": support}
        evidence = replace(evidence, resampling=tables.resampling, links=links, ranks=ranks)
    deciding = runs.get("resamples") or runs["seeds"] + runs["nearby"]
    stability, consensus = interruptibly(
        lambda: stability_and_consensus(analysis.communities, np.array([m.vote for m in deciding])),
        "Counting the votes",
        analysis.progress,
    )
    return replace(
        evidence,
        agreement={name: np.array([m.agreement for m in own]) for name, own in runs.items() if own},
        cohesion=np.mean([each.overlap for each in deciding], axis=0),
        stability=stability,
        consensus=consensus,
    )


def against_chance(
    analysis: Analysis, tables: RandomTables, replicates: int, networks: int
) -> Evidence:
    """Every pair against every null table, and the whole network against the first `networks`."""
    settings, sign, links = analysis.settings, analysis.rule.sign, analysis.links
    by_residuals, by_threshold = tables.by_residuals, analysis.rule.by == "threshold"
    lots, empty = generator_for(settings.seed, "pairs", 0), analysis.features.empty
    pairs = interruptibly(lambda: tested_pairs(links, empty, lots), "Listing", analysis.progress)
    shares = pairs.stands_for / pairs.stands_for.sum()

    def residual_score(scores: Floats) -> dict[str, float]:
        return {"residuals": float((shares * scores**2).sum())} if by_residuals else {}

    def shape(network: Links, progress: Progress) -> dict[str, float]:
        groups = leiden(network, settings.seed, progress, settings.resolution, quick=True)
        if by_residuals:
            return {"modularity": groups.modularity}
        local = float(clustering(Graph(network), progress).mean())
        return {"clustering": local, "modularity": groups.modularity}

    def null(number: int, progress: Progress) -> tuple[Flags, dict[str, float]]:
        generator = generator_for(settings.seed, "null", number)
        table = tables.null_table(generator)
        scores = tables.scores(table, pairs.source, pairs.target)
        figures = residual_score(scores)
        if number < networks:
            source = tables.compared(table, progress)
            if "links" in structure:
                figures["links"] = len(tables.by_the_rule(source, progress))
            figures |= shape(tables.equally_dense(source, generator, progress), progress)
        return sign * scores >= least, figures

    seen = interruptibly(
        lambda: tables.scores(tables.samples, pairs.source, pairs.target),
        "Scoring",
        analysis.progress,
    )
    # Rounding must not turn a tie into a win, and residuals round more than similarities do.
    least = sign * seen - 1000 * TIE
    real = {"links": float(len(links))} if by_threshold and not by_residuals else {}
    real |= residual_score(seen) | shape(links, analysis.progress)
    structure = {name: [value] for name, value in real.items()}
    matched = np.zeros(len(seen), np.int32)
    step = f"Trying {replicates:,} null tables"
    for matching, figures in map_jobs(null, range(replicates), step, analysis.progress):
        matched += matching
        for name, value in figures.items():
            structure[name].append(value)

    by_matches, own = (
        np.bincount(matched, pairs.stands_for, replicates + 1).astype(float),
        matched[pairs.linked],
    )
    return Evidence(
        settings,
        replicates,
        tables.null,
        structure={name: np.array(values, float) for name, values in structure.items()},
        pairs_by_matches=by_matches,
        sampled_pairs=len(seen) if by_matches.sum() > MOST_PAIRS + 0.5 else 0,
        links={"p_value": p_values(own, replicates), "q_value": q_values(by_matches)[own]},
    )


def _resampled(
    analysis: Analysis, tables: RandomTables, replicates: int, networks: int
) -> tuple[Floats, list[Match], dict[str, Floats]]:
    settings, links, found = analysis.settings, analysis.links, analysis.communities
    names = ["strength", "degree"]
    if len(links) * links.node_count <= MOST_PATH_STEPS:
        names += "betweenness", "closeness"

    def ranks(network: Links, progress: Progress) -> Floats:
        graph = Graph(network, settings.weighted)
        values = np.abs([STATISTICS[name].compute(graph, progress) for name in names])
        return np.asarray(scipy.stats.rankdata(-values.round(10), axis=1), np.float32)

    def resample(number: int, progress: Progress) -> tuple[Flags, Any]:
        generator = generator_for(settings.seed, "resample", number)
        table = tables.resample(generator)
        kept = tables.still_linked(table, progress)
        if number >= networks:
            return kept, None
        network = tables.equally_dense(tables.compared(table, progress), generator, progress)
        seed = int(generator.integers(MAX_SEED))
        groups = leiden(network, seed, progress, settings.resolution, quick=True)
        return kept, (match(found, groups.group), ranks(network, progress))

    times_kept, wholes = np.zeros(len(links), np.int32), []
    step = f"Resampling {replicates:,} times"
    for kept, whole in map_jobs(resample, range(replicates), step, analysis.progress):
        times_kept += kept
        wholes += [whole] if whole else []
    low, high = interruptibly(
        lambda: np.quantile([own for _, own in wholes], [0.025, 0.975], axis=0),
        "Ranking the nodes",
        analysis.progress,
    )
    intervals = np.stack([ranks(links, analysis.progress), low, high], axis=1).astype(float)
    return times_kept / replicates, [m for m, _ in wholes], dict(zip(names, intervals, strict=True))


def _other_seeds(analysis: Analysis) -> list[Match]:
    settings, links, found = analysis.settings, analysis.links, analysis.communities

    def regroup(step: int, progress: Progress) -> Match:
        seed = (settings.seed + 1 + step) % MAX_SEED
        return match(found, leiden(links, seed, progress, settings.resolution).group)

    steps = range(SEEDS if len(links) <= LARGE else LARGE_SEEDS)
    return list(map_jobs(regroup, steps, "Trying other seeds", analysis.progress))


def _nearby(analysis: Analysis) -> list[Match]:
    """With up to a fifth more or fewer links, or up to two more or fewer nearest."""
    settings, rule, source = analysis.settings, analysis.rule, analysis.similarities
    links, found = analysis.links, analysis.communities
    counts: Ints = np.unique(np.round(len(links) * np.array(NEARBY_DENSITIES)).astype(int))
    if rule.by == "neighbours":
        counts = settings.neighbours + np.array([-2, -1, 1, 2])
    elif analysis.given:
        # Links that were not given cannot be added, and those of one weight have no order.
        given = analysis.given.links
        counts = counts[(counts <= len(given)) & (np.ptp(given.weight) > 0)]

    def regroup(count: int, progress: Progress) -> Match:
        if rule.by == "neighbours":
            network = nearest_links(source, count, rule.name == "mutual", progress)
        else:
            generator = generator_for(settings.seed, "nearby", count)
            network = strongest_links(source, rule.sign, count, generator, progress)
        return match(found, leiden(network, settings.seed, progress, settings.resolution).group)

    steps = counts[counts > 0].tolist()
    return list(map_jobs(regroup, steps, "Trying nearby T", analysis.progress))
