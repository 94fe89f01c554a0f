"""What a real machine can do to a file that is being written."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from coinnet_gui.core import limits
from tests.files import fuzz
from tests.support import IRIS, MUNSINGEN, build

# It stops for good just before its draft is complete, and says so.
STALLING = """
import os, sys, time
from coinnet_gui.cli import main
os.fsync = lambda _: (print("writing", flush=True), time.sleep(600))
main(sys.argv[1:])
"""
ENDINGS = ".coinnet", ".pdf", ".csv"


@pytest.fixture(params=ENDINGS)
def earlier(request, tmp_path):
    path = tmp_path / f"out{request.param}"
    assert build(MUNSINGEN, "-o", path) == 0
    content = path.read_bytes()
    yield path
    assert path.read_bytes() == content


def test_being_killed_while_writing_leaves_the_earlier_file_whole(earlier):
    command = [sys.executable, "-c", STALLING, "build", IRIS, "-o", earlier]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "writing\n"
        process.kill()
    assert next(earlier.parent.glob(".coinnet-*.part")).stat().st_size


@pytest.mark.parametrize(
    ("owner", "call", "code", "said"),
    [
        (os, "fsync", errno.ENOSPC, "the disk is full"),
        (Path, "touch", errno.EACCES, "read-only"),
        (Path, "replace", errno.EACCES, "open in another program"),
    ],
)
def test_a_full_disk_a_read_only_folder_and_a_locked_file(
    earlier, owner, call, code, said, monkeypatch, capsys
):
    def fail(*arguments, **options):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(owner, call, fail)
    assert build(IRIS, "-o", earlier) == 2
    assert said in capsys.readouterr().err
    assert list(earlier.parent.iterdir()) == [earlier]


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("id,a,b\n" + "".join(f"n{i},{i}.5,2.5\n" for i in range(300)), "The limits are 100 rows"),
        (
            "source,target\n" + "".join(f"n{i},n{i + 1}\n" for i in range(300)),
            "There are 300 links",
        ),
        ("context,type,count\n" + "".join(f"c{i % 20},t{i % 7},2\n" for i in range(300)), ""),
    ],
)
def test_too_long_a_file_is_refused_by_what_its_rows_are(rows, said, sheet, monkeypatch, capsys):
    monkeypatch.setattr(limits, "MAX_TABLE_ROWS", 100)
    monkeypatch.setattr(limits, "MAX_LINKS", 200)
    assert build(sheet(rows)) == (2 if said else 0)
    assert said in capsys.readouterr().err


@pytest.mark.parametrize("kind", fuzz.KINDS)
def test_damaged_files_give_only_clear_errors(kind, tmp_path):
    opened, refused = fuzz.run(kind, 0, 150, tmp_path)
    assert opened and refused
