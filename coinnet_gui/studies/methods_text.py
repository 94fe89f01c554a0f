"""An analysis as a paragraph for a paper's methods section, and as a figure's caption."""

from collections.abc import Iterator

from ..analyses.evidence.gaps import UNKNOWN
from ..analyses.evidence.random_tables import RESAMPLINGS
from ..analyses.evidence.result import SIGNIFICANT, SUPPORTED, Evidence
from ..builders.builder import Builder
from ..core.layout.methods import LAYOUTS
from ..core.statistics import STATISTICS
from ..core.words import MOST_NAMED, counted, exact, listed, quoted
from ..project.columns import link_evidence
from ..project.node_values import COMPUTED
from ..project.placing import pins_on
from ..project.project import Project
from ..version import __version__
from .evidence.chance import TITLES, tested_figures
from .references import REFERENCES
from .study import table_of

_NULL_METHODS = {
    "curveball": (
        "made by curveball trades, which keep the row and column totals of the presences "
        "(Strona et al. 2014)"
    ),
    "clumps": (
        "made by splitting each type’s finds into clumps of its own estimated size and dealing "
        "these out again, with each context’s number of clumps kept; pairs were scored by the "
        "cosine of their square-root residuals"
    ),
    "parts": "made by permuting each part’s log-scale errors on its own and closing again",
    "shuffle": "made by permuting each column on its own",
}


def methods_paragraph(project: Project) -> str:
    sentences = [*_data(project.builder), *_links(project), *_groups(project), *_shown(project)]
    if evidence := project.evidence:
        sentences += _tests(project, evidence)
    seed = project.settings.communities.seed
    sentences.append(f"The analysis was made with CoinNet {__version__}, with random seed {seed}.")
    return " ".join(sentences)


def references_of(paragraph: str) -> list[str]:
    return [work for citation, work in REFERENCES.items() if citation in paragraph]


def caption(project: Project) -> str:
    settings, counts = project.settings, project.counts
    scaling = f", {features.scaling.wording}" if (features := project.builder.features) else ""
    kept = f" ({words})" if (words := project.network.filter_words) else ""
    return (
        f"{project.dataset.name}: {project.builder.size}{scaling}. "
        f"{project.network.description}{kept}: {counted(counts.links, 'link')}, "
        f"{counted(counts.alone, 'lone node')}. "
        f"Layout: {LAYOUTS[settings.placement.layout].title.lower()}. "
        f"Seed {settings.communities.seed}. CoinNet {__version__}."
    )


def _data(builder: Builder) -> Iterator[str]:
    name = quoted(builder.dataset.name)
    yield f"The data were {builder.data_words} from {name} ({builder.size}, as analysed)."
    for each in builder.left_out:
        count, names = len(each.labels), listed(each.labels, len(each.labels), MOST_NAMED)
        yield f"We left out {counted(count, builder.nouns[each.side])} ({each.reason}): {names}."
    if builder.prepared and builder.prepared.filled:
        yield builder.prepared.filled
    if (data := builder.settings).slices and data.in_period:
        sides = ["contexts"] * bool(data.start) + ["types"] * bool(data.type_start)
        curve = f", with a {data.popularity} popularity curve" * bool(data.type_start)
        yield (
            f"Finds were apportioned to the years {builder.periods.in_view} by the dates of their "
            f"{' and '.join(sides)}{curve} (Roberts et al. 2012)."
        )
    elif period := builder.periods.in_view:
        yield f"Only the period {quoted(period)} was analysed."
    if group_by := builder.settings.subset.group_by:
        yield f"Rows were merged by {quoted(group_by)}."


def _links(project: Project) -> Iterator[str]:
    linking, counts, builder = project.linking, project.counts, project.builder
    yield from builder.methods_sentences(project.settings.links.alpha)
    yield linking.rule.methods_sentence(linking, "similarity" if builder.features else "weight")
    if linking.filter_words:
        yield f"Only some were kept, by the tests below ({linking.filter_words})."
    yield (
        f"This gave {counted(counts.links, 'weighted link')} among "
        f"{counted(len(builder.nodes), 'node')}, "
        f"in {counted(counts.components, 'component')} and {counted(counts.alone, 'lone node')}."
    )


def _groups(project: Project) -> Iterator[str]:
    settings, found = project.settings, project.without_reattached.communities
    if found.count:
        yield (
            f"The Leiden method (Traag et al. 2019; weighted modularity, resolution "
            f"{exact(settings.communities.resolution)}) found "
            f"{counted(found.count, 'community', 'communities')} "
            f"(modularity {found.modularity:z.3f})."
        )
    if project.network.reattached:
        yield (
            "Nodes that had been left out were then attached to the community they were most like."
        )
    moved = (
        ", and some were fixed by hand" if len(pins_on(project.nodes, settings.style)[0]) else ""
    )
    yield f"Nodes were placed {LAYOUTS[settings.placement.layout].wording}{moved}."


def _shown(project: Project) -> Iterator[str]:
    style, weighted = project.settings.style, project.settings.statistics.weighted
    for look, name in ("colour", style.colour), ("shape", style.symbol), ("size", style.size):
        if name in COMPUTED and name != "community" and not project.nodes.attribute(name):
            title, meaning = COMPUTED[name]
            uses = name in STATISTICS and name not in ("degree", "strength")
            how = f", {'with' if weighted else 'without'} the weights" * uses
            title = title if name == "pagerank" else title.lower()
            yield f"A node’s {look} shows its {title} ({meaning[0].lower()}{meaning[1:-1]}{how})."
    for look, name in ("width", style.link_width), ("opacity", style.link_opacity):
        if name == "support" and link_evidence(project):
            yield f"A link’s {look} shows its support."


def _tests(project: Project, evidence: Evidence) -> Iterator[str]:
    runs = {name: len(values) for name, values in evidence.agreement.items()}
    if project.linking.kept is not None:
        yield f"The following tests were made on all {len(project.tested.links):,} links."
    if evidence.null:
        sampled = f", estimated from {evidence.sampled_pairs:,} of them" * bool(
            evidence.sampled_pairs
        )
        first, *others = figures = tested_figures(evidence)
        test = "share of the variation on its first principal axis exceeded theirs"
        if first.name != "pattern":
            names = " or ".join(TITLES[each.name] for each in figures)
            test = f"network’s {names} exceeded theirs plus {first.allowance - 1:.0%}"
        level = f"{SIGNIFICANT:g}" + " after Bonferroni correction" * bool(others)
        yield (
            f"Each pair was tested against {evidence.replicates:,} null tables "
            f"{_NULL_METHODS[evidence.null]}. Scores were standardised for each pair, and their "
            "null distribution was pooled over like pairs. The false discovery rate was controlled "
            f"over all pairs{sampled} (Benjamini & Hochberg 1995). The table was compared with "
            f"{len(first.nulls):,} of the null tables, and called structured if its {test} at "
            f"p ≤ {level}."
        )
    if evidence.resampling:
        enough = project.settings.statistics.enough_finds
        withheld = f", and was withheld for nodes with fewer than {enough} finds"
        yield (
            f"A link’s support is the share of {evidence.replicates:,} resamples in which it was "
            f"kept{withheld * table_of(project).counts_finds}; a resample "
            f"{RESAMPLINGS[evidence.resampling]}. A link was taken to hold if q ≤ {SIGNIFICANT:g} "
            f"and its support was at least {SUPPORTED:.0%}. Centrality ranks have 95% percentile "
            f"intervals from {runs['resamples']} resamples."
        )
    if evidence.pattern not in ("", UNKNOWN):
        yield (
            f"Groups were called distinct if the eigengap of a neighbourhood graph of "
            f"{evidence.pattern_rows} nodes exceeded those of simulated gradients and single "
            f"clouds, each at p ≤ {SIGNIFICANT:g}."
        )
    words = {"seeds": "other seeds", "nearby": "nearby densities", "resamples": "resamples"}
    words["subsets"] = "subsets of four fifths of the nodes"
    across = ", ".join(f"{count} {words[name]}" for name, count in runs.items())
    yield (
        f"Communities were compared across {across}, by the adjusted Rand index (Hubert & Arabie "
        "1985) and by each one’s mean Jaccard overlap (Hennig 2007). Centralities were compared, "
        "by Spearman’s correlation, with those found when 10 to 50% of the nodes were removed."
    )
