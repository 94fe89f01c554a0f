"""A change and its reverse lose nothing that was made by hand."""

from dataclasses import replace

import pytest

from coinnet_gui.data.subset import Cuts, Subset
from coinnet_gui.project.fitting import fitted
from coinnet_gui.project.mismatches import without_absent_labels
from coinnet_gui.project.names import community_names, named_members
from coinnet_gui.settings.recipe import Settings
from tests.awkward_site import site_text
from tests.support import IRIS, analyse, read

BY_HAND = Settings.of(
    threshold=0.31,
    scale="proportions",
    pins=(("a", 1.0, 2.0),),
    colour="phase",
    symbol="trench",
    size="finds",
    labels="selected",
    labelled=frozenset("a"),
    community_names=(("a", "Kitchen"),),
    step=("phase", "I"),
)
LINKED_BACK = {"link_back": True, "subset": Subset(Cuts(frozenset("z"))), "colour": "linked_back"}
CHANGES = [
    {"nodes": "columns"},
    {"nodes": "both"},
    {"subset": Subset(group_by="trench")},
    {"subset": Subset(Cuts(frozenset("a")))},
    {"measure": "jaccard"},
    {"measure": "cosine"},
    {"kind": "measurements"},
    {"scale": "clr"},
    {"rule": "below"},
    {"rule": "nearest"},
    {"layout": "circle"},
    {"map_unit": "degrees"},
    {"link_back": False},
]


def reverse_of(change, settings):
    return {name: settings[name] for name in change}


@pytest.mark.parametrize(
    "start",
    [
        BY_HAND,
        BY_HAND.updated(layout="map"),
        BY_HAND.updated(**LINKED_BACK),
        BY_HAND.updated(nodes="both", colour=None),
        Settings(),
    ],
)
def test_any_two_changes_and_their_reverses(start):
    for first in CHANGES:
        for second in CHANGES:
            one = start.changed(**first)
            two = one.changed(**second)
            back = two.changed(**reverse_of(second, one))
            assert replace(back, set_aside=()) == replace(one, set_aside=()), (first, second)
            back = back.changed(**reverse_of(first, start))
            assert replace(back, set_aside=()) == start, (first, second)


def test_each_kind_of_node_keeps_its_own_choices():
    types = BY_HAND.changed(nodes="columns")
    assert replace(types, set_aside=()) == Settings.of(nodes="columns", scale="proportions")
    types = types.changed(threshold=0.1, community_names=(("jar", "Storage"),))
    both = types.changed(nodes="both")
    assert (both.style.colour, both.style.community_names) == ("mode", ())
    contexts = both.changed(nodes="rows")
    assert replace(contexts, set_aside=()) == BY_HAND
    assert replace(contexts.changed(nodes="columns"), set_aside=()) == replace(types, set_aside=())


def test_what_was_taken_back_does_not_return():
    again = BY_HAND.changed(nodes="columns").changed(nodes="rows").changed(pins=(), threshold=None)
    again = again.changed(nodes="columns").changed(nodes="rows")
    assert (again.style.pins, again.links.threshold) == ((), None)


def test_picked_statistics_return_with_their_threshold():
    given = Settings.of(topology=("degree", "pagerank"), threshold=0.4).changed(topology=())
    rebuilt = given.changed(topology=given.last_topology)
    assert (given.links.threshold, rebuilt.data.topology) == (None, ("degree", "pagerank"))
    assert rebuilt.links.threshold == 0.4


def test_a_study_does_not_depend_on_what_was_tried_before():
    tried = Settings.of(measure="cosine", threshold=0.9).changed(measure="coincidence")
    project = analyse(IRIS).under(tried)
    assert project.variant(measure="cosine").settings.links.threshold is None
    assert project.variant().settings == tried


def test_a_name_outlasts_the_member_that_it_is_tied_to():
    whole = analyse(IRIS, threshold=0.5, community_names=(("1", "setosa"),))
    whole = whole.under(whole.settings.updated(named_members=named_members(whole)))
    less = whole.variant(subset=Subset(Cuts(frozenset(map(str, range(1, 31))))))
    assert less.nodes.labels[0] == "31"
    assert community_names(less) == {less.communities.group[0]: "setosa"}
    none = whole.variant(subset=Subset(Cuts(by_value=(("species", frozenset({"setosa"})),))))
    assert community_names(none) == {}
    assert named_members(none) == whole.settings.style.named_members


def test_every_choice_whose_label_is_gone_is_named(sheet):
    dataset = read(sheet(site_text()))
    rows = Cuts(frozenset({"A", "old row"}), (("trench", frozenset({"T4", "old trench"})),))
    settings = Settings.of(
        subset=Subset(rows, Cuts(frozenset({"jar", "old type"}))),
        pins=(("a", 0.0, 0.0), ("old pin", 0.0, 0.0)),
        labelled=frozenset({"old label", "a"}),
        community_names=(("gone", "old name"), ("renamed", "Kitchen")),
        named_members=(("renamed", frozenset({"renamed", "R&D"})),),
        step=("trench", "old phase"),
    ).changed(nodes="columns")
    settings = settings.updated(pins=(("cup", 0.0, 0.0), ("old cup", 0.0, 0.0)))
    remaining, sentences = without_absent_labels(dataset, settings)
    said = " ".join(sentences)
    for what in "row", "trench", "type", "pin", "label", "name", "phase", "cup":
        assert f"“old {what}”" in said
    assert said.count("“") == 9  # and the attribute's name
    assert without_absent_labels(dataset, remaining) == (remaining, [])
    assert remaining.data.subset.rows == Cuts(frozenset("A"), (("trench", frozenset({"T4"})),))
    assert remaining.changed(nodes="rows").style.community_names == (("renamed", "Kitchen"),)


def test_only_the_choices_that_the_data_refuse_are_dropped(sheet):
    kept = {"threshold": 0.3, "symbol": "trench", "community_names": (("a", "Kitchen"),)}
    subset = Subset(Cuts(frozenset({"R&D"}), (("era", frozenset("I")),)))
    project = analyse(
        sheet(site_text()), subset=subset, colour="era", step=("era", "I"), layout="map", **kept
    )
    settings, sentences = fitted(project)
    assert settings == Settings.of(subset=Subset(Cuts(frozenset({"R&D"}))), **kept)
    assert len(sentences) == 4
