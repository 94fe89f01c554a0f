"""Undo and redo: a list of `Settings`, and a place in it."""

from dataclasses import dataclass, replace

from .recipe import Settings


@dataclass(frozen=True)
class History:
    steps: tuple[Settings, ...]
    place: int = 0
    # While one drag lasts, its changes replace each other.
    gesture: object = None

    @property
    def settings(self) -> Settings:
        return self.steps[self.place]

    def then(self, settings: Settings, gesture: object = None) -> "History":
        if settings == self.settings:
            return self
        kept = self.place if gesture is not None and gesture is self.gesture else self.place + 1
        return History((*self.steps[:kept], settings), kept, gesture)

    def amended(self, settings: Settings) -> "History":
        """With these in place of the present step."""
        return History((*self.steps[: self.place], settings), self.place)

    def can_move(self, by: int) -> bool:
        return 0 <= self.place + by < len(self.steps)

    def moved(self, by: int) -> "History":
        """By −1 to undo, by 1 to redo."""
        return replace(self, place=self.place + by, gesture=None) if self.can_move(by) else self
