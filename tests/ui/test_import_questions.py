"""The import dialog's questions, by clicks."""

import pytest

from tests.files.answering import AWKWARD, AWKWARD_READINGS, PUBLISHED_READINGS
from tests.files.test_guesses import counts_with


def opens_as(user, path, clicks, questions, size):
    user.drop(path)
    for click in clicks:
        user.answer(click)
    assert (user.dialog.sentence.text(), len(user.dialog.questions.messages)) == (size, questions)
    user.confirm()
    assert len(user.scene.nodes) == int(size.split()[0])


@pytest.mark.parametrize("name", [name for name, (_, asks, _) in AWKWARD_READINGS.items() if asks])
def test_awkward_files(user, name):
    opens_as(user, AWKWARD / name, *AWKWARD_READINGS[name])


@pytest.mark.parametrize("name", PUBLISHED_READINGS)
def test_published_files(user, reference_data, name):
    opens_as(user, reference_data / "published" / name, *PUBLISHED_READINGS[name])


def test_each_doubtful_column_has_a_tick_and_reload_asks_no_more(user, sheet):
    codes = {name: lambda table, rng: rng.integers(1, 4, 30) for name in ("aa", "bb", "cc")}
    user.drop(sheet(counts_with(**codes)))
    assert user.dialog.sentence.text().startswith("30 contexts × 5 types")
    user.answer("bb")
    assert [each.isChecked() for each in user.dialog.questions.buttons] == [False, True, False]
    user.confirm()
    user.press("Ctrl+R")
    assert user.dialog is None
    assert user.dock.data_size.text().startswith("30 contexts × 6 types")


def test_an_answer_can_be_changed_and_one_that_alters_values_is_never_ready(user):
    user.drop(AWKWARD / "two_tables_stacked_uneven.csv")
    assert user.dialog.sentence.text() == "1 question needs an answer."
    assert not user.dialog.open_button.isEnabled()
    user.answer("Rows 8")
    assert user.dialog.sentence.text().startswith("2 contexts × 2 types")
    user.answer("Rows 1")
    assert not user.dialog.open_button.isEnabled()


def test_a_question_can_be_answered_from_the_keyboard(user):
    user.drop(AWKWARD / "site_and_sample_label.csv")
    user.press("Space")
    assert user.dialog.sentence.text() == "5 samples × 3 variables"


def test_any_encoding_can_be_picked(user, sheet):
    user.drop(sheet("id,a,b\nŠiauliai,1,0\nĶekava,0,2\nc,1,1\n".encode("cp1257")))
    user.choose(user.dialog.options.lists["encoding"], "Baltic (CP1257)")
    user.confirm()
    assert user.scene.nodes.labels.tolist() == ["Šiauliai", "Ķekava", "c"]


def test_a_refusal_offers_a_shape_that_works(user, sheet):
    user.drop(sheet("unit,type\n1,bowl\n1,jar\n2,bowl\n2,cup\n3,jar\n"))
    user.choose(user.dialog.options.lists["shape"], "A similarity")
    assert "must be square" in user.problem()
    user.answer("Read as a catalogue")
    assert user.dialog.sentence.text() == "3 contexts × 3 types, 5 finds"
