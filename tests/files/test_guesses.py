"""Roles and shapes follow from the values. Where those are split, CoinNet asks."""

import io
from collections import Counter

import numpy as np
import openpyxl
import pandas as pd
import pytest

from coinnet_gui.core.errors import InputError
from coinnet_gui.project.project import Project
from tests.files import invented
from tests.files.answering import (
    AWKWARD,
    AWKWARD_READINGS,
    PUBLISHED_READINGS,
    answered,
    asked,
    compared,
)
from tests.support import analyse, cells_of, named_links, read

TRIES = 40


def size_of(outcome):
    assert outcome.error is None
    return Project(outcome.dataset, outcome.settings).builder.size


def test_every_awkward_file_has_a_reading():
    refused = {"stray_quote.csv", "uncached_formula.xlsx"}
    assert {path.name for path in AWKWARD.iterdir()} == AWKWARD_READINGS.keys() | refused


@pytest.mark.parametrize("name", AWKWARD_READINGS)
def test_awkward_files(name):
    clicks, questions, size = AWKWARD_READINGS[name]
    outcome = answered(AWKWARD / name, *clicks)
    assert (size_of(outcome), len(outcome.questions)) == (size, questions)


@pytest.mark.parametrize("name", PUBLISHED_READINGS)
def test_published_files(reference_data, name):
    clicks, questions, size = PUBLISHED_READINGS[name]
    outcome = answered(reference_data / "published" / name, *clicks)
    assert (size_of(outcome), len(outcome.questions)) == (size, questions)


@pytest.mark.parametrize(
    ("name", "names"),
    [
        ("error_columns.csv", ["Fe", "Sr", "Zr"]),
        ("measurements_with_id_date.csv", ["Cu", "Sn", "Pb"]),
        ("catalogue_element_as_type.csv", ["hare", "pig", "sheep"]),
        ("footnote_as_type.csv", ["limpet", "mussel", "cockle"]),
        ("group_column_then_taxa.csv", ["oak", "ash", "elm", "hazel", "sloe"]),
    ],
)
def test_what_is_compared(name, names):
    assert compared(answered(AWKWARD / name)) == names


def test_a_group_written_once_describes_all_its_types():
    columns = answered(AWKWARD / "group_column_then_taxa.csv").dataset.content.columns
    assert columns.attributes[0].texts.tolist() == 3 * ["Trees"] + 2 * ["Shrubs"]


def test_gaps_among_measurements_are_not_zeros():
    assert asked(answered(AWKWARD / "sparse_measurements.csv"))[0].startswith(
        "9 values are missing"
    )


def test_a_formula_without_a_result_is_never_zero():
    with pytest.raises(InputError, match="Row 4, column “jar”.*row 2, column “cup”"):
        read(AWKWARD / "uncached_formula.xlsx")


def test_each_of_two_stacked_tables_can_be_read():
    path = AWKWARD / "two_tables_stacked.csv"
    second = {"1": {"vole": 1}, "2": {"toad": 1}, "3": {"vole": 1, "toad": 1}}
    assert cells_of(read(path, table=2)) == cells_of(read(path, header_row=10)) == second
    assert "Other tables, not read: “Rows 1–7: Oakfield, MNI”." in read(path, table=2).notes
    with pytest.raises(InputError, match="There is no table 3"):
        read(path, table=3)


def tally(sheet, make, seed):
    """How many of some random tables are read rightly, are asked about, or are misread."""
    found = Counter()
    for number in range(TRIES):
        table, outsiders = make(np.random.default_rng([seed, number]))
        outcome = answered(sheet(table.to_csv(index=False)))
        wanted = [name for name in table.columns[1:] if name not in outsiders]
        wrong = {*wanted} ^ {*compared(outcome)} if outcome.dataset else {*wanted}
        named = all(any(name in message for message in asked(outcome)) for name in wrong)
        found["misread" if not named else "asked" if outcome.questions else "right"] += 1
    return found


@pytest.mark.parametrize("make", [invented.counts, invented.measurements])
def test_a_clean_table_needs_no_question_in_any_language(sheet, make):
    found = tally(sheet, lambda rng: (make(rng), set()), 71)
    assert not found["misread"]
    assert found["right"] >= 0.9 * TRIES


@pytest.mark.parametrize("kind", invented.OUTSIDERS)
def test_other_numbers_beside_counts_are_never_counted_unasked(sheet, kind):
    found = tally(sheet, lambda rng: invented.with_outsiders(rng, kind), 72)
    assert not found["misread"]
    # A few small numbers, or some large ones, could be a type that is never absent.
    assert found["right"] >= 0.85 * TRIES or kind in ("phase", "height")


@pytest.mark.parametrize("word", ["End", "Weight", "Date", "G", "Depth", "Period", "No"])
def test_a_word_in_its_name_does_not_unmake_a_type(sheet, word):
    for seed in range(5):
        table = invented.counts(np.random.default_rng([73, seed]))
        rarest = table.columns[1:][(table.iloc[:, 1:] == 0).sum().argsort().iloc[-2]]
        outcome = answered(sheet(table.rename(columns={rarest: f"{word} x{seed}ware"}).to_csv()))
        assert f"{word} x{seed}ware" in compared(outcome)
        assert not asked(outcome) or f"x{seed}ware" not in asked(outcome)[0]


@pytest.mark.parametrize("seed", range(10))
def test_catalogues_and_links_are_told_by_their_values(sheet, seed):
    rng = np.random.default_rng([74, seed])
    finds, links = invented.catalogue(rng), invented.links(rng)
    expected = {unit: dict(zip(r.Qa, r.Ju, strict=True)) for unit, r in finds.groupby("Xo")}
    assert cells_of(answered(sheet(finds.to_csv(index=False))).dataset) == expected
    pairs = set(map(frozenset, links.to_numpy()))
    assert set(named_links(analyse(sheet(links.to_csv(index=False))))) == pairs


def counts_with(**columns):
    rng = np.random.default_rng(5)
    table = pd.DataFrame(rng.poisson(0.9, (30, 5)), columns=["bowl", "jar", "cup", "lid", "pan"])
    for place, (name, make) in enumerate(columns.items()):
        table.insert(place, name, make(table, rng))
    return table.rename(index="s{}".format).to_csv(index_label="site")


def test_a_type_that_holds_most_finds_and_is_never_absent_is_asked_about(sheet):
    path = sheet(counts_with(plain=lambda table, rng: rng.integers(20, 900, 30)))
    assert asked(answered(path)) == [
        "Is “plain” a type of find to compare, or does it only describe?"
    ]
    assert compared(answered(path, "Do not")) == ["bowl", "jar", "cup", "lid", "pan"]


def test_a_total_vouches_for_its_parts(sheet):
    text = counts_with(plain=lambda table, rng: rng.integers(20, 900, 30))
    table = pd.read_csv(io.StringIO(text), index_col=0)
    outcome = answered(sheet(table.assign(qq=table.sum(axis=1)).to_csv()))
    assert "qq" not in compared(outcome)
    assert (compared(outcome)[:2], asked(outcome)) == (["plain", "bowl"], [])


def test_similar_doubts_are_one_question_and_an_answer_raises_no_more(sheet):
    codes = {name: lambda table, rng: rng.integers(1, 4, 30) for name in ("aa", "bb", "cc")}
    path = sheet(counts_with(**codes))
    ((question, _),) = answered(path).questions
    assert question.columns == ["aa", "bb", "cc"]
    outcome = answered(path, roles=question.answer(["bb"]))
    assert (compared(outcome)[:2], asked(outcome)) == (["bb", "bowl"], [])


def test_a_table_of_one_type_is_asked_about(sheet):
    outcome = answered(sheet("site,bowl\nAsh,4\nElm,0\nOak,9\n"))
    assert asked(outcome)[0].startswith("Only one column, “bowl”, holds values")


def test_the_same_finds_as_shares_are_left_out(sheet):
    counts = pd.DataFrame(np.random.default_rng(1).integers(5, 90, (12, 3)), columns=[*"xyz"])
    counts = counts.add_suffix("os")
    shares = (100 * counts.div(counts.sum(axis=1), axis=0)).round(1).add_prefix("qq ")
    table = counts.join(shares).rename(index="s{}".format).to_csv(index_label="site")
    assert read(sheet(table)).content.columns.labels.tolist() == ["xos", "yos", "zos"]


def test_a_sum_of_two_lengths_and_a_column_called_sd_are_measurements(sheet):
    parts = np.random.default_rng(2).uniform(5, 30, (25, 3)).round(1)
    table = pd.DataFrame({"whole": parts[:, :2].sum(axis=1).round(1), "blade": parts[:, 0]})
    table = table.assign(tang=parts[:, 1], SD=parts[:, 2]).rename(index="k{}".format)
    assert read(sheet(table.to_csv())).content.columns.labels.tolist() == [*table.columns]


def test_every_column_that_is_not_compared_is_named(sheet):
    extra = {f"remark {letter}{letter}": lambda table, rng: "none" for letter in "abcdefghijklmn"}
    notes = " ".join(read(sheet(counts_with(**extra))).notes)
    assert all(f"“{name}”" in notes for name in extra)


def test_all_odd_cells_are_one_question(sheet):
    path = sheet("id,a,b,c\np,1,2?,0\nq,0,4,(3)\nr,2,0,1\ns,0,1,0\n")
    assert "Such cells are in “b”, “c”" in asked(answered(path))[0]
    assert compared(answered(path, "Do not compare")) == ["a"]
    assert "column “b” is “2?”" in asked(answered(path, "Read them as missing"))[1]
    present = answered(path, "Read all as present").dataset.content.values.toarray()
    assert present.tolist() == [[1, 1, 0], [0, 1, 1], [1, 0, 1], [0, 1, 0]]


def test_repeated_analyses_can_be_averaged_and_a_blank_takes_no_part(sheet):
    path = sheet("id,Fe,Ca,Sr\np,1.5,2.5,\np,2.5,3.5,7.5\nq,4.1,5.1,6.1\nr,1.2,2.2,3.2\n")
    assert cells_of(read(path, duplicates="mean"))["p"] == {"Fe": 2, "Ca": 3, "Sr": 7.5}


def test_lengths_make_short_links_strong(sheet):
    path = sheet("Source,Target,Weight\na,b,125.5\nb,c,6.25\nc,a,80.75\n")
    assert "lengths" in asked(answered(path))[0]
    assert named_links(analyse(read(path, weights_are="lengths")))[frozenset("bc")] == 0.16


def test_a_list_of_places_links_the_nearest(sheet):
    path = sheet("Site,Easting,Northing\na,400000,5000000\nb,400300,5000400\nc,401200,5001600\n")
    links = named_links(analyse(path, threshold="all"))
    assert links == {frozenset("ab"): 0.75, frozenset("bc"): 0.25}


def test_a_matrix_with_no_labels(sheet):
    points = np.random.default_rng(3).random(7)
    distances = np.abs(points[:, None] - points).round(3)
    dataset = read(sheet(pd.DataFrame(distances).to_csv(index=False, header=False)))
    assert (dataset.notes[0], len(dataset.content.nodes)) == ("Read as a distance matrix.", 7)


def test_a_catalogue_with_no_header_loses_no_row(sheet):
    text = "".join(f"pit {i % 4},{('bowl', 'jar', 'cup')[i % 3]},by hand\n" for i in range(24))
    assert answered(sheet(text)).dataset.content.values.sum() == 24


def test_an_instruments_errors_and_limits(sheet):
    text = "id,Fe,Sr,Zr\np,4.2 ± 0.3,<LOD=5,1.5\nq,3.1 ± 0.2,7.5 +/- 1,2.5\n"
    project = analyse(sheet(text), missing="half-limit")
    assert project.builder.prepared.samples.values.toarray().tolist() == [
        [4.2, 2.5, 1.5],
        [3.1, 7.5, 2.5],
    ]


def test_elements_in_rows_with_their_errors(sheet):
    rows = (
        f"{e},{n}.5,{n}.7,{n}.1\n{e} Err,0.1,0.2,0.1\n" for n, e in enumerate(("Mg", "Al", "Fe"), 3)
    )
    dataset = read(sheet("ID,L-1,L-2,L-3\n" + "".join(rows)))
    assert dataset.content.columns.labels.tolist() == ["Mg", "Al", "Fe"]


@pytest.mark.parametrize("last", ["Somme", "Soma", "N", "Total Road"])
def test_a_site_with_the_name_of_a_total_is_kept(sheet, last):
    text = f"site,a,b,c\nAsh,9,0,4\nElm,3,8,0\nOak,7,2,5\n{last},1,0,2\n"
    assert read(sheet(text)).content.rows.labels[-1] == last


@pytest.mark.parametrize("name", ["AD 69-96", "2nd century", "Net weight"])
def test_a_common_type_among_the_others_is_a_type_whatever_its_name(sheet, name):
    rows = "Bath,3,0,12,9\nYork,0,2,30,0\nExeter,25,31,4,0\nLincoln,7,9,14,3\nChester,0,4,41,18\n"
    assert name in read(sheet(f"Site,a,b,{name},c\n{rows}")).content.columns.labels


def test_a_height_beside_a_few_counts_is_asked_about_with_what_precedes_it(sheet):
    rows = "A,12,145,12,0,3\nB,3,210,4,7,0\nC,34,98,0,9,1\nD,8,175,22,3,0\nE,1,130,5,0,6\n"
    outcome = answered(sheet(f"Site,Qa,Ju,Jar,Bowl,Cup\n{rows}"))
    assert outcome.questions[0][0].columns == ["Qa", "Ju"]


def test_numbers_and_weights_of_sherds(sheet):
    text = "Context,Samian no,Samian wt,Grey no,Grey wt\n1,3,45,12,160\n2,0,0,30,410\n3,7,88,0,0\n"
    assert read(sheet(text)).content.columns.labels.tolist() == ["Samian no", "Grey no"]


def test_whole_weights_under_an_unknown_header_may_be_lengths(sheet):
    outcome = answered(sheet("von,nach,Qa\na,b,120\nb,c,160\nc,a,95\nc,d,45\n"))
    assert "lengths" in asked(outcome)[-1]


def test_in_a_turned_sheet_the_answers_name_what_is_dropped(sheet):
    path = sheet("Taxon,L1,L2,L3\nCattle,12,0,3\nPig,4,?,0\nSheep,0,9,1\n")
    assert "Drop those samples" in answered(path).questions[0][0].choices.values()


def test_a_matrix_whose_diagonal_is_small_may_hold_distances(sheet):
    outcome = answered(sheet(",a,b,c\na,0.1,0.6,0.9\nb,,0.2,0.5\nc,,,0.1\n"))
    assert "similarities or distances" in asked(outcome)[0]


def test_species_with_their_measurements_are_asked_about_before_they_are_turned(sheet):
    text = "Species,LA,SLA,LDMC\nalder,22.2,5.3,257.9\nbirch,27.8,3.6,194.6\nelm,14.9,9.5,236.1\n"
    assert asked(answered(sheet(text)))[0].startswith("Which are the contexts or samples")


def test_types_that_are_never_found_together_are_no_shares_of_each_other(sheet):
    rows = [f"s{n},{n % 3 + 1},{n % 4 + 1},0,0\n" for n in range(30)] + [
        "t,0,0,2,1\n",
        "u,1,1,1,0\n",
    ]
    assert len(compared(answered(sheet("id,Ka-L,Ka-S,Zu-L,Zu-S\n" + "".join(rows)), "Both"))) == 4


@pytest.mark.parametrize("name", ["NO3", "BP", "BC"])
@pytest.mark.parametrize("place", range(3))
def test_a_measurement_among_others_is_never_dropped_for_its_name(sheet, name, place):
    table = invented.measurements(np.random.default_rng(9)).iloc[:, :1]
    values = np.random.default_rng(9).uniform(1, 9, (len(table), 3)).round(2)
    names = ["Mu", "Zu"]
    names.insert(place, name)
    table[names] = values
    outcome = answered(sheet(table.to_csv(index=False)))
    assert name in compared(outcome) or (place != 1 and name in "".join(asked(outcome)))


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, text in sheets.items():
        page = book.create_sheet(name)
        for line in text.splitlines():
            page.append([int(cell) if cell.isdigit() else cell for cell in line.split(",")])
    book.save(path)
    return path


def test_a_much_larger_later_sheet_is_asked_about(tmp_path):
    path = workbook(tmp_path / "a.xlsx", Few="id,a,b\np,1,0\nq,0,2\n", Many=counts_with())
    outcome = answered(path)
    assert (outcome.reading.grid.sheet, len(outcome.questions)) == ("Many", 1)


def test_a_refusal_offers_the_sheets_and_shapes_that_work(tmp_path):
    finds = "unit,type\n1,bowl\n1,jar\n2,bowl\n2,cup\n3,jar\n"
    path = workbook(tmp_path / "a.xlsx", Finds=finds, Table=counts_with())
    outcome = answered(path, sheet="Finds", shape="similarity")
    assert "must be square" in str(outcome.error)
    offers = {offer.setting: [*offer.choices] for offer in outcome.offers}
    assert offers == {"shape": ["catalogue"], "sheet": ["Table"]}
