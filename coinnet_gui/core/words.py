"""Numbers and lists as they are written in messages."""

from collections.abc import Iterable
from itertools import islice


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def shortened(text: str, length: int = 40) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def quoted(text: str) -> str:
    return f"“{shortened(text, 60)}”"


def cell_words(text: str) -> str:
    return quoted(text) if text else "blank"


def listed(items: Iterable[str], count: int, most: int = 5, joint: str = ", ") -> str:
    """The first few of `count` items, and how many more there are."""
    shown = joint.join(islice(items, most))
    return shown if count <= most else f"{shown} and {count - most:,} more"


def exact(number: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(float(number) + 0.0).removesuffix(".0")


def distinct_name(name: str, taken: set[str], suffix: str) -> str:
    """`name`, with a suffix if some letter case of it is `taken`, to which the result is added."""
    candidate, number = name, 0
    while candidate.casefold() in taken:
        number += 1
        candidate = f"{name}{suffix}{number if number > 1 else ''}"
    taken.add(candidate.casefold())
    return candidate


def typed_number(text: str) -> float | None:
    """A number typed with a decimal point or comma; None if it is not one."""
    try:
        return float(text.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
