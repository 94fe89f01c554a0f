"""The zip around a project: JSON, arrays and the user's own files. Nothing in it is ever run."""

import hashlib
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tokenize import TokenError
from typing import IO

import msgspec

from ...core import limits
from ...core.errors import InputError
from ...core.work import Progress, interruptibly
from .codec import Encoder, UnknownId, decode
from .format_1 import OldProject, old_project
from .record import FORMAT_VERSION, Header, Record

RECORD = "project.json"
CHUNK = 2_000_000
_ZIP_FAULTS = zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError
_CONTENT_FAULTS = (
    msgspec.MsgspecError,
    LookupError,
    ValueError,
    TypeError,
    OverflowError,
    TokenError,
    UnknownId,
)


class Damaged(InputError):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"This project is damaged and cannot be opened ({cause}). The file was left as it is."
        )


class Newer(InputError):
    def __init__(self, program: str) -> None:
        super().__init__(
            f"This project was saved by a newer CoinNet ({program[:20]}). "
            "Install that version to open it. The file was left as it is."
        )


def write_archive(record: Record, out: IO[bytes], progress: Progress) -> None:
    encoder = Encoder()
    stored = interruptibly(lambda: encoder.encode(record), "Saving the project", progress)
    text, members = msgspec.json.format(msgspec.json.encode(stored)), encoder.members
    total, done = sum(map(len, members.values())) + len(text), 0
    if total > limits.MAX_UNPACKED_BYTES:
        raise InputError("The project would be over 2 GB, which is the limit.")
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in {RECORD: text, **members}.items():
            with archive.open(name, "w") as member:
                for start in range(0, len(content), CHUNK):
                    progress("Saving the project", (done + start) / total)
                    member.write(content[start : start + CHUNK])
            done += len(content)


@contextmanager
def opened(path: Path) -> Iterator[zipfile.ZipFile]:
    """An archive of a version that can be read. Whatever goes wrong with it is put in words."""
    try:
        file = path.open("rb")
    except FileNotFoundError as error:
        raise InputError(f"The file was not found in {path.absolute().parent}.") from error
    except OSError as error:
        raise InputError(f"The file cannot be read ({error.strerror}).") from error
    try:
        with file, zipfile.ZipFile(file) as archive:
            limits.check_unpacked(sum(member.file_size for member in archive.infolist()))
            header = msgspec.json.decode(archive.read(RECORD), type=Header)
            if header.format > FORMAT_VERSION:
                raise Newer(header.program)
            yield archive
    except (*_ZIP_FAULTS, OSError) as error:
        raise Damaged("it is incomplete, or not a CoinNet project") from error
    except _CONTENT_FAULTS as error:
        raise Damaged("a part of it is missing or garbled") from error


def read_record(archive: zipfile.ZipFile) -> Record | OldProject:
    stored, member = msgspec.json.decode(archive.read(RECORD)), cache(archive.read)
    try:
        if stored["format"] == 1:
            return old_project(stored, member)
        record: Record = decode(stored, Record, member)
    except InputError as error:
        raise Damaged(f"there is a fault in the settings: {error}".removesuffix(".")) from error
    except UnknownId as error:
        raise Newer(stored["program"]) from error
    if len(record.data) > 1:
        raise Newer(record.program)
    return record


def revision_of(archive: zipfile.ZipFile) -> str:
    """Changes with the content, unlike a file's date, and needs only the archive's index."""
    index = [(each.filename, each.CRC, each.file_size) for each in archive.infolist()]
    return hashlib.sha256(repr(index).encode()).hexdigest()
