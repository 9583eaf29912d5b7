"""Ratings as people write them, and the scale that they are on."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from .cells import is_missing

_RATING = re.compile(
    r"([+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d\d?)?)\s*(?:(?:/|out of|of)\s*(\d+)(?:[.,]0)?)?\s*(stars?|★|%)?"
)
_USUAL_SCALES = (5, 10, 100)


class Rating(NamedTuple):
    value: float
    out_of: int | None = None  # if the cell says


def parse_rating(text: str) -> Rating | None:
    """Read 4, "4,5", "4/5", "4.0 out of 5 stars" or "★★★★☆"."""
    if is_missing(text):
        return None
    if not text.strip("★⭐☆\ufe0f "):
        return Rating(text.count("★") + text.count("⭐"))
    if match := _RATING.fullmatch(unicodedata.normalize("NFKC", text[:40]).lower().replace("−", "-")):
        out_of = int(match[2]) if match[2] else 100 if match[3] == "%" else None
        return Rating(float(match[1].replace(",", ".")), out_of)
    raise ValueError(f'The rating {text[:40]!r} is not a number. Correct it, or pass --rating-column "".')


class Scales:
    """Refuses ratings on two scales in one group of sources, where 5 would be both the best and poor."""

    def __init__(self) -> None:
        self._first: dict[str, tuple[int, str]] = {}

    def check(self, table: str, rated: Iterable[tuple[str, str, Rating]]) -> None:
        """Take the (group, place, rating) of a table's rows."""
        rows = list(rated)
        stated: dict[str, int] = {}
        for group, place, rating in rows:
            if rating.out_of:
                stated.setdefault(group, rating.out_of)
                self._add(group, rating.out_of, f"out of {rating.out_of} at {place} of {table}")
        if not (bare := [row for row in rows if not row[2].out_of]):
            return
        highest = max(rating.value for _, _, rating in bare)
        likely = next((scale for scale in _USUAL_SCALES if highest <= scale), _USUAL_SCALES[-1])
        for group, place, rating in bare:
            if group in stated:
                if rating.value > stated[group]:
                    self._add(group, 0, f"as high as {rating.value:g} at {place} of {table}")
            elif len(bare) > 1:  # One low rating tells nothing of its scale.
                self._add(group, likely, f"up to {highest:g} in {table}")

    def _add(self, group: str, scale: int, evidence: str) -> None:
        first, first_evidence = self._first.setdefault(group, (scale, evidence))
        if scale != first:
            raise ValueError(
                f"The ratings seem to be on different scales: {first_evidence}, but {evidence}. "
                'Write them all on one scale, such as "4/10", or pass --rating-column "".'
            )
