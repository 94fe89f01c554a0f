"""`coinnet build`: the arguments in, and a summary out."""

import argparse
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from ..api.options import GROUPS, OPTIONS, Options, Pair, flags_of
from ..api.running import run
from ..core.errors import NO_MEMORY, InputError
from ..core.measures import MEASURES
from ..core.work import Progress
from ..files.command import option_words
from ..files.quoting import joined, unescaped
from ..settings.declaration import Setting


class ProgressBar:
    """One line on standard error, if that is a terminal and the work takes a while."""

    WIDTH = 60

    def __init__(self) -> None:
        self._next_time = time.monotonic() + 0.5 if sys.stderr.isatty() else float("inf")
        self._shown = False

    def __call__(self, step: str, share: float | None) -> None:
        if time.monotonic() >= self._next_time:
            self._next_time, self._shown = time.monotonic() + 0.1, True
            bar = "..." if share is None else f"[{'#' * round(20 * share):<20}]"
            print(f"\r{f'{step} {bar}':<{self.WIDTH}}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._shown:
            print(f"\r{'':<{self.WIDTH}}\r", end="", file=sys.stderr, flush=True)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See `coinnet build --help`.")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="coinnet build",
        usage="coinnet build FILE [options] -o OUT [-o OUT ...]",
        description="Build a network and write it, without the window.",
        epilog="measures:\n" + "\n".join(f"  {m.name:<18} {m.sentence}" for m in MEASURES.values()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("file", metavar="FILE", help="data, or a .coinnet project")
    for title, options in GROUPS.items():
        group = parser.add_argument_group(title)
        for name, each in options.items():
            how: dict[str, Any] = {
                "metavar": each.metavar,
                "action": "append" if each.repeatable else None,
            }
            if each.is_flag:
                how = {"action": "store_const", "const": not each.default}
            group.add_argument(*flags_of(name), dest=name, help=_help(each), **how)
    return parser


def build(arguments: Sequence[str]) -> int:
    progress = ProgressBar()
    try:
        try:
            summary, notes = _build(arguments, progress)
        finally:
            progress.clear()
    except (InputError, MemoryError) as error:
        message = NO_MEMORY if isinstance(error, MemoryError) else error
        print(f"coinnet: error: {message}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("coinnet: cancelled.", file=sys.stderr)
        return 130
    for note in notes:
        print(f"note: {note}", file=sys.stderr, flush=True)
    print(*summary, sep="\n")
    return 0


def _build(arguments: Sequence[str], progress: Progress) -> tuple[list[str], list[str]]:
    given = vars(build_parser().parse_args(arguments))
    file = Path(unescaped(given.pop("file")))
    # A pair reads its own codes, once it is parted.
    options = Options({n: v if OPTIONS[n].parse is Pair else _decoded(v) for n, v in given.items()})
    result = run(file, options, progress, _as_options)
    notes = [*result.notes, *result.write(options.output), *result.remarks()]
    notes += [] if options.output else ["No -o was given, so nothing is written."]
    return [*result.summary(), *(f"Wrote {path}" for path in options.output)], notes


def _decoded(value: Any) -> Any:
    """With `{U+0025}` and the like as characters."""
    if isinstance(value, list):
        return list(map(unescaped, value))
    return unescaped(value) if isinstance(value, str) else value


def _as_options(options: list[tuple[str, Any]]) -> str:
    return joined(word for name, value in options for word in option_words(name, value))


def _help(option: Setting) -> str:
    text = f"Leave out the {option.name.lower()}." if option.default is True else option.help
    if option.choices:
        names = (option.format((n,) if option.default == () else n) for n in option.choices)
        text += f" Values: {', '.join(names)}."
    if option.default not in (None, ()) and not option.is_flag:
        text += f" Default: {option.default}."
    return text.replace("%", "%%")
