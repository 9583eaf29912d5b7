"""Which rows of a grid are its header."""

import re
from statistics import median_high
from typing import Any

from .cells import cell_text, is_missing
from .columns import USUAL_NAMES, Rows, length_in_words, normal
from .options import ReadOptions

Grid = list[tuple[int, list[Any]]]  # The rows that are not blank, each with its number.

TOP = 50  # Rows searched for the header and the delimiter
_MOST_EXTRA_ROWS = 2
_NAME_WORDS = 3  # The most in a column's name, unless it is a question
_STATEMENT_WORDS = 5
_FIELD_NAMES = {name for names in USUAL_NAMES.values() for name in names}
_NUMBER_OR_DATE = re.compile(r"\d[\d.,:/ TZ+-]*")
# What Qualtrics and SurveyMonkey write under a question.
_SURVEY_MARK = re.compile(r'\{"ImportId":|Open-Ended Response$')
_PROMPT = re.compile(r"(?i)(?:Q?\d+\W+)?(?:please )?(?:describe|explain|tell us|rate|share your)\b|.*[:：]$")
_NAME_WORD = re.compile(
    r"(?i)\b(?:id|name|user|customer|email|date|time|type|category|label|score|rating|title|text|review|"
    r"comment|feedback|answer|response|question|message|description|note|opinion|reason|remark|suggestion|"
    r"summary|pro|con|q\d+)s?\b"
)


def text_names(options: ReadOptions) -> set[str]:
    """A number names a column of a table that has no header."""
    named = options.text_column and not options.text_column.isdecimal()
    return {normal(options.text_column or "")} if named else set(USUAL_NAMES["text"])


def names_text(row: list[Any], names: set[str]) -> bool:
    return any(isinstance(cell, str) and normal(cell[:500]) in names for cell in row)


def grid_rows(grid: Grid, unit: str, options: ReadOptions, sheet: str | None = None) -> Rows:
    """Name the columns, and make a record of each row under the header."""
    if not grid:
        return Rows([], [], [], sheet)
    width = max(len(row) for _, row in grid[:TOP])
    top = [[*map(cell_text, row), *[""] * (width - len(row))] for _, row in grid[:TOP]]
    start, doubtful = _header_index(top, options)
    if start is None:
        header, end = [""] * max(len(row) for _, row in grid), 0
    else:
        header, end = top[start][: len(grid[start][1])], start + 1
        while end <= start + _MOST_EXTRA_ROWS and _extends_header(top[start], top[end:]):
            end += 1
    labels = top[start + 1] if start is not None and end > start + 1 else [""] * len(header)
    columns: dict[str, str] = {}
    for number, (cell, label) in enumerate(zip(header, labels, strict=False), 1):
        name = " ".join((label if normal(label) in _FIELD_NAMES else cell or label).split()) or str(number)
        columns[f"{name} ({number})" if name in columns else name] = label
    rows = Rows(list(columns), [], [], sheet, labels=columns, doubtful_header=doubtful)
    repeated = [row for _, row in grid[start or 0 : end]]  # Joined exports repeat their header.
    for number, row in grid[end:]:
        if len(row) > len(header) and any(map(cell_text, row[len(header) :])):
            raise ValueError(
                f"The row at {unit} {number} has {len(row)} cells and the header has {len(header)}. "
                "Put quotation marks around a cell that holds the delimiter."
            )
        if row not in repeated:
            rows.records.append(dict(zip(columns, row, strict=False)))
            rows.places.append(f"{unit} {number}")
    return rows


def _header_index(top: list[list[str]], options: ReadOptions) -> tuple[int | None, str]:
    """Find the header under any title rows. If there is none, also give a first row that might be one."""
    names = text_names(options)
    filled = [list(filter(None, row)) for row in top]
    width = median_high(map(len, filled[len(filled) // 2 :]))
    # A title, unlike a header, leaves columns empty. An index column has no name.
    full = next(at for at, cells in enumerate(filled) if len(cells) + (not top[at][0]) >= width)
    for at, cells in enumerate(filled):
        if not names_text(cells, names) or len(cells) < min(2, width):
            continue
        # Further down, "review" may be only a value, so a header needs more to show for itself.
        known = sum(normal(cell[:500]) in _FIELD_NAMES for cell in cells)
        stands_out = known > 1 or len(cells) > len(filled[full]) or (width == 1 and at <= 3)
        if at <= full or (stands_out and not any(map(_is_value, cells))):
            return at, ""
    for at in range(max(0, full - 1), min(full + _MOST_EXTRA_ROWS + 1, len(top))):
        if at and any(map(_SURVEY_MARK.match, top[at])):
            return min(at - 1, full), ""
    is_header = _is_header(top[full], top[full + 1 :])
    if is_header is None and not (options.text_column or "").isdecimal():
        return None, ", ".join(filled[full])
    return full if is_header else None, ""


def _is_header(row: list[str], below: list[list[str]]) -> bool | None:
    """Judge a row that names no text column by how it differs from the rest. None if it could be either."""
    columns = [(cell, [other[at] for other in below if other[at]]) for at, cell in enumerate(row) if cell]
    # The next row may still be the header's.
    over_figures = [cell for cell, rest in columns if _are_figures(rest[1:] or rest) and not is_missing(cell)]
    if 2 * sum(not _NUMBER_OR_DATE.fullmatch(cell) for cell in over_figures) > len(over_figures):
        return True
    cell, rest = max(columns, key=lambda column: sum(map(len, column[1] or [column[0]])))
    if 3 * sum(bool(_NUMBER_OR_DATE.fullmatch(cell)) for cell, _ in columns) >= len(columns):
        return False
    asks = cell.endswith(("?", "？")) and 4 * sum(other.endswith(("?", "？")) for other in rest) <= len(rest)
    names = [name for name, others in columns if not _is_value(name) and name not in others]
    # "Slow response" may be a name or a verdict, unless other names stand beside it.
    if asks or _PROMPT.match(cell[:1000]) or any(_is_name(name) for name in names if name != cell):
        return True
    if _is_value(cell) or any(first in others for first, others in columns):
        return False
    # One word is a name, unless it is alone above other single words, such as "Excellent".
    if length_in_words(cell) == 1 and (len(columns) > 1 or all(length_in_words(other) > 1 for other in rest)):
        return True
    return True if _is_name(cell) and (cell.istitle() or " " not in cell) else None


def _extends_header(header: list[str], rows: list[list[str]]) -> bool:
    """Whether the first of `rows` words the header's questions, or is its second tier."""
    if not rows:
        return False
    row, *below = rows
    if any(map(_SURVEY_MARK.match, row)):
        return True
    if any(map(_NUMBER_OR_DATE.fullmatch, row)):
        return False
    below = [other for other in below if not any(map(_SURVEY_MARK.match, other))]
    cells = [(at, cell) for at, cell in enumerate(row) if not is_missing(cell)]
    names = sum(normal(cell) == normal(header[at]) or normal(cell) in _FIELD_NAMES for at, cell in cells)
    over_figures = sum(_are_figures([other[at] for other in below if other[at]]) for at, _ in cells)
    return names > 0 and names + over_figures > 1


def _are_figures(cells: list[str]) -> bool:
    return bool(cells) and all(map(_NUMBER_OR_DATE.fullmatch, cells))


def _is_name(cell: str) -> bool:
    return length_in_words(cell) <= _NAME_WORDS and bool(_NAME_WORD.match(re.split("[ _]", cell)[-1]))


def _is_value(cell: str) -> bool:
    """A number, a date or a statement."""
    fewest = 1 if cell.endswith(("!", "。")) else 2 if cell.endswith(".") else _STATEMENT_WORDS
    return bool(_NUMBER_OR_DATE.fullmatch(cell)) or length_in_words(cell[:1000]) >= fewest
