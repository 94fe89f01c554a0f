"""A `Listing` as separated text, for a CSV file or the clipboard."""

from ...core.arrays import Ints
from ...core.work import Progress
from ...data.listings import Listing, Words
from .csv_tables import field


def as_text(listing: Listing, rows: Ints, separator: str, progress: Progress) -> str:
    def safe(text: str) -> str:
        return field(text, separator)

    lines = [separator.join(safe(column.name) for column in listing.columns)]
    for block in listing.text_blocks(rows):
        progress("Writing rows", len(lines) / (len(rows) + 1))
        columns = zip(listing.columns, block, strict=True)
        texts = (
            map(safe, cells) if isinstance(column, Words) else cells for column, cells in columns
        )
        lines += map(separator.join, zip(*texts, strict=True))
    return "\n".join(lines) + "\n"
