"""A text to summarize and what is known about it."""

import datetime
import json
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from numbers import Integral, Real
from typing import Any

FIELDS = ("text", "id", "title", "date", "rating")
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Source:
    """One article, review, transcript or passage.

    `date` takes a date, a datetime or an ISO 8601 string, and is stored as an ISO string.
    `meta` holds any other JSON values.
    """

    text: str
    id: str | None = None
    title: str | None = None
    date: str | None = None
    rating: float | None = None
    meta: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if isinstance(self.id, Integral):
            object.__setattr__(self, "id", str(self.id))
        check_text(self.text, "The text")
        if self.id is not None:
            check_text(self.id, "The id")
        if self.title is not None:
            check_text(self.title, "The title")
        if self.date is not None:
            object.__setattr__(self, "date", _iso_date(self.date))
        if self.rating is not None:
            if not isinstance(self.rating, Real) or not math.isfinite(self.rating):
                raise ValueError(f"The rating {self.rating!r} is not a number. Give a number or None.")
            object.__setattr__(self, "rating", float(self.rating))
        if self.meta:
            try:
                object.__setattr__(self, "meta", json.loads(json.dumps(self.meta)))
            except (TypeError, ValueError, RecursionError) as error:
                raise ValueError(f"Metadata must be JSON values, so convert or drop it: {error}.") from None


Sources = str | Source | Mapping[str, Any] | Iterable[str | Source | Mapping[str, Any]]


def check_text(value: object, what: str) -> None:
    """Refuse anything but a string that can be encoded."""
    if not isinstance(value, str):
        remedy = "Decode it first." if isinstance(value, bytes) else "Give a string."
        raise TypeError(f"{what} is {type(value).__name__}, not a string. {remedy}")
    if not value.isascii() and (match := _SURROGATE.search(value)):
        raise ValueError(
            f"{what} has a lone surrogate, U+{ord(match[0]):04X}, at offset {match.start()}. "
            "Decode the input with its real encoding, or use text.encode('utf-8', 'replace').decode()."
        )


def as_sources(sources: Sources) -> list[Source]:
    """Turn what users pass into Sources, each with its own id."""
    if isinstance(sources, str | bytes | Source | Mapping) or not isinstance(sources, Iterable):
        sources = [sources]
    elif hasattr(sources, "columns"):
        raise TypeError("A data frame is not a list of sources. Pass its text column, or its rows as dicts.")
    result = []
    seen: dict[str | None, int] = {}
    for index, item in enumerate(sources):
        try:
            source = _as_source(item, str(index))
        except (TypeError, ValueError) as error:
            raise type(error)(f"Source at index {index}: {error}") from None
        if (first := seen.setdefault(source.id, index)) != index:
            raise ValueError(
                f"The sources at index {first} and {index} share the id {source.id!r}. Give each its own id."
            )
        result.append(source)
    return result


def _as_source(item: Any, default_id: str) -> Source:
    if isinstance(item, Mapping):
        if "text" not in item:
            raise ValueError(f"It has no 'text' key, only {list(item)}. Put the text under 'text'.")
        meta = {key: value for key, value in item.items() if key not in FIELDS}
        item = Source(**{key: item[key] for key in FIELDS if key in item}, meta=meta)
    if isinstance(item, Source):
        return item if item.id is not None else replace(item, id=default_id)
    return Source(item, default_id)


def _iso_date(value: object) -> str:
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, str):
        if re.fullmatch(r"\d{4}(-(0[1-9]|1[0-2]))?", value):
            return value
        for kind in (datetime.date, datetime.datetime):
            try:
                return kind.fromisoformat(value).isoformat()
            except ValueError:
                continue
    raise ValueError(f"The date {value!r} is not an ISO 8601 date. Write it as 2024-03-01, or pass a date.")
