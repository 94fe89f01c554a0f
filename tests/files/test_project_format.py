import io
import json
import zipfile
from dataclasses import dataclass, fields, is_dataclass
from typing import get_args

import numpy as np
import pytest
import scipy

from coinnet_gui.builders import features
from coinnet_gui.core.errors import InputError, Question
from coinnet_gui.core.scaling import KINDS
from coinnet_gui.core.work import silent
from coinnet_gui.figures.page import Page
from coinnet_gui.files.readers.reading import Reading
from coinnet_gui.files.saving import ids
from coinnet_gui.files.saving.codec import Encoder, decode, field_types
from coinnet_gui.files.saving.restoring import restore
from coinnet_gui.settings.recipe import Settings
from coinnet_gui.studies.registry import QUESTIONS
from tests.files.saved import PROJECTS, make_sample, with_member, with_record
from tests.support import CELEGANS, IRIS, MUNSINGEN, POTTERY, SIMULATED, build, read

GAPPY = (
    "id,Fe,Cu,Zn,glaze\nÆrø,1.5,<0.5,2.5,red\n=1+1,,2.5,1.25,\n007,NA,0.5,3.5,green\nd,2,1,1,red\n"
)


def saved(folder, *arguments):
    path = folder / "work.coinnet"
    assert build(*arguments, "-o", path) == 0
    return path


def assert_same(one, other):
    assert type(one) is type(other)
    if is_dataclass(one):
        for field in fields(one):
            assert_same(getattr(one, field.name), getattr(other, field.name))
    elif isinstance(one, tuple):
        for pair in zip(one, other, strict=True):
            assert_same(*pair)
    elif scipy.sparse.issparse(one):
        assert_same(one.toarray(), other.toarray())
    else:
        np.testing.assert_array_equal(one, other, strict=True)


@pytest.mark.parametrize("kind", ids.IDS, ids=lambda kind: kind.__name__)
def test_every_field_has_one_id(kind):
    unstored = ids.NOT_STORED.get(kind, set())
    assert sorted([*ids.IDS[kind].values(), *unstored]) == sorted(field_types(kind))
    waiting = [own for name, own in field_types(kind).items() if name not in unstored]
    while waiting:
        waiting += get_args(inner := waiting.pop())
        assert inner in ids.IDS or not is_dataclass(inner), f"{inner} has no ids"


def test_a_field_can_be_renamed_and_another_added(monkeypatch):
    @dataclass
    class LaterPage:
        width_mm: float
        margin: float = 5

    stored = {"width": Encoder().encode(Page(85))["width"]}
    monkeypatch.setitem(ids.IDS, LaterPage, {"width": "width_mm", "margin": "margin"})
    assert decode(stored, LaterPage, {}.get) == LaterPage(85, 5)


@pytest.mark.parametrize("file", [IRIS, MUNSINGEN, POTTERY, SIMULATED, CELEGANS, GAPPY])
def test_the_data_come_back_as_read_without_any_reader(file, sheet, tmp_path, monkeypatch):
    options, choices = (), {}
    if file is GAPPY:
        file, options = sheet(GAPPY), ("--category", "glaze", "--missing", "median")
        choices = {"roles": (("glaze", "category"),), "missing": "median"}
    dataset, path = read(file, **choices), saved(tmp_path, file, *options)
    if choices:
        assert dataset.content.gaps and dataset.content.blank.any()
    monkeypatch.delattr(Reading, "dataset")
    restored = restore(path, silent)
    assert_same(restored.project.dataset, dataset)
    assert restored.origin.source.content == file.read_bytes() and not restored.notes


def ask_for_kind(samples, settings):
    raise Question("Which?", "kind", {"counts": "Counts"})


@pytest.mark.parametrize("guess", [lambda *_: (KINDS["counts"], ""), ask_for_kind])
def test_the_kind_of_data_does_not_follow_a_new_guess(guess, tmp_path, monkeypatch):
    path, usual = saved(tmp_path, IRIS, "--evidence", 19), features.kind_of
    monkeypatch.setattr(
        features,
        "kind_of",
        lambda data, settings: (usual if settings.kind else guess)(data, settings),
    )
    restored = restore(path, silent)
    assert restored.project.builder.prepared.kind.name == "measurements"
    assert restored.project.evidence and not restored.notes


def test_every_format_holds_the_same_sample(tmp_path):
    first = restore(PROJECTS / "version-1.coinnet", silent)
    for path in make_sample(tmp_path / "now.coinnet"), *PROJECTS.glob("version-*.coinnet"):
        later = restore(path, silent)
        one, other = first.project, later.project
        assert other.settings.updated(backdrop=None) == one.settings.updated(backdrop=None)
        assert other.settings.style.backdrop.files == one.settings.style.backdrop.files
        assert later.origin.choices.join.source.content == first.origin.choices.join.source.content
        assert (other.linking.threshold, later.page) == (one.linking.threshold, first.page)
        assert_same((other.links, other.layout, later.view), (one.links, one.layout, first.view))
        assert_same(other.communities.group, one.communities.group)
        assert_same(other.last_evidence.links["support"], one.last_evidence.links["support"])


def test_a_missing_id_means_the_default(tmp_path):
    path = saved(tmp_path, MUNSINGEN, "--palette", "grey", "--seed", 4)
    with_record(path, lambda record: (record["settings"].pop("palette"), record.pop("view")))
    assert restore(path, silent).project.settings == Settings.of(seed=4)


@pytest.mark.parametrize(
    "change",
    [
        lambda record: record["settings"].update(a_later_setting="phase"),
        lambda record: record["data"].extend(record["data"]),
        lambda record: record["data"][0]["dataset"].update(content={"places": {}}),
    ],
)
def test_what_a_later_version_added_is_never_dropped(change, tmp_path, capsys):
    path = with_record(saved(tmp_path, MUNSINGEN), change)
    before = path.read_bytes()
    for arguments in (path,), (IRIS, "-o", path):
        assert build(*arguments) == 2 and "newer CoinNet" in capsys.readouterr().err
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("file", "place", "harm"),
    [
        (MUNSINGEN, "table values columns", lambda array: array + 1000),
        (MUNSINGEN, "table values starts", lambda array: array[::-1]),
        (MUNSINGEN, "table values values", lambda array: array * np.nan),
        (MUNSINGEN, "table rows sheet_rows", lambda array: array[1:]),
        (CELEGANS, "network links target", lambda array: array + 1000),
        (CELEGANS, "network links source", lambda array: array[::-1]),
        (CELEGANS, "network arcs weight", lambda array: array[1:]),
    ],
)
def test_data_that_do_not_fit_together_are_called_damaged(file, place, harm, tmp_path):
    with zipfile.ZipFile(path := saved(tmp_path, file)) as archive:
        member = json.loads(archive.read("project.json"))["data"][0]["dataset"]["content"]
    for key in place.split():
        member = member[key]

    def change(content):
        np.save(out := io.BytesIO(), harm(np.load(io.BytesIO(content))))
        return out.getvalue()

    with pytest.raises(InputError, match="damaged"):
        restore(with_member(path, member, change), silent)


def test_a_method_that_finds_other_links_is_noticed(tmp_path):
    path = saved(tmp_path, MUNSINGEN, "--evidence", 19)
    before = restore(path, silent).project
    with_record(path, lambda record: record["settings"].update(alpha=0.9))
    after = restore(path, silent)
    assert "finds other links" in after.notes[0] and "evidence no longer" in after.notes[-1]
    assert np.array_equal(after.project.layout.xy, before.layout.xy)
    assert after.project.last_evidence is None


def test_saved_evidence_keeps_its_verdicts():
    restored = restore(PROJECTS / "weighed-2.coinnet", silent)
    briefs = {each.name: each.answer(restored.project).brief for each in QUESTIONS}
    assert not restored.notes and restored.project.evidence.replicates == 199
    assert (briefs["chance"], briefs["groups"]) == ("More than chance", "Gradual change")
