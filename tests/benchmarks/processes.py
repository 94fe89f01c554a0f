"""Whole processes, as a user waits for them. Needs Linux or macOS, for the peak memory.

python -m tests.benchmarks.processes
"""

import importlib.util
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import pandas as pd

from tests.benchmarks.timing import best_time, print_table
from tests.support import analyse
from tests.synthetic import clustered_measurements, neighbour_pairs, write_table

# A child's peak memory counts its parent's, so a small process in between starts it.
LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], capture_output=True, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
SCIPY_SCRIPT = """
import sys, pandas as pd
from tests.benchmarks.peers import coincidence_by_cdist
table = pd.read_csv(sys.argv[1], index_col=0)
i, j, weight = coincidence_by_cdist(table.to_numpy(), float(sys.argv[2]), 16)
links = pd.DataFrame({"source": table.index[i], "target": table.index[j], "weight": weight})
links.to_csv(sys.argv[3], index=False)
"""
BARE_WINDOW = """
import os, pyqtgraph as pg
app = pg.mkQApp()
window = pg.plot()
app.processEvents()
os._exit(0)
"""
OUR_WINDOW = """
import os, sys
from coinnet_gui.cli import main
from coinnet_gui.ui.start_page import StartPage
StartPage.paintEvent = lambda *_: os._exit(0)
main([])
"""
FIRST_EXAMPLE = """
import os
from coinnet_gui.files.resources import EXAMPLES
from coinnet_gui.ui.application import application
from coinnet_gui.ui.window import MainWindow
app = application()
window = MainWindow()
window.session.opened.connect(lambda: window.workspace.canvas.framed.connect(lambda: os._exit(0)))
window.show()
window.open_example(EXAMPLES[0])
app.exec()
"""


def run(*arguments, **environment):
    """Seconds and peak MB."""
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen", **environment}
    command = [sys.executable, "-c", LAUNCHER, sys.executable, *map(str, arguments)]
    seconds, peak = subprocess.check_output(command, env=environment, text=True).split()
    return float(seconds), int(peak) / (1e6 if sys.platform == "darwin" else 1e3)


def best(*arguments, repeats=2):
    return min(run(*arguments) for _ in range(repeats))


def row(work, ours, theirs=None):
    peer = (f"{theirs:.2f} s", f"{theirs / ours[0]:.1f}×") if theirs else ("", "")
    return work, f"{ours[0]:.2f} s", *peer, f"{ours[1]:.0f}"


def table_and_threshold(folder, nodes, features):
    """With about ten links a node."""
    values = clustered_measurements(nodes, features).round(4)
    sample = analyse(values).similarities.sample(lambda *_: None)
    return write_table(folder / "in.csv", values), round(sample.floor_for(1, 10 * nodes), 4)


def main(folder):
    build, out = ("-m", "coinnet_gui", "build"), folder / "out.csv"
    table, threshold = table_and_threshold(folder, 40_000, 30)
    theirs = best("-c", SCIPY_SCRIPT, table, threshold, folder / "theirs.csv", repeats=1)[0]
    rows = [
        row(
            "40,000 × 30 to links, against a SciPy script",
            best(*build, table, "--threshold", threshold, "-o", out),
            theirs,
        )
    ]
    pd.testing.assert_frame_equal(pd.read_csv(out), pd.read_csv(folder / "theirs.csv"))
    rows.append(row("the same with the suggested T", best(*build, table, "-o", out)))

    table, threshold = table_and_threshold(folder, 100_000, 32)
    rows.append(
        row(
            "100,000 × 32 to a million links",
            best(*build, table, "--threshold", threshold, "-o", out, repeats=1),
        )
    )

    pairs, theirs = neighbour_pairs(8000), None
    pd.DataFrame(pairs, columns=["source", "target"]).to_csv(table, index=False)
    if importlib.util.find_spec("igraph"):
        theirs = best_time(
            partial(importlib.import_module("igraph").Graph(8000, pairs.tolist()).layout, "drl"), 1
        )[0]
    ours = best(*build, table, "--layout", "clusters", "-o", folder / "out.nodes.csv")
    rows.append(row("clusters on 8,000 nodes, against DrL's call alone", ours, theirs))

    rows.append(
        row(
            "the window shows, against a bare pyqtgraph one",
            best("-c", OUR_WINDOW, repeats=3),
            best("-c", BARE_WINDOW, repeats=3)[0],
        )
    )
    rows.append(row("start, to an example drawn", best("-c", FIRST_EXAMPLE)))
    rows.append(
        row(
            "the same with nothing compiled",
            run("-c", FIRST_EXAMPLE, NUMBA_CACHE_DIR=str(folder / "cache")),
        )
    )
    print_table(("Work", "CoinNet", "Peer", "Ratio", "CoinNet's MB"), rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
