"""Which column of a table holds what."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from .cells import DateColumn, cell_text, is_missing
from .paths import some
from .ratings import parse_rating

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
USUAL_NAMES = {role: names.split() for role, names in _USUAL.items()}
# App stores and surveys use these too, but other tables mean other things by them, so the cells must fit.
_POSSIBLE = {
    "date": "reviewsubmitdateandtime createddate recordeddate submittedat submitdate datesubmitted postedat "
    "completiontime at unixreviewtime time updated updatedat lastupdated",
    "rating": "score overall overallrating userrating reviewscore star imrating",
}
_MOST_STARS = 5
# Beside other prose, a column with such a name may hold the staff's notes on it.
_MAY_BE_NOTES = re.compile("comments?|feedback|komentar|kommentar")
_NOT_THE_TEXT = re.compile("name|title|product|address|agent|reply|developer|owner")
_SAMPLE = 500


@dataclass
class Rows:
    """A table. `places` says where each record is, such as "line 7", and `sheet` names its worksheet."""

    columns: list[str]
    records: list[dict[str, Any]]
    places: list[str]
    sheet: str | None = None
    labels: dict[str, str] = field(default_factory=dict)  # a second header row, such as a survey's questions
    doubtful_header: str = ""  # a first row that could be a header or a record
    continued: set[tuple[str, str]] = field(default_factory=set)  # (place, column) of cells merged from above

    def texts(self, column: str | None) -> list[str]:
        """Give each record's cell in `column` as text, or blanks if there is no such column."""
        if column is None:
            return [""] * len(self.records)
        return [cell_text(record.get(column)) for record in self.records]


def normal(header: str) -> str:
    """Make "Review Text", "review_text" and "reviewText" the same."""
    return re.sub(r"[\W_]+", "", header.casefold()) or header


def find_column(rows: Rows, role: str, wanted: str | None) -> str | None:
    """Give the column that the user named for `role`, or else the one with its most usual name."""
    if wanted is None:
        by_name = {normal(column): column for column in reversed(rows.columns)}
        usual = (by_name[name] for name in USUAL_NAMES[role] if name in by_name)
        possible = (by_name[name] for name in _POSSIBLE.get(role, "").split() if name in by_name)
        return next(usual, None) or next((name for name in possible if _fits(role, rows.texts(name))), None)
    if not wanted:
        return None
    if wanted in rows.columns:
        return wanted
    for column, name in [*zip(rows.columns, rows.columns, strict=True), *rows.labels.items()]:
        if normal(name) == normal(wanted):
            return column
    raise ValueError(f"There is no {role} column {wanted!r}. The columns are {_listed(rows)}.")


def _fits(role: str, cells: list[str]) -> bool:
    """Whether the cells are stars or whole dates, unlike a count of votes or of seconds."""
    texts = [text for text in dict.fromkeys(cells) if not is_missing(text)]
    try:
        if role == "rating":
            ratings = filter(None, map(parse_rating, texts))
            return bool(texts) and all(
                rating.out_of or 1 <= rating.value <= _MOST_STARS for rating in ratings
            )
        calendar = DateColumn(texts)
        return bool(texts) and all(len(text) >= len("1/1/2024") and calendar.parse(text) for text in texts)
    except ValueError:
        return False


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
    rivals = [c for c in prose if c not in named and not _NOT_THE_TEXT.search(normal(c)) and _varies(rows, c)]
    if exact or not rivals or not named or not all(_MAY_BE_NOTES.fullmatch(normal(c)) for c in named):
        for candidates in (exact, likely, [c for c in prose if c in named or not named], rows.columns):
            if len(candidates) == 1:
                return candidates[0]
    raise ValueError(f"No column is clearly the text. Name one of {_listed(rows)} with --text-column.")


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


def _varies(rows: Rows, column: str) -> bool:
    """A fixed question or a choice from a list repeats."""
    texts = _sample(rows, column)
    return 2 * len(set(texts)) > len(texts)


def _listed(rows: Rows) -> str:
    """The columns' names, each with its survey question if it has one."""
    labels = {name: f" ({label[:60]})" for name, label in rows.labels.items() if length_in_words(label) > 2}
    return some((repr(column[:60]) + labels.get(column, "") for column in rows.columns), 40)
