"""Separated text, from bytes to cells."""

import codecs
import csv
import encodings
import io
import pkgutil
import random
from pathlib import Path

import pytest

from coinnet_gui.core.errors import InputError, Question
from coinnet_gui.core.work import Cancelled, silent
from coinnet_gui.files.readers import delimited
from coinnet_gui.files.readers.choices import ImportChoices
from coinnet_gui.files.readers.delimited import read_delimited
from coinnet_gui.files.readers.text_encodings import ENCODINGS

AWKWARD = Path(__file__).parent / "awkward"
HEADER = "site,note,jar,cup\n"


def grid_of(text, **choices):
    content = text.encode() if isinstance(text, str) else text
    return read_delimited(content, ImportChoices(**choices), silent)


def rows_of(text, **choices):
    return grid_of(text, **choices).cells.tolist()


def padded(rows):
    width = max(1, *map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows]


@pytest.mark.parametrize("separator", [",", "\t", " "])
def test_any_line_is_split_as_the_csv_module_splits_it(separator):
    chance, compared = random.Random(0), 0
    for _ in range(700):
        text = (
            "a" + "".join(chance.choices(['"', '"', separator, " ", "é", "b", "\n"], k=12)) + "\n"
        )
        expected = list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
        try:
            found = rows_of(text, separator=separator)
        except InputError:
            assert any("\n" in cell for row in expected for cell in row), text
        else:
            assert found == padded(expected), text
            compared += 1
    assert compared > 350


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_long_file_reads_back_as_it_was_written(quoting, line_end):
    chance = random.Random(1)
    texts = ["", "007", "Ærø", '6" pipe', '"', "pit, deep", "one\ntwo, three", "x" * 8, "é" * 24]
    rows = [chance.choices(texts, k=4) for _ in range(1500)]
    rows[1400][2] = "long " * 50_000
    csv.writer(out := io.StringIO(), quoting=quoting, lineterminator="\n").writerows(rows)
    grid = grid_of(out.getvalue().replace("\n", line_end), separator=",")
    assert grid.cells.tolist() == rows
    assert (grid.height, grid.cell(1400, 2)) == (1500, rows[1400][2])


@pytest.mark.parametrize(
    "body",
    [
        'Ash,"big pit,1,2\nBirch,ditch,0,4\n',
        'Ash,"big pit,1,2\nBirch,ditch,0,4\nCedar,6" pipe,3,0\n',
        'Ash,"big pit,1,2\nBirch,ditch,0,4\nCedar,pipe of 6",3,0\n',
        'Ash,"big pit,1,2\nBirch,"ditch",0,4\n',
        'Ash,",1,2\nBirch,",0,4\nCedar,pit,1,1\n',
        '"Ash,pit,1,2\nBirch,ditch,0,4"\nCedar,pit,1,1\nDale,pit,1,1\n',
    ],
)
def test_a_stray_quotation_mark_never_swallows_rows(body):
    with pytest.raises(InputError, match=r"quotation mark.* row 2\b"):
        grid_of(HEADER + body)
    with pytest.raises(InputError, match=r"quotation mark.* row 2002\b"):
        grid_of(HEADER + "Elm,pit,1,2\n" * 2000 + body)


def test_the_stray_quotation_mark_of_the_sample():
    with pytest.raises(InputError, match="row 2,"):
        grid_of((AWKWARD / "stray_quote.csv").read_bytes())


def test_a_true_cell_of_several_lines_is_kept():
    grid = grid_of(HEADER + 'Ash,"big,\n\nround pit",1,2\nBirch,6" pipe,0,4\n')
    assert (grid.cells[1:, 1].tolist(), grid.notes) == (["big,\n\nround pit", '6" pipe'], ())


def test_lines_that_may_be_rows_or_a_sentence_are_named():
    grid = grid_of('site,note\nAsh,"pit\nround, deep"\nBirch,ditch\n')
    assert grid.cells[1, 1] == "pit\nround, deep"
    assert grid.notes[0].startswith("In row 2, several lines")


def test_short_rows_are_padded_and_long_ones_named():
    grid = grid_of(HEADER + "Ash,pit,1\n\nBirch,big,pit,0,4\nCedar,pit,1,2\nDale,pit,1,2,\nE,f,1,2")
    assert grid.row_lengths == (4, 3, 0, 5, 4, 5, 4)
    assert grid.cells[1].tolist() == ["Ash", "pit", "1", "", ""]
    assert grid.notes[0].startswith("Row 4 has more than the usual 4 cells")
    assert grid_of(HEADER + "Ash,pit,1\nBirch,pit,1\nCedar,pit,1\nDale,pit,1,2\n").notes == ()


def test_a_late_row_may_be_longer_only_by_empty_cells():
    start = HEADER + "Elm,pit,1,2\n" * 1500
    assert rows_of(start + "Ash,pit,3,4,,\nBirch\n")[-2:] == [
        ["Ash", "pit", "3", "4"],
        ["Birch", "", "", ""],
    ]
    with pytest.raises(InputError, match="Row 1502 has 5 cells"):
        grid_of(start + "Ash,big,pit,3,4\n")


@pytest.mark.parametrize("above", [1998, 1999, 2000])
def test_uneven_rows_where_one_chunk_ends_and_the_next_begins(above, monkeypatch):
    monkeypatch.setattr(delimited, "CHUNK_CELLS", 1)
    start = HEADER + "Elm,pit,1,2\n" * above
    assert rows_of(start + "Ash\n\nBirch,pit,1,2,\n")[-3:] == padded(
        [["Ash"], [], ["Birch", "pit", "1", "2"]]
    )
    with pytest.raises(InputError, match=f"Row {above + 2} has 6 cells"):
        grid_of(start + "Ash,pit,3,4,,5\n" + "Elm,pit,1,2\n")


def test_a_file_may_begin_with_many_empty_lines():
    assert rows_of("\n" * 2500 + "Ash\nBirch\n")[2499:] == [[""], ["Ash"], ["Birch"]]


def test_a_quotation_mark_that_opens_on_the_last_line():
    with pytest.raises(InputError, match="row 3, and that cell never closes"):
        grid_of(HEADER + 'Ash,pit,1,2\nBirch,"ditch,0,4')


def test_too_many_cells_are_refused_before_any_is_read():
    def progress(step, share):
        pytest.fail("Reading began.")

    with pytest.raises(InputError, match="The limit is 100,000,000 cells"):
        read_delimited(b"a," * 20_000 + b"\nb" * 20_000, ImportChoices(separator=","), progress)


@pytest.mark.parametrize("stopped", ["Reading the file", "Checking the rows"])
def test_reading_can_be_cancelled_part_way(stopped):
    def progress(step, share):
        if step == stopped and share < 0.9:
            raise Cancelled

    content = (HEADER + 'Elm,"pit, deep",1,2\n' * 200_000).encode()
    with pytest.raises(Cancelled):
        read_delimited(content, ImportChoices(), progress)


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1252", "Fundstelle Münsingen Gefäße Schüsseln"),
        ("cp1251", "Памятник Костёнки Горшок Миска"),
        ("cp866", "Памятник Костёнки Горшок Миска"),
        ("cp1255", "אתר מגידו קערה קנקן"),
        ("cp1256", "الموقع البتراء وعاء جرة"),
        ("cp932", "遺跡の名前 三内丸山 土器の数 石器の数"),
        ("gbk", "遗址名称 二里头 陶器数量 石器数量"),
        ("cp949", "유적 암사동 토기 석기"),
    ],
)
def test_encodings_that_are_detected(encoding, words):
    corner, site, *types = words.split()
    text = f"{corner};{';'.join(types)}\r\n{site};1;2\r\n"
    assert rows_of(text.encode(encoding)) == [[corner, *types], [site, "1", "2"]]


def test_every_encoding_of_python_can_be_picked():
    not_for_files = {"aliases", "charmap", "idna", "mbcs", "oem", "punycode", "undefined"}
    modules = {module.name for module in pkgutil.iter_modules(encodings.__path__)} - not_for_files
    wanted = {name for name in modules if not name.endswith(("_codec", "_escape", "_13"))}
    names = {codecs.lookup(name).name for name in wanted | {"iso8859_13"} if name[0] != "_"}
    assert set(ENCODINGS) == names
    assert len(set(ENCODINGS.values())) == len(ENCODINGS)
    for name in ENCODINGS:
        assert rows_of("id,a\np,1\n".encode(name), encoding=name) == [["id", "a"], ["p", "1"]]


@pytest.mark.parametrize(
    ("encoding", "message"),
    [("utf-8", "line 3 cannot be read"), ("klingon", "no encoding called klingon")],
)
def test_a_file_that_cannot_be_decoded_asks_for_its_encoding(encoding, message):
    content = "vieta,puodai\rKernave,1\rŠventoji,2\r".encode("cp1257")
    with pytest.raises(Question, match=message) as asked:
        grid_of(content, encoding=encoding)
    assert (asked.value.setting, "cp1257" in asked.value.choices) == ("encoding", True)
    assert rows_of(content, encoding="cp1257")[2] == ["Šventoji", "2"]
