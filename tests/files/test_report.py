import base64
import io
from collections import defaultdict
from html.parser import HTMLParser

from PIL import Image

from coinnet_gui.files.readers.origin import Origin
from coinnet_gui.files.readers.source import Source
from coinnet_gui.studies.methods_text import methods_paragraph
from coinnet_gui.studies.registry import QUESTIONS
from tests.files.exporting import AWKWARD, export
from tests.support import SIMULATED


class Report(HTMLParser):
    """The texts and the attributes of each kind of element."""

    def __init__(self, path):
        super().__init__()
        self.texts, self.tags, self._open = defaultdict(list), defaultdict(list), None
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags[tag].append(dict(attributes))
        self._open = tag

    def handle_endtag(self, tag):
        self._open = None

    def handle_data(self, text):
        self.texts[self._open].append(text)


def test_the_report_escapes_the_users_text_and_fetches_nothing(awkward, tmp_path):
    named = awkward.variant(community_names=(("Ærø", "<script>x</script>"),))
    report = Report(export(named, tmp_path / "a.html"))
    assert {*AWKWARD, "<script>x</script>"} <= set(report.texts["td"])
    assert not {"b", "script", "link"} & set(report.tags)
    assert all(link["href"].startswith("#") for link in report.tags["a"])
    (image,) = report.tags["img"]
    content = base64.b64decode(image["src"].removeprefix("data:image/png;base64,"))
    assert Image.open(io.BytesIO(content)).width > 1000
    assert any("was not weighed" in text for text in report.texts["p"])


def test_the_report_answers_the_five_questions(weighed, tmp_path):
    report = Report(export(weighed, tmp_path / "a.html", origin=Origin(Source.file(SIMULATED))))
    assert report.texts["h3"][:5] == [each.title for each in QUESTIONS]
    assert {each.answer(weighed).sentence for each in QUESTIONS} <= set(report.texts["p"])
    assert len(report.tags["img"]) == 6
    assert methods_paragraph(weighed) in report.texts["p"]
    assert f"The strongest 100 of {len(weighed.links):,} rows are shown." in report.texts["p"]
    assert f"{weighed.links.weight.max():.4g}" in report.texts["td"]
    assert "--evidence 19" in report.texts["pre"][0]
