"""One line of input to one line of output. This is all that a worker does."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from ..cli.options import Settings

# A chunk is some tens of milliseconds of work: enough to hide the cost of sending it.
CHUNK_BYTES = 200_000
CHUNK_RECORDS = 64


class Record(NamedTuple):
    """A line of the input that is not blank, and its number, counted from 1."""

    line: int
    data: bytes


class Result(NamedTuple):
    """A line of the output, with its line break."""

    data: bytes
    failed: bool


def read_records(lines: Iterable[bytes]) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if data := line.strip():
            yield Record(number, data)


def chunks(records: Iterable[Record]) -> Iterator[list[Record]]:
    chunk: list[Record] = []
    size = 0
    for record in records:
        chunk.append(record)
        size += len(record.data)
        if size >= CHUNK_BYTES or len(chunk) == CHUNK_RECORDS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def summarize_chunk(settings: "Settings", query: str | None, chunk: list[Record]) -> list[Result]:
    _check_settings(settings)
    return [_summarize_record(settings, query, record) for record in chunk]


@cache
def _check_settings(settings: "Settings") -> None:
    """Raise what is wrong with the settings, which would otherwise be blamed on every record."""
    if settings.points:
        replace(settings, by=None).find_points("A")
    else:
        settings.summarize("A")


def _summarize_record(settings: "Settings", query: str | None, record: Record) -> Result:
    name = None
    try:
        row = _parse(record.data)
        name = _id(row, record.line)
        if row.get("query") is not None:
            query = row["query"]
        if row.get("kind") is not None:
            settings = replace(settings, kind=row["kind"])
        sources = _sources(row)
        result = settings.find_points(sources) if settings.points else settings.summarize(sources, query)
        return Result(_encode({"id": name, **result.to_dict()}), failed=False)
    except (OSError, MemoryError):
        # The machine failed, not the record, so the job stops and a rerun tries it again.
        raise
    except Exception as error:
        message = str(error) if isinstance(error, ValueError | TypeError | ImportError) else repr(error)
        return Result(_encode({"id": name, "line": record.line, "error": message}), failed=True)


def _parse(data: bytes) -> dict[str, Any]:
    try:
        row = json.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise ValueError(f"Byte {error.start} of the line is not UTF-8. Save the file as UTF-8.") from None
    except json.JSONDecodeError as error:
        raise ValueError(
            f"The line is not JSON ({error.msg}: column {error.colno}). Write one JSON object a line."
        ) from None
    except RecursionError:
        raise ValueError("The line's JSON is nested too deeply. Flatten its metadata.") from None
    if not isinstance(row, dict):
        raise ValueError('The line is not a JSON object. Write it as {"id": ..., "text": ...}.')
    return row


def _id(row: dict[str, Any], line: int) -> str | int:
    if (name := row.get("id")) is None:
        return str(line)
    if not isinstance(name, str | int):
        raise TypeError(f"The id is {type(name).__name__}. Give a string or a whole number.")
    return name


def _sources(row: dict[str, Any]) -> Any:
    keys = [key for key in ("documents", "sources", "text") if row.get(key) is not None]
    if len(keys) != 1:
        raise ValueError(
            f"The record has the keys {list(row)}. Give exactly one of 'text', 'documents' and 'sources'."
        )
    if keys == ["text"]:
        return {key: row[key] for key in ("text", "title", "date", "rating") if key in row}
    return row[keys[0]]


def _encode(row: dict[str, Any]) -> bytes:
    # The escape that backslashreplace gives a lone surrogate is also JSON's.
    return json.dumps(row, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"
