"""A text to summarize and what is known about it."""

import datetime
import json
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from numbers import Integral, Real
from typing import Any, NamedTuple

FIELDS = ("text", "id", "title", "date", "rating")
_MARK_VALUES: dict[str, Any] = {"page": int, "section": str, "speaker": str, "time": int | float}
_SURROGATE = re.compile("[\ud800-\udfff]")


class Mark(NamedTuple):
    """Says that from the character `start` of a source on, its page, section, speaker or time is `value`.

    A page counts from 1, and a time is in seconds. A section starts at its heading, whose text is the
    value and whose `level` is 1 for the outermost. A value of None ends the one before.
    """

    start: int
    kind: str
    value: str | int | float | None
    level: int = 0


@dataclass(frozen=True, slots=True)
class Source:
    """One article, review, transcript or passage.

    `date` takes a date, a datetime or an ISO 8601 string, and is stored as an ISO string.
    `meta` holds any other JSON values. `marks` say where in its file each part of the text stood.
    """

    text: str
    id: str | None = None
    title: str | None = None
    date: str | None = None
    rating: float | None = None
    meta: dict[str, Any] = field(default_factory=dict)
    marks: tuple[Mark, ...] = field(default=(), repr=False)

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
        object.__setattr__(self, "marks", _checked_marks(self.marks, len(self.text)) if self.marks else ())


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


def excerpt(source: Source, spans: Iterable[tuple[int, int]]) -> Source:
    """The source cut down to some (start, end) ranges, in order. Each keeps the marks that held at it."""
    pieces, marks = [], []
    length = 0
    for start, end in spans:
        held = {mark.kind: mark for mark in source.marks if mark.start <= start}.values()
        inner = [mark for mark in source.marks if start < mark.start < end]
        marks += [mark._replace(start=length + max(mark.start - start, 0)) for mark in (*held, *inner)]
        pieces.append(source.text[start:end])
        length += end - start + 1
    return replace(source, text=" ".join(pieces), marks=tuple(marks))


def _as_source(item: Any, default_id: str) -> Source:
    if isinstance(item, Mapping):
        if "text" not in item:
            raise ValueError(f"It has no 'text' key, only {list(item)}. Put the text under 'text'.")
        meta = {key: value for key, value in item.items() if key not in FIELDS}
        item = Source(**{key: item[key] for key in FIELDS if key in item}, meta=meta)
    if isinstance(item, Source):
        return item if item.id is not None else replace(item, id=default_id)
    return Source(item, default_id)


def _checked_marks(given: Iterable[Any], length: int) -> tuple[Mark, ...]:
    marks = [Mark(*mark) for mark in given]
    for mark in marks:
        if mark.kind not in _MARK_VALUES or not isinstance(mark.value, _MARK_VALUES[mark.kind] | None):
            raise ValueError(
                f"{mark} is not a mark. Give a page as an int, a time as a float, "
                "and a section or a speaker as a string."
            )
        if not isinstance(mark.start, int) or not 0 <= mark.start <= length:
            raise ValueError(f"{mark} starts outside the text. Give a whole number from 0 to {length}.")
    return tuple(sorted(marks, key=lambda mark: mark.start))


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
