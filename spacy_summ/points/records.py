"""What is known of the sources beside their text: which are one record twice, and their value of `by`."""

import datetime
import json
from collections import Counter
from collections.abc import Sequence
from typing import Any

from ..source import Source

_LONG = 20  # words: two people do not write so many alike
_OWN_VALUES = 0.9  # a column with this share of distinct values names the writer or the record
_FEWEST_RECORDS = 5  # to tell that of a column


def find_duplicates(sources: Sequence[Source]) -> dict[int, int]:
    """For each source that is plainly an earlier record again, its index and that record's.

    All but the id must be equal, and chance must be ruled out: by a long text, a time of day, or a column
    such as the author's. Many people write "Good app" on the same day.
    """
    records = [
        (
            source.text.strip(),
            source.title,
            source.date,
            source.rating,
            _json(source.meta) if source.meta else "",
        )
        for source in sources
    ]
    first: dict[tuple[Any, ...], int] = {}
    again = {
        index: at for index, record in enumerate(records) if (at := first.setdefault(record, index)) != index
    }
    if not again:
        return {}
    cells = {(key, _json(value)) for index in first.values() for key, value in sources[index].meta.items()}
    least = max(_OWN_VALUES * len(first), _FEWEST_RECORDS)
    naming = [key for key, values in Counter(key for key, _ in cells).items() if values >= least]

    def is_plain(source: Source) -> bool:
        has_time = (source.date or "")[11:19].strip("0:")
        return bool(has_time or any(map(source.meta.get, naming)) or len(source.text.split()) >= _LONG)

    return {index: at for index, at in again.items() if is_plain(sources[index])}


def values_of(sources: Sequence[Source], by: str) -> list[str | None]:
    """Each source's week (as "2024-W09"), month, rating or value of a metadata key. None if it has none."""
    if by in ("week", "month") and any(source.date for source in sources):
        return [_period(source.date or "", by) for source in sources]
    return [_name(_cell(source, by)) for source in sources]


def check_by(sources: Sequence[Source], by: str) -> None:
    """Refuse a `by` that no source has a value of."""
    if not sources or any(value is not None for value in values_of(sources, by)):
        return
    if by in ("week", "month", "rating"):
        field = "rating" if by == "rating" else "date"
        raise ValueError(
            f"No source has a {'full date' if by == 'week' else field}, so points cannot be counted by {by}. "
            f"Give each source a {field!r}, or name a table's column with --{field}-column."
        )
    known = ["week", "month", "rating", *dict.fromkeys(key for source in sources for key in source.meta)]
    raise ValueError(f"No source has a value for {by!r}. Count by one of: {', '.join(known)}.")


def in_order(values: set[str]) -> list[str]:
    """Numbers by their size, and versions such as 1.9 and 1.10.2 by their parts. Periods sort as text."""
    try:
        return sorted(values, key=lambda value: (float(value), value))
    except ValueError:
        return sorted(
            values, key=lambda value: [part.zfill(12 * part.isdigit()) for part in value.split(".")]
        )


def _cell(source: Source, key: str) -> Any:
    return source.meta.get(key, getattr(source, key) if key in ("rating", "date", "title") else None)


def _period(date: str, unit: str) -> str | None:
    if unit == "month":
        return date[:7] if len(date) >= len("2024-03") else None
    if len(date) < len("2024-03-01"):
        return None
    year, week, _ = datetime.date.fromisoformat(date[:10]).isocalendar()
    return f"{year}-W{week:02}"


def _name(value: Any) -> str | None:
    if value is None or isinstance(value, str):
        return value and value.strip() or None
    return str(int(value)) if isinstance(value, float) and value.is_integer() else _json(value)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True)
