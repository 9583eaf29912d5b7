"""What is known of the sources beside their text: which are one record twice, and their value of `by`."""

import datetime
import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from typing import Any

from ..source import Source

_LONG = 20  # words: two people do not write so many alike
_OWN_VALUES = 0.9  # a column with this share of distinct values names the writer or the record
_FEWEST_RECORDS = 5  # to tell that of a column


def find_duplicates(text: str, rows: Sequence[Mapping[str, Any]]) -> dict[int, int]:
    """For each of a Doc's source rows that is plainly an earlier record again, its index and that record's.

    All but the id must be equal, and chance must be ruled out: by a long text, a time of day, or a column
    such as the author's. Many people write "Good app" on the same day.
    """
    first: dict[tuple[Any, ...], int] = {}
    again = {}
    for index, row in enumerate(rows):
        record = (
            text[row["start"] : row["end"]].strip(),
            row["title"],
            row["date"],
            row["rating"],
            row["meta"],
        )
        if (original := first.setdefault(record, index)) != index:
            again[index] = original
    metas = {meta: json.loads(meta or "{}") for *_, meta in first} if again else {}
    cells = {(key, repr(value)) for meta in metas.values() for key, value in meta.items()}
    least = max(_OWN_VALUES * len(first), _FEWEST_RECORDS)
    naming = [key for key, values in Counter(key for key, _ in cells).items() if values >= least]

    def is_plain(row: Mapping[str, Any]) -> bool:
        has_time = (row["date"] or "").partition("T")[2][: len("12:00:00")].strip("0:")
        is_long = len(text[row["start"] : row["end"]].split()) >= _LONG
        return bool(has_time or is_long or any(map(metas[row["meta"]].get, naming)))

    return {index: original for index, original in again.items() if is_plain(rows[index])}


class Trend:
    """Counts sources by their value of `by`. Only those marked in `voices` count."""

    def __init__(self, sources: Sequence[Source], by: str, voices: Iterable[bool]) -> None:
        check_by(sources, by)
        self._values = values_of(sources, by)
        self._totals = Counter(filter(None, compress(self._values, voices)))
        self._names = _in_order(set(self._totals))

    def among(self, indices: Iterable[int]) -> list[list[Any]]:
        """For each value: itself, how many of these sources have it, and how many of all."""
        counts = Counter(self._values[index] for index in indices)
        return [[name, counts[name], self._totals[name]] for name in self._names]


def values_of(sources: Sequence[Source], by: str) -> list[str | None]:
    """Each source's week (as "2024-W09"), month, rating or value of a metadata key. None if it has none."""
    if by in ("week", "month") and any(source.date for source in sources):
        return [_period(source.date or "", by) for source in sources]
    return [_name(_cell(source, by)) for source in sources]


def check_by(sources: Sequence[Source], by: str) -> None:
    """Refuse a `by` that no source has a value of."""
    if not sources or any(values_of(sources, by)):
        return
    if by in ("week", "month", "rating"):
        field = "rating" if by == "rating" else "date"
        raise ValueError(
            f"No source has a {'full date' if by == 'week' else field}, so points cannot be counted by {by}. "
            f"Give each source a {field!r}, or name a table's column with --{field}-column."
        )
    known = ["week", "month", "rating", *dict.fromkeys(key for source in sources for key in source.meta)]
    raise ValueError(f"No source has a value for {by!r}. Count by one of: {', '.join(known)}.")


def _in_order(values: set[str]) -> list[str]:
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
    return str(int(value)) if isinstance(value, float) and value.is_integer() else json.dumps(value)
