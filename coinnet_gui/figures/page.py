"""How a figure is set on the page."""

from dataclasses import dataclass

from ..core.errors import InputError
from ..settings.declaration import Section, setting

WIDTHS = {"One column": 85.0, "1½ columns": 130.0, "Two columns": 170.0}
BACKGROUNDS = {"white": "White", "transparent": "Transparent", "dark": "Dark, for slides"}
MOST_PIXELS_ACROSS = 10_000


@dataclass(frozen=True)
class Page(Section):
    width: float = setting(170.0, "The printed width, in millimetres.", "&Width, mm", metavar="MM")
    font_size: float = setting(
        7.5, "As printed. Most journals ask for 6 to 9 points.", "&Font, points", metavar="POINTS"
    )
    dpi: float = setting(
        300,
        "For PNG and TIFF, and for a very large network’s links.",
        "&Dots per inch",
        metavar="N",
    )
    background: str = setting("white", "The paper’s colour.", "&Background", choices=BACKGROUNDS)
    legend: bool = setting(True, "Explain the colours, shapes and widths.", "&Legend")
    caption: bool = setting(
        False, "State the data, the measure and T under the figure.", "Ca&ption with the settings"
    )

    def __post_init__(self) -> None:
        for name, value, least, most, unit in (
            ("width", self.width, 40, 1200, "mm"),
            ("resolution", self.dpi, 20, 1200, "dpi"),
            ("font size", self.font_size, 4, self.width / 5, "points at this width"),
        ):
            if not least <= value <= most:
                raise InputError(
                    f"The {name} must be from {least} to {most:g} {unit}, not {value:g}."
                )
        if self.pixels > MOST_PIXELS_ACROSS:
            raise InputError(
                f"That would be {self.pixels:,} pixels across, and the limit is "
                f"{MOST_PIXELS_ACROSS:,}. Lower the width or the dpi."
            )
        super().__post_init__()

    @property
    def points(self) -> float:
        return self.width / 25.4 * 72

    @property
    def pixels(self) -> int:
        return int(self.width / 25.4 * self.dpi)
