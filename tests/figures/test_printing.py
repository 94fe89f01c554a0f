from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from coinnet_gui.figures import print_network
from tests.support import IRIS, MUNSINGEN, SIMULATED, build

LABELS = "Ærø", "Şanlıurfa", "Κομμός", "$5 & <b> $", "A very long name for one context"


def figure(path, *arguments):
    assert build(*arguments, "-o", path) == 0
    return path


def pixels(path):
    return np.asarray(Image.open(path).convert("RGBA")).astype(int)


@pytest.mark.parametrize("study", [(), ("--study", "matrix"), ("--study", "sweep")])
def test_the_page_is_as_asked(tmp_path, study):
    options = MUNSINGEN, *study, "--width", 85, "--dpi", 200, "--font-size", 6
    page = PdfReader(figure(tmp_path / "a.pdf", *options)).pages[0]
    assert float(page.mediabox.width) == pytest.approx(85 / 25.4 * 72)
    sizes = set()
    page.extract_text(
        visitor_text=lambda text, cm, tm, font, size: text.strip() and sizes.add(size)
    )
    assert max(sizes) == 6
    for name, kind in ("a.png", "PNG"), ("a.tiff", "TIFF"):
        image = Image.open(figure(tmp_path / name, *options))
        assert (image.format, image.width, round(image.info["dpi"][0])) == (kind, 669, 200)


@pytest.mark.parametrize("width", [60, 170])
def test_users_text_is_drawn_as_typed_and_stays_on_the_page(sheet, tmp_path, width):
    table = sheet("id,a,b\n" + "".join(f"{label},1,{n % 2}\n" for n, label in enumerate(LABELS)))
    options = (
        table,
        "--labels",
        "all",
        "--outlines",
        "--name",
        "Ærø=$x$ & co",
        "--caption",
        "--width",
        width,
    )
    texts = {each.text for each in ElementTree.parse(figure(tmp_path / "a.svg", *options)).iter()}
    assert {*LABELS, "$x$ & co"} <= texts
    text = PdfReader(figure(tmp_path / "a.pdf", *options)).pages[0].extract_text()
    assert all(label in text for label in LABELS) and "CoinNet" in text
    image = pixels(figure(tmp_path / "a.png", *options))
    assert all(edge.min() == 255 for edge in (image[:3], image[-3:], image[:, :3], image[:, -3:]))


def test_the_legend_and_the_background_can_be_changed(tmp_path):
    for options, has_legend in ((), True), (("--no-legend",), False):
        text = (
            PdfReader(figure(tmp_path / "a.pdf", IRIS, "--colour", "species", *options))
            .pages[0]
            .extract_text()
        )
        assert ("setosa (50)" in text) == has_legend
    for background, corner in ("transparent", 0), ("white", 255):
        assert (
            pixels(figure(tmp_path / "a.png", IRIS, "--dpi", 40, "--background", background))[
                0, 0, 3
            ]
            == corner
        )
    assert (
        pixels(figure(tmp_path / "a.png", IRIS, "--dpi", 40, "--background", "dark"))[
            0, 0, :3
        ].max()
        < 40
    )


@pytest.mark.parametrize(
    "study", ["", "matrix", "networks", "densities", "distance", "links", "groups", "small-world"]
)
def test_a_grey_figure_has_no_colour(tmp_path, study):
    options = ("--study", study) * bool(study) + ("--evidence", 19) * (study in ("links", "groups"))
    image = pixels(
        figure(
            tmp_path / "a.png", SIMULATED, "--palette", "grey", "--dpi", 50, "--outlines", *options
        )
    )
    assert np.ptp(image[..., :3], axis=2).max() <= 1 and image.min() < 120


def test_very_many_links_become_an_image_under_vector_nodes(tmp_path, monkeypatch):
    vector = pixels(figure(tmp_path / "a.png", IRIS, "--dpi", 100))
    monkeypatch.setattr(print_network, "MOST_VECTOR_LINKS", 100)
    rastered = pixels(figure(tmp_path / "a.png", IRIS, "--dpi", 100))
    assert (255 - rastered).sum() == pytest.approx((255 - vector).sum(), rel=0.1)
    page = PdfReader(figure(tmp_path / "a.pdf", IRIS)).pages[0]
    assert len(page.images) == 1 and "Community" in page.extract_text()


@pytest.mark.parametrize(
    "options",
    [("--width", 5), ("--dpi", 5000), ("--width", 1000, "--dpi", 600), ("--font-size", "nan")],
)
def test_a_senseless_page_is_refused(options, capsys):
    assert build(IRIS, *options) == 2
    assert "must be from" in (said := capsys.readouterr().err) or "pixels across" in said
