from PySide6.QtWidgets import QDialogButtonBox

from coinnet_gui import build
from coinnet_gui.ui.choosing.periods_dialog import PeriodsDialog
from tests.dated_tables import DATED, dated_site
from tests.ui.test_studies_in_the_window import point, show


def test_from_dates_to_one_period_and_back(user, tmp_path):
    table, dates = dated_site(tmp_path)
    build(
        table, join=dates, kind="counts", feature=DATED["feature"], output=tmp_path / "site.coinnet"
    )
    user.open(tmp_path / "site.coinnet")
    session = user.window.session
    user.window.commands["periods"].trigger()
    dialog = user.showing(PeriodsDialog)
    ok = dialog.buttons.button(QDialogButtonBox.StandardButton.Ok)
    user.choose(dialog.boxes["type_start"], "from")
    user.choose(dialog.boxes["type_end"], "to")
    user.click(ok)
    assert "Give the first year" in dialog.problem.text()
    for edit, text in zip(dialog.years, ("AD 1000", "1300", "100"), strict=True):
        user.qtbot.keyClicks(edit, text)
    user.click(ok)
    tab = show(user, "periods")
    assert len(tab.view.plots) == 3 and len(session.picture.scene.nodes) == 24
    user.click(tab.view.viewport(), point(tab, 0))
    assert len(session.picture.scene.nodes) == 20
    assert "Period: 1000 to 1100" in session.picture.scene.notes
    user.go_to(user.window.workspace.tabs, "Network")
    user.press("PgDown")
    assert "Period: 1100 to 1200" in session.picture.scene.notes
    user.click(user.window.workspace.network.stepper.panels)
    assert tab.isVisible() and len(tab.view.plots) == 3
    user.click(tab.offers[0])
    assert not session.picture.scene.notes
    assert len(session.picture.scene.nodes) == 24
