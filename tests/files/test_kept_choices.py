"""The choices that are set aside, and the members of named communities, in projects and exports."""

from dataclasses import replace

import pytest

from coinnet_gui.core.errors import InputError
from coinnet_gui.core.work import silent
from coinnet_gui.files.saving.restoring import restore
from coinnet_gui.files.writers.contents import command_text
from coinnet_gui.files.writers.privacy import guarded
from coinnet_gui.files.writers.project_file import write_project
from coinnet_gui.project.names import community_names, named_members
from tests.files.saved import with_record
from tests.files.test_private_sites import PLACES, PLANTED, TYPES, leaks, opened, table

SITES = PLACES["pair"]


def edited(sheet, labels, left_out=True):
    """With a name whose node may be left out, and a T and a pin that are set aside."""
    frame = table(places={"wkt": PLACES["wkt"]}).assign(site=labels)
    roles = (("site", "id"), *((name, "feature") for name in TYPES))
    export = opened(sheet(frame.to_csv(index=False)), roles=roles)
    project = export.project.variant(
        threshold=0.1, community_names=((labels[0], "Kitchen"),), pins=((labels[1], 1.0, 2.0),)
    )
    settings = project.settings.updated(named_members=named_members(project))
    subset = settings.data.subset.without("rows", labels[:left_out])
    settings = settings.changed(layout="circle", measure="cosine", subset=subset)
    assert len(settings.set_aside) == 2 and len(settings.style.named_members[0][1]) > 1
    return replace(export, project=project.under(settings))


def saved(export, path):
    with path.open("wb") as out:
        write_project(export, out)
    return path


def test_they_are_saved(sheet, tmp_path):
    export = edited(sheet, SITES)
    again = restore(saved(export, tmp_path / "a.coinnet"), silent)
    assert again.project.settings == export.project.settings and not again.notes
    assert list(community_names(again.project).values()) == ["Kitchen"]
    assert again.project.settings.changed(measure="coincidence").links.threshold == 0.1


@pytest.mark.parametrize(
    "harm",
    [
        lambda record: record["settings"]["set_aside"][0][1].update(measure="none such"),
        lambda record: record["settings"]["set_aside"][0].__setitem__(0, "none such"),
        lambda record: record["data"][0]["origin"]["choices"].update(unreadable="none such"),
        lambda record: record["data"][0]["origin"]["choices"].update(weights_are="none such"),
        lambda record: record["data"][0]["origin"]["choices"].update(table=-1),
    ],
)
def test_values_that_mean_nothing_are_refused(sheet, tmp_path, harm):
    with pytest.raises(InputError, match="damaged"):
        restore(with_record(saved(edited(sheet, SITES), tmp_path / "a.coinnet"), harm), silent)


@pytest.mark.parametrize("left_out", [False, True])
def test_an_export_keeps_the_name_and_no_position(sheet, tmp_path, left_out):
    export = edited(sheet, SITES, left_out)
    shown = guarded(export)
    assert not PLANTED.search(repr(shown.project.settings))
    assert community_names(shown.project) == community_names(export.project) != {}
    assert "command is left out" in command_text(shown)
    assert leaks(export, tmp_path) == {}


def test_the_command_stays_if_it_names_no_position(sheet):
    shown = guarded(edited(sheet, list("ABCDEFGH")))
    assert "--without-row A" in command_text(shown) and "=Kitchen" in command_text(shown)


def test_the_command_never_names_a_column_whose_heading_is_a_position(sheet, tmp_path):
    frame = table(places={})[TYPES].set_axis(SITES).T
    roles = (("ware", "id"), (SITES[0], "ignore"), *((name, "feature") for name in SITES[1:]))
    export = opened(sheet(frame.to_csv(index_label="ware")), roles=roles, samples_in="rows")
    assert leaks(export, tmp_path) == {}
    shown = guarded(replace(export, coordinates=True))
    assert f'--ignore "{SITES[0]}"' in command_text(shown)
