"""What the report's template needs for one summary: addresses, highlights and the sources."""

from collections.abc import Iterator
from operator import itemgetter

from markupsafe import Markup

from .citations import Quotation, SummaryView
from .direction import direction
from .source_html import Highlight, article_html
from .wording import day, source_name

_LARGE_SOURCES = 200
_LARGE_CHARACTERS = 50_000


class SummarySection:
    """One summary on a page. Every address in it starts with `id`, and `level` is that of its heading."""

    def __init__(self, view: SummaryView, id: str, level: int) -> None:
        self.view = view
        self.id = id
        self.level = level
        self.direction = direction(" ".join(citation.text for citation in view.citations))
        size = sum(len(source.text) for source in view.sources)
        self.is_large = len(view.sources) > _LARGE_SOURCES or size > _LARGE_CHARACTERS
        days = sorted(filter(None, map(day, view.sources)))
        self.dates = " to ".join(dict.fromkeys(days[:1] + days[-1:]))
        self._highlights: dict[int, list[Highlight]] = {}
        self._addresses: dict[tuple[int, int], str] = {}
        self._highlight()

    def _highlight(self) -> None:
        """Quotations that overlap share one highlight."""
        citations = [citation for _, part in self.view.parts for citation in part]
        quoted = [
            (voice.position, voice.start, voice.end, 0 if index else number)
            for number, citation in enumerate(citations, 1)
            for index, voice in enumerate(citation.voices)
        ]
        for position, start, end, number in sorted(quoted, key=itemgetter(0, 1)):
            highlights = self._highlights.setdefault(position, [])
            if not highlights or highlights[-1].end <= start:
                highlights.append(Highlight(start, end, f"{self.id}-{position}-{start}"))
            highlight = highlights[-1]
            highlight.end = max(highlight.end, end)
            if number:
                highlight.links.append((f"{self.id}-s{number}", number))
            self._addresses[position, start] = highlight.id

    def address(self, quotation: Quotation) -> str:
        return self._addresses[quotation.position, quotation.start]

    def articles(self) -> Iterator[Markup]:
        view = self.view
        copied = set(view.reprints.values())
        originals = {source.id: source_name(source) for source in view.sources if source.id in copied}
        for position, source in enumerate(view.sources):
            original = view.reprints.get(str(source.id))
            yield Markup(
                article_html(
                    source,
                    f"{self.id}-{position}",
                    self._highlights.get(position, ()),
                    note="" if original is None else f"reprint of {originals[original]}",
                    level=self.level + 2,
                    around=self.direction,
                    is_talk=view.kind == "talk",
                )
            )
