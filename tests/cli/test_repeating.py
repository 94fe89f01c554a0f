"""The command that gives the same result."""

import json
import random
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd
import pytest

from coinnet_gui.core.errors import InputError
from coinnet_gui.core.work import silent
from coinnet_gui.data.subset import Cuts, Subset
from coinnet_gui.files.command import command_advice, command_line, command_words
from coinnet_gui.files.quoting import escaped, joined, unescaped
from coinnet_gui.files.readers import reading
from coinnet_gui.files.readers.choices import ImportChoices, Join
from coinnet_gui.files.readers.origin import Origin
from coinnet_gui.files.readers.shapes import SHAPES
from coinnet_gui.files.readers.source import Source
from coinnet_gui.files.resources import EXAMPLES
from coinnet_gui.files.saving.restoring import restore
from coinnet_gui.files.writers.export import Export
from coinnet_gui.files.writers.project_file import write_project
from coinnet_gui.project.fitting import fitted
from coinnet_gui.project.names import community_names, named_members, with_names
from coinnet_gui.settings.declaration import setting
from coinnet_gui.settings.recipe import SETTINGS
from tests.awkward_site import COLUMNS, PHASES, ROWS, TRENCHES, site_text
from tests.support import MUNSINGEN, analyse, build, named_links

# The types have a "trench" too.
TYPES = pd.DataFrame({"type": COLUMNS, "trench": ["T4", "T5", "T5"] * 3}).to_csv(index=False)


@pytest.fixture(autouse=True)
def in_the_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def opened(source, choices=None, **settings):
    source = Source.file(source) if isinstance(source, Path) else source
    first = reading.Reading(source, choices or ImportChoices())
    project = analyse(first.dataset(silent), **settings)
    return first.origin, project


def arguments_of(origin, project):
    """Without the outputs."""
    return shlex.split(command_line(origin, project))[2:-6]


def result_of(project):
    names, groups = community_names(project), project.communities.group.tolist()
    nodes = zip(project.nodes.labels, groups, map(names.get, groups), strict=True)
    return named_links(project), list(nodes)


def assert_repeats(arguments, project):
    assert build(*arguments, "-o", "again.coinnet") == 0, arguments
    assert result_of(restore(Path("again.coinnet"), silent).project) == result_of(project)


def edited(project, dice):
    """After one of the changes that the window offers."""
    settings, pick = project.settings.updated(named_members=named_members(project)), dice.choice
    subset, node = settings.data.subset, pick(project.nodes.labels.tolist())
    names = with_names(settings, {node: pick(ROWS)}).style.community_names
    anchor = pick(names)[0]
    return settings.changed(
        **pick(
            [
                *[{"community_names": names}] * 4,
                {"nodes": pick(["rows", "rows", "columns", "both"])},
                {"subset": subset.without("rows", [anchor])},
                {"subset": subset.without("rows", [pick(ROWS), "since renamed"])},
                {"subset": subset.without("columns", [pick(COLUMNS)])},
                {"subset": subset.without_values("rows", "phase=p", [pick(PHASES), "gone"])},
                {"subset": subset.without_values("columns", "trench", ["T4"])},
                {"subset": subset.with_cuts("rows", least_finds=pick([0, 35.0]))},
                {"subset": replace(subset, group_by=pick([None, "trench"]))},
                {"subset": Subset()},
                {"measure": pick(["coincidence", "jaccard", "cosine", "brainerd-robinson"])},
                {"scale": pick([None, "proportions"])},
                {"threshold": pick([dice.random() / 2, "connected"]), "rule": "above"},
                {"rule": pick(["nearest", "strongest", "below"])},
                {"alpha": dice.random(), "seed": dice.randrange(9)},
                {"resolution": pick([0.1, 3.0])},
                {"link_back": not settings.placement.link_back},
                {"labels": "selected", "labelled": frozenset({node, anchor})},
                {"step": pick([("phase=p", pick(PHASES)), ("trench", pick(TRENCHES))])},
                {"colour": pick(["phase=p", None])},
            ]
        )
    )


@pytest.mark.parametrize("seed", range(8))
def test_after_any_edits(seed, sheet):
    join = Join(Source.file(sheet(TYPES, "types & more.csv")))
    origin, project = opened(sheet(site_text(), "-100% site.csv"), ImportChoices(join=join))
    dice, checked = random.Random(seed), 0
    while checked < 25:
        try:
            after = project.under(edited(project, dice))
            after = after.under(fitted(after, same_data=True)[0])
            result_of(after)
        except InputError:
            continue  # the window refuses it too
        project, checked = after, checked + 1
        assert_repeats(arguments_of(origin, project), project)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.file)
def test_of_each_example(example):
    origin, project = opened(
        Path(shutil.copy(example.path, ".")), **{name: example.settings[name] for name in SETTINGS}
    )
    assert_repeats(arguments_of(origin, project), project)


def test_nothing_is_left_to_guess_and_the_types_are_not_listed(monkeypatch):
    origin, project = opened(Path(shutil.copy(MUNSINGEN, ".")))
    arguments = arguments_of(origin, project)
    assert len(arguments) < 30 and {"--shape", "--id", "--kind", "--scale"} < set(arguments)

    def guess_otherwise(frame, fixed):
        return {column.name: "attribute" for column in frame.columns} | dict(fixed)

    table = replace(SHAPES["table"], propose=guess_otherwise)
    monkeypatch.setitem(SHAPES, "table", table)
    assert_repeats(arguments, project)


def test_a_new_import_choice_has_the_option_of_its_name(sheet):
    @dataclass(frozen=True)
    class Later(ImportChoices):
        some_number: int | None = setting(None, "A number.")
        some_names: tuple[str, ...] = setting((), "Names.")

    origin, project = opened(sheet(site_text()))
    later = Origin(origin.source, Later(some_number=0, some_names=("a b", "-c")))
    assert '--some-number 0 --some-names "a b" --some-names=-c' in command_line(later, project)


@pytest.mark.parametrize("name", ["data.csv", "types.csv"])
def test_a_changed_file_is_refused_and_a_project_stands_in(name, sheet, capsys):
    join = Join(Source.file(sheet(TYPES, "types.csv")))
    subset = Subset(columns=Cuts(by_value=(("trench", frozenset({"T4"})),)))
    origin, project = opened(sheet(site_text()), ImportChoices(join=join), subset=subset)
    assert "--data-only" not in command_advice(origin, "")
    with Path("work.coinnet").open("wb") as out:
        write_project(Export(project.variant(measure="dice"), origin=origin), out)
    sheet(Path(name).read_text(encoding="utf-8").replace("T4", "T5", 1), name)

    for each in origin, restore(Path("work.coinnet"), silent).origin:
        arguments = arguments_of(each, project)
        assert build(*arguments, "-o", "links.csv") == 2
        assert f"{name}: The file has changed" in capsys.readouterr().err
        assert not Path("links.csv").exists()
        assert f"no longer those in {name}" in command_advice(each, "")
        assert_repeats(["work.coinnet", "--data-only", *arguments[1:]], project)


def test_pasted_data_do_not_depend_on_when_the_project_was_saved():
    origin, project = opened(Source.pasted(site_text()))
    with Path("Pasted table.coinnet").open("wb") as out:
        write_project(Export(project, origin=origin), out)
    later = project.variant(measure="cosine", subset=Subset(Cuts(frozenset("a"))))
    assert_repeats(arguments_of(origin, later), later)


def test_every_label_can_be_named_and_be_a_name(sheet):
    origin, project = opened(sheet(site_text()))
    for label, name in zip(ROWS, ROWS[3:] + ROWS[:3], strict=True):
        named = project.variant(community_names=((label, name),))
        assert_repeats(arguments_of(origin, named), named)


def test_the_systems_shell_passes_every_word_on():
    words = [escaped(text) for text in [*ROWS, *COLUMNS, "two\nlines"]]
    show = "import json, sys; print(json.dumps(sys.argv[1:]))"
    line = f'"{sys.executable}" -c "{show}" {joined(words)}'
    passed = json.loads(subprocess.run(line, shell=True, capture_output=True, check=True).stdout)
    assert list(map(unescaped, passed)) == [*ROWS, *COLUMNS, "two\nlines"]


def test_nothing_that_any_shell_acts_on_is_left_open(sheet):
    subset = Subset(Cuts(frozenset(ROWS[:-3])))
    origin, project = opened(sheet(site_text()), subset=subset)
    line = command_line(origin, project)
    assert shlex.split(line) == command_words(origin, project)
    assert not set(line) & set("%!$`\\“”")
    assert not set("".join(line.split('"')[::2])) & set("&|<>^()';,@#*~{}")
