"""Options add to a project."""

import pytest

from coinnet_gui.core.work import silent
from coinnet_gui.data.subset import Cuts, Subset
from coinnet_gui.files.saving.restoring import restore
from coinnet_gui.project.names import community_names
from tests.awkward_site import site_text
from tests.support import build

ROWS = Cuts(frozenset({"pit 30"}), (("trench", frozenset({"T4"})),), 2.0)
OWN = Subset(ROWS, Cuts(frozenset({"pin"}), least_share=0.1))


@pytest.fixture
def changed(sheet, tmp_path, monkeypatch):
    """Apply options to a project that has some of everything, save it, and open it again."""
    monkeypatch.chdir(tmp_path)
    sheet("007\nnot here\n", "list.txt")
    options = [
        *("--without-row", "pit 30", "--without", "trench=T4", "--min-row-finds", 2),
        *("--without-column", "pin", "--min-column-share", "10%", "--threshold", 0.3),
        *("--name", "a=Kitchen", "--label", "a"),
    ]
    assert build(sheet(site_text()), *options, "-o", "work.coinnet") == 0

    def change(*options):
        assert build("work.coinnet", *options, "-o", "work.coinnet") == 0
        return restore(tmp_path / "work.coinnet", silent).project

    return change


@pytest.mark.parametrize(
    ("options", "side", "cuts"),
    [
        (["--without-row", "x>y"], "rows", {"by_hand": {"pit 30", "x>y"}}),
        (["--without-rows-in", "list.txt"], "rows", {"by_hand": {"pit 30", "007"}}),
        (["--without-column", "d=2"], "columns", {"by_hand": {"pin", "d=2"}}),
        (["--without", "trench=T>2"], "rows", {"by_value": (("trench", {"T4", "T>2"}),)}),
        (
            ["--only", "trench=T4", "--only", "trench=T=1", "--only", "trench=T5"],
            "rows",
            {"by_value": (("trench", {"T4", "T>2", "T 3", "-T6"}),)},
        ),
        (
            ["--without", "phase=p=II & III"],
            "rows",
            {"by_value": (*ROWS.by_value, ("phase=p", {"II & III"}))},
        ),
        (["--min-row-finds", 0], "rows", {"least_finds": 0}),
        (["--min-column-finds", 3], "columns", {"least_finds": 3}),
        (["--kind", "counts"], "rows", {}),
    ],
)
def test_what_is_left_out_adds_up(changed, options, side, cuts):
    settings = changed(*options).settings
    assert settings.data.subset == OWN.with_cuts(side, **cuts)
    assert (settings.links.threshold, settings.style.community_names) == (0.3, (("a", "Kitchen"),))


def test_names_and_labels_add_up(changed):
    project = changed("--name", "x>y=Yard", "--label", "R&D")
    assert sorted(community_names(project).values()) == ["Kitchen", "Yard"]
    assert project.settings.style.labelled == {"a", "R&D"}
    assert sorted(community_names(changed("--name", "a=Hall")).values()) == ["Hall", "Yard"]


def test_a_name_outlasts_its_node(changed):
    project = changed("--without-row", "a")
    (fellow,) = project.nodes.places({"x<y"})
    assert community_names(project) == {project.communities.group[fellow]: "Kitchen"}


def test_grouping_keeps_what_is_left_out(changed):
    settings = changed("--group-by", "Trench", "--name", "T=1=North").settings
    assert settings.data.subset == Subset(OWN.rows, OWN.columns, "trench")
    assert settings.style.community_names == (("T=1", "North"),)
    settings = changed("--group-by=").settings
    assert (settings.data.subset, settings.style.community_names) == (OWN, (("a", "Kitchen"),))


@pytest.mark.parametrize(
    ("there", "back"),
    [
        (["--nodes", "columns"], ["--nodes", "rows"]),
        (["--nodes", "both"], ["--nodes", "rows"]),
        (["--measure", "jaccard"], ["--measure", "coincidence"]),
    ],
)
def test_a_change_can_be_reversed_after_saving(changed, there, back):
    before = changed().settings
    assert changed(*there).settings.links.threshold is None
    assert changed(*back).settings.updated(named_members=()) == before.updated(named_members=())
