"""One source for each row of a table."""

import warnings
from collections.abc import Iterator
from functools import cache
from typing import Any

from ..source import Source
from .cells import DateColumn, cell_text
from .columns import USUAL_NAMES, Rows, find_column, find_text_column, normal
from .markup import plain_text
from .options import ReadOptions
from .paths import some
from .ratings import Scales, parse_rating

Grouped = tuple[str, Source]


def table_sources(
    tables: list[Rows],
    options: ReadOptions,
    by: str | None,
    path: str,
    name: str,
    scales: Scales,
) -> list[Grouped]:
    """Give each row's group and source. `path` names the file in messages, and `name` in ids."""
    tables = _like_the_main_sheet([rows for rows in tables if rows.records], options, path)
    sources: list[Grouped] = []
    for rows in tables:
        sheet = f"#{rows.sheet}" if len(tables) > 1 else ""
        try:
            sources += _sources(rows, options, by, path + sheet, name + sheet, scales)
        except ValueError as error:
            raise ValueError(f"Sheet {rows.sheet!r}: {error}" if sheet else str(error)) from None
    return sources


def _like_the_main_sheet(tables: list[Rows], options: ReadOptions, path: str) -> list[Rows]:
    """Keep a sheet for each month or product, and leave out notes and charts' data."""
    if len(tables) < 2:
        return tables

    def text_name(rows: Rows) -> str:
        try:
            return normal(find_text_column(rows, options.text_column))
        except ValueError:
            return ""

    named = [(text_name(rows), rows) for rows in tables]
    main, largest = max(
        named, key=lambda pair: (pair[0] in USUAL_NAMES["text"], bool(pair[0]), len(pair[1].records))
    )
    if not main:
        return [largest]
    if skipped := some(repr(rows.sheet) for name, rows in named if name != main):
        warnings.warn(
            f"{path}: Skipped sheets that lack the text column of {largest.sheet!r}: {skipped}.", stacklevel=2
        )
    return [rows for name, rows in named if name == main]


def _sources(
    rows: Rows, options: ReadOptions, by: str | None, path: str, name: str, scales: Scales
) -> Iterator[Grouped]:
    if rows.doubtful_header:
        raise ValueError(
            f"The first row, {rows.doubtful_header[:80]!r}, could be a header or a source. Pass "
            "--text-column with the text's header, or with its column's number if there is no header."
        )
    group = find_column(rows, "group", by or "")
    id_, title, date, rating = (
        find_column(rows, field, getattr(options, f"{field}_column"))
        for field in ("id", "title", "date", "rating")
    )
    text = find_text_column(rows, options.text_column, taken=(group, id_, title, date, rating))
    title = None if title == text else title
    groups, ids, titles, dates, ratings = map(rows.texts, (group, id_, title, date, rating))
    if repeat := _first_repeat(ids, groups):
        if options.id_column:
            raise ValueError(
                f"The id {ids[repeat[0]]!r} is at both {' and '.join(rows.places[at] for at in repeat)}. "
                'Make the ids unique, or pass --id-column "".'
            )
        # A column that is merely called "id" may identify the product, not the row.
        id_, ids = None, rows.texts(None)
    calendar = DateColumn(dates, options.date_order)
    used = {text, id_, title, date, rating}
    read_rating = cache(parse_rating)
    blank, rated = [], []
    count = 0
    for index, record in enumerate(rows.records):
        if (rows.places[index], text) in rows.continued and index and groups[index] == groups[index - 1]:
            continue  # One text that spans rows was written once.
        try:
            if not (body := plain_text(_body(record.get(text)))):
                blank.append(rows.places[index])
                continue
            count += 1
            if stars := read_rating(ratings[index]):
                rated.append((groups[index], rows.places[index], stars))
            source = Source(
                body,
                id=ids[index] or f"{name}#{count}",
                title=plain_text(titles[index]) or None,
                date=calendar.parse(dates[index]),
                rating=stars.value if stars else None,
                meta={key: value for key, value in record.items() if key not in used and value != ""},
            )
        except ValueError as error:
            raise ValueError(f"{rows.places[index].capitalize()}: {error}") from None
        yield groups[index], source
    scales.check(name, rated)
    if blank:
        warnings.warn(f"{path}: Skipped rows with no text in {text!r}: {some(blank)}.", stacklevel=2)


def _body(cell: Any) -> str:
    if not isinstance(cell, list):
        return cell_text(cell)
    if not all(isinstance(paragraph, str) for paragraph in cell):
        raise ValueError("The text is a list of other things than strings. Name another --text-column.")
    return "\n\n".join(cell).strip()


def _first_repeat(ids: list[str], groups: list[str]) -> tuple[int, int] | None:
    seen: dict[tuple[str, str], int] = {}
    for index, key in enumerate(zip(ids, groups, strict=True)):
        if key[0] and seen.setdefault(key, index) != index:
            return seen[key], index
    return None
