"""Turning a file's bytes into text."""

import re

import chardet

from ...core.errors import InputError, Question

_LINE_END = re.compile(r"\r\n?|\n")
# A short table gives little to go on, so each further candidate can spoil the guess for the others.
# With Baltic, Big5 or Western DOS among them, more Western tables are misread.
_DETECTED = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 with a mark",
    "utf-16": "UTF-16",
    "cp1252": "Western (Windows)",
    "mac-roman": "Western (Mac)",
    "cp1250": "Central European (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "cp866": "Cyrillic (DOS)",
    "cp1253": "Greek (Windows)",
    "cp1254": "Turkish (Windows)",
    "cp1255": "Hebrew (Windows)",
    "cp1256": "Arabic (Windows)",
    "cp874": "Thai (Windows)",
    "cp932": "Japanese (Windows)",
    "gb18030": "Chinese, simplified (GB 18030)",
    "cp949": "Korean (Windows)",
    "utf-16-le": "UTF-16, little-endian",
    "utf-16-be": "UTF-16, big-endian",
    "utf-32": "UTF-32",
}
_OTHERS = {
    "Arabic": "cp720 cp864 iso8859-6 mac-arabic",
    "Baltic": "cp1257 cp775 iso8859-13 iso8859-4",
    "Celtic": "iso8859-14",
    "Central European": "cp852 iso8859-2 mac-latin2",
    "Chinese, simplified": "gb2312 gbk hz",
    "Chinese, traditional": "big5 big5hkscs cp950",
    "Croatian": "mac-croatian",
    "Cyrillic": "cp855 iso8859-5 koi8-r mac-cyrillic",
    "English": "ascii cp437",
    "French Canadian": "cp863",
    "Greek": "cp737 cp869 iso8859-7 mac-greek",
    "Hebrew": "cp856 cp862 iso8859-8",
    "IBM mainframe": "cp037 cp273 cp424 cp500 cp875 cp1026 cp1140",
    "Icelandic": "cp861 mac-iceland",
    "Japanese": "euc_jp euc_jis_2004 euc_jisx0213 iso2022_jp iso2022_jp_1 iso2022_jp_2 "
    "iso2022_jp_2004 iso2022_jp_3 iso2022_jp_ext shift_jis shift_jis_2004 shift_jisx0213",
    "Kazakh": "kz1048 ptcp154",
    "Korean": "euc_kr iso2022_kr johab",
    "Maltese": "iso8859-3",
    "Nordic": "cp865 iso8859-10",
    "Persian": "mac-farsi",
    "Portuguese": "cp860",
    "Romanian": "iso8859-16 mac-romanian",
    "Tajik": "koi8-t",
    "Thai": "iso8859-11 tis-620",
    "Turkish": "cp857 iso8859-9 mac-turkish",
    "Ukrainian": "cp1125 koi8-u",
    "Unicode": "utf-32-be utf-32-le utf-7",
    "Urdu": "cp1006",
    "Vietnamese": "cp1258",
    "Western": "cp850 cp858 hp-roman8 iso8859-1 iso8859-15 palmos",
}
# Python's name for every encoding that a file can have, and its title. The common ones come first.
ENCODINGS = _DETECTED | {
    name: f"{script} ({name.upper().replace('_', '-')})"
    for script, names in _OTHERS.items()
    for name in names.split()
}


def as_utf8(content: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text as UTF-8, and the encoding that it was in."""
    if content.isascii() and b"\0" not in content and not encoding:
        return content, "utf-8"
    encoding = encoding or _detected(content)
    title = ENCODINGS.get(encoding, encoding)
    try:
        content = content.decode(encoding).removeprefix("\ufeff").encode()
    except LookupError as error:
        raise _question(f"There is no encoding called {encoding}.") from error
    except UnicodeError as error:
        where = ""
        if isinstance(error, UnicodeDecodeError):
            before = error.object[: error.start].decode(encoding, "replace")
            where = f": line {len(_LINE_END.findall(before)) + 1} cannot be read"
        raise _question(f"The file is not text in the encoding {title}{where}.") from error
    if b"\0" in content:
        raise _question(
            f"Read as {title}, the file is not text: it holds NUL bytes. "
            "If it is a table of another kind, save it as CSV or xlsx."
        )
    return content, encoding


def _detected(content: bytes) -> str:
    found = chardet.detect(
        content, max_bytes=len(content), include_encodings=_DETECTED, compat_names=False
    )
    return found["encoding"] or "utf-8"


def _question(problem: str) -> InputError:
    return Question(f"{problem} Which encoding does the file have?", "encoding", ENCODINGS)
