"""Texts and dates as people and spreadsheets write them."""

import datetime
import math
import re
from contextlib import suppress
from functools import cache
from typing import Any

from .options import DATE_ORDERS

_MISSING = {"", "-", "--", "–", "—", "?", "na", "n/a", "#n/a", "#div/0!", "nan", "nat", "none", "null", "\\n"}
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d(?!\d)")
_YEAR_OR_MONTH = re.compile(r"[12]\d{3}(-(0[1-9]|1[0-2]))?")
_NUMERIC_DATE = re.compile(r"(\d{1,4})([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d?)(?!\d)\.?(.*)")
_FOREIGN_DATE = re.compile(r"[^\W\d][.,]? \d{4}(?![\d./-])|\d{4} ?[年년]")  # The month is a word.
_SPREADSHEET_EPOCH = datetime.datetime(1899, 12, 30)
# A part of a date that comes out differently under these two defaults was not in the text.
_DEFAULTS = (datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 2))


def cell_text(value: Any) -> str:
    """Spell a cell as its spreadsheet shows it: 7, not 7.0."""
    if isinstance(value, str):
        return value.strip()
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def is_missing(text: str) -> bool:
    """Whether a cell stands for no value, as "n/a" does."""
    return text.lower() in _MISSING


def leading_date(text: str) -> str | None:
    """Give the ISO day that a file name or a time stamp starts with."""
    with suppress(ValueError):
        return datetime.date.fromisoformat(match[0]).isoformat() if (match := _ISO_DAY.match(text)) else None
    return None


class DateColumn:
    """Reads the dates of one column, where 13/01/2024 settles what 01/02/2024 means."""

    def __init__(self, texts: list[str], order: str | None = None) -> None:
        self.orders = [order] if order else list(DATE_ORDERS)
        self.parsed: dict[str, str | None] = {}
        for match in map(_NUMERIC_DATE.fullmatch, dict.fromkeys(texts)):
            if match and len(self.orders) > 1 and len(match[1]) <= 2:
                self.orders = list(self._readings(match)) or self.orders

    def parse(self, text: str) -> str | None:
        """Give the ISO form of one of the column's cells."""
        if text not in self.parsed:
            self.parsed[text] = None if is_missing(text) else self._parse(text)
        return self.parsed[text]

    def _parse(self, text: str) -> str:
        spelled = text
        if match := _NUMERIC_DATE.fullmatch(text):
            days = sorted(set(self._readings(match).values()))
            if len(days) > 1:
                raise ValueError(
                    f"The date {text!r} could be {' or '.join(days)}. "
                    f"Say which with --date-order {' or '.join(self.orders)}."
                )
            if not days:
                raise ValueError(
                    f"The date {text!r} is no date in {' or '.join(self.orders)} order. Correct it."
                )
            spelled = days[0] + match[5]
        try:
            return _unambiguous_date(spelled)
        except (ValueError, OverflowError):
            raise ValueError(
                f'The date {text[:40]!r} cannot be read. Write it as 2024-03-01, or pass --date-column "".'
            ) from None

    def _readings(self, match: re.Match[str]) -> dict[str, str]:
        """Give the day that a date in figures means under each order that is still possible."""
        first, separator, second, third = match.groups()[:4]
        orders = self.orders
        if len(first) > 2:
            orders = ["ymd"]
        elif len(orders) > 1:
            # By custom, dots put the day first, and only dashes put a short year first.
            usual = {".": ["dmy"], "/": ["dmy", "mdy"]}.get(separator, orders)
            orders = [order for order in orders if order in usual]
        readings = {}
        for order in orders:
            parts = dict(zip(order, map(int, (first, second, third)), strict=True))
            year = parts["y"] + (0 if parts["y"] > 99 else 2000 if parts["y"] < 69 else 1900)
            with suppress(ValueError):
                readings[order] = datetime.date(year, parts["m"], parts["d"]).isoformat()
        return readings


def _unambiguous_date(text: str) -> str:
    if _YEAR_OR_MONTH.fullmatch(text):
        return text
    if re.fullmatch(r"[2-7]\d{4}([.,]\d+)?", text):
        seconds = round(float(text.replace(",", ".")) * 86400)
        return _iso(_SPREADSHEET_EPOCH + datetime.timedelta(seconds=seconds))
    if re.fullmatch(r"\d{9,10}(\d{3})?", text):
        return _iso(datetime.datetime.fromtimestamp(int(text[:-3] if len(text) > 10 else text), datetime.UTC))
    with suppress(ValueError):
        return _iso(datetime.datetime.fromisoformat(text))
    if len(text) > 100 or re.fullmatch(r"\d{1,7}", text):
        raise ValueError(text)

    return _date_in_words(text)


def _date_in_words(text: str) -> str:
    # Both libraries are slow to import, and most tables need neither.
    from dateutil import parser

    try:
        one, other = (parser.parse(text, default=default, ignoretz=True) for default in _DEFAULTS)
    except ValueError:
        moment = _any_language().get_date_data(text).date_obj if _FOREIGN_DATE.search(text) else None
        if moment is None:
            raise
        return _iso(moment)
    # Figures in an unusual layout, such as "9:30 01/02/2024", would be taken month first.
    day_first = not text[:4].isdigit() and parser.parse(text, default=one, ignoretz=True, dayfirst=True)
    if one.year != other.year or day_first not in (False, one):
        raise ValueError(text)
    return _iso(one) if one == other else one.isoformat()[: 7 if one.month == other.month else 4]


@cache
def _any_language() -> Any:
    from dateparser.date import DateDataParser

    return DateDataParser(settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]})


def _iso(moment: datetime.datetime) -> str:
    """Spreadsheets store a plain day as its midnight."""
    return (moment.date() if moment.time() == datetime.time() else moment).isoformat()
