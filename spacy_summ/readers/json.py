"""Tables from JSON and JSON Lines files."""

import json
import re
from collections.abc import Iterator
from typing import Any

from .columns import USUAL_NAMES, Rows, normal
from .limits import MAX_JSON_NESTING, too_deep
from .options import ReadOptions
from .paths import some

_START = re.compile(r"[^\s\ufeff]")


def parse_json(text: str, options: ReadOptions) -> Rows:
    """Read records: one a line, a list of them, or an object that wraps such a list."""
    placed = list(_values(text))
    if len(placed) == 1:
        records = _unwrap(placed[0][1], options)
        placed = [(f"record {number}", record) for number, record in enumerate(records, 1)]
    columns: dict[str, str] = {}
    rows = Rows([], [], [])
    for place, record in placed:
        if not isinstance(record, dict | str | None):
            raise ValueError(
                f"The value at {place} is not an object or a string. Give one object per source."
            )
        cells = _flatten(record if isinstance(record, dict) else {"text": record}, "", 1)
        rows.records.append({columns.setdefault(key.strip().casefold(), key): value for key, value in cells})
        rows.places.append(place)
    rows.columns = list(columns.values())
    return rows


def _values(text: str) -> Iterator[tuple[str, Any]]:
    decoder = json.JSONDecoder(strict=False, parse_constant=lambda name: None)
    line, counted, end = 1, 0, 0
    while start := _START.search(text, end):
        line += text.count("\n", counted, start.start())
        counted = start.start()
        try:
            value, end = decoder.raw_decode(text, counted)
        except json.JSONDecodeError as error:
            raise ValueError(
                f"The value that starts at line {line} is not valid JSON: "
                f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}. Correct it."
            ) from None
        except RecursionError:
            raise too_deep(MAX_JSON_NESTING) from None
        yield f"line {line}", value


def _unwrap(value: Any, options: ReadOptions) -> list[Any]:
    if isinstance(value, list):
        return value
    cells = dict(_flatten(value, "", 1)) if isinstance(value, dict) else {}
    names = [normal(options.text_column)] if options.text_column else USUAL_NAMES["text"]
    # Unless it is named as the text, a list of strings is a list of sources.
    text = str | list if options.text_column else str
    if any(normal(key) in names and isinstance(cell, text) for key, cell in cells.items()):
        return [value]
    lists = {key: cell for key, cell in cells.items() if isinstance(cell, list) and cell}
    chosen = [key for key in lists if isinstance(lists[key][0], dict)] or [
        k for k in lists if normal(k) in names
    ]
    if len(chosen) > 1:
        raise ValueError(f"It has several lists of records: {some(map(repr, chosen))}. Save one by itself.")
    return lists[chosen[0]] if chosen else [value]


def _flatten(record: dict[str, Any], prefix: str, depth: int) -> Iterator[tuple[str, Any]]:
    """Name a nested value by its path, such as "review.body"."""
    if depth > MAX_JSON_NESTING:
        raise too_deep(MAX_JSON_NESTING)
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.", depth + 1)
        else:
            if isinstance(value, list):
                _check_depth(value, depth + 1)
            yield prefix + key, value


def _check_depth(container: list[Any] | dict[str, Any], depth: int) -> None:
    if depth > MAX_JSON_NESTING:
        raise too_deep(MAX_JSON_NESTING)
    for value in container.values() if isinstance(container, dict) else container:
        if isinstance(value, list | dict):
            _check_depth(value, depth + 1)
