"""The bytes that the user gave, from a file or the clipboard."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from ...core import limits
from ...core.errors import InputError

# The names of data that never were a file.
PASTED, FRAME = "Pasted table", "DataFrame"


def is_file(path: Path) -> bool:
    """Unlike `Path.is_file`, this never raises for a long name or a closed folder."""
    return os.path.isfile(path)  # noqa: PTH113


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    path: Path | None = None
    content: bytes | None = field(default=None, repr=False)  # None until it is loaded
    # Where a project says that the file lies. Anyone can write a project, so this is never read
    # unless the user agrees.
    claimed_path: Path | None = None

    @classmethod
    def file(cls, path: Path) -> "Source":
        return cls(path.name or str(path), path)

    @classmethod
    def pasted(cls, text: str, name: str = PASTED) -> "Source":
        return cls(name, None, text.encode("utf-8-sig", errors="replace"))

    @property
    def is_pasted(self) -> bool:
        return self.name in (PASTED, FRAME) and self.path is None

    def forgotten(self) -> "Source":
        """So that it is read from its file again."""
        return replace(self, content=None) if self.path else self

    def loaded(self) -> "Source":
        if self.content is not None or self.path is None:
            return self
        try:
            if (size := self.path.stat().st_size) > limits.MAX_FILE_BYTES:
                raise InputError(f"The file is {size / 1e9:.1f} GB, and the limit is 1 GB.")
            return replace(self, content=self.path.read_bytes())
        except FileNotFoundError as error:
            raise InputError(f"The file was not found in {self.path.absolute().parent}.") from error
        except OSError as error:
            raise InputError(f"The file cannot be read ({error.strerror}).") from error
