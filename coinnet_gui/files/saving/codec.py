"""Values as JSON, with their arrays and files as members of the archive. Nothing is ever run."""

import io
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

import msgspec
import numpy as np
import scipy

from ...core.arrays import Flags, Floats, Ints, Table, Texts
from ...core.tables import as_table
from ...settings.recipe import SECTIONS, Settings
from .ids import IDS, TAGS

# For each type of array: the kinds of number that it may hold, and the type to work with.
_ARRAYS: dict[Any, tuple[str, type | None]] = {
    Floats: ("if", float),
    Ints: ("i", None),
    Flags: ("b", bool),
}
# For annotations that are written as text.
_BY_NAME = {kind.__name__: kind for kind in IDS}


class UnknownId(Exception):
    """A later version has stored something."""


class Encoder:
    def __init__(self) -> None:
        self.members: dict[str, bytes] = {}
        self._files: dict[bytes, str] = {}

    def encode(self, value: Any) -> Any:
        if value is None or type(value) in (str, int, float, bool):
            return value
        if ids := IDS.get(type(value)):
            read = value.__getitem__ if isinstance(value, Settings) else partial(getattr, value)
            parts = {key: self.encode(read(name)) for key, name in ids.items()}
            return {TAGS[type(value)]: parts} if type(value) in TAGS else parts
        match value:
            case dict():
                return {key: self.encode(each) for key, each in value.items()}
            case tuple() | list():
                return [self.encode(each) for each in value]
            case frozenset():
                return self.encode(sorted(value))
            case Path():
                return value.as_posix()
            case bytes():
                if value not in self._files:
                    self._files[value] = self._add("files/{}", value)
                return self._files[value]
            case np.generic():
                return value.item()
            case np.ndarray() if value.dtype.kind in "OU":
                return self._add("texts/{}.json", msgspec.json.encode(value.tolist(), enc_hook=str))
            case np.ndarray():
                np.save(out := io.BytesIO(), value, allow_pickle=False)
                return self._add("arrays/{}.npy", out.getvalue())
            case scipy.sparse.csr_array():
                parts = {"values": value.data, "columns": value.indices, "starts": value.indptr}
                return self.encode({"shape": value.shape, **parts})
        raise TypeError(f"{type(value)} has no ids")

    def _add(self, pattern: str, content: bytes) -> str:
        self.members[name := pattern.format(len(self.members))] = content
        return name


def decode(stored: Any, kind: Any, member: Callable[[str], bytes]) -> Any:
    """A value of the type `kind`. `member` gives the content of a member of the archive."""
    kind = _BY_NAME.get(kind, kind)
    outer, inner = get_origin(kind), get_args(kind)
    if outer in (Union, UnionType):
        if stored is None and NoneType in inner:
            return None
        options = [each for each in inner if each is not NoneType]
        if len(options) == 1:
            return decode(stored, options[0], member)
        if tags := {TAGS[each]: each for each in options if each in TAGS}:
            return decode(stored, _known(tags, *msgspec.convert(stored, dict)), member)
    elif kind in IDS:
        parts = msgspec.convert(stored[TAGS[kind]] if kind in TAGS else stored, dict)
        types, make = field_types(kind), Settings.of if kind is Settings else kind
        named = ((_known(IDS[kind], key), part) for key, part in parts.items())
        return make(**{name: decode(part, types[name], member) for name, part in named})
    elif outer is tuple:
        items = msgspec.convert(stored, list)
        kinds = inner[:1] * len(items) if inner[-1] is ... else inner
        return tuple(decode(*pair, member) for pair in zip(items, kinds, strict=True))
    elif outer is dict:
        parts = msgspec.convert(stored, dict)
        return {key: decode(part, inner[1], member) for key, part in parts.items()}
    elif kind is Path:
        return Path(stored)
    elif kind is bytes:
        return member(stored)
    elif kind == Texts:
        return np.array(msgspec.json.decode(member(stored), type=list[str]), object)
    elif kind in _ARRAYS:
        return _array(member(stored), *_ARRAYS[kind])
    elif kind == Table:
        types = {"values": Floats, "columns": Ints, "starts": Ints}
        arrays = tuple(decode(stored[key], each, member) for key, each in types.items())
        return _table(arrays, msgspec.convert(stored["shape"], tuple[int, int]))
    return msgspec.convert(stored, kind)


def field_types(kind: Any) -> dict[str, Any]:
    """Settings are stored without their sections, so that one can move to another."""
    types = {field.name: field.type for field in fields(kind)}
    for section in SECTIONS if kind is Settings else ():
        types |= field_types(types.pop(section))
    return types


def _known(meanings: dict[str, Any], key: str) -> Any:
    if key not in meanings:
        raise UnknownId(key)
    return meanings[key]


def _array(content: bytes, kinds: str, wanted: type | None) -> np.ndarray:
    np.lib.format.read_magic(file := io.BytesIO(content))
    shape, by_columns, dtype = np.lib.format.read_array_header_1_0(file)
    if dtype.kind not in kinds:
        raise ValueError
    # Not np.load, which would first take as much memory as a false header asked for.
    values = np.frombuffer(content, dtype, offset=file.tell())
    values = values.reshape(shape, order="F" if by_columns else "C")
    return values.astype(wanted or (np.int64 if dtype.itemsize > 4 else np.int32), order="C")


def _table(arrays: Any, shape: tuple[int, int]) -> Table:
    """The kernels do not check their indices, so that is done here."""
    table = scipy.sparse.csr_array(arrays, shape)
    if (np.diff(table.indptr) < 0).any():
        raise ValueError
    table.check_format(full_check=True)
    return as_table(table)
