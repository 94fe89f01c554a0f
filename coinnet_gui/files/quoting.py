"""Writing a command that sh, cmd.exe and PowerShell all pass on unchanged.

The three agree only on double quotes, and each still acts on some characters inside those. CoinNet
therefore reads such a character from its code, as in `{U+0025}` for `%`.
"""

import re
import sys
from collections.abc import Iterable

_CODE = re.compile(r"\{U\+([0-9A-F]{4,6})\}")
# Then a brace that would be read as a code, and the `--` that argparse would take for its own.
_SPECIAL = re.compile(r'["“”„%!$`\\\x00-\x1f\x7f\x85\u2028\u2029]|\{(?=U\+)|\A-(?=-\Z)')
_PLAIN = re.compile(r"(?!=)[A-Za-z0-9_./=+-]+")


def escaped(text: str) -> str:
    return _SPECIAL.sub(lambda found: _code(found[0]), text)


def escaped_pair(name: str, value: str) -> str:
    """NAME=VALUE, in which the first `=` parts the two."""
    return f"{escaped(name).replace('=', _code('='))}={escaped(value)}"


def unescaped(text: str) -> str:
    def character(found: re.Match[str]) -> str:
        number = int(found[1], 16)
        return found[0] if number > sys.maxunicode or 0xD800 <= number <= 0xDFFF else chr(number)

    return _CODE.sub(character, text)


def joined(words: Iterable[str]) -> str:
    """Of words that have been escaped."""
    return " ".join(word if _PLAIN.fullmatch(word) else f'"{word}"' for word in words)


def _code(character: str) -> str:
    return f"{{U+{ord(character):04X}}}"
