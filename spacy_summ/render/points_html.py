"""What the report's template needs for one set of points: scales, and each mention in its source."""

from collections.abc import Iterator, Mapping
from typing import Any

from markupsafe import Markup

from .direction import direction
from .point_view import PointsView, ShownPoint
from .source_html import facts_html, isolated, safe

_CONTEXT_CHARACTERS = 2_000
_MENTIONS_IN_BLOCK = 50


class PointsSection:
    """One set of points on a page. `id` is its address, and `level` is that of its heading."""

    def __init__(self, view: PointsView, id: str, level: int) -> None:
        self.view = view
        self.id = id
        self.level = level
        self.direction = direction(" ".join(point.quote for point in view.points))
        self.largest = max((point.total.part for point in view.points), default=0)
        self._sources = {source.id or str(index): source for index, source in enumerate(view.sources)}

    def mention_blocks(self, point: ShownPoint) -> Iterator[Markup]:
        """Gather mentions into blocks, so that a browser need lay out only the blocks in view."""
        for start in range(0, len(point.mentions), _MENTIONS_IN_BLOCK):
            yield Markup("".join(map(self._mention, point.mentions[start : start + _MENTIONS_IN_BLOCK])))

    def _mention(self, mention: Mapping[str, Any]) -> str:
        source, start, end = self._sources[mention["source"]], mention["start"], mention["end"]
        text = source.text
        first, last = max(start - _CONTEXT_CHARACTERS, 0), end + _CONTEXT_CHARACTERS
        before = "…" * (first > 0) + text[first:start].lstrip()
        after = text[end:last].rstrip() + "…" * (last < len(text))
        title = f"<b>{isolated(source.title, self.direction)}</b> · " if source.title else ""
        return (
            f'<li class="mention"><p dir="{direction(text[first:last], self.direction)}">'
            f"{safe(before)}<mark>{safe(text[start:end])}</mark>{safe(after)}</p>"
            f"<cite>{title}{facts_html(source, named=True)}</cite></li>\n"
        )
