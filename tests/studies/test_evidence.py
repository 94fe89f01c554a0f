import shutil
import tracemalloc
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from coinnet_gui.analyses.evidence import evidence_tests, significance
from coinnet_gui.analyses.evidence.random_tables import RandomTables, generator_for
from coinnet_gui.analyses.evidence.stability import STABLE
from coinnet_gui.core import work
from coinnet_gui.core.errors import InputError
from coinnet_gui.core.measures import MEASURES
from coinnet_gui.core.statistics import adjusted_rand
from coinnet_gui.core.work import silent
from coinnet_gui.data.subset import Cuts, Subset
from coinnet_gui.files.command import command_words
from coinnet_gui.files.readers.choices import ImportChoices
from coinnet_gui.files.readers.origin import Origin
from coinnet_gui.files.readers.source import Source
from coinnet_gui.project.columns import link_evidence, node_evidence
from coinnet_gui.settings.recipe import COSTAS_TOPOLOGY
from coinnet_gui.studies.evidence.centrality import CENTRALITY
from coinnet_gui.studies.evidence.chance import CHANCE
from coinnet_gui.studies.evidence.grouping import GROUPING
from coinnet_gui.studies.evidence.link_support import LINK_SUPPORT
from coinnet_gui.studies.evidence.sample_size import SAMPLE_SIZE
from coinnet_gui.studies.methods_text import methods_paragraph, references_of
from tests import naive
from tests.support import (
    CELEGANS,
    IRIS,
    MUNSINGEN,
    SIMULATED,
    analyse,
    build,
    numbers,
    read,
    study,
    weighed,
)
from tests.synthetic import clustered_counts, noise_counts
from tests.verdict_rates import against_chance


@pytest.fixture(scope="module")
def excavation():
    return weighed(SIMULATED, 199)


def test_groups_in_noise_are_not_called_real():
    assert GROUPING.answer(weighed(noise_counts(60, 20, 0), kind="counts")).brief == "One cloud"


def test_the_simulated_assemblages_are_found_and_called_stable(excavation):
    truth = np.unique(excavation.nodes.attribute("true_group").texts, return_inverse=True)[1]
    assert adjusted_rand(excavation.communities.group, truth) == 1
    assert CHANCE.answer(excavation).brief == "More than chance"
    assert GROUPING.answer(excavation).brief == "4 distinct groups"
    nodes = node_evidence(excavation)
    placed = ~np.isnan(nodes["consensus"])
    assert placed.sum() == 82 and nodes["stability"][placed].min() >= STABLE
    assert np.array_equal(nodes["consensus"][placed], excavation.communities.group[placed] + 1)
    links, significant = excavation.links, link_evidence(excavation)["q_value"] <= 0.05
    assert significant.sum() > 600
    assert np.array_equal(truth[links.source[significant]], truth[links.target[significant]])


@pytest.mark.parametrize("rule", ["above", "below"])
def test_support_is_the_plain_count(rule):
    values = np.random.default_rng(0).normal(size=(20, 5))
    project = weighed(values, 39, rule=rule, threshold=0.1 if rule == "above" else -0.1)
    tables, links, sign = (
        RandomTables.of(project.builder, project.linking, 0, silent),
        project.links,
        project.settings.links.sign,
    )

    def scores(make, purpose):
        for number in range(39):
            table = make(generator_for(0, purpose, number)).values.toarray()
            scaled = (table - table.mean(0)) / table.std(0, ddof=1)
            yield sign * naive.similarities(scaled, "coincidence")[links.source, links.target]

    support = np.mean(np.array(list(scores(tables.resample, "resample"))) > 0.1, axis=0)
    np.testing.assert_allclose(project.evidence.links["support"], support)


@pytest.mark.parametrize(
    ("change", "settings", "null"),
    [
        (lambda v: v, {}, "clumps"),
        (lambda v: v, {"nodes": "columns", "rule": "nearest"}, "clumps"),
        (lambda v: v, {"measure": "jaccard"}, "curveball"),
        (lambda v: v * 1.37, {"measure": "chi-square"}, "clumps"),
        (lambda v: np.round(100 * v / v.sum(1, keepdims=True)), {"rule": "strongest"}, "clumps"),
    ],
)
def test_the_null_fits_the_data_as_the_measure_sees_them(change, settings, null):
    project = weighed(change(noise_counts(30, 12, 3)), 19, kind="counts", **settings)
    assert project.evidence.null == null
    assert all(len(values) == len(project.links) for values in link_evidence(project).values())


def test_support_is_withheld_for_too_few_finds_without_weighing_again(excavation):
    totals, links = excavation.builder.prepared.totals("rows"), excavation.links
    for enough in 10, 40:
        columns = link_evidence(excavation.variant(enough_finds=enough))
        small = np.minimum(totals[links.source], totals[links.target]) < enough
        assert np.array_equal(np.isnan(columns["support"]), small) and small.any()


def test_too_few_null_tables_are_named_as_the_cause(excavation):
    few = weighed(MUNSINGEN, 19)
    assert CHANCE.answer(few).brief == LINK_SUPPORT.answer(few).brief == "Too few null tables"
    assert LINK_SUPPORT.answer(excavation).brief.endswith("of 828 hold")


def test_evidence_goes_stale_only_with_what_it_depends_on(excavation):
    for changes in {"colour": "phase"}, {"layout": "map"}, {"outlines": True}:
        assert excavation.variant(**changes).evidence
    for changes in {"threshold": 0.2}, {"alpha": 0.6}, {"seed": 1}, {"nodes": "columns"}:
        assert link_evidence(excavation.variant(**changes)) == {}


def test_the_sample_size_question_offers_a_minimum(excavation):
    chart = study("sample-size", excavation)
    table = numbers(chart)
    assert f"rank correlation {table.finds.corr(table.strength, 'spearman'):.2f}" in chart.text
    (changes,) = chart.offers.values()
    assert (
        excavation.variant(**changes).builder.prepared.totals("rows").tolist()
        == table.finds[table.finds >= 10].tolist()
    )
    assert "no sample size" in SAMPLE_SIZE.answer(analyse(IRIS)).sentence


def test_a_true_hub_has_a_narrow_interval():
    spokes = np.kron(np.eye(6), np.ones((8, 3))) * 400 + 5
    project = weighed(
        np.vstack([np.full(18, 200), spokes]), 39, measure="brainerd-robinson", threshold=0.15
    )
    table = numbers(study("central", project, by="degree"))
    assert table.loc[0].tolist() == ["r0", 1, 1, 1]
    assert "“r0”, ranks from 1 to 1" in CENTRALITY.answer(project, {"by": ("degree",)}).sentence


def test_a_given_network_is_asked_only_about_its_groups_and_its_centre(sheet):
    rings = [f"{g}{i},{g}{(i + j) % 8}" for g in "ab" for i in range(8) for j in (1, 2, 3)]
    project = weighed(read(sheet("\n".join(["source,target", "a0,b0", *rings]))))
    assert all(
        "needs the original table" in q.answer(project).sentence
        for q in (CHANCE, LINK_SUPPORT, SAMPLE_SIZE)
    )
    assert GROUPING.answer(project).brief == "2 of 2 stable"
    assert GROUPING.answer(project).verdict == "unknown" and link_evidence(project) == {}


def test_nodes_that_are_linked_back_take_no_part():
    project = weighed(SIMULATED, 19, subset=Subset(Cuts(least_finds=30)), link_back=True)
    added, p = project.links.target >= len(project.builder.nodes), link_evidence(project)["p_value"]
    assert added.any() and np.array_equal(np.isnan(p), added)
    assert np.array_equal(p[~added], project.evidence.links["p_value"])


def test_the_result_is_the_same_on_any_number_of_cores(monkeypatch):
    results = []
    for cores, seed in (1, 0), (5, 0), (5, 1):
        monkeypatch.setattr(work, "core_count", lambda cores=cores: cores)
        evidence = weighed(MUNSINGEN, 29, seed=seed).evidence
        results.append(
            np.concatenate(
                [*evidence.links.values(), *evidence.structure.values(), evidence.cohesion]
            ).tolist()
        )
    assert results[0] == results[1] != results[2]


def test_a_sample_of_pairs_gives_about_the_same_correction(monkeypatch):
    project = analyse(clustered_counts(150, 10, groups=5), kind="counts")
    exact = against_chance(project, 99).evidence.links
    for module in significance, evidence_tests:
        monkeypatch.setattr(module, "MOST_PAIRS", 4000)
    sampled = against_chance(project, 99).evidence
    assert sampled.sampled_pairs
    for name, values in exact.items():  # the null scores are pooled over the sample too
        assert np.median(np.abs(np.log(sampled.links[name] / values))) < 0.15
    assert np.mean((sampled.links["q_value"] <= 0.05) == (exact["q_value"] <= 0.05)) > 0.95


def test_memory_does_not_grow_with_the_replicates(monkeypatch):
    monkeypatch.setattr(evidence_tests, "NETWORKS", 19)
    project, peaks = analyse(clustered_counts(200, 6), kind="counts"), []
    for replicates in 19, 30, 300:
        tracemalloc.start()
        project.weighed(replicates)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.4 * peaks[1]


def test_weighing_stops_when_cancelled():
    def progress(step, share):
        if "null tables" in step and share:
            raise work.Cancelled

    with pytest.raises(work.Cancelled):
        replace(analyse(MUNSINGEN), progress=progress).weighed(999_999)
    with pytest.raises(InputError, match="from 19"):
        analyse(MUNSINGEN).weighed(5)


def test_site_a(reference_data):
    project = analyse(
        reference_data / "site_a_catalogue.csv", measure="jaccard", rule="at-least", threshold=0.3
    )
    seen, *nulls = against_chance(project, 99, 99).evidence.structure["links"]
    assert seen == 850 and 500 < min(nulls) < 600 and 700 < max(nulls) < 790
    assert "0.61; 0.72 over all its pairs" in SAMPLE_SIZE.answer(project).sentence


def test_the_methods_paragraph_follows_the_settings():
    subset = Subset(Cuts(least_finds=10), Cuts(frozenset({"nail"})))
    text = methods_paragraph(
        project := weighed(SIMULATED, 19, subset=subset, measure="dice", seed=7)
    )
    for words in (
        "81 contexts × 44 types",
        "1 type (by name): nail",
        "fewer than 10 finds",
        "presence and absence",
        "2a / (nx + ny)",
        f"above T = {project.linking.threshold}",
        "joins 90%",
        "19 null tables made by curveball",
        "seed 7",
    ):
        assert words in text
    cited = {reference.split(",")[0] for reference in references_of(text)}
    assert {"Dice", "Sørensen", "Strona", "Traag", "Fruchterman"} < cited and "Costa" not in cited
    assert "null" not in methods_paragraph(project.variant(threshold=0.5))


@pytest.mark.parametrize("name", MEASURES)
def test_every_measures_citation_has_a_reference(name):
    citation = MEASURES[name].citation
    assert len(references_of(citation)) == len([each for each in citation.split("; ") if each])


@pytest.mark.parametrize(
    ("path", "choices", "settings"),
    [
        (
            IRIS,
            {"roles": (("sepal_width", "ignore"),), "separator": ","},
            {"alpha": 0.0, "rule": "below"},
        ),
        (MUNSINGEN, {}, {"nodes": "columns", "rule": "mutual", "neighbours": 3, "seed": 4}),
        (MUNSINGEN, {}, {"nodes": "both"}),
        (CELEGANS, {"combine": "sum"}, {}),
        (CELEGANS, {}, {"topology": COSTAS_TOPOLOGY[:2], "weighted": True, "rule": "strongest"}),
        (
            SIMULATED,
            {},
            {
                "subset": Subset(
                    Cuts(frozenset({"A / 1"}), (("phase", frozenset({"1 Iron Age"})),), 12.0),
                    Cuts(most_share=0.8),
                ),
                "measure": "bray-curtis",
                "scale": "proportions",
                "resolution": 1.5,
                "link_back": True,
                "labels": "selected",
                "labelled": frozenset({"B / 1"}),
                "community_names": (("B / 2", "-a=b"),),
                "step": ("phase", "2 Roman"),
            },
        ),
    ],
)
def test_the_command_reproduces_the_result(path, choices, settings, tmp_path, monkeypatch):
    dataset = read(path, **choices)
    project = (
        weighed(dataset, 19, **settings) if path == SIMULATED else analyse(dataset, **settings)
    )
    monkeypatch.chdir(tmp_path)
    shutil.copy(path, tmp_path)
    assert (
        build(*command_words(Origin(Source.file(path), ImportChoices(**choices)), project)[2:]) == 0
    )
    links = pd.read_csv(f"{path.stem}-links.csv")
    for name, values in {"weight": project.links.weight, **link_evidence(project)}.items():
        np.testing.assert_allclose(links[name], values, rtol=1e-14)
    assert np.array_equal(
        pd.read_csv(f"{path.stem}-network.nodes.csv").community, project.communities.group + 1
    )
