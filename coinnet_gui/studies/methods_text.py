"""An analysis as a paragraph for a paper's methods section, and as a figure's caption."""

import re
from collections.abc import Iterator

from .. import __version__
from ..analyses.evidence.random_tables import RESAMPLINGS
from ..analyses.evidence.result import SIGNIFICANT, SUPPORTED, Evidence
from ..core.layout.methods import LAYOUTS
from ..core.words import MOST_NAMED, counted, exact, listed, quoted
from ..project import report
from ..project.analysis import Analysis
from .evidence.chance import TITLES, tested_figures
from .references import REFERENCES

# What each symbol in a measure's formula stands for.
_SYMBOLS = {
    r"\bP\b": (
        "P and M are the sums of min(|x|, |y|) over the features whose signs agree and differ"
    ),
    r"\bU\b": "U is the sum of max(|x|, |y|)",
    r"\bSx\b": "Sx is the sum of |x|",
    r"\bnx\b": "nx and ny are the sizes of the two sets",
    r"^2?a\b": "a is the number of members that the two sets share",
    r"p − q|pq": "p and q are the two nodes’ proportions",
    r"/ c$": "c is a feature’s share of the grand total",
}
_NULL_METHODS = {
    "curveball": (
        "made by curveball trades, which keep the row and column totals of the presences "
        "(Strona et al. 2014)"
    ),
    "margins": (
        "with the same row and column totals (Patefield 1981); pairs were scored by the cosine "
        "of their Pearson residuals"
    ),
    "implied": (
        "with the same row and column totals (Patefield 1981), after the amounts had been "
        "turned into whole finds by taking a row’s least amount for one; pairs were scored by "
        "the cosine of their Pearson residuals"
    ),
    "shuffle": "made by permuting each column on its own",
}


def methods_paragraph(analysis: Analysis) -> str:
    core = analysis.core
    sentences = [*_data(core), *_measure(core), *_links(core), *_groups(analysis)]
    if evidence := analysis.evidence:
        sentences += _tests(core, evidence)
    sentences.append(
        f"The analysis was made with CoinNet {__version__}, with random seed {core.settings.seed}."
    )
    return " ".join(sentences)


def references_of(paragraph: str) -> list[str]:
    return [work for citation, work in REFERENCES.items() if citation in paragraph]


def caption(analysis: Analysis) -> str:
    settings, counts = analysis.settings, analysis.counts
    scaling = "" if analysis.given else f", {analysis.features.scaling.wording}"
    return (
        f"{analysis.project.dataset.name}: {report.data_size(analysis)}{scaling}. "
        f"{report.recipe(analysis)}: {counted(counts.links, 'link')}, "
        f"{counted(counts.alone, 'lone node')}. Layout: {LAYOUTS[settings.layout].title.lower()}. "
        f"Seed {settings.seed}. CoinNet {__version__}."
    )


def _data(analysis: Analysis) -> Iterator[str]:
    settings, original, nouns = analysis.settings, analysis.original, report.nouns(analysis)
    name, size = quoted(analysis.project.dataset.name), report.data_size(analysis)
    kind = (
        ("a matrix" if original.all_pairs else "a network")
        if original
        else analysis.prepared.kind.name
    )
    yield f"The data were {kind} from {name} ({size}, as analysed)."
    for each in analysis.left_out:
        names = listed(each.labels, len(each.labels), MOST_NAMED)
        yield f"We left out {counted(len(each.labels), nouns[each.side])} ({each.reason}): {names}."
    if analysis.has_table and (filled := analysis.prepared.filled):
        yield filled
    if group_by := settings.subset.group_by:
        yield f"Rows were merged by {quoted(group_by)}."
    if settings.topology:
        yield (
            f"Each node was described by its {', '.join(settings.topology)} in the given network, "
            f"read {'with' if settings.weighted else 'without'} its weights."
        )


def _measure(analysis: Analysis) -> Iterator[str]:
    if analysis.given:
        if not analysis.original:
            yield "Each context was joined to the types found in it (a two-mode network)."
        return
    measure, settings = analysis.measure, analysis.settings
    formula, noun = measure.definition, report.nouns(analysis)[settings.nodes]
    if measure.name == "coincidence":
        formula = "2(αP − (1 − α)M) / U × (P + M) / min(Sx, Sy)"
    meanings = [text for pattern, text in _SYMBOLS.items() if re.search(pattern, formula)]
    meanings += [f"α = {exact(settings.alpha)}"] * measure.uses_alpha
    cited = f" ({measure.citation})" if measure.citation else ""
    where = f", where {'; '.join(meanings)}" if meanings else ""
    yield f"Values were {analysis.features.scaling.wording}."
    yield (
        f"Every pair of {noun}s was compared by the measure “{measure.title}”{cited}: "
        f"{formula}{where}."
    )


def _links(analysis: Analysis) -> Iterator[str]:
    rule, settings, choice, counts = (
        analysis.rule,
        analysis.settings,
        analysis.choice,
        analysis.counts,
    )
    if rule.by == "neighbours":
        either = "each" if rule.name == "mutual" else "either"
        yield (
            f"Two nodes were linked if {either} was among the other’s {settings.neighbours} most "
            "alike, ties included."
        )
    elif rule.by == "share":
        yield f"The strongest {100 * settings.share:.4g}% of all pairs were linked, ties included."
    else:
        how = (
            f"CoinNet chose T by this rule: {choice.reason[:1].lower()}{choice.reason[1:]}"
            if choice.reason
            else "T was set by the analyst."
        )
        yield (
            f"Two nodes were linked if their {'weight' if analysis.given else 'similarity'} was "
            f"{rule.title} T = {exact(choice.threshold)}. {how}"
        )
    yield (
        f"This gave {counted(counts.links, 'weighted link')} among "
        f"{counted(len(analysis.nodes), 'node')}, "
        f"in {counted(counts.components, 'component')} and {counted(counts.alone, 'lone node')}."
    )


def _groups(analysis: Analysis) -> Iterator[str]:
    settings, found = analysis.settings, analysis.core.communities
    if found.count:
        yield (
            f"The Leiden method (Traag et al. 2019; weighted modularity, resolution "
            f"{exact(settings.resolution)}) found "
            f"{counted(found.count, 'community', 'communities')} "
            f"(modularity {found.modularity:z.3f})."
        )
    if analysis.extended:
        yield (
            "Nodes that had been left out were then attached to the community they were most like."
        )
    moved = ", and some were fixed by hand" if len(analysis.pins[0]) else ""
    yield f"Nodes were placed {LAYOUTS[settings.layout].wording}{moved}."


def _tests(analysis: Analysis, evidence: Evidence) -> Iterator[str]:
    runs = {name: len(values) for name, values in evidence.agreement.items()}
    if evidence.null:
        sampled = f", estimated from {evidence.sampled_pairs:,} of them" * bool(
            evidence.sampled_pairs
        )
        figures = ", ".join(TITLES[each.name] for each in tested_figures(evidence))
        first, *others = tested_figures(evidence)
        tables, margin = len(first.nulls), f"{first.allowance - 1:.0%}"
        level = f"{SIGNIFICANT:g}" + " after Bonferroni correction" * bool(others)
        yield (
            f"Each pair was tested against {evidence.replicates:,} null tables "
            f"{_NULL_METHODS[evidence.null]}. The false discovery rate was controlled over all "
            f"pairs{sampled} (Benjamini & Hochberg 1995). The whole network ({figures}) was "
            f"compared with {tables:,} of the null tables, and called structured if it "
            f"exceeded their values plus {margin} at p ≤ {level}."
        )
        withheld = (
            f", and was withheld for nodes with fewer than {analysis.settings.enough_finds} finds"
        )
        yield (
            f"A link’s support is the share of {evidence.replicates:,} resamples in which it was "
            f"kept{withheld * analysis.prepared.counts_finds}; a resample "
            f"{RESAMPLINGS[evidence.resampling]}. A link was taken to hold if q ≤ {SIGNIFICANT:g} "
            f"and its support was at least {SUPPORTED:.0%}. Centrality ranks have 95% percentile "
            f"intervals from {runs['resamples']} resamples."
        )
    words = {"seeds": "other seeds", "nearby": "nearby densities", "resamples": "resamples"}
    across = ", ".join(f"{count} {words[name]}" for name, count in runs.items())
    yield (
        f"Communities were compared across {across}, by the adjusted Rand index (Hubert & Arabie "
        "1985) and by each one’s mean Jaccard overlap (Hennig 2007)."
    )
