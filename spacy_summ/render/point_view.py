"""Points with their headings, shares and totals, as every format shows them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..source import Source
from .wording import counted, group_name, one_line, source_noun

_HEADINGS = {"negative": "Complaints", "positive": "Praise", "neutral": "Neutral points"}
_PERIOD = re.compile(r"(\d{4})-(0[1-9]|1[0-2]|W\d\d)")
_FEWEST_FOR_PERCENT = 10
_MOST_ZEROS_LISTED = 6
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

    @property
    def is_scant(self) -> bool:
        """Whether there are so few sources that the percentage alone would mislead."""
        return self.whole < _FEWEST_FOR_PERCENT

    def __str__(self) -> str:
        """Such as "Mar 2%" or "1.2: 100% (1 of 1)"."""
        counts = f" ({self.part} of {self.whole})" if self.part and self.is_scant else ""
        return f"{self.name}{':' * self.name[-1:].isdigit()} {self.percent}{counts}"


class ShownPoint(NamedTuple):
    """`total` is its share of all sources, and `rating` is such as "1.4★", or empty."""

    label: str
    polarity: str
    total: Share
    quote: str
    rating: str
    shares: list[Share]
    mentions: Sequence[Mapping[str, Any]]

    @property
    def listed_shares(self) -> list[str]:
        """The shares in words, with many zeros as one."""
        made = [str(share) for share in self.shares if share.part]
        if len(self.shares) - len(made) > _MOST_ZEROS_LISTED:
            return [*made, "all others 0%"]
        return list(map(str, self.shares))

    @property
    def heights(self) -> list[float]:
        """Each share from 0 to 1, against the highest that rests on enough sources."""
        peak = max((share.fraction for share in self.shares if not share.is_scant), default=0)
        return [min(share.fraction / (peak or 1), 1) for share in self.shares]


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
        """Says how many sources were not placed, and how many were not counted."""
        repeats = len(self.sources) - self.n_sources
        return self._placed + (
            f" The counts leave out {counted(repeats, 'repeated record')}." * (repeats > 0)
        )

    @property
    def _placed(self) -> str:
        everything = counted(self.n_sources, self.noun)
        if not self.points:
            return f"Too few {self.noun}s to share a point: none was found in {everything}."
        verbs = "was not placed: it makes" if self.unplaced == 1 else "were not placed: they make"
        if self.unplaced:
            return f"{self.unplaced:,} of {everything} {verbs} none of these points."
        return f"All {everything} were placed: each makes at least one of these points."


def _value_names(values: list[str]) -> list[str]:
    """Months go by name and weeks by number, with their year only if there are several years."""
    periods = [match for value in values if (match := _PERIOD.fullmatch(value))]
    if len(periods) < len(values):
        return [group_name(value) for value in values]
    several_years = len({match[1] for match in periods}) > 1
    return [
        (_MONTH_NAMES[int(period) - 1] if period.isdigit() else period) + f" {year}" * several_years
        for year, period in (match.groups() for match in periods)
    ]
