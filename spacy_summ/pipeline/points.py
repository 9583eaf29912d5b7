"""A view of the points that a Doc holds."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypedDict

from spacy.tokens import Doc, Span

from ..source import Source
from .state import locate, read_state, source_rows, stored_sources
from .summary import span_at

DICT_VERSION = 1


class PointRow(TypedDict):
    """A point as a Doc stores it. Its mentions are ranges of the Doc's text, and the first is quoted."""

    label: str
    polarity: str
    rating: float | None
    by: list[list[Any]] | None  # [value, count, of] each
    quote: str
    starts: list[int]
    ends: list[int]


class PointsRecord(TypedDict):
    lang: str
    duplicates: list[list[int]]  # [copy, original] each, as places among the sources
    points: list[PointRow]


@dataclass(frozen=True)
class Point:
    """One claim that `count` sources make. `by` has [how many make it, of how many] for each value."""

    label: str
    polarity: str
    count: int
    rating: float | None
    by: dict[str, list[int]] | None = field(repr=False)
    _doc: Doc = field(repr=False, compare=False)
    _row: PointRow = field(repr=False)

    @property
    def quote(self) -> Span:
        return span_at(self._doc, self._row["starts"][0], self._row["ends"][0])

    @property
    def mentions(self) -> list[Span]:
        """One clause of each source that is counted: the quotation, and then the most typical first."""
        return [
            span_at(self._doc, *ends) for ends in zip(self._row["starts"], self._row["ends"], strict=True)
        ]


class Points:
    """The points that the sources make, the most mentioned first."""

    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        self._data: PointsRecord = read_state(doc)["points"]

    def __iter__(self) -> Iterator[Point]:
        for row in self._data["points"]:
            by = None if row["by"] is None else {value: [count, of] for value, count, of in row["by"]}
            yield Point(row["label"], row["polarity"], len(row["starts"]), row["rating"], by, self.doc, row)

    def __len__(self) -> int:
        return len(self._data["points"])

    def __getitem__(self, index: int | slice) -> Point | list[Point]:
        return list(self)[index]

    def __str__(self) -> str:
        return self._render("text").rstrip()

    def __repr__(self) -> str:
        return f"Points({', '.join(f'{point.label!r}: {point.count}' for point in self)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Points, (self.doc,)

    @property
    def lang(self) -> str:
        return self._data["lang"]

    @cached_property
    def sources(self) -> list[Source]:
        """Everything that was read."""
        return stored_sources(self.doc)

    @property
    def duplicates(self) -> dict[str, str]:
        """For each source that is an earlier record again, its id and that one's. No figure counts it."""
        rows = source_rows(self.doc)
        return {rows[copy]["id"]: rows[original]["id"] for copy, original in self._data["duplicates"]}

    @property
    def n_sources(self) -> int:
        return len(source_rows(self.doc)) - len(self._data["duplicates"])

    @property
    def unplaced(self) -> int:
        """How many sources make none of these points."""
        return self.to_dict()["unplaced"]

    def to_dict(self) -> dict[str, Any]:
        """The points as JSON values. Offsets are code points into each source's own text."""
        rows = source_rows(self.doc)
        points = []
        placed: set[str] = set()
        for point, row in zip(self, self._data["points"], strict=True):
            mentions = [locate(rows, *ends) for ends in zip(row["starts"], row["ends"], strict=True)]
            placed.update(mention["source"] for mention in mentions)
            points.append(
                {name: getattr(point, name) for name in ("label", "polarity", "count", "rating", "by")}
                | {"quote": {"text": row["quote"], **mentions[0]}, "mentions": mentions}
            )
        return {
            "version": DICT_VERSION,
            "lang": self.lang,
            "n_sources": self.n_sources,
            "unplaced": self.n_sources - len(placed),
            "points": points,
        }

    def to_markdown(self) -> str:
        """A table of the points of each polarity."""
        return self._render("markdown")

    def to_html(self) -> str:
        """A self-contained page where each point opens into its mentions."""
        return self._render("html")

    def _repr_markdown_(self) -> str:
        return self.to_markdown()

    def _render(self, format: str) -> str:
        from ..render.points import render_points

        return render_points(self.to_dict(), self.sources, format)
