"""Points out: text, JSON, Markdown, HTML and CSV."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..source import Source
from .formats import check_format, escape_cell, escape_markdown, join_groups, to_json
from .point_view import PointsView, ShownPoint
from .wording import group_name

FORMATS = ("text", "json", "markdown", "html", "csv")
_WIDEST_PADDED_QUOTE = 60
_SHARES_IN_LINE = 6
_CSV_COLUMNS = ("polarity", "label", "count", "rating", "quote", "source", "n_sources", "unplaced")


def render_points(data: dict[str, Any], sources: Sequence[Source], format: str = "text") -> str:
    """Give `Points.to_dict()` as a document in one of `FORMATS`."""
    check_format(format, FORMATS)
    if format == "json":
        return to_json(data)
    if format == "csv":
        return _csv(list(_csv_rows(data)), _CSV_COLUMNS)
    view = PointsView(data, sources)
    if format == "html":
        from .html import points_page  # Jinja is slow to import.

        return points_page({None: view})
    return _markdown(view, "##") if format == "markdown" else _text(view)


def render_point_groups(
    groups: Mapping[str, tuple[dict[str, Any], Sequence[Source]]], format: str = "text"
) -> str:
    """Give each named group's `Points.to_dict()` and sources as one document."""
    check_format(format, FORMATS)
    if format == "json":
        return to_json([{"group": name, **data} for name, (data, _) in groups.items()])
    if format == "csv":
        rows = [{"group": name, **row} for name, (data, _) in groups.items() for row in _csv_rows(data)]
        return _csv(rows, ("group", *_CSV_COLUMNS))
    views = {name: PointsView(*group) for name, group in groups.items()}
    if format == "html":
        from .html import points_page

        return points_page(views)
    if format == "markdown":
        return join_groups({name: _markdown(view, "###") for name, view in views.items()}, format)
    return join_groups({name: _text(view) for name, view in views.items()}, format)


def _text(view: PointsView) -> str:
    count_width = max((len(f"{point.total.part:,}") for point in view.points), default=0)
    label_width = max((len(point.label) for point in view.points), default=0)
    quote_width = min(max((len(point.quote) + 2 for point in view.points), default=0), _WIDEST_PADDED_QUOTE)
    lines = []
    for heading, points in view.parts:
        lines.append(heading)
        for point in points:
            count = f"{point.total.part:,}".rjust(count_width)
            cells = [
                count,
                point.label.ljust(label_width),
                f'"{point.quote}"'.ljust(quote_width),
                point.rating,
            ]
            shares = point.listed_shares
            rows = [shares[i : i + _SHARES_IN_LINE] for i in range(0, len(shares), _SHARES_IN_LINE)]
            if len(rows) == 1:
                cells += rows.pop()
            lines.append("  ".join(["", *filter(None, cells)]).rstrip())
            lines += ["  ".join(["", " " * count_width, *row]) for row in rows]
    return "\n".join([*lines, ""] * bool(lines) + [view.tally, ""])


def _markdown(view: PointsView, hashes: str) -> str:
    parts = [f"{hashes} {heading}\n\n{_table(points, view.noun)}" for heading, points in view.parts]
    return "\n".join([*parts, f"{view.tally}\n"])


def _table(points: list[ShownPoint], noun: str) -> str:
    columns = {
        f"{noun.capitalize()}s": [f"{point.total.part:,}" for point in points],
        "Point": [point.label for point in points],
        "Quotation": [f"“{point.quote}”" for point in points],
        "Rating": [point.rating for point in points],
        "Share": [", ".join(point.listed_shares) for point in points],
    }
    filled = [[name, *map(escape_markdown, cells)] for name, cells in columns.items() if any(cells)]
    header, *rows = zip(*filled, strict=True)
    rule = ["--:"] + ["---"] * (len(header) - 1)
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, rule, *rows))


def _csv_rows(data: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """A row for each point. Without points, one row still gives the totals."""
    totals = {"n_sources": data["n_sources"], "unplaced": data["unplaced"]}
    if not data["points"]:
        yield totals
    for point in data["points"]:
        row = totals | {name: point[name] for name in ("polarity", "label", "count")}
        row["rating"] = None if point["rating"] is None else round(point["rating"], 2)
        row["quote"], row["source"] = point["quote"]["text"], point["quote"]["source"]
        for value, (count, of) in (point["by"] or {}).items():
            name = group_name(str(value))
            for column, number in ((f"count {name}", count), (f"of {name}", of)):
                row[column] = row.get(column, 0) + number  # Two values can differ in whitespace alone.
        yield row


def _csv(rows: list[dict[str, Any]], first_columns: Sequence[str]) -> str:
    columns = list(dict.fromkeys([*first_columns, *(name for row in rows for name in row)]))
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerow(columns)
    writer = csv.DictWriter(file, columns, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(
            {key: escape_cell(cell) if isinstance(cell, str) else cell for key, cell in row.items()}
        )
    return file.getvalue()
