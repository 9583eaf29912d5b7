"""Which column of a table holds what."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from .cells import cell_text
from .paths import some

# The usual headers for each field, as `normal` spells them. The first is the field's own name.
_USUAL = {
    "text": "text texts review reviews reviewtext reviewbody reviewcontent body content contents comment "
    "comments commenttext feedback fulltext article transcript teks ulasan komentar texte texto kommentar",
    "id": "id reviewid commentid docid documentid articleid",
    "title": "title headline reviewtitle reviewheadline subject judul",
    "date": "date reviewdate published publishedat publishdate datepublished created createdat timestamp "
    "datetime tanggal datum fecha",
    "rating": "rating stars starrating reviewrating",
}
USUAL_NAMES = {field: names.split() for field, names in _USUAL.items()}
_SAMPLE = 500


@dataclass
class Rows:
    """A table. `places` says where each record is, such as "line 7", and `sheet` names its worksheet."""

    columns: list[str]
    records: list[dict[str, Any]]
    places: list[str]
    sheet: str | None = None

    def texts(self, column: str | None) -> list[str]:
        """Give each record's cell in `column` as text, or blanks if there is no such column."""
        if column is None:
            return [""] * len(self.records)
        return [cell_text(record.get(column)) for record in self.records]


def normal(header: str) -> str:
    """Make "Review Text", "review_text" and "reviewText" the same."""
    return re.sub(r"[\W_]+", "", header.casefold()) or header


def find_column(rows: Rows, field: str, wanted: str | None) -> str | None:
    """Give the column that the user named for `field`, or else the one with its most usual name."""
    if wanted is None:
        by_name = {normal(column): column for column in reversed(rows.columns)}
        return next((by_name[name] for name in USUAL_NAMES[field] if name in by_name), None)
    if not wanted:
        return None
    for column in [wanted] if wanted in rows.columns else rows.columns:
        if normal(column) == normal(wanted):
            return column
    raise ValueError(f"There is no {field} column {wanted!r}. The columns are {_listed(rows.columns)}.")


def find_text_column(rows: Rows, wanted: str | None, taken: Iterable[str | None] = ()) -> str:
    """Give the named column, the only one with a usual name for text, or the only one of prose."""
    if wanted and (column := find_column(rows, "text", wanted)):
        return column
    others = set(taken)
    free = [column for column in rows.columns if column not in others]
    named = [column for column in free if normal(column) in USUAL_NAMES["text"] and _has_words(rows, column)]
    exact = [column for column in named if normal(column) == "text"]
    prose = [column for column in free if _is_prose(rows, column)]
    # A column of terse comments, such as "checked", does not outrank the prose beside it.
    likely = [c for c in named if not prose or c in prose or re.search("text|review", normal(c))]
    for candidates in (exact, likely, [c for c in prose if c in named or not named], rows.columns):
        if len(candidates) == 1:
            return candidates[0]
    raise ValueError(
        f"No column is clearly the text. Name one of {_listed(rows.columns)} with --text-column."
    )


def length_in_words(text: str) -> float:
    """Count words, taking two characters for one in scripts without spaces."""
    return len(text.split()) + len(re.findall("[\u0e00-\u0eff\u3040-\u9fff]", text)) / 2


def _sample(rows: Rows, column: str) -> list[str]:
    values = (record.get(column) for record in rows.records[:: len(rows.records) // _SAMPLE + 1])
    return [value[:1000] for value in values if isinstance(value, str) and value.strip()]


def _has_words(rows: Rows, column: str) -> bool:
    """A column called "comments" may only count them."""
    values = (record.get(column) for record in rows.records)
    return normal(column) == "text" or any(isinstance(v, str) and any(map(str.isalpha, v)) for v in values)


def _is_prose(rows: Rows, column: str) -> bool:
    texts = _sample(rows, column)
    return bool(texts) and sum(map(length_in_words, texts)) >= 4 * len(texts)


def _listed(columns: list[str]) -> str:
    return some((repr(column[:60]) for column in columns), 40)
