"""What the XML formats share."""

import re
from html import escape

from ...data.listings import NodeColumn

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_CONTROLS = re.compile("[\x00-\x1f\ufffe\uffff]")
# A parser turns these into spaces unless they are escaped. XML cannot hold the other controls.
_ESCAPES = {"\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}


def xml_text(text: str) -> str:
    return _CONTROLS.sub(lambda found: _ESCAPES.get(found[0], " "), escape(text))


def xml_type(column: NodeColumn) -> str:
    return {"O": "string", "f": "double"}.get(column.values.dtype.kind, "long")
