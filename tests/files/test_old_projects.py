"""Projects that version 0.1.0 saved.

A reader that has been corrected is simulated by changing the file inside the project.
"""

import io
import json
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from coinnet_gui.analyses.evidence.result import OUTDATED
from coinnet_gui.builders import features
from coinnet_gui.core.communities import leiden
from coinnet_gui.core.errors import InputError
from coinnet_gui.core.work import silent
from coinnet_gui.files.readers.reading import read_dataset
from coinnet_gui.files.saving.digest import digest_of
from coinnet_gui.files.saving.restoring import restore
from tests.files.saved import PROJECTS, copied, with_member, with_record
from tests.support import POTTERY, build, named_links, read

AWKWARD = PROJECTS.parent / "awkward"
NAMES = "excavation", "roles_as_saved", "merged_count", "log_ratios"


def stored(path, key):
    with zipfile.ZipFile(path) as archive:
        value = json.loads(archive.read("project.json"))[key]
        return np.load(io.BytesIO(archive.read(value))) if isinstance(value, str) else value


def opened(path):
    saved = restore(path, silent)
    return saved.project, " ".join(saved.notes)


def read_otherwise(name, folder, change):
    return with_member(copied(name, folder), "data/0", lambda text: change(text.decode()).encode())


def badly_guessed(folder):
    """As if 0.1.0 had taken an oxide for an attribute."""

    def change(record):
        roles = dict(record["as_read"]["roles"]) | {"MnO": "attribute"}
        record["as_read"]["roles"] = roles = tuple(roles.items())
        record["digest"] = digest_of(read(POTTERY, roles=roles))

    return with_record(copied("log_ratios", folder), change)


@pytest.mark.parametrize("name", ["excavation", "roles_as_saved"])
def test_the_links_are_those_that_it_showed(name):
    project, _ = opened(path := PROJECTS / f"{name}.coinnet")
    shown = pd.read_csv(path.with_suffix(".csv")).to_numpy()[:, :3]
    assert named_links(project) == pytest.approx({frozenset((a, b)): w for a, b, w in shown})
    assert np.array_equal(project.communities.group, stored(path, "communities"))


def test_excavation_opens_exactly():
    project, notes = opened(PROJECTS / "excavation.coinnet")
    assert notes == OUTDATED and project.last_evidence.replicates == 99 and not project.evidence
    assert (project.settings.placement.layout, project.settings.style.colour) == ("map", "phase")


@pytest.mark.parametrize("name", NAMES)
def test_settings_positions_and_t_survive_opening_and_saving(name, tmp_path):
    old = PROJECTS / f"{name}.coinnet"
    new = tmp_path / "new.coinnet"
    assert build(old, "-o", new) == 0
    for project, _ in map(opened, (old, new)):
        assert np.array_equal(project.layout.xy, stored(old, "positions"))
        assert project.linking.threshold == stored(old, "threshold")["threshold"]
        for setting in "scale", "size", "colour", "layout", "outlines":
            assert project.settings[setting] == stored(old, "settings")[setting]
    assert stored(new, "format") == 2 and not opened(new)[1].replace(OUTDATED, "")


def test_outdated_evidence_is_kept_and_never_used(tmp_path, capsys):
    old, new = PROJECTS / "excavation.coinnet", tmp_path / "new.coinnet"
    assert build(old, "-o", new, "-o", tmp_path / "a.csv") == 0
    assert "Are the groups real" not in capsys.readouterr().out
    assert "support" not in pd.read_csv(tmp_path / "a.csv")
    before, after = (opened(path)[0].last_evidence for path in (old, new))
    assert after.is_outdated and np.array_equal(before.links["p_value"], after.links["p_value"])
    assert build(new, "--evidence", 19, "-o", new) == 0 and opened(new)[0].evidence


def test_a_project_of_log_ratios_says_what_has_changed():
    assert "Log-ratios are now also centred" in opened(PROJECTS / "log_ratios.coinnet")[1]


def test_the_notes_are_true_of_todays_readers():
    project, notes = opened(PROJECTS / "roles_as_saved.coinnet")
    assert project.builder.prepared.samples.columns.labels.tolist() == ["Type F", "Side scraper"]
    fresh = read(AWKWARD / "ordinary_words_in_types.csv")
    assert ("A fresh reading" in notes) == (len(fresh.content.columns) != 2)
    project, notes = opened(PROJECTS / "merged_count.coinnet")
    assert ("now reads" in notes) == (project.builder.prepared.samples.values.sum() != 39)


@pytest.mark.parametrize("path", sorted(PROJECTS.glob("awkward/*")), ids=lambda path: path.stem)
def test_a_project_of_a_misread_file_opens_and_says_if_it_has_changed(path, tmp_path):
    project, notes = opened(path)
    with zipfile.ZipFile(path) as archive:
        same = digest_of(project.dataset) == json.loads(archive.read("project.json"))["digest"]
    assert ("now reads" in notes) != same
    if len(project.nodes) == len(positions := stored(path, "positions")):
        assert np.array_equal(project.layout.xy, positions)
    assert build(path, "-o", tmp_path / "new.coinnet") == 0
    assert named_links(opened(tmp_path / "new.coinnet")[0]) == named_links(project)


def test_badly_guessed_roles_are_kept_and_named(tmp_path, capsys):
    path, new = badly_guessed(tmp_path), tmp_path / "new.coinnet"
    assert build(path, "-o", new) == 0
    out, err = capsys.readouterr()
    assert "45 samples × 8 variables" in out
    assert "differs: it gives other roles to “MnO”. The project keeps the roles" in err
    origin = restore(new, silent).origin
    assert len(read_dataset(origin.source, origin.choices, silent).content.columns) == 8


def test_a_fresh_reading_that_would_ask_is_named(tmp_path):
    def repeat_a_label(text):
        header, first, *rest = text.splitlines()
        return "\n".join([header, first, *rest[:-1], first])

    path = read_otherwise("log_ratios", tmp_path, repeat_a_label)
    with_record(path, lambda record: record["as_read"].update(duplicates="apart"))
    assert "differs: CoinNet would ask how to read it" in opened(path)[1]


def test_a_new_question_is_answered_and_the_answer_told(tmp_path):
    path = read_otherwise("log_ratios", tmp_path, lambda text: text + text.splitlines()[1])
    project, notes = opened(path)
    assert project.dataset.content.values.sum() > read(POTTERY).content.values.sum()
    assert "To open the project, CoinNet chose “" in notes


def test_the_kind_of_data_is_the_one_that_it_was_taken_for(monkeypatch):
    usual = features.kind_of
    monkeypatch.setattr(
        features,
        "kind_of",
        lambda data, settings: usual(data, replace(settings, kind=settings.kind or "measurements")),
    )
    project, notes = opened(PROJECTS / "roles_as_saved.coinnet")
    assert project.builder.prepared.kind.name == "counts" and "still taken for counts" in notes


def test_blanks_that_were_taken_for_zeros_stay_so():
    project, notes = opened(PROJECTS / "awkward" / "sparse_measurements.coinnet")
    assert project.builder.prepared.kind.name == "counts" and project.settings.data.missing is None
    assert "again" not in notes


def test_other_values_keep_all_that_applies(tmp_path):
    def one_more_find(text):
        start, count = text.rstrip().rsplit(",", 1)
        return f"{start},{int(count) + 1}\n"

    project, notes = opened(path := read_otherwise("excavation", tmp_path, one_more_find))
    assert "now reads “simulated_catalogue.csv” differently" in notes and "7,439 finds" in notes
    assert project.settings == opened(PROJECTS / "excavation.coinnet")[0].settings
    assert project.linking.threshold == 0.09479
    assert np.array_equal(project.layout.xy, stored(path, "positions"))
    assert np.array_equal(project.communities.group, stored(path, "communities"))
    assert "again." not in notes.replace(OUTDATED, "")
    assert project.evidence is None and OUTDATED in notes


def test_communities_that_do_not_suit_the_new_links_are_found_again(tmp_path):
    def shuffled(text):
        table = pd.read_csv(io.StringIO(text), index_col=0)
        return table.sample(frac=1, random_state=0).set_axis(table.index).to_csv()

    project, notes = opened(path := read_otherwise("log_ratios", tmp_path, shuffled))
    assert np.array_equal(project.communities.group, leiden(project.links, 0, silent).group)
    assert "communities were found again" in notes
    assert np.array_equal(project.layout.xy, stored(path, "positions"))


def test_when_the_last_rows_are_left_out_the_others_stay_in_place(tmp_path):
    path = read_otherwise("log_ratios", tmp_path, lambda text: "\n".join(text.splitlines()[:-2]))
    project, notes = opened(path)
    assert np.array_equal(project.layout.xy, stored(path, "positions")[:43])
    assert "43 samples" in notes and "placed again" not in notes


def test_with_more_nodes_only_positions_and_communities_are_made_again(tmp_path):
    path = read_otherwise("log_ratios", tmp_path, lambda t: t + "99,17,7,2,1,0.4,3,1,0.07,0.02,1\n")
    project, notes = opened(path)
    assert "The nodes were placed again, since there are now 46 and not 45." in notes
    assert (project.settings.data.scale, project.settings.style.size) == ("clr", "eigenvector")
    assert project.linking.threshold == 0.6376 and project.layout.xy.shape == (46, 2)


def test_only_the_settings_that_need_a_lost_column_are_dropped(tmp_path):
    def without_columns(text):
        title, table = text.split("\n", 1)
        kept = pd.read_csv(io.StringIO(table), dtype=str).drop(columns=["easting", "true_group"])
        return f"{title}\n{kept.to_csv(index=False)}"

    path = read_otherwise("excavation", tmp_path, without_columns)
    cuts = [["true_group", ["none"]], ["phase", ["none"]]]
    with_record(path, lambda record: record["settings"]["subset"]["rows"].update(by_value=cuts))
    project, notes = opened(path)
    assert (
        "There is no attribute “true_group” now, so the rows that you left out by it are back. "
        "There are no coordinates now. The nodes are not on a map."
    ) in notes
    assert "no longer apply" not in notes
    settings, rows = project.settings, project.settings.data.subset.rows
    assert (settings.placement.layout, settings.style.colour, rows.least_finds) == (
        "fr",
        "phase",
        20,
    )
    assert rows.by_hand == {"A / 1"} and dict(rows.by_value).keys() == {"phase"}
    # The map's positions are the sites, which the other layouts' exports must not hold.
    assert not np.allclose(project.layout.xy, stored(path, "positions"))


def test_a_value_that_is_now_missing_does_not_stop_it(tmp_path):
    path = read_otherwise("log_ratios", tmp_path, lambda text: text.replace(",0.077,", ",NA,", 1))
    project, notes = opened(path)
    assert len(project.nodes) == 45 and "1 value is missing" in notes
    assert project.settings.data.scale == "clr"


def test_a_joined_table_that_no_longer_matches_is_named(tmp_path):
    path = with_member(copied("version-1", tmp_path), "joined/0", lambda _: b"unit,a\nnone,1\n")
    project, notes = opened(path)
    assert "The joined table" in notes and len(project.nodes) == 86


def test_a_stray_quotation_mark_is_read_as_it_was_and_named():
    saved = restore(PROJECTS / "awkward" / "stray_quote.coinnet", silent)
    assert saved.project.nodes.labels.tolist() == ["Ash", "Dale", "Elm"]
    assert saved.origin.source.content == (AWKWARD / "stray_quote.csv").read_bytes()
    (note,) = saved.notes
    assert "A fresh reading" in note and "row 2" in note


def test_a_file_that_is_now_refused_is_not_called_damaged(tmp_path):
    with pytest.raises(InputError, match="now finds a fault in the file") as raised:
        opened(read_otherwise("log_ratios", tmp_path, lambda text: ""))
    assert "damaged" not in str(raised.value)
