"""What a header or a label suggests. It is read as a whole: a "loom weight" is no weight."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from unicodedata import normalize

from ...core.words import heading_words
from . import vocabulary as known

_NUMBER_ENDING = re.compile(r"(?i)(?<=[a-z]{3})nr\b")
_PLURAL = re.compile(r"ies$|s$")
_BRACKETS = re.compile(r"\([^)]*\)|\[[^\]]*\]")
_UNIT = re.compile(r"(?i)(?<![a-z])(mm|cm|m|kg|ppm|ppb|mm2|cm2)\W*$")
_SYMBOL = "|".join(sorted(known.ELEMENTS, key=len, reverse=True))
# Such as Fe, Fe2O3t, FeKa1, Sr88, d13C and 206Pb/204Pb.
_ANALYTE = re.compile(
    rf"(?:d|δ|delta)?(?:\d{{2,3}})?(?P<symbol>{_SYMBOL})"
    r"(?:\d?o\d?(?:tot|[a-z])?|(?P<line>[kl][ab]\d{0,2})|(?P<mass>\d{2,3}))?"
)
_ERROR = re.compile(r"(?i)±|\+/-|(?<![^\W_])[12] ?(?:s|se)(?![^\W_])")
# Words such as Pot and Iron, and species that are shortened as Ca_re, only look like formulas.
_WORD = re.compile(r"[A-Z][a-z]{2,}|[a-z]{4,}|[A-Z]{4,}|[A-Z][a-z][_. ](?!wt)[a-z]{2}")
_ISOTOPE = re.compile(r"(\d{2,3}[A-Z][a-z]?|[A-Z][a-z]?\d{2,3})[/_.]")
_CONCENTRATION = re.compile(r"ppm|ppb|wt|pct|percent|mean|conc|[mµμu]?g|kg|oxide|mass|[kl][ab]?\d*")
_TAXON = re.compile(
    r"(?:aceae|idae|inae|oideae|iformes)(?![a-z])|(?<![a-z])(?:spp?|cf|indet|undiff)(?![a-z])"
    r"|^[A-Z]\. ?[a-z]{4,}"
    r"|^[A-Z][a-z]+(?:us|a|um|is|es|os|on|x|o|er)[ ._][a-z]{2,}(?:us|a|um|is|i|ens|ans|or|es)\b"
)
DESCRIPTIONS = (
    known.NUMBERING | known.CONTEXTS | known.SITES | known.AREAS | known.SAMPLES | known.DATES
) | known.GROUPS
UNITS = known.CONTEXTS | known.SITES | known.AREAS | known.SAMPLES


@lru_cache(maxsize=20_000)
def words(text: str) -> tuple[str, ...]:
    """In lower case, without accents: `siteID_2` gives site, id, 2."""
    found = heading_words(_NUMBER_ENDING.sub(" nr", text))
    return tuple(normalize("NFC", word) for word in found)


def is_among(word: str, vocabulary: frozenset[str]) -> bool:
    """Also as a plural, as the end of a compound such as "Keramikform", or in unspaced script."""
    if word in vocabulary or (
        len(word) > 3 and _PLURAL.sub(lambda end: "y" * (end[0] == "ies"), word) in vocabulary
    ):
        return True
    if word >= "\u2e80":
        return any(word[start : start + 2] in vocabulary for start in range(len(word)))
    return any(word[start:] in vocabulary for start in range(4, len(word) - 4))


def mentions(header: str, vocabulary: frozenset[str]) -> bool:
    return any(is_among(word, vocabulary) for word in words(header))


@lru_cache(maxsize=20_000)
def gist(header: str) -> tuple[str, ...]:
    """The words less units, numbers and fillers: "Top depth (cm)" gives depth."""
    found = words(_BRACKETS.sub(" ", header)) or words(header)
    return tuple(word for word in found if word not in known.FILLERS and not word.isdigit())


def says_only(header: str, vocabulary: frozenset[str]) -> bool:
    return bool(gist(header)) and all(is_among(word, vocabulary) for word in gist(header))


def subject(header: str) -> str:
    """What a header is about: level for LEVEL_ID, type for "Pottery type" and "Type of find"."""
    found = words(_BRACKETS.sub(" ", header))
    of = next((n for n, word in enumerate(found) if n and word in ("of", "de", "di")), None)
    for part in found[:of], found:
        own = [w for w in part if w not in known.FILLERS | known.NUMBERING and len(w) > 1]
        if own := [word for word in own if not word.isdigit()]:
            return own[-1]
    return ""


def names_an_id(header: str) -> bool:
    """Such as "ID", "Grave no." or "N° inv", but not "No. of flakes"."""
    found = gist(header)
    return bool(found) and (
        is_among(found[-1], known.NUMBERING) or found[0] == "id" or header.startswith(("#", "№"))
    )


def names_a_description(header: str) -> bool:
    """An id, a place, a date or a group: a number that is not an amount."""
    return names_an_id(header) or says_only(header, DESCRIPTIONS)


def names_a_size(header: str) -> bool:
    return bool(_UNIT.search(header)) or mentions(header, known.SIZES | known.AMOUNTS)


def names_no_type(header: str) -> bool:
    """Whether it may be a share, a size, a place or a date. The values must agree."""
    about = DESCRIPTIONS | known.SURROUNDINGS
    return "%" in header or names_a_size(header) or says_only(subject(header), about)


def names_an_error(header: str) -> bool:
    return bool(_ERROR.search(header) or known.ERRORS.intersection(words(header)))


@lru_cache(maxsize=20_000)
def analyte(header: str) -> str:
    """The chemical element, or pH, that a header names, with at most a unit beside it; or ""."""
    if header.startswith("pH") and not header[2:3].isalpha():
        return "ph"
    inner = [found[1:-1] for found in _BRACKETS.findall(header)]
    for text in _BRACKETS.sub(" ", header), *inner:
        text = re.sub(r"^(?:[Mm]ean|[Aa]vg)[\W_]*(?=[A-Z])", "", text)
        first, *rest = re.findall(r"[^\W_]+", normalize("NFKC", text).casefold()) or [""]
        first = re.sub(r"(?<=.)(ppm|pct|wt)$", "", first)
        alike = (
            _CONCENTRATION.fullmatch(word)
            or (word.isdigit() and first[-3:].isdigit())
            or _ANALYTE.fullmatch(word)
            for word in rest
        )
        if (
            (found := _ANALYTE.fullmatch(first))
            and all(alike)
            and not _WORD.fullmatch(text.strip())
        ):
            return found["symbol"]
    return ""


def analytes(headers: Sequence[str]) -> set[str]:
    """Those that name analytes, if they are too many for chance: B, C and F may be types."""
    found = {header for header in headers if analyte(header)}
    # S1, S2 and S3 are a series, and so are the letters of the alphabet.
    symbols = {header if _ISOTOPE.match(header) else analyte(header) for header in found}
    telling = {symbol for symbol in symbols if len(symbol) > 1}
    formulas = {header for header in found if re.search(r"\d[A-Z]|[a-z\d]O|O\d", header)}
    short = sum(len(header) <= 3 for header in headers if header not in found)
    many = len(symbols) > max(short, 1) and len(telling | formulas) >= 2
    return found if many or (len(formulas) >= 2 and len(symbols) >= 2) else set()


def are_analytes(names: Sequence[str]) -> bool:
    names = [name for name in names if not names_an_error(name)]
    return 2 * len(analytes(names)) > len(names)


def share_of_taxa(names: Iterable[str]) -> float:
    """How many look like the scientific names of plants or animals."""
    found = [bool(_TAXON.search(name)) for name in names]
    return sum(found) / max(len(found), 1)
