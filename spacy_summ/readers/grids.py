"""Tables from CSV, TSV and .xlsx files."""

import datetime
import importlib.util
import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from ..extras import require
from .cells import cell_text
from .columns import Rows
from .headers import TOP, Grid, grid_rows, names_text, text_names
from .limits import MAX_FILE_BYTES, MAX_SHEET_CELLS, check_archive, unreadable
from .options import ReadOptions
from .paths import some

_NO_DELIMITER = "\x1f"


def parse_csv(text: str, options: ReadOptions, *, tabs: bool = False) -> Rows:
    """Read delimited text. `tabs` says that the file calls itself TSV."""
    if declared := re.match(r'"?sep=(.)"?(?=\n)', text):
        text, delimiter = text[declared.end() :], declared[1]
    else:
        delimiter = _delimiter(text[:1_000_000], "\t,;|" if tabs else ",;\t|", text_names(options))
    try:
        grid = list(_split(text, delimiter, strict=True))
        is_plain = delimiter == "\t" and _swallows_rows(grid)
    except ValueError:
        if not (is_plain := delimiter in ("\t", _NO_DELIMITER)):
            raise
    if is_plain:
        # Plain TSV has no quoting: a quotation mark in it is part of the text.
        grid = list(_split(text, delimiter, quoting=_csv().QUOTE_NONE))
    return grid_rows(grid, "line", options)


def _swallows_rows(grid: Grid) -> bool:
    """Whether two stray quotation marks made one cell of rows, each with its own tabs."""
    return any(
        cell.count("\t") >= max(1, len(row) - 1) * cell.count("\n")
        for _, row in grid
        for cell in row
        if "\n" in cell
    )


def parse_xlsx(data: bytes, options: ReadOptions) -> list[Rows]:
    """Read the sheet that `options` names, or else every visible one that has cells."""
    calamine = require("python_calamine", extra="files")
    if not data:
        return []
    check_archive(data, ".xlsx")
    tables = []
    try:
        with calamine.CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for name in _sheet_names(calamine, book, options.sheet):
                sheet = book.get_sheet_by_name(name, load_merged_cells=True)
                if sheet.height * sheet.width > MAX_SHEET_CELLS:
                    raise _too_many_cells()
                tables.append(_sheet_rows(sheet, options))
    except calamine.CalamineError as error:
        raise (_too_many_cells() if "limit" in str(error) else unreadable(".xlsx")) from None
    return [rows for rows in tables if rows.columns]


def _sheet_rows(sheet: Any, options: ReadOptions) -> Rows:
    cells = sheet.to_python()
    first_row, first_column = sheet.start or (0, 0)
    kept = [at for at, row in enumerate(cells) if any(map(cell_text, row))]
    # A merged cell holds for each of its rows. Filled across as well, a title would look like a header.
    continued = set()
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        top, bottom, column = top - first_row, bottom - first_row, column - first_column
        if top >= 0 and 0 <= column < sheet.width:
            for at in range(top + 1, min(bottom + 1, len(cells))):
                cells[at][column] = cells[top][column]
                continued.add((f"row {first_row + at + 1}", column))
    grid = [(first_row + at + 1, list(map(_json_value, cells[at]))) for at in kept]
    rows = grid_rows(grid, "row", options, sheet=sheet.name)
    rows.continued = {(place, rows.columns[column]) for place, column in continued}
    return rows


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


@cache
def _csv() -> Any:
    """A copy of the csv module's core, so that the program's own limit on a cell's size stays as it is."""
    spec: Any = importlib.util.find_spec("_csv")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(MAX_FILE_BYTES)
    return module


def _split(text: str, delimiter: str, **dialect: Any) -> Iterator[tuple[int, list[str]]]:
    reader = _csv().reader(io.StringIO(text), delimiter=delimiter, **{"skipinitialspace": True, **dialect})
    line = 1
    try:
        for row in reader:
            if any(map(str.strip, row)):
                yield line, row
            line = reader.line_num + 1
    except _csv().Error:
        raise ValueError(
            f"A quotation mark in the row at line {line} does not pair up. "
            'Put the cell in quotation marks, and write each one inside it as "".'
        ) from None


def _delimiter(text: str, candidates: str, names: set[str]) -> str:
    """Choose the delimiter that reveals a header, or else gives the most rows of one width."""
    tops = {
        delimiter: [row for _, row in islice(_split(text, delimiter, skipinitialspace=False), TOP)]
        for delimiter in candidates
    }

    def in_prose(row: list[str]) -> bool:
        return all(cell.startswith(" ") for cell in row[1:])

    def fit(delimiter: str) -> tuple[bool, float, float]:
        rows = tops[delimiter]
        width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 1
        even = [row for row in rows if len(row) == width > 1]
        has_header = any(len(row) > 1 and names_text(row, names) for row in rows)
        return has_header, len(even) - sum(map(in_prose, even)) / 2, len(even) / max(len(rows), 1)

    best = max(candidates, key=fit)
    has_header, _, share = fit(best)
    if has_header:
        return best
    # In a file of one column, commas are part of the text and often have no quotes around them.
    rows = tops[best]
    no_names = share < 1 or rows[0][-1].endswith((".", "!"))
    return _NO_DELIMITER if share < 0.5 or (no_names and all(map(in_prose, rows))) else best
