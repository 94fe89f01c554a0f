"""Make the manual's screenshots and the examples' thumbnails from the real program.

python -m tests.make_pictures
"""

import os
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from coinnet_gui.core.work import silent
from coinnet_gui.data.subset import Cuts, Subset
from coinnet_gui.figures.screen import Painter, Shot, fitted
from coinnet_gui.figures.symbols import LIGHT_INK
from coinnet_gui.files.readers.source import Source
from coinnet_gui.files.resources import EXAMPLES
from coinnet_gui.settings.recipe import COSTAS_TOPOLOGY
from coinnet_gui.ui.application import application, collect_garbage_on_gui_thread
from coinnet_gui.ui.exporting.figure_dialog import FigureDialog, ask_for_figure
from coinnet_gui.ui.opening import Opening
from coinnet_gui.ui.selection import NOTHING
from coinnet_gui.ui.window import MainWindow
from tests.files.answering import AWKWARD

IMAGES = Path(__file__).parents[1] / "docs" / "images"
THUMBNAIL = 400, 270
CATALOGUE = "simulated_catalogue.csv"
# For each picture: the example, the settings to change, and the study to show.
PAPERS = {
    "sweep": ("iris.csv", {}, "sweep"),
    "original": (
        "celegans.csv",
        {"topology": COSTAS_TOPOLOGY, "alpha": 0.536, "threshold": 0.5},
        "original",
    ),
    "two-mode": (CATALOGUE, {"nodes": "both"}, None),
    "richness": (CATALOGUE, {"subset": Subset(columns=Cuts(most_share=0.6))}, "richness"),
    "densities": (CATALOGUE, {}, "densities"),
    "incidence": (CATALOGUE, {}, "incidence"),
}


def settle(window):
    canvas = window.workspace.canvas
    while window.session.busy or window.drawing.busy or (canvas.isVisible() and not canvas.at_rest):
        QTest.qWait(1)
        time.sleep(0.02)


def show(window, file):
    example = next(each for each in EXAMPLES if each.file == file)
    window.session.open(Opening(Source.file(example.path), settings=example.settings))


def save_evidence_map_and_figure(window):
    session, workspace = window.session, window.workspace
    show(window, CATALOGUE)
    settle(window)
    workspace.weigh()
    settle(window)
    workspace.show_study("links")
    settle(window)
    workspace.tabs.grab().save(str(IMAGES / "evidence.png"))
    workspace.tabs.setCurrentIndex(0)
    session.change(layout="map", labels="none", show_links="holding")
    settle(window)
    workspace.tabs.grab().save(str(IMAGES / "map.png"))
    names = ("A / 3", "Farmstead"), ("E / 2", "Kitchen"), ("J / 2", "Smithy"), ("K / 2", "Cemetery")
    session.change(layout="fr", colour=None, size="finds", outlines=True, community_names=names)
    settle(window)
    ask_for_figure(window.exporter)
    dialog = window.findChild(FigureDialog)
    dialog.resize(940, 540)
    QTest.qWait(300)
    settle(window)
    dialog.grab().save(str(IMAGES / "figure.png"))
    dialog.reject()


def save_thumbnail(picture, path):
    """On no background, so that it suits both themes: drawn on white and black, then compared."""
    layout, inks = picture.layout, (replace(LIGHT_INK, paper=p) for p in ("#ffffff", "#000000"))
    view, radius = fitted(layout, False, THUMBNAIL, 0.5), 17 * len(layout.xy) ** -0.29
    shot = Shot(
        picture.scene, layout.xy, view, radius, THUMBNAIL, 1, LIGHT_INK, NOTHING, None, False
    )
    white, black = (Painter().paint(replace(shot, ink=ink), silent).image for ink in inks)
    black[..., 3] = 255 - (white[..., :3].astype(int) - black[..., :3]).min(axis=2)
    QImage(black.data, *THUMBNAIL, QImage.Format.Format_RGBA8888_Premultiplied).save(str(path))


def main(settings_folder):
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    collect_garbage_on_gui_thread(application())
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, settings_folder)
    window = MainWindow()
    window.resize(1366, 768)
    window.show()
    IMAGES.mkdir(exist_ok=True)
    for example in EXAMPLES:
        show(window, example.file)
        settle(window)
        save_thumbnail(window.session.picture, example.path.with_suffix(".png"))
        if example.file == "iris.csv":
            window.grab().save(str(IMAGES / "window.png"))
    for name, (file, changes, study) in PAPERS.items():
        show(window, file)
        settle(window)
        window.session.change(**changes)
        if study:
            window.workspace.show_study(study)
        settle(window)
        window.workspace.tabs.grab().save(str(IMAGES / f"{name}.png"))
        window.workspace.tabs.setCurrentIndex(0)
    save_evidence_map_and_figure(window)
    path = next(each.path for each in EXAMPLES if each.file == CATALOGUE)
    window.importer.start(Opening(Source.file(path)))
    settle(window)
    window.importer.dialog.grab().save(str(IMAGES / "import.png"))
    window.importer.dialog.reject()
    window.importer.start(Opening(Source.file(AWKWARD / "two_tables_stacked_uneven.csv")))
    settle(window)
    window.importer.dialog.grab().copy(0, 0, 1120, 340).save(str(IMAGES / "questions.png"))
    window.importer.dialog.reject()
    window.leave()
    window.join()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(folder)
