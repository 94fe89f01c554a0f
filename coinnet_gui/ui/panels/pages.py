"""The inspector's pages, as rich text. Made on the worker; users' text is always escaped."""

from collections.abc import Iterable
from html import escape

import numpy as np

from ...analyses.explaining import contents, most_alike, reasons
from ...core.arrays import Ints
from ...core.measures import MEASURES, Sums
from ...core.words import counted, shortened
from ...core.work import Progress
from ...project.columns import node_facts
from ...studies.evidence.question import p_words
from ..display_state import DisplayState, NetworkSummary
from ..theme import Colours

MOST_NODES, MOST_ALIKE, MOST_FEATURES = 40, 8, 14


def reading_page(summary: NetworkSummary, colours: Colours) -> str:
    notes = "".join(
        f"<p style='margin: 0 0 5px 0'>{escape(note)}</p>" for note in summary.builder.notes
    )
    advice = (
        f"Click a {summary.builder.noun} to see what it holds, or a link to see why it is there."
    )
    muted = f"color: {colours.muted}"
    heading = f"<p style='font-weight: 600; margin: 0 0 5px 0; {muted}'>How the file was read</p>"
    return f"{heading}{notes}<p style='{muted}'>{advice}</p>"


class SelectionPage:
    def __init__(self, picture: DisplayState, colours: Colours, progress: Progress) -> None:
        self._picture, self._summary, self._scene = picture, picture.summary, picture.scene
        self._colours, self._progress = colours, progress
        # Nodes past these were linked back, and are not among those compared.
        self._compared = picture.summary.linking.ranking.source.node_count

    def html(self, nodes: Ints) -> str:
        if len(nodes) == 1:
            return self._one(int(nodes[0]))
        return (
            self._pair(nodes)
            if len(nodes) == 2 and nodes.max() < self._compared
            else self._many(nodes)
        )

    def _one(self, node: int) -> str:
        summary, scene = self._summary, self._scene
        facts = node_facts(scene.nodes, scene.links, node)
        own = {column.name: column.values[node] for column in self._picture.group_columns}
        found = [("Community", str(own.get("community_name") or own["community"]))] if own else []
        if (stability := own.get("stability", np.nan)) >= 0:
            found.append(("Stays with it", f"{stability:.0%}"))
        found = [facts.pop(0), *(found if scene.links.degree[node] else [])]
        html = self._muted(summary.builder.noun.capitalize()) + self._name(scene.nodes.labels[node])
        html += self._table(
            (self._muted(shortened(name, 20)), escape(text)) for name, text in found
        )
        if node < self._compared:
            others, values = most_alike(summary.linking.ranking.source, node, self._progress)
            turn = -1 if summary.settings.links.sign < 0 else 1
            linked = set(scene.links.adjacency[[node]].indices.tolist())
            rows = (
                (
                    self._link([other], scene.nodes.labels[other])
                    + ("" if other in linked else self._muted(" (no link)")),
                    self._link([node, other], f"{value:.3g}"),
                )
                for other, value in zip(others[::turn][:MOST_ALIKE], values[::turn], strict=False)
            )
            if len(others):
                html += self._heading(
                    ("Most alike" if turn > 0 else "Least alike")
                    if summary.builder.features
                    else "Strongest links"
                ) + self._table(rows)
        if node < self._compared and summary.builder.prepared and summary.builder.features:
            names, amounts = contents(summary.builder.prepared, summary.settings.data.nodes, node)
            heading = "Values"
            if summary.builder.prepared.kind.of_finds:
                other = summary.builder.nouns[
                    "columns" if summary.settings.data.nodes == "rows" else "rows"
                ]
                heading = f"{counted(len(names), other)}, {amounts.sum():,.7g} in all"
            cells = zip(names[:MOST_FEATURES], amounts, strict=False)
            html += self._heading(heading) + self._table(
                (escape(shortened(n, 24)), f"{a:.5g}") for n, a in cells
            )
            html += self._more(len(names) - MOST_FEATURES)
        if facts:
            html += self._heading("Attributes")
            html += self._table(
                (self._muted(shortened(name, 20)), escape(text)) for name, text in facts
            )
        return html

    def _pair(self, pair: Ints) -> str:
        summary, labels = self._summary, self._scene.nodes.labels[pair]
        value = summary.linking.ranking.source.between(pair[:1], pair[1:], self._progress)[0, 0]
        linked = pair[1] in self._scene.links.adjacency[[pair[0]]].indices
        measure, settings = MEASURES[summary.settings.data.measure], summary.settings
        html = self._muted("Linked" if linked else "Not linked")
        html += self._name(f"{measure.title if summary.builder.features else 'Weight'} {value:.4g}")
        html += self._table(
            (self._muted(letter), self._link([node], label))
            for letter, node, label in zip("AB", pair, labels, strict=True)
        )
        if linked and "support" in (columns := self._picture.link_columns):
            links = self._scene.links
            link = np.searchsorted(links.keys, int(pair.min()) * links.node_count + int(pair.max()))
            p, q, support = (columns[name][link] for name in ("p_value", "q_value", "support"))
            facts = {
                "Against chance": escape(f"{p_words(p)}, {p_words(q, 'q')}"),
                "Support": "too little data" if np.isnan(support) else f"{support:.0%}",
            }
            html += self._table((self._muted(name), text) for name, text in facts.items())
        if not summary.builder.prepared or not summary.builder.features:
            return html
        why = reasons(
            summary.builder.prepared,
            settings.data.nodes,
            summary.builder.features,
            measure,
            settings.links.alpha,
            pair,
        )
        top = np.abs(why.shares).max(initial=1e-9)
        rows = [("", *map(self._muted, ("A", "B", "share")), "")]
        for name, values, share in zip(
            why.names[:MOST_FEATURES], why.values.T, why.shares, strict=False
        ):
            colour = self._colours.accent if share > 0 else self._colours.ink.accent
            bar = "▮" * round(4 * abs(share) / top)
            bar = f"<span style='color: {colour}; font-size: small'>{bar}</span>"
            rows.append(
                (
                    escape(shortened(name, 12)),
                    *(f"{v:.4g}" for v in values),
                    f"{share:.0%}" if share else "",
                    bar,
                )
            )
        meaning = "Each feature’s share in the score. A minus counts against it."
        if measure.sums is Sums.DISTANCES:
            meaning = "Each feature’s share in the squared distance between them."
        return (
            html
            + self._heading("Why")
            + self._table(rows)
            + self._more(len(why.names) - MOST_FEATURES)
            + f"<p>{self._muted(meaning)}</p>"
        )

    def _many(self, nodes: Ints) -> str:
        scene = self._scene
        among = int(np.isin(scene.links.adjacency[nodes].indices, nodes).sum()) // 2
        names = ", ".join(
            self._link([node], scene.nodes.labels[node]) for node in nodes[:MOST_NODES]
        )
        links = self._muted(f"{counted(among, 'link')} among them")
        name = self._name(counted(len(nodes), self._summary.builder.noun))
        return f"{name}{links}<p>{names}</p>{self._more(len(nodes) - MOST_NODES)}"

    def _more(self, count: int) -> str:
        return self._muted(f"and {count:,} more") if count > 0 else ""

    def _heading(self, text: str) -> str:
        return f"<p style='font-weight: 600; margin: 10px 0 3px 0'>{self._muted(text)}</p>"

    def _name(self, text: str) -> str:
        return (
            f"<p style='font-size: large; font-weight: 600; margin: 0 0 4px 0'>{escape(text)}</p>"
        )

    def _muted(self, text: str) -> str:
        return f"<span style='color: {self._colours.muted}'>{escape(text)}</span>"

    def _link(self, nodes: list[int], text: str) -> str:
        style = f"color: {self._colours.accent}; text-decoration: none"
        return (
            f"<a href='#{','.join(map(str, nodes))}' style='{style}'>{escape(shortened(text))}</a>"
        )

    def _table(self, rows: Iterable[tuple[str, ...]]) -> str:
        sides = "left", "right", "right", "right", "left"
        lines = (
            "".join(
                f"<td align='{side}'>{cell}</td>" for side, cell in zip(sides, row, strict=False)
            )
            for row in rows
        )
        body = "".join(f"<tr>{line}</tr>" for line in lines)
        return f"<table width='100%' cellpadding='1'>{body}</table>"
