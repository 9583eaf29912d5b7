"""Tables from CSV, TSV and .xlsx files."""

import csv
import datetime
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from statistics import median_high
from typing import Any

from ..extras import require
from .cells import cell_text
from .columns import USUAL_NAMES, Rows, length_in_words, normal
from .limits import MAX_FILE_BYTES, MAX_SHEET_CELLS, check_archive, unreadable
from .options import ReadOptions
from .paths import some

Grid = list[tuple[int, list[Any]]]  # The rows that are not blank, each with its number.

_TOP = 50  # Rows searched for the header and the delimiter
_NO_DELIMITER = "\x1f"
_NUMBER_OR_DATE = re.compile(r"\d[\d.,:/ -]*")


def parse_csv(text: str, options: ReadOptions, *, tabs: bool = False) -> Rows:
    """Read delimited text. `tabs` says that the file calls itself TSV."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))
    if declared := re.match(r'"?sep=(.)"?(?=\n)', text):
        text, delimiter = text[declared.end() :], declared[1]
    else:
        delimiter = _delimiter(text[:1_000_000], "\t,;|" if tabs else ",;\t|", _text_names(options))
    try:
        grid = list(_split(text, delimiter, strict=True))
    except ValueError:
        if delimiter not in ("\t", _NO_DELIMITER):
            raise
        # Plain TSV has no quoting: a quotation mark in it is part of the text.
        grid = list(_split(text, delimiter, quoting=csv.QUOTE_NONE))
    return _rows(grid, "line", options)


def parse_xlsx(data: bytes, options: ReadOptions) -> list[Rows]:
    """Read the sheet that `options` names, or else every visible one that has cells."""
    calamine = require("python_calamine", extra="files")
    check_archive(data, ".xlsx")
    tables = []
    try:
        with calamine.CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for name in _sheet_names(calamine, book, options.sheet):
                sheet = book.get_sheet_by_name(name, load_merged_cells=False)
                if sheet.height * sheet.width > MAX_SHEET_CELLS:
                    raise _too_many_cells()
                numbered = enumerate(sheet.to_python(), (sheet.start or (0, 0))[0] + 1)
                grid = [(n, list(map(_json_value, row))) for n, row in numbered if any(map(cell_text, row))]
                tables.append(_rows(grid, "row", options, sheet=name))
    except calamine.CalamineError as error:
        raise (_too_many_cells() if "limit" in str(error) else unreadable(".xlsx")) from None
    return [rows for rows in tables if rows.columns]


def _sheet_names(calamine: Any, book: Any, wanted: str | None) -> list[str]:
    if wanted is None:
        return [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.visible == calamine.SheetVisibleEnum.Visible
            and sheet.typ == calamine.SheetTypeEnum.WorkSheet
        ]
    if names := [name for name in book.sheet_names if name.strip().casefold() == wanted.strip().casefold()]:
        return names
    raise ValueError(f"There is no sheet {wanted!r}. The sheets are {some(map(repr, book.sheet_names), 40)}.")


def _too_many_cells() -> ValueError:
    return ValueError(
        f"A sheet spans more than the limit of {MAX_SHEET_CELLS:,} cells. Delete stray cells, or split it."
    )


def _json_value(cell: Any) -> Any:
    if isinstance(cell, str):
        return cell.replace("\r\n", "\n")
    if isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
        return str(cell)
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell


def _split(text: str, delimiter: str, **dialect: Any) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, **{"skipinitialspace": True, **dialect})
    line = 1
    try:
        for row in reader:
            if any(map(str.strip, row)):
                yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise ValueError(
            f"A quotation mark in the row at line {line} does not pair up. "
            'Put the cell in quotation marks, and write each one inside it as "".'
        ) from None


def _text_names(options: ReadOptions) -> set[str]:
    """A number names a column of a table that has no header."""
    named = options.text_column and not options.text_column.isdecimal()
    return {normal(options.text_column or "")} if named else set(USUAL_NAMES["text"])


def _names_text(row: list[Any], names: set[str]) -> bool:
    return any(isinstance(cell, str) and normal(cell[:500]) in names for cell in row)


def _delimiter(text: str, candidates: str, names: set[str]) -> str:
    """Choose the delimiter that reveals a header, or else gives the most rows of one width."""
    tops = {
        delimiter: [row for _, row in islice(_split(text, delimiter, skipinitialspace=False), _TOP)]
        for delimiter in candidates
    }

    def in_prose(row: list[str]) -> bool:
        return all(cell.startswith(" ") for cell in row[1:])

    def fit(delimiter: str) -> tuple[bool, float, float]:
        rows = tops[delimiter]
        width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 1
        even = [row for row in rows if len(row) == width > 1]
        has_header = any(len(row) > 1 and _names_text(row, names) for row in rows)
        return has_header, len(even) - sum(map(in_prose, even)) / 2, len(even) / max(len(rows), 1)

    best = max(candidates, key=fit)
    has_header, _, share = fit(best)
    if has_header:
        return best
    # In a file of one column, commas are part of the text and often have no quotes around them.
    rows = tops[best]
    no_names = share < 1 or rows[0][-1].endswith((".", "!"))
    return _NO_DELIMITER if share < 0.5 or (no_names and all(map(in_prose, rows))) else best


def _rows(grid: Grid, unit: str, options: ReadOptions, sheet: str | None = None) -> Rows:
    if not grid:
        return Rows([], [], [], sheet)
    start = _header_index(grid[:_TOP], _text_names(options))
    header = [""] * max(len(row) for _, row in grid) if start is None else grid[start][1]
    columns: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = " ".join(cell_text(cell).split()) or str(number)
        columns[f"{name} ({number})" if name in columns else name] = None
    rows = Rows(list(columns), [], [], sheet)
    for number, row in grid[0 if start is None else start + 1 :]:
        if any(map(cell_text, row[len(header) :])):
            raise ValueError(
                f"The row at {unit} {number} has {len(row)} cells and the header has {len(header)}. "
                "Put quotation marks around a cell that holds the delimiter."
            )
        if row != header:  # Joined exports repeat their header.
            rows.records.append(dict(zip(columns, row, strict=False)))
            rows.places.append(f"{unit} {number}")
    return rows


def _header_index(top: Grid, names: set[str]) -> int | None:
    """Find the header under any title rows. Give None if the table has no header."""
    filled = [[text for text in map(cell_text, row) if text] for _, row in top]
    width = median_high(map(len, filled[len(filled) // 2 :]))
    # A title, unlike a header, leaves columns empty. An index column has no name.
    full = next(at for at, cells in enumerate(filled) if len(cells) + (not cell_text(top[at][1][0])) >= width)
    for at, cells in enumerate(filled):
        if not _names_text(cells, names) or len(cells) < min(2, width):
            continue
        # Further down, "review" may be only a value, so a header needs more to show for itself.
        known = sum(normal(cell[:500]) in usual for cell in cells for usual in USUAL_NAMES.values())
        stands_out = known > 1 or len(cells) > len(filled[full]) or (width == 1 and at <= 3)
        if at <= full or (stands_out and not _is_data(cells)):
            return at
    return None if _is_data(filled[full]) else full


def _is_data(cells: list[str]) -> bool:
    """Headers, even a survey's questions, are not numbers, dates or statements."""

    def is_statement(cell: str) -> bool:
        words = length_in_words(cell[:1000])
        return not cell.endswith(("?", ":", "？")) and words >= (2 if cell.endswith((".", "!", "。")) else 5)

    return sum(bool(_NUMBER_OR_DATE.fullmatch(cell)) or is_statement(cell) for cell in cells) * 3 >= len(
        cells
    )
