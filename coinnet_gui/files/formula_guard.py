"""Keeping text such as `=1+1` from running as a formula when a spreadsheet opens a CSV export."""

import re

_FORMULA = re.compile(r"'*(?:[=@]|[-+](?!\d*\.?\d+$))")


def guarded(text: str) -> str:
    return "'" + text if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
