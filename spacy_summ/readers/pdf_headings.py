"""Which of a PDF's paragraphs are headings, and at what level."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from .blocks import Block
from .pdf_paragraphs import Paragraph
from .pdf_words import Style

_NUMBER = re.compile(
    r"(?:((?:\d{1,2}|[A-Z])(?:\.\d{1,2})+|\d{1,2})\.?|[IVX]{1,5}\.|[A-Z]\.) +(?=[^\W\d_a-z])"
)
_LABEL = re.compile(r"[^\W\d_]{3,12} (?:\d{1,3}[A-Z]?|[IVX]{1,5}|[A-Z])(?:[.:]| [-–—]|$)")
_CAPTION = re.compile(
    r"(?i)(fig(ure|ura)?|tab(le|elle|leau|la)?|abb(ildung)?|algorithm|listing|theorem|lemma|corollary"
    r"|proposition|definition|example|proof|remark|claim)\.? ?[\dIVX]"
)
_NOT_IN_HEADINGS = re.compile(r"[=@{}<>|∈≤≥→←_^☐☒]|(\. ?){4}|^[(\[]|[,;]$")
_MOST_LINES, _MOST_WORDS = 3, 18
_LARGER = 1.08
_LEAST_PROSE = 60  # characters
_MOST_STACKED = 4  # headings and short lines between a heading and its first paragraph


class Bookmark(NamedTuple):
    """An entry of the file's own outline."""

    title: str
    page: int
    level: int


class _Rank(NamedTuple):
    """How prominent a heading is. A greater rank encloses a lesser one."""

    size: int
    bold: bool
    upright: bool
    labelled: bool
    capitals: bool
    shallowness: int


def with_headings(
    blocks: list[Block], paragraphs: list[Paragraph], bookmarks: list[Bookmark]
) -> tuple[list[Block], str | None]:
    """Give the blocks with their headings' levels set, and the title."""
    letters: Counter[Style] = Counter()
    for paragraph in paragraphs:
        for line in paragraph:
            letters[line.style] += len(line.text)
    body = letters.most_common(1)[0][0]
    title = _title(blocks, paragraphs, body)
    listed = _bookmarked(blocks, bookmarks)
    found = _by_looks(blocks, paragraphs, body) | listed.keys()
    blocks = list(blocks)
    enclosing: list[tuple[_Rank, int]] = []
    for index in sorted(found - {title}):
        rank = _rank(blocks[index].text, paragraphs[index][0].opening)
        while enclosing and (
            enclosing[-1][1] >= listed[index] if index in listed else enclosing[-1][0] <= rank
        ):
            enclosing.pop()
        level = listed.get(index) or (enclosing[-1][1] + 1 if enclosing else 1)
        if (
            index not in listed
            and rank.shallowness < -1
            and not any(outer.labelled for outer, _ in enclosing)
        ):
            level = -rank.shallowness
        enclosing.append((rank, level))
        blocks[index] = blocks[index]._replace(level=level)
    if title is None:
        return blocks, None
    blocks[title] = blocks[title]._replace(level=1)
    return blocks, blocks[title].text


def _title(blocks: list[Block], paragraphs: list[Paragraph], body: Style) -> int | None:
    """The largest words of the first page, if no later heading is as large."""
    sizes = {
        index: paragraph[0].style.size
        for index, paragraph in enumerate(paragraphs)
        if paragraph[0].page == paragraphs[0][0].page and _is_worded(blocks[index].text, 2 * _MOST_WORDS)
    }
    largest = max(sizes, key=sizes.__getitem__, default=None)
    if largest is None or sizes[largest] < _LARGER * body.size or _NUMBER.match(blocks[largest].text):
        return None
    alike = sum(paragraph[0].style == paragraphs[largest][0].style for paragraph in paragraphs)
    return largest if alike <= 2 or largest == 0 else None


def _bookmarked(blocks: list[Block], bookmarks: list[Bookmark]) -> dict[int, int]:
    """The level of each block that the outline names."""

    def key(text: str, page: int) -> tuple[str, int]:
        return "".join(filter(str.isalpha, _NUMBER.sub("", text, 1).casefold())), page

    levels = {key(bookmark.title, bookmark.page): bookmark.level for bookmark in bookmarks}
    return {
        index: level
        for index, block in enumerate(blocks if levels else [])
        if _is_worded(block.text, 2 * _MOST_WORDS)
        and (level := levels.pop(key(block.text, block.pages[0][1]), 0))
    }


def _by_looks(blocks: list[Block], paragraphs: list[Paragraph], body: Style) -> set[int]:
    """Short paragraphs that stand out and lead to prose, in a look that mostly does so."""
    by_look: dict[object, list[int]] = defaultdict(list)
    for index, (block, paragraph) in enumerate(zip(blocks, paragraphs, strict=True)):
        if _stands_out(block.text, paragraph, body):
            by_look[paragraph[0].opening, block.text.isupper(), bool(_NUMBER.match(block.text))].append(index)
    standing_out = {index for indices in by_look.values() for index in indices}

    def leads_to_prose(index: int) -> bool:
        for following in range(index + 1, min(index + 1 + _MOST_STACKED, len(blocks))):
            text, first = blocks[following].text, paragraphs[following][0]
            if first.has_cells or _CAPTION.match(text):
                return False
            if following not in standing_out:
                is_sentence = text.endswith((".", ":", "。")) or blocks[following].is_item
                return (len(text) >= _LEAST_PROSE or is_sentence) and not text[0].islower()
        return False

    found: set[int] = set()
    for indices in by_look.values():
        leading = [index for index in indices if leads_to_prose(index)]
        if len(leading) >= 0.4 * len(indices):
            is_sure = len(leading) >= max(2, 0.75 * len(indices))
            found.update(indices if is_sure else leading)
        found.update(index for index in leading if _LABEL.match(blocks[index].text))
    return found


def _is_worded(text: str, most_words: int) -> bool:
    letters = sum(map(str.isalpha, text[:300]))
    return (
        len(text) < 10 * most_words
        and len(text.split()) <= most_words
        and letters >= max(3 if text.isascii() else 2, len(text) / 2)
        and not _NOT_IN_HEADINGS.search(text)
    )


def _stands_out(text: str, paragraph: Paragraph, body: Style) -> bool:
    if len(paragraph) > _MOST_LINES or not _is_worded(text, _MOST_WORDS):
        return False
    if text[0].islower() or not text[0].isalnum() or _CAPTION.match(text) or paragraph[0].has_cells:
        return False
    style = paragraph[0].opening
    is_numbered = bool(_NUMBER.match(text) or _LABEL.match(text))
    is_sentence = text.endswith((".", ":", "。")) and len(text.split()) > 4
    if style.size >= _LARGER * body.size:
        return is_numbered or not is_sentence
    styles = {other for line in paragraph for other in line.styles}
    if all(other.bold for other in styles) and not body.bold:
        return style.size >= 0.85 * body.size and (is_numbered or not is_sentence)
    if style.size < 0.75 * body.size or text.endswith((".", ":", "。")) or len(paragraph) > 1 + is_numbered:
        return False
    if text.isupper():
        return is_numbered or (style.size >= 0.85 * body.size and len(text) > 5)
    if style.size < 0.95 * body.size:
        return False
    if body not in styles:
        return is_numbered or all(other.italic for other in styles)
    return bool((number := _NUMBER.match(text)) and "." in (number[1] or ""))


def _rank(text: str, style: Style) -> _Rank:
    number = _NUMBER.match(text)
    depth = 1 + (number[1] or "").count(".") if number else 1
    return _Rank(
        round(style.size), style.bold, not style.italic, bool(_LABEL.match(text)), text.isupper(), -depth
    )
