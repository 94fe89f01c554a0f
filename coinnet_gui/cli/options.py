"""The options of `coinnet build`, and the values that they stand for."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from typing import NoReturn

from ..analyses.evidence.result import USUAL_REPLICATES
from ..core.errors import InputError
from ..core.measures import MEASURES
from ..core.rules import RULES
from ..core.scaling import KINDS, SCALINGS
from ..core.suggest import AIMS
from ..data.missing import MISSING
from ..files.readers.choices import (
    BLANKS,
    BULK_ROLES,
    COMBINE,
    DECIMALS,
    DUPLICATES,
    ROLES,
    SAMPLES_IN,
    SEPARATORS,
    UNREADABLE,
    WEIGHTS_ARE,
    ImportChoices,
    Join,
)
from ..files.readers.shapes import SHAPES
from ..files.readers.source import Source
from ..files.writers.formats import FORMATS
from ..settings.recipe import MODE, NEGATIVE_NETWORK, Settings
from ..settings.sections import NODES, TOPOLOGY
from ..studies.registry import STUDIES
from ..studies.study import Picks
from .export_options import add_export_options
from .figure_options import add_figure_options, looks_from
from .source_options import add_source_options
from .subset_options import add_subset_options
from .values import add_choice, given_for, number, share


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
    parser.add_argument("file", type=Path, metavar="FILE", help="data, or a .coinnet project")
    endings = "; ".join(f"{each.ending}: {each.title}" for each in FORMATS.values())
    parser.add_argument(
        "-o", "--output", action="append", default=[], type=Path, metavar="OUT", help=endings
    )
    add_export_options(parser)

    group = parser.add_argument_group("reading (what is not given is proposed, and reported)")

    def choice(name: str, values: Iterable[str], purpose: str) -> None:
        add_choice(group, name, values, purpose)

    choice("shape", SHAPES, "what the sheet is")
    group.add_argument("--sheet", metavar="NAME", help="a workbook's sheet")
    group.add_argument(
        "--table",
        type=_whole,
        metavar="N",
        help="of several under one another; 0 reads them as one",
    )
    choice("samples-in", SAMPLES_IN, "which way round a table is")
    for role, purpose in ROLES.items():
        group.add_argument(f"--{role}", action="append", default=[], metavar="COL", help=purpose)
    choice("other-columns", BULK_ROLES, "the role of every column that no option names")
    group.add_argument("--header-row", type=_whole, metavar="N", help="0 if there is no header")
    group.add_argument("--encoding", metavar="NAME", help="such as utf-8 or cp1252")
    choice("separator", SEPARATORS.values(), "what parts the cells")
    choice("decimal", DECIMALS, "the decimal mark")
    choice("duplicates", DUPLICATES, "what to do with rows that share a label")
    choice("unreadable", UNREADABLE, "what to do with cells that should be numbers")
    choice("weights-are", WEIGHTS_ARE, "what the weights in a list of links mean")
    choice("combine", COMBINE, "how A→B and B→A become one link")
    group.add_argument("--keep-totals", action="store_true", help="keep rows that look like totals")

    group.add_argument("--keep-spellings", action="store_true", help="keep Bowl and bowl apart")
    choice("blanks", BLANKS, "what a blank unit or type in a catalogue means")
    group.add_argument("--join", type=Path, metavar="FILE", help="a second table, of attributes")
    group.add_argument("--join-by", metavar="COL", help="its column of labels")
    group.add_argument("--join-sheet", metavar="NAME", help="its sheet")
    group.add_argument(
        "--join-only-linked", action="store_true", help="leave out its nodes that have no link"
    )
    add_source_options(parser)
    add_subset_options(parser)

    group = parser.add_argument_group("the network")
    choice("kind", KINDS, "the kind of data (default: proposed)")
    choice("missing", MISSING, "what to do with missing values")
    choice("nodes", NODES, "what to link (default: rows)")
    choice("scale", SCALINGS, "the scaling (default: suggested)")
    choice("measure", MEASURES, "the similarity (default: coincidence)")
    group.add_argument("--alpha", type=number, metavar="A", help="from 0 to 1 (default: 0.5)")
    aims = f"a number, or one of {', '.join(AIMS)} (default: suggested)"
    group.add_argument("--threshold", type=_threshold, metavar="T", help=aims)
    choice("rule", RULES, "which pairs to link (default: above)")
    group.add_argument(
        "--share", type=share, metavar="S", help="for the rule strongest, such as 5%%"
    )
    group.add_argument(
        "--neighbours",
        "--neighbors",
        "-k",
        type=int,
        metavar="K",
        help="for nearest and mutual (default: 5)",
    )
    group.add_argument(
        "--negative", action="store_true", help="link opposites: α = 0 and the rule below"
    )
    rebuilding = f"rebuild a given network from these, parted by commas: {', '.join(TOPOLOGY)}"
    group.add_argument("--topology", type=_topology, metavar="NAMES", help=rebuilding)
    group.add_argument(
        "--weighted", action="store_true", default=None, help="use the weights in statistics"
    )
    group.add_argument(
        "--link-back",
        action="store_true",
        default=None,
        help="attach left-out nodes to communities",
    )
    group.add_argument(
        "--resolution", type=number, metavar="R", help="of the communities (default: 1)"
    )
    group.add_argument("--seed", type=int, metavar="N", help="for layout, communities and evidence")

    group = parser.add_argument_group("the evidence")
    group.add_argument(
        "--evidence",
        type=int,
        metavar="N",
        help=f"weigh it against N null tables and N resamples, such as {USUAL_REPLICATES}",
    )
    group.add_argument(
        "--enough-finds", type=int, metavar="N", help="withhold support below this (default: 10)"
    )
    add_figure_options(parser)

    group = parser.add_argument_group("a study, written instead of the network")
    choice("study", STUDIES, "its plot goes to .pdf, .svg and .png, and its numbers to .csv")
    group.add_argument(
        "--with",
        action="append",
        default=[],
        dest="picks",
        metavar="NAME=VALUE",
        help="one of the study's options",
    )
    return parser


def settings_from(options: argparse.Namespace, saved: Settings | None) -> Settings:
    """Those of a `saved` project hold, unless an option says otherwise."""
    given = given_for(options, Settings) | looks_from(options)
    if options.negative:
        given = NEGATIVE_NETWORK | given
    for name, rule in ("share", "strongest"), ("neighbours", "nearest"):
        if name in given:
            given.setdefault("rule", rule)
    if "threshold" in given and saved and RULES[saved.links.rule].is_by_rank:
        given.setdefault("rule", "above")
    if given.get("nodes") == "both":
        given.setdefault("colour", MODE)
    settings = saved.changed(**given) if saved else Settings.of(**given)
    by = RULES[settings.links.rule].setting
    for name in {"threshold", "share", "neighbours"} - {by}:
        if getattr(options, name) is not None:
            raise InputError(f"The rule {settings.links.rule} takes --{by}, not --{name}.")
    return settings


def picks_from(options: argparse.Namespace) -> Picks:
    """An option that is given several times takes them all."""
    picks: dict[str, tuple[str, ...]] = {}
    for name, _, value in (entry.partition("=") for entry in options.picks):
        picks[name] = (*picks.get(name, ()), value)
    if picks and not options.study:
        raise InputError("--with sets an option of a study, so it needs --study.")
    return picks


def choices_from(options: argparse.Namespace) -> ImportChoices:
    given = given_for(options, ImportChoices)
    if options.separator:
        given["separator"] = next(k for k, name in SEPARATORS.items() if name == options.separator)
    roles = tuple((name, role) for role in ROLES for name in getattr(options, role))
    details = options.join_sheet, options.join_by, options.join_only_linked
    if options.join:
        given["join"] = Join(Source.file(options.join), *details)
    elif any(details):
        raise InputError("--join-by, --join-sheet and --join-only-linked need --join FILE.")
    return ImportChoices(roles=roles, **given)


def _threshold(text: str) -> float | str:
    return text.lower() if text.lower() in AIMS else number(text)


def _topology(text: str) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(name.strip().lower() for name in text.split(",")))
    for name in set(names) - set(TOPOLOGY):
        raise argparse.ArgumentTypeError(f"“{name}” is not one of {', '.join(TOPOLOGY)}")
    return names


def _whole(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"“{text}” is not a whole number")
    return int(text)
