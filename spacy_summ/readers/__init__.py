"""Files in, sources out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ..source import Source
from .cells import leading_date
from .decode import read_bytes
from .formats import TABLE_FORMATS, format_of, parse_document, parse_tables
from .options import ReadOptions
from .paths import PathName, find_files, short_names, shown
from .ratings import Scales
from .tables import Grouped, table_sources

__all__ = ["read", "read_groups"]


def read(
    *paths: PathName,
    text_column: str | None = None,
    id_column: str | None = None,
    title_column: str | None = None,
    date_column: str | None = None,
    rating_column: str | None = None,
    date_order: str | None = None,
    sheet: str | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
) -> list[Source]:
    """Read files, folders, patterns or "-" (standard input): one source per document or table row.

    A column left at None is found by its name, and "" turns it off. `date_order` is "dmy", "mdy" or "ymd".
    """
    options = ReadOptions(
        text_column=text_column,
        id_column=id_column,
        title_column=title_column,
        date_column=date_column,
        rating_column=rating_column,
        date_order=date_order,
        sheet=sheet,
        input_format=input_format,
        encoding=encoding,
    )
    files = find_files(paths)
    return read_files(files, short_names(files), options).get("", [])


def read_groups(*paths: PathName, by: str, **options: str | None) -> dict[str, list[Source]]:
    """Read tables as `read` does, and sort their rows by the value in the column `by`."""
    files = find_files(paths)
    return read_files(files, short_names(files), ReadOptions(**options), by)


def read_files(
    files: Iterable[Path], names: list[str], options: ReadOptions, by: str | None = None
) -> dict[str, list[Source]]:
    """Give the sources of each group, in order of first appearance. Rows without a group are under ""."""
    groups: dict[str, list[tuple[str, Source]]] = {}
    scales = Scales()
    for file, name in zip(files, names, strict=True):
        try:
            found = _read_file(file, name, options, by, scales)
        except ValueError as error:
            raise ValueError(f"{shown(file)}: {error}") from None
        except ModuleNotFoundError as error:
            raise ModuleNotFoundError(f"{shown(file)}: {error}", name=error.name) from None
        except OSError as error:
            raise type(error)(f"{shown(file)}: It cannot be read: {error.strerror or error}.") from None
        if not any(source.text.strip() for _, source in found):
            raise ValueError(f"{shown(file)}: It has no text to summarize. Check the file, or leave it out.")
        for group, source in found:
            groups.setdefault(group, []).append((name, source))
    return {group: _with_unique_ids(named) for group, named in groups.items()}


def _read_file(file: Path, name: str, options: ReadOptions, by: str | None, scales: Scales) -> list[Grouped]:
    data = read_bytes(file)
    kind = format_of(file, data, options)
    if kind in TABLE_FORMATS:
        return table_sources(parse_tables(data, kind, options), options, by, shown(file), name, scales)
    if by:
        raise ValueError(f"It is not a table, so it has no column {by!r} to group by. Leave it out.")
    day = leading_date(file.name)
    sources = parse_document(data, kind, file, name, options)
    return [("", replace(source, id=source.id or name, date=source.date or day)) for source in sources]


def _with_unique_ids(named: list[tuple[str, Source]]) -> list[Source]:
    """Put the file's name before an id that two files share, and number any that still repeat."""
    counts = Counter(source.id for _, source in named)
    taken = {id_ for id_, count in counts.items() if count == 1}
    repeats: Counter[str] = Counter()
    sources = []
    for name, source in named:
        if counts[source.id] > 1:
            new = base = name if source.id == name else f"{name}#{source.id}"
            while new in taken:
                repeats[base] += 1
                new = f"{base} ({repeats[base] + 1})"
            taken.add(new)
            source = replace(source, id=new)
        sources.append(source)
    return sources
