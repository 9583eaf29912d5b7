"""Headings, paragraphs and list items, joined into one text with its marks."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..source import Mark, Source

BULLET = "- "
# Thai, Lao, Burmese, Khmer, Chinese and Japanese, where a line's end is no space.
UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u30ff\u3400-\u9fff\uff00-\uff9f]")


class Block(NamedTuple):
    """A paragraph, a heading of some `level`, or a list item whose text starts with its marker.

    `pages` holds (offset in the text, page) for each place where the page changes.
    """

    text: str
    level: int = 0
    is_item: bool = False
    pages: tuple[tuple[int, int], ...] = ()


def join_blocks(blocks: Iterable[Block], *, title: str | None = None, date: str | None = None) -> Source:
    """Put a blank line between blocks, but only a line break between a list's lead-in and its items."""
    parts: list[str] = []
    marks: list[Mark] = []
    length, page, in_list = 0, None, False
    for block in blocks:
        if not block.text.strip():
            continue
        if parts:
            parts.append("\n" if in_list and block.is_item and not block.level else "\n\n")
            length += len(parts[-1])
        text = one_line(block.text) if block.level else block.text
        for offset, number in block.pages:
            if number != page:
                marks.append(Mark(length + offset, "page", page := number))
        if block.level:
            marks.append(Mark(length, "section", text, block.level))
        parts.append(text)
        length += len(text)
        in_list = not block.level and (block.is_item or text.endswith((":", "：")))
    return Source("".join(parts), title=one_line(title or "") or None, date=date, marks=tuple(marks))


def opening_heading(blocks: list[Block]) -> str | None:
    """The top-level heading that a document starts with, which is its title."""
    return next((block.text if block.level == 1 else None for block in blocks if block.text.strip()), None)


def one_line(text: str) -> str:
    """Collapse all white space."""
    return " ".join(text.split())
