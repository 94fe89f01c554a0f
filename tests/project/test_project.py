from dataclasses import replace

import pytest

from coinnet_gui.core.errors import InputError
from coinnet_gui.project.project import Project
from coinnet_gui.settings.history import History
from coinnet_gui.settings.recipe import Settings
from tests.support import IRIS, named_links, read


def steps_taken(project, settings):
    steps = set()
    project = replace(
        project, settings=settings, progress=lambda step, share: steps.add(step.split()[0])
    )
    assert len(project.layout.xy) == len(project.communities.group)
    return steps


@pytest.mark.parametrize(
    ("change", "steps"),
    [
        ({"colour": "species", "labels": "none"}, set()),
        ({"threshold": 0.3}, {"Linking", "Placing", "Finding"}),
        ({"rule": "at-least"}, {"Linking"}),  # which gives the same links here
        ({"seed": 1}, {"Placing", "Finding"}),
        (
            {"alpha": 0.6},
            {
                "Preparing",
                "Sampling",
                "Collecting",
                "Linking",
                "Comparing",
                "Ranking",
                "Placing",
                "Finding",
            },
        ),
    ],
)
def test_a_change_repeats_only_the_stages_that_read_it(change, steps):
    project, settings = Project(read(IRIS), spare_pairs=10**6), Settings.of(threshold=0.5)
    steps_taken(project, settings)
    assert steps_taken(project, settings.changed(**change)) == steps


def test_cached_results_are_those_of_a_fresh_start():
    project, settings = Project(read(IRIS), spare_pairs=2000), Settings()
    for change in (
        {"threshold": 0.1},
        {"alpha": 0.2},
        {"rule": "below"},
        {"measure": "cosine"},
        {"scale": "clr"},
        {"rule": "above", "threshold": -0.9},
        {"nodes": "columns"},
        {"kind": "counts"},
    ):
        settings = settings.changed(**change)
        assert named_links(replace(project, settings=settings)) == named_links(
            Project(read(IRIS), settings)
        )


def test_a_typed_threshold_survives_alpha_but_not_another_measure():
    settings = Settings.of(threshold=0.5, scale="clr")
    assert settings.changed(alpha=0.6).links.threshold == 0.5
    assert settings.varied(measure="cosine") == Settings.of(measure="cosine", scale="clr")
    assert settings.varied(measure="jaccard") == Settings.of(measure="jaccard")


@pytest.mark.parametrize("alpha", [-0.1, 1.01, float("nan")])
def test_alpha_out_of_range(alpha):
    with pytest.raises(InputError, match="between 0 and 1"):
        Settings.of(alpha=alpha)


def test_one_gesture_is_one_step_of_history():
    history, drag = History((Settings(),)), object()
    for threshold in 0.1, 0.2, 0.3:
        history = history.then(Settings.of(threshold=threshold), drag)
    assert history.steps == (Settings(), Settings.of(threshold=0.3))
    assert not history.moved(-1).then(Settings.of(seed=1)).can_move(1)
