"""Where a dataset came from: enough to read it again, here or on another machine."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from .choices import ImportChoices
from .source import Source


@dataclass(frozen=True)
class ProjectFile:
    """A project on disk, as it was when it was opened or last saved."""

    path: Path
    revision: str


@dataclass(frozen=True)
class Origin:
    source: Source
    choices: ImportChoices = field(default_factory=ImportChoices)
    # The same, with what CoinNet guessed filled in, in case a later version guesses otherwise.
    as_read: ImportChoices | None = None
    project: ProjectFile | None = None

    @property
    def sources(self) -> list[Source]:
        return [self.source, self.choices.join.source] if self.choices.join else [self.source]

    @property
    def paths(self) -> list[Path]:
        return [source.path for source in self.sources if source.path]

    def with_sources(self, change: Callable[[Source], Source]) -> "Origin":
        """With the change made to the data's file, and then to the joined one."""
        source, join = change(self.source), self.choices.join
        join, as_read = join and replace(join, source=change(join.source)), self.as_read
        if as_read and as_read.join:
            as_read = replace(as_read, join=join and replace(as_read.join, source=join.source))
        return replace(
            self, source=source, choices=replace(self.choices, join=join), as_read=as_read
        )
