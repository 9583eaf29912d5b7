"""Settings of the readers."""

from dataclasses import dataclass

from .paths import SUFFIXES

DATE_ORDERS = ("dmy", "mdy", "ymd")


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """How to read files. A column left at None is found by its name, and "" turns it off."""

    text_column: str | None = None
    id_column: str | None = None
    title_column: str | None = None
    date_column: str | None = None
    rating_column: str | None = None
    date_order: str | None = None
    sheet: str | None = None
    input_format: str | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not isinstance(value, str | None):
                raise TypeError(f"{name} is {type(value).__name__}, not a string. Give a string or None.")
        for name, known in (("date_order", DATE_ORDERS), ("input_format", tuple(SUFFIXES))):
            if (value := getattr(self, name)) not in (None, *known):
                raise ValueError(f"The {name} {value!r} is unknown. Give one of {', '.join(known)}.")
