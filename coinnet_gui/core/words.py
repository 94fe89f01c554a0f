"""Labels, numbers and lists as people write them."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from itertools import islice

# Every name is given, short of a table so wide that nobody would read them.
MOST_NAMED = 300
_DIGITS = re.compile(r"\d+")
_UNITS = "", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"
_ROMAN = re.compile(r"\b(?=[IVX])(X{0,3})(IX|IV|V?I{0,3})(?=[a-c]?\b)")
_STAGES = "early", "middle", "late", "final"
_STAGE = re.compile(rf"\b({'|'.join(_STAGES)})\b")


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def shortened(text: str, length: int = 40) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def wrapped(text: str, fits: Callable[[str], bool]) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and fits(f"{lines[-1]} {word}"):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def quoted(text: str) -> str:
    return f"“{shortened(text, 60)}”"


def cell_words(text: str) -> str:
    return quoted(text) if text else "blank"


def listed(items: Iterable[str], count: int, most: int = 5, joint: str = ", ") -> str:
    """The first few of `count` items, and how many more there are."""
    shown = joint.join(islice(items, most))
    return shown if count <= most else f"{shown}{';' * (joint == '; ')} and {count - most:,} more"


def names_of(names: Collection[str], most: int = MOST_NAMED) -> str:
    return listed(map(quoted, names), len(names), most)


def exact(number: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(float(number) + 0.0).removesuffix(".0")


def brief(number: float) -> str:
    """To three figures, or all those before the point."""
    return f"{number + 0.0:.0f}" if abs(number) >= 100 else f"{number + 0.0:.3g}"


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


def natural_order(text: str) -> tuple[str, str]:
    """A sort key by which "Phase 2" comes before "phase 10"."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(20), text.casefold()), text


def sequence_order(text: str, romans: bool = True) -> tuple[str, str]:
    """As `natural_order`, with IX after V, and "Early Roman" before "Late Roman"."""
    stages = _STAGE.findall(text.casefold())
    rest = (
        _ROMAN.sub(lambda found: str(10 * len(found[1]) + _UNITS.index(found[2])), text)
        if romans
        else text
    )
    rest = _STAGE.sub("", rest.casefold()).strip()
    return natural_order(rest + "".join(f" {_STAGES.index(each)}" for each in stages))[0], text


def spelling_key(text: str) -> str:
    """The same for labels that differ only in capitals or spaces."""
    return " ".join(text.casefold().split())


def search_key(text: str) -> str:
    """Without accents either, so that "munsingen" finds "Münsingen"."""
    if not text.isascii():
        parts = unicodedata.normalize("NFKD", text)
        text = "".join(part for part in parts if not unicodedata.combining(part))
    return spelling_key(text)


def heading_words(heading: str) -> tuple[str, ...]:
    """In lower case: `siteID_2` gives site, id, 2."""
    return tuple(map(search_key, re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+", heading)))
