"""What every builder, link rule, study, writer and setting must do. A new one is checked too."""

import io
import random
from dataclasses import FrozenInstanceError, replace
from functools import cache

import numpy as np
import pandas as pd
import pytest

from coinnet_gui.api.options import Options
from coinnet_gui.builders.builder import Builder
from coinnet_gui.cli.build import build_parser
from coinnet_gui.core.cache import Cache
from coinnet_gui.core.errors import InputError
from coinnet_gui.core.rules import RULES
from coinnet_gui.core.work import Cancelled, silent
from coinnet_gui.data.subset import Cuts, Subset
from coinnet_gui.figures.charts import Panel
from coinnet_gui.files.command import option_words
from coinnet_gui.files.readers.choices import ImportChoices
from coinnet_gui.files.readers.reading import Reading
from coinnet_gui.files.readers.source import Source
from coinnet_gui.files.saving.codec import Encoder, decode
from coinnet_gui.files.writers.export import Export
from coinnet_gui.files.writers.formats import FORMATS
from coinnet_gui.project.project import Project
from coinnet_gui.settings.recipe import SETTINGS, Settings
from coinnet_gui.studies.methods_text import caption, methods_paragraph
from coinnet_gui.studies.registry import STUDIES
from coinnet_gui.studies.study import run_study
from tests.support import IRIS, build, numbers


def small_site():
    values = np.random.default_rng(0).poisson(
        np.where(np.arange(24)[:, None] % 3 == np.arange(6) % 3, 9, 0.7)
    )
    frame = pd.DataFrame(values).add_prefix("type ").add_prefix("pit ", axis=0)
    steps = np.arange(24)
    frame = frame.assign(
        phase=["early", "late"] * 12, easting=654321 + 7 * steps, northing=7654321 + steps**2
    )
    return frame.to_csv(index_label="context")


def small_network():
    ends = np.argwhere(np.triu(np.random.default_rng(0).random((24, 24)) < 0.2, 1))
    return "source,target,strength\n" + "".join(f"n{a},n{b},{1 + (a + b) % 4}\n" for a, b in ends)


A_FEW = Subset(Cuts(frozenset({"pit 1", "pit 2"})))
# At least one for each builder.
CASES = {
    "similarity": (small_site, {"subset": A_FEW, "link_back": True, "layout": "map"}),
    "two-mode": (small_site, {"nodes": "both"}),
    "imported": (small_network, {"threshold": 1.0}),
    "topology": (small_network, {"topology": ("degree", "pagerank"), "rule": "mutual"}),
}
# The others draw the same figure in another form.
WRITERS = {
    ending: each for ending, each in FORMATS.items() if ending not in (".pdf", ".png", ".tif")
}


@cache
def made(case):
    text, settings = CASES[case]
    reading = Reading(Source.pasted(text()), ImportChoices())
    project = Project(reading.dataset(silent), Settings.of(**settings))
    return Export(project.weighed(19), origin=reading.origin)


def fresh(case):
    export = made(case)
    return replace(export, project=replace(export.project, cache=Cache()))


def result_of(name, export):
    """A study's text and numbers, a file's bytes, or the refusal."""
    try:
        if name in STUDIES:
            chart = run_study(STUDIES[name], export.project, {}).chart
            return chart.text, numbers(chart).to_csv()
        FORMATS[name].write(
            replace(export, coordinates=FORMATS[name].needs_sites), out := io.BytesIO()
        )
        return out.getvalue()
    except InputError as error:
        return str(error)


def all_kinds(kind):
    return {kind}.union(*map(all_kinds, kind.__subclasses__()))


def test_every_builder_has_a_case():
    concrete = {kind for kind in all_kinds(Builder) if not kind.__abstractmethods__}
    assert {type(made(case).project.builder) for case in CASES} == concrete


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("case", CASES)
def test_a_builder_and_a_rule_give_a_sound_network(case, rule):
    project = fresh(case).project.variant(rule=rule, link_back=False)
    network, linking = project.network, project.linking
    links, labels = network.links, network.nodes.labels
    assert len(set(labels)) == len(labels) == links.node_count == project.similarities.node_count
    assert (links.source < links.target).all() and (np.diff(links.keys) > 0).all()
    everyone = np.arange(len(labels))
    square = project.similarities.between(everyone, everyone, silent)
    np.testing.assert_allclose(links.weight, square[links.source, links.target])
    assert project.counts.links == len(links) and bool(project.why_no_links) == (not len(links))
    assert np.array_equal(
        linking.rule.repeat(linking, project.similarities, silent).keys, links.keys
    )
    assert project.builder.size in methods_paragraph(project)
    assert network.description in caption(project)


@pytest.mark.parametrize("case", CASES)
def test_no_study_or_export_depends_on_what_came_before(case):
    names = [*STUDIES, *WRITERS]
    expected = {name: result_of(name, fresh(case)) for name in names}
    assert sum(not isinstance(result, str) for result in expected.values()) > len(names) / 2
    used, dice = fresh(case), random.Random(case)
    detours = (
        {"threshold": 0.9},
        {"alpha": 0.8},
        {"rule": "strongest"},
        {"weighted": True},
        {"seed": 3},
    )
    for name in dice.sample(names, len(names)):
        other = replace(used.project, settings=used.project.settings.varied(**dice.choice(detours)))
        assert len(other.statistic("degree")) == len(other.nodes)
        assert result_of(name, used) == expected[name], name


def test_curves_are_the_same_after_the_evidence(tmp_path):
    files = tmp_path / "alone.csv", tmp_path / "after.csv"
    for file, more in zip(files, ((), ("--evidence", 19)), strict=True):
        assert build(IRIS, "--threshold", 0.8, "--study", "curves", *more, "-o", file) == 0
    assert files[0].read_text() == files[1].read_text()
    assert pd.read_csv(files[1])["T"].min() < 0.1


@pytest.mark.parametrize("name", [*STUDIES, *FORMATS])
def test_every_study_and_writer_can_be_cancelled(name):
    def cancel(step, share):
        raise Cancelled

    with pytest.raises(Cancelled):
        result_of(
            name, fresh("topology" if name == "original" else "similarity").with_progress(cancel)
        )


def test_a_project_cannot_be_changed_under_a_job():
    project = replace(fresh("imported").project, last_evidence=None)
    assert project.weighed(19).evidence and not project.evidence
    with pytest.raises(FrozenInstanceError):
        project.last_evidence = made("imported").project.evidence


def test_the_cache_refuses_a_function_that_could_read_more_than_its_arguments():
    hidden = 1
    with pytest.raises(TypeError, match="more than its arguments"):
        Cache().get(lambda value: value + hidden, (1,))


def test_an_unknown_mark_is_refused():
    with pytest.raises(TypeError, match="not a mark"):
        Panel("", (object(),))


def other_value(declared):
    if declared is SETTINGS["slices"]:
        return -450.0, 100.0, 12.5
    if declared.choices:
        name = [*declared.choices][-1]
        return (name,) if declared.default == () else name
    if declared.default is None and declared.bounds:
        return declared.bounds[0]
    if declared.is_flag:
        return not declared.default
    return "degree" if isinstance(declared.default, str | None) else 2 * declared.default or 1


@pytest.mark.parametrize("name", [name for name, each in SETTINGS.items() if each.help])
def test_a_setting_is_typed_and_stored_as_it_is_declared(name):
    declared = SETTINGS[name]
    value = other_value(declared)
    assert value != declared.default
    words = option_words(name, declared.format(value))
    given = vars(build_parser().parse_args(["file", *words]))
    assert Options({name: given[name]}).given_for(SETTINGS) == {name: value}
    settings = Settings.of(**{name: value})
    assert decode(Encoder().encode(settings), Settings, {}.get) == settings
