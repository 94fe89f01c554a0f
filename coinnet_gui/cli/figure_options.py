"""The options of `coinnet build` that say how the figure looks."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.layout.methods import LAYOUTS
from ..core.palettes import PALETTES
from ..core.words import quoted
from ..data.geography import MAP_UNITS
from ..data.subset import attribute_named, values_meant
from ..figures.maps import check_overlap
from ..figures.page import BACKGROUNDS, Page
from ..figures.scene import check_appearance
from ..files.readers.backdrops import read_backdrop
from ..project.names import with_names
from ..project.project import Project
from ..settings.sections import LABELS, LINK_OPACITIES, LINK_WIDTHS, SHOWN_LINKS
from .values import Pair, add_choice, given_for, number


def add_figure_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the figure")
    add_choice(group, "layout", LAYOUTS, "how to place the nodes")
    values = "community, an attribute, a statistic, finds, stability or consensus"
    group.add_argument("--colour", "--color", metavar="NAME", help=values)
    group.add_argument(
        "--symbol", metavar="NAME", help="the same, or equal (default: as the colour)"
    )
    group.add_argument("--size", metavar="NAME", help="the same, or equal (default)")
    add_choice(group, "palette", PALETTES, "the colours")
    add_choice(group, "link-width", LINK_WIDTHS, "what a link’s width shows")
    add_choice(group, "link-opacity", LINK_OPACITIES, "what its opacity shows")
    add_choice(group, "show-links", SHOWN_LINKS, "which links to draw")
    add_choice(group, "labels", LABELS, "which nodes to label")
    group.add_argument(
        "--label", action="append", metavar="NODE", help="label only the nodes so named"
    )
    group.add_argument(
        "--outlines", action="store_true", default=None, help="outline the communities"
    )
    group.add_argument(
        "--name", action="append", type=Pair, metavar="NODE=NAME", help="name a node’s community"
    )
    group.add_argument(
        "--step",
        dest="phase",
        type=Pair,
        metavar="ATTRIBUTE=VALUE",
        help="show one phase; other nodes are dots",
    )
    add_choice(group, "map-unit", MAP_UNITS, "the coordinates’ unit")
    group.add_argument(
        "--backdrop", type=Path, metavar="FILE", help="GeoJSON, or an image with a world file"
    )

    group = parser.add_argument_group("the page")
    group.add_argument("--width", type=number, metavar="MM", help=f"default: {Page.width:g}")
    group.add_argument("--dpi", type=int, metavar="N", help=f"default: {Page.dpi}")
    group.add_argument(
        "--font-size", type=number, metavar="POINTS", help=f"default: {Page.font_size}"
    )
    add_choice(group, "background", BACKGROUNDS, "the paper")
    group.add_argument(
        "--no-legend",
        dest="legend",
        action="store_false",
        default=None,
        help="leave out the legend",
    )
    group.add_argument(
        "--caption", action="store_true", default=None, help="add the settings as a caption"
    )


def looks_from(options: argparse.Namespace) -> dict[str, Any]:
    """The settings whose options are not simply their values."""
    if not options.backdrop:
        return {}
    return {"backdrop": read_backdrop(options.backdrop), "layout": options.layout or "map"}


def page_from(options: argparse.Namespace, saved: Page) -> Page:
    return replace(saved, **given_for(options, Page))


def with_checked_looks(project: Project, options: argparse.Namespace) -> Project:
    """Add the options that name nodes, and refuse what the data lack, before any long work."""
    settings, nodes = project.settings, project.nodes
    if options.phase:
        name, value = options.phase.parts("ATTRIBUTE=VALUE", nodes.attribute)
        attribute = attribute_named(nodes, name)
        settings = settings.updated(step=(attribute.name, min(values_meant(attribute, value))))
    if options.name or options.label:
        known = set(nodes.labels.tolist())
        names = dict(each.parts("NODE=NAME", known.__contains__) for each in options.name or ())
        for label in sorted({*names, *(options.label or ())} - known):
            raise InputError(f"There is no node {quoted(label)}.")
        settings = with_names(settings, names)
    if options.label:
        own = settings.style.labelled if settings.style.labels == "selected" else frozenset()
        settings = settings.updated(labels="selected", labelled=own.union(options.label))
    project = replace(project, settings=settings)
    check_appearance(project)
    if options.backdrop and settings.style.backdrop:
        check_overlap(project.geography, settings.style.backdrop)
    return project
