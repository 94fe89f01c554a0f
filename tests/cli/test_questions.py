"""The command line lists every open question, and its options lead to the right reading."""

import re
import shlex

import pytest

from tests.files.answering import AWKWARD, AWKWARD_READINGS, PUBLISHED_READINGS
from tests.support import build

# The option's value that stands for each answer, where the message gives values alone.
VALUES = {
    "Fill with the median": "--missing median",
    "Fill with zero": "--missing zero",
    "Keep them apart": "--duplicates apart",
    "Count each": "--unreadable one",
    "Lengths": "--weights-are lengths",
}


def follow(path, clicks, capsys):
    """Run once, and again with the options that the one message gave."""
    if build(path) == 0:
        return capsys.readouterr().out
    message, options = capsys.readouterr().err, []
    for question in re.split(r"\n\d\. ", message):
        lines = dict(re.findall(r"\n {5}(.*?):  (--.*)", question))
        chosen = [text for start, text in lines.items() if start.startswith(tuple(clicks))]
        options += chosen or [text for start, text in lines.items() if "(likely)" in start]
    for click in clicks:
        if click in VALUES:
            flag, value = VALUES[click].split()
            assert re.search(rf"{flag} [\w |-]*{value}", message)
            options.append(VALUES[click])
    assert build(path, *shlex.split(" ".join(options))) == 0
    return capsys.readouterr().out


@pytest.mark.parametrize("name", AWKWARD_READINGS)
def test_awkward_files(name, capsys):
    clicks, _, size = AWKWARD_READINGS[name]
    assert follow(AWKWARD / name, clicks, capsys).splitlines()[0].endswith(f": {size}")


@pytest.mark.parametrize("name", PUBLISHED_READINGS)
def test_published_files(reference_data, name, capsys):
    clicks, _, size = PUBLISHED_READINGS[name]
    summary = follow(reference_data / "published" / name, clicks, capsys)
    assert summary.splitlines()[0].endswith(f": {size}")


def test_a_refusal_names_the_option_that_would_work(sheet, capsys):
    path = sheet("unit,type\n1,bowl\n1,jar\n2,bowl\n2,cup\n3,jar\n")
    assert build(path, "--shape", "similarity") == 2
    assert capsys.readouterr().err.endswith("Choose with --shape catalogue.\n")
