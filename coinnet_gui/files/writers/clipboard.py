"""Rows as text that a spreadsheet takes from the clipboard."""

from ...core.arrays import Ints
from ...core.work import Progress
from ...project.listings import Listing, Words
from .csv_tables import field


def as_tab_separated(listing: Listing, rows: Ints, progress: Progress) -> str:
    def safe(text: str) -> str:
        return field(text, separator="\t")

    lines = ["\t".join(safe(column.name) for column in listing.columns)]
    for block in listing.text_blocks(rows):
        progress("Copying", len(lines) / (len(rows) + 1))
        columns = zip(listing.columns, block, strict=True)
        texts = (
            map(safe, cells) if isinstance(column, Words) else cells for column, cells in columns
        )
        lines += map("\t".join, zip(*texts, strict=True))
    return "\n".join(lines) + "\n"
