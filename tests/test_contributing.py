"""The guide's examples, each pasted into the one file that it names, in a copy of the program."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support import MUNSINGEN

ROOT = Path(__file__).parent.parent
IMPORTS = """
import math
import numpy as np
"""
STUDY_IMPORTS = """
from ..data.listings import listing
from ..figures.charts import Bars, Chart, Panel
from ..project.project import Project
from .study import Picks, Study, needs_links
"""
TRIAL = """
import sys
from coinnet_gui import build
from coinnet_gui.cli import main
from coinnet_gui.files.command import command_line
from coinnet_gui.files.saving.restoring import restore
from coinnet_gui.ui.application import application
from coinnet_gui.ui.window import MainWindow

options = ["--curved-links", "--rule", "top", "--share", "10%", "--measure", "jaccard"]
assert main(["build", sys.argv[1], *options, "--evidence", "19", "-o", "a.coinnet"]) == 0
saved = restore(__import__("pathlib").Path("a.coinnet"), lambda *_: None)
assert saved.project.settings.style.curved_links and len(saved.project.links) == 172
assert "--curved-links" in command_line(saved.origin, saved.project)
assert build("a.coinnet", curved_links=False, study="weights").study.links.sum() == 172

app, window = application(), MainWindow()
workspace = window.workspace
assert workspace.appearance.controls["curved_links"].widget.text() == "Curved links"
assert "Weights" in map(workspace.tabs.tabText, range(workspace.tabs.count()))
window.leave()
window.join()
"""


def test_a_setting_a_rule_and_a_study_each_take_one_place(tmp_path):
    shutil.copytree(ROOT / "coinnet_gui", tmp_path / "coinnet_gui")
    guide = (ROOT / "docs" / "contributing.md").read_text("utf-8")
    for heading, imports in (
        ("setting", ""),
        ("link rule", IMPORTS),
        ("study", IMPORTS + STUDY_IMPORTS),
    ):
        section = guide.split(f"## A {heading}\n")[1]
        file, code = re.search(r"`(coinnet_gui/.*?)`.*?```python\n(.*?)```", section, re.S).groups()
        with (tmp_path / file).open("a", encoding="utf-8") as source:
            source.write(f"{imports}\n{code}")
    subprocess.run([sys.executable, "-c", TRIAL, MUNSINGEN], cwd=tmp_path, check=True)
