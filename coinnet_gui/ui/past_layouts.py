"""Where the nodes were left in the last few networks, for when the user goes back to one."""

from collections import deque
from dataclasses import replace

from ..project.placing import KeptLayout
from ..settings.recipe import Settings
from .display_state import DisplayState

KEPT = 20


class PastLayouts:
    def __init__(self) -> None:
        self._kept: deque[KeptLayout] = deque(maxlen=2 * KEPT)

    def keep(self, picture: DisplayState) -> None:
        settings, prepared = picture.settings, picture.summary.builder.prepared
        # It is the same network once the kind that was proposed has been chosen.
        for same in settings, settings.with_kind(prepared.kind.name) if prepared else settings:
            others = (each for each in self._kept if not each.is_final(same))
            self._kept = deque([*others, replace(picture.kept_layout, settings=same)], 2 * KEPT)

    def under(self, settings: Settings) -> KeptLayout | None:
        return next((each for each in self._kept if each.is_final(settings)), None)
