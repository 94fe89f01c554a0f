"""Where the nodes were left in the last few networks, for when the user goes back to one."""

from collections import deque

from ..core.layout.packing import Layout
from ..project.analysis import LAYOUT
from ..settings.recipe import Settings
from .display_state import DisplayState

KEPT = 20


class PastLayouts:
    def __init__(self) -> None:
        self._kept: deque[tuple[tuple[Settings, ...], Layout]] = deque(maxlen=KEPT)

    def keep(self, picture: DisplayState) -> None:
        settings, prepared = picture.settings, picture.summary.prepared
        # It is the same network once the kind that was proposed has been chosen.
        same = (settings, settings.with_kind(prepared.kind.name)) if prepared else (settings,)
        others = (each for each in self._kept if not each[0][0].agrees(settings, LAYOUT))
        self._kept = deque([*others, (same, picture.layout)], KEPT)

    def under(self, settings: Settings) -> Layout | None:
        for same, layout in reversed(self._kept):
            if any(settings.agrees(each, LAYOUT) for each in same):
                return layout
        return None
