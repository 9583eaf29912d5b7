"""Points with their headings, shares and totals, as every format shows them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..source import Source
from .wording import counted, group_name, one_line, source_noun

_HEADINGS = {"negative": "Complaints", "positive": "Praise", "neutral": "Neutral points"}
_MONTH = re.compile(r"(\d{4})-(0[1-9]|1[0-2])")
_MONTH_NAMES = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


class Share(NamedTuple):
    """`part` of the `whole` sources with one value of `by` make a point."""

    name: str
    part: int
    whole: int

    @property
    def fraction(self) -> float:
        return self.part / self.whole if self.whole else 0.0

    @property
    def percent(self) -> str:
        """Only none is "0%", and only all is "100%"."""
        if not self.whole:
            return "–"
        rounded = round(100 * self.fraction)
        if 0 < self.part < self.whole and rounded in (0, 100):
            return ">99%" if rounded else "<1%"
        return f"{rounded}%"


class ShownPoint(NamedTuple):
    """`total` is its share of all sources, and `rating` is such as "1.4★", or empty."""

    label: str
    polarity: str
    total: Share
    quote: str
    rating: str
    shares: list[Share]
    mentions: Sequence[Mapping[str, Any]]


class PointsView:
    """`Points.to_dict()` and its sources, ready to show."""

    def __init__(self, data: Mapping[str, Any], sources: Sequence[Source]) -> None:
        self.lang: str = data["lang"]
        self.n_sources: int = data["n_sources"]
        self.unplaced: int = data["unplaced"]
        self.sources = sources
        self.noun = source_noun(sources)
        self.points = [self._shown(point) for point in data["points"]]

    def _shown(self, point: Mapping[str, Any]) -> ShownPoint:
        by = point["by"] or {}
        names = _value_names([str(value) for value in by])
        return ShownPoint(
            label=one_line(point["label"]),
            polarity=point["polarity"],
            total=Share("", point["count"], self.n_sources),
            quote=one_line(point["quote"]["text"]),
            rating="" if point["rating"] is None else f"{point['rating']:.1f}★",
            shares=[Share(name, *pair) for name, pair in zip(names, by.values(), strict=True)],
            mentions=point["mentions"],
        )

    @property
    def parts(self) -> list[tuple[str, list[ShownPoint]]]:
        """Each polarity's heading and points, complaints first."""
        return [
            (heading, points)
            for polarity, heading in _HEADINGS.items()
            if (points := [point for point in self.points if point.polarity == polarity])
        ]

    @property
    def tally(self) -> str:
        """Says how many sources were not placed."""
        everything = counted(self.n_sources, self.noun)
        if not self.points:
            return f"Too few {self.noun}s to share a point: none was found in {everything}."
        verbs = "was not placed: it makes" if self.unplaced == 1 else "were not placed: they make"
        if self.unplaced:
            return f"{self.unplaced:,} of {everything} {verbs} none of these points."
        return f"All {everything} were placed: each makes at least one of these points."


def _value_names(values: list[str]) -> list[str]:
    """Months go by name, with their year if there are several years."""
    months = [match for value in values if (match := _MONTH.fullmatch(value))]
    if len(months) < len(values):
        return [group_name(value) for value in values]
    several_years = len({month[1] for month in months}) > 1
    return [_MONTH_NAMES[int(month[2]) - 1] + f" {month[1]}" * several_years for month in months]
