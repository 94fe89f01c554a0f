"""Damaged files for the readers. Each must open, or give an `InputError`.

python -m tests.files.fuzz SEED FILES
"""

import io
import json
import random
import sys
import tempfile
import warnings
from functools import cache
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd

from coinnet_gui.core.errors import InputError
from coinnet_gui.core.work import silent
from coinnet_gui.figures.scene import scene_of
from coinnet_gui.files.saving.restoring import restore
from coinnet_gui.project.columns import link_columns, node_columns
from coinnet_gui.studies.methods_text import methods_paragraph
from coinnet_gui.studies.registry import QUESTIONS
from tests.files.answering import answered
from tests.files.saved import make_sample
from tests.support import CELEGANS, IRIS, POTTERY, SIMULATED, analyse, build, rezipped

PROJECT = Path(__file__).parent / "projects" / "version-1.coinnet"
CELLS = ["", " ", "NA", "x", "-", "Total", "0", "1,5", '"', "<0.5", "-3", "1e99", "type", "é", "\0"]
VALUES = [None, True, 0, -1, 3, 1e308, 10**30, "", "x", "map", "arrays/9.npy", [], [[]], ["a"], {}]
CHOICES = {
    "shape": ["table", "catalogue", "network", "similarity", "distance"],
    "samples_in": ["columns"],
    "header_row": [0, 1, 2],
    "duplicates": ["sum", "apart"],
    "blanks": ["above", "drop", "unknown"],
    "missing": ["zero", "median", "drop-rows"],
    "combine": ["mean"],
}


def garbled(content, chance):
    content, start = bytearray(content), chance.randrange(len(content))
    stop = chance.choice([start + 1, start + 1, start + 9, len(content)])
    content[start:stop] = chance.choice([b"", chance.randbytes(1), b"7", b"-1", b'"', content[:9]])
    return bytes(content)


def damaged_text(chance):
    texts = [path.read_text("utf-8") for path in (IRIS, POTTERY, SIMULATED, CELEGANS)]
    text = chance.choice([*texts, ",a,b,c\na,1,.5,.2\nb,.5,1,.3\nc,.2,.3,1"])
    rows = [line.split(",") for line in text.splitlines()[: chance.choice([4, 12, 40])]]
    for _ in range(chance.randrange(5)):
        row, column, cell = chance.randrange(len(rows)), chance.randrange(5), chance.choice(CELLS)
        match chance.randrange(5):
            case 0 | 1:
                rows[row][column : column + 1] = [cell]
            case 2:
                rows = [each[: column + 1] for each in rows]
            case 3:
                rows[1:] = ([*each[:column], cell, *each[column + 1 :]] for each in rows[1:])
            case 4:
                rows.insert(row, list(rows[row]))
    content = "\n".join(map(",".join, rows)).encode(chance.choice(["utf-8", "utf-8", "utf-16"]))
    return garbled(content, chance) if content and chance.random() < 0.2 else content


def damaged_graph(chance):
    graph, out = (
        nx.relabel_nodes(nx.karate_club_graph().subgraph(range(6)), "n{}".format),
        io.BytesIO(),
    )
    chance.choice([nx.write_graphml, nx.write_gexf, nx.write_pajek])(graph, out)
    return garbled(out.getvalue(), chance)


def damaged_zip(content, chance, edit=None):
    def garble_one(members):
        name = chance.choice(sorted(members))
        members[name] = garbled(members[name], chance)
        if chance.random() < 0.1:
            del members[name]

    if chance.random() < 0.2:
        return garbled(content, chance)
    return rezipped(content, edit if edit and chance.random() < 0.8 else garble_one)


def damaged_workbook(chance):
    pd.read_csv(IRIS, nrows=6).to_excel(
        out := io.BytesIO(), index=False, engine=chance.choice(["openpyxl", "odf"])
    )
    return damaged_zip(out.getvalue(), chance)


@cache
def current_projects():
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.coinnet") for number in range(3)]
        gappy = Path(folder, "gappy.csv")
        gappy.write_text(POTTERY.read_text("utf-8").replace(",0.077,", ",<0.01,"), "utf-8")
        make_sample(paths[0])
        assert build(CELEGANS, "--layout", "circle", "-o", paths[1]) == 0
        assert build(gappy, "--missing", "half-limit", "-o", paths[2]) == 0
        return [path.read_bytes() for path in paths]


def damaged_project(chance):
    def places(holder):
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            yield holder, key
            if isinstance(holder[key], dict | list) and key != "roles":
                yield from places(holder[key])

    def edit(members):
        if chance.random() < 0.3:
            name = chance.choice([name for name in members if name.endswith(".npy")])
            array = np.load(io.BytesIO(members[name]))
            odd = [
                array[1:],
                array[:0],
                array[None],
                ~array if array.dtype == bool else -array,
                array + 10**6,
                array * np.nan,
                array.astype(float),
                0 * array,
            ]
            np.save(out := io.BytesIO(), chance.choice(odd))
            members[name] = out.getvalue()
            return
        record = json.loads(members["project.json"])
        holder, key = chance.choice(list(places(record)))
        holder[key] = chance.choice(VALUES)
        if chance.random() < 0.15:
            del holder[key]
        members["project.json"] = json.dumps(record).encode()

    return damaged_zip(chance.choice([PROJECT.read_bytes(), *current_projects()]), chance, edit)


KINDS = {
    "text": damaged_text,
    "graph": damaged_graph,
    "workbook": damaged_workbook,
    "project": damaged_project,
}


def use(kind, path, chance):
    if kind == "project":
        project = restore(path, silent).project
        for question in QUESTIONS:
            question.answer(project)
    else:
        choices = {
            name: chance.choice(own) for name, own in CHOICES.items() if chance.random() < 0.15
        }
        outcome = answered(path, **choices)
        if outcome.error:
            raise outcome.error
        project = analyse(outcome.dataset, missing=choices.get("missing"))
    (
        scene_of(project),
        node_columns(project, project.layout, True),
        link_columns(project),
        methods_paragraph(project),
    )
    assert np.isfinite(project.layout.xy).all()


def run(kind, seed, files, folder):
    """How many opened, and how many were refused."""
    refused = 0
    for number in range(files):
        chance, path = random.Random(f"{seed} {number}"), folder / "damaged"
        with warnings.catch_warnings(action="ignore"):
            path.write_bytes(KINDS[kind](chance))
        try:
            use(kind, path, chance)
        except InputError:
            refused += 1
        except BaseException as error:
            error.add_note(f"From {kind} number {number} of seed {seed}")
            raise
    return files - refused, refused


if __name__ == "__main__":
    warnings.simplefilter("error", RuntimeWarning)
    with tempfile.TemporaryDirectory() as name:
        for kind in KINDS:
            opened, refused = run(kind, *map(int, sys.argv[1:]), Path(name))
            print(f"{kind}: {opened:,} opened, {refused:,} refused")
