import pandas as pd
from PySide6.QtCore import QPoint, QPointF

from coinnet_gui.studies.registry import STUDIES


def show(user, name):
    workspace, study = user.window.workspace, STUDIES[name]
    tab, bar = workspace.studies[study.tab], workspace.tabs.tabBar()
    user.click(bar, bar.tabRect(workspace.tabs.indexOf(tab)).center())
    user.choose(tab.which, study.title)
    return tab


def point(tab, panel, x=None, y=None):
    box = tab.view.plots[panel].box
    centre = box.viewRect().center()
    spot = QPointF(centre.x() if x is None else x, centre.y() if y is None else y)
    return tab.view.mapFromScene(box.mapViewToScene(spot))


def inspector(user):
    return user.window.workspace.inspector.toPlainText()


def test_a_tab_computes_only_while_it_is_shown(user):
    user.open_example("iris.csv")
    assert all(tab.outcome is None for tab in user.window.workspace.studies.values())
    tab = show(user, "degrees")
    before = tab.outcome
    show(user, "matrix")
    user.type(user.dock.alpha_box, "0.6")
    assert tab.outcome is before


def test_a_click_adopts_a_panel_of_the_sweep(user, tmp_path):
    user.open_example("iris.csv")
    tab = show(user, "sweep")
    user.choose_from_menu(tab.export_button.menu(), "Numbers")
    user.name_file(tmp_path / "sweep.csv")
    assert pd.read_csv(tmp_path / "sweep.csv").links.tolist() == [
        1370,
        1520,
        1663,
        1805,
        1925,
        2038,
    ]
    user.click(tab.view.viewport(), point(tab, 0))
    assert (user.dock.alpha_box.text(), user.count("links")) == ("0.46", 1370)


def test_t_is_dragged_on_a_curve(user):
    user.open_example("iris.csv")
    tab = show(user, "curves")
    user.drag(tab.view.viewport(), point(tab, 2, 0.5), point(tab, 2, 0.75))
    assert abs(user.session.settings.links.threshold - 0.75) < 0.03
    assert tab.view.plots[0].cuts[0].value() == user.session.settings.links.threshold


def test_the_negative_network_and_the_rules_by_rank(user):
    user.open_example("iris.csv")
    user.choose_from_menu(user.dock.threshold.suggest.menu(), "Negative network")
    assert user.scene.links.weight.max() < 0
    assert user.count("alone") < 20
    user.press("Ctrl+Z")
    user.choose(user.dock.threshold.rule, "nearest")
    user.type(user.dock.threshold.box, "3")
    assert user.scene.links.degree.min() == 3
    user.choose(user.dock.threshold.rule, "strongest")
    user.type(user.dock.threshold.box, "10")
    assert user.count("links") == 1118


def test_c_elegans_is_rebuilt_from_its_topology(user):
    user.open_example("celegans.csv")
    user.choose(user.dock.origin, "Rebuilt")
    user.type(user.dock.threshold.box, "0.5")
    user.type(user.dock.alpha_box, "0.44")
    assert user.count("links") == 4262
    assert [plot.panel.title.split("\n")[1][:5] for plot in show(user, "original").view.plots] == [
        "2,148",
        "4,262",
    ]
    user.choose_from_menu(user.dock.topology.menu(), "In-degree")
    assert user.session.summary.builder.features.names[-1] == "in-degree"


def test_two_mode_and_its_projections(user):
    user.open_example("munsingen.csv")
    user.choose(user.dock.nodes, "Both")
    assert [key.text for key in user.scene.colouring.keys] == ["context (59)", "type (70)"]
    for nodes in 59, 70:
        user.click(user.dock.swap)
        assert len(user.scene.nodes) == nodes


def test_a_tail_is_cut_off_and_linked_back(user):
    user.open_example("simulated_catalogue.csv")
    tab = show(user, "richness")
    user.drag(tab.view.viewport(), point(tab, 0, -0.5), point(tab, 0, 9.5))
    kept = len(user.session.summary.nodes)
    assert 40 < kept < 86
    box = user.window.workspace.appearance.controls["link_back"].widget
    user.click(box, QPoint(6, box.height() // 2))
    assert user.session.picture.scene.colouring.keys[-1].text == f"pale: linked back ({86 - kept})"


def test_scatter_and_matrix_share_the_selection(user):
    user.open_example("iris.csv")
    tab = show(user, "scatter")
    user.choose(tab.controls["y"], "petal_length")
    user.click(tab.view.viewport(), point(tab, 0, 7.9, 6.4))
    assert user.selected == ["132"]
    tab = show(user, "matrix")
    order = tab.outcome.chart.panels[0].marks[0].rows.nodes
    user.click(tab.view.viewport(), point(tab, 0, 10.5, 100.5))
    assert user.window.selection.nodes.tolist() == sorted(order[[10, 100]])
    assert "Why" in inspector(user)


def test_a_click_on_a_link_says_why_it_is_there(user, sheet):
    user.open(sheet("id,bowl,jar,cup\np,6,2,0\nq,3,1,4\n"))
    user.click(user.canvas.viewport(), (user.canvas.point_of(0) + user.canvas.point_of(1)) / 2)
    text = inspector(user).split("\n")
    assert "Linked" in text
    assert text[text.index("bowl") :][:4] == ["bowl", "6", "3", "75%"]
    user.click(user.canvas.viewport(), user.canvas.point_of(0))
    assert {"Most alike", "2 types, 8 in all"} <= set(inspector(user).split("\n"))


def test_statistics_colour_and_size_the_nodes_in_any_layout(user):
    user.open_example("munsingen.csv")
    look = user.window.workspace.appearance
    user.choose(look.colour, "Betweenness")
    user.choose(look.node_size, "PageRank")
    user.choose(look.arrangement, "Circle")
    assert (user.scene.colouring.title, user.scene.size_scale.title) == ("Betweenness", "PageRank")
    radii = abs(user.canvas.frame.layout.xy @ [1, 1j])
    assert radii.max() - radii.min() < 1e-9


def test_a_study_that_does_not_apply_says_why(user):
    user.open_example("iris.csv")
    assert "counts or presences" in show(user, "richness").remark.text()
