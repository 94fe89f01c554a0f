import gc

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from coinnet_gui.ui.studies import images
from tests.ui.walk import Walk


@pytest.mark.animated
@pytest.mark.parametrize("seed", [1, 2])
def test_a_short_random_walk(user, seed, tmp_path):
    """pytest-qt fails it on any exception, and the fixtures on a leaked window or thread."""
    assert Walk(user.window, seed, tmp_path).run(150) >= 25


@pytest.mark.parametrize("study", ["sample-size", "matrix"])
def test_plots_that_are_replaced_are_freed(user, study, monkeypatch):
    monkeypatch.setattr(images, "MOST_CELLS", 10)  # as if the matrix were large
    user.open_example("simulated_catalogue.csv")
    counts = []
    for _ in range(4):
        user.window.workspace.show_study(study)
        user.wait()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
        counts.append(len(QApplication.allWidgets()))
    assert counts[3] <= counts[1]
