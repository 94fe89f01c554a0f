"""The `coinnet` command. Each branch imports only what it needs, so `build` never loads Qt."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from ..version import __version__


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for stream in sys.stdout, sys.stderr:
        # A label must not stop the program because a Windows pipe cannot encode it.
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
    if arguments[:1] == ["build"]:
        from .build import build

        return build(arguments[1:])

    parser = argparse.ArgumentParser(
        prog="coinnet",
        usage="coinnet [FILE]\n       coinnet build FILE [options] -o OUT [-o OUT ...]",
        description="Turn a table into a similarity network. With no command, open the window.",
        epilog="`coinnet build --help` lists the options for working without the window.",
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a file to open")
    parser.add_argument("--version", action="version", version=f"coinnet {__version__}")
    parser.add_argument(
        "--self-test",
        action="store_true",
        help="build an example in a hidden window and write every export; exit 0 if all is well",
    )
    options = parser.parse_args(arguments)
    if options.self_test:
        from ..ui.self_test import self_test

        return self_test()
    from ..ui.application import run

    return run(options.file)
