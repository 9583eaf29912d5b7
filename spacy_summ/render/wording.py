"""The words that every format uses for sources, places and counts."""

import re
from collections.abc import Sequence

from ..source import Source

# Colour sequences, control characters other than whitespace, and overrides of the writing direction.
CONTROLS = re.compile(r"\x1b\[[0-9;]{0,30}m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Drop control codes."""
    return text if text.isprintable() else CONTROLS.sub("", text)


def one_line(text: str) -> str:
    """Drop control codes and collapse whitespace."""
    return " ".join(printable(text).split())


def counted(number: int, noun: str) -> str:
    """Such as "1 review" or "1,200 reviews"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def source_noun(sources: Sequence[Source]) -> str:
    """Sources with ratings are reviews."""
    return "review" if any(source.rating is not None for source in sources) else "source"


def source_name(source: Source) -> str:
    """Give the id, worded so that a bare number is understood."""
    name = one_line(source.id or "")
    return f"source {name}" if name.isdecimal() else name


def source_label(source: Source) -> str:
    """Give the title, or else the id."""
    return one_line(source.title or "") or source_name(source)


def day(source: Source) -> str:
    """Give the date without its time."""
    return (source.date or "")[:10]


def clock(seconds: float) -> str:
    """Such as "12:40" or "1:02:03"."""
    minutes, second = divmod(int(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"


def group_name(name: str) -> str:
    """Give the heading of a group, whose value may be blank."""
    return one_line(name) or "(blank)"
