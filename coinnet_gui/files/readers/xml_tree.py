"""Parsing XML that comes from outside."""

from collections.abc import Callable
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from ...core.errors import InputError
from ...core.work import Progress

CHUNK_BYTES = 200_000


def parse_xml(
    content: bytes, step: str, progress: Progress, on_end: Callable[[Element], None] | None = None
) -> Element:
    """The root, with no prefixes on its tags, since programs disagree on their namespaces.

    `on_end` is given each element once it is complete, and may clear it to save memory.
    """
    builder, parser = TreeBuilder(), expat.ParserCreate()

    def refuse_entity(*_: object) -> None:
        # A few lines of them can expand to fill the memory, or name another file.
        raise InputError("The file defines XML entities (<!ENTITY), which CoinNet does not read.")

    parser.buffer_text = True
    parser.EntityDeclHandler = refuse_entity
    parser.StartElementHandler = lambda tag, facts: builder.start(tag.rpartition(":")[2], facts)
    parser.EndElementHandler = (lambda tag: on_end(builder.end(tag))) if on_end else builder.end
    parser.CharacterDataHandler = builder.data
    for start in range(0, len(content), CHUNK_BYTES):
        progress(step, start / len(content))
        parser.Parse(content[start : start + CHUNK_BYTES])
    parser.Parse(b"", True)
    return builder.close()
