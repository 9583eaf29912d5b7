"""Which of a PDF's paragraphs are headings, and at what level."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise
from statistics import mode
from typing import NamedTuple

from .blocks import Block
from .pdf_paragraphs import CAPTION, LABEL, NUMBER, Paragraph
from .pdf_type import Style

_NOT_IN_HEADINGS = re.compile(r"[=@{}<>|∈≤≥→←_^☐☒]|(\. ?){4}|^[(\[]|[,;]$")
_CONTENTS_ENTRY = re.compile(r"[^$%]*[^\W\d_][)\]?]?[. ]+\d{1,3}")
_CONTENTS_SAMPLE = 6
_FEW, _MOST = 0.4, 0.75  # shares of the paragraphs in one look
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
    labelled: int  # 2 for "Part IV", 1 for "Item 4"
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
    headings = {
        index: (blocks[index].text, paragraphs[index][0].opening) for index in sorted(found - {title})
    }
    for index, rank in _ranks(headings):
        while enclosing and (
            enclosing[-1][1] >= listed[index] if index in listed else enclosing[-1][0] <= rank
        ):
            enclosing.pop()
        level = listed.get(index) or (enclosing[-1][1] + 1 if enclosing else 1)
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
    if largest is None or sizes[largest] < _LARGER * body.size or NUMBER.match(blocks[largest].text):
        return None
    alike = sum(paragraph[0].style == paragraphs[largest][0].style for paragraph in paragraphs)
    return largest if alike <= 2 or largest == 0 else None


def _bookmarked(blocks: list[Block], bookmarks: list[Bookmark]) -> dict[int, int]:
    """The level of each block that the outline names."""

    def key(text: str, page: int) -> tuple[str, int]:
        return "".join(filter(str.isalpha, NUMBER.sub("", text, 1).casefold())), page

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
            by_look[paragraph[0].opening, block.text.isupper(), _is_numbered(block.text)].append(index)
    standing_out = {index for indices in by_look.values() for index in indices}

    def leads_to_prose(index: int, reach: int = _MOST_STACKED) -> bool:
        for following in range(index + 1, min(index + 1 + reach, len(blocks))):
            text, first = blocks[following].text, paragraphs[following][0]
            if following not in standing_out:
                is_sentence = text.endswith((".", ":", "。")) or blocks[following].is_item
                is_other = first.has_cells or CAPTION.match(text) or text[:1].islower()
                return (len(text) >= _LEAST_PROSE or is_sentence) and not is_other
        return False

    def opens_contents(index: int, sample: int = _CONTENTS_SAMPLE) -> bool:
        following = blocks[index + 1 : index + 1 + sample]
        return sum(bool(_CONTENTS_ENTRY.fullmatch(one.text[-200:])) for one in following) > sample / 2

    def is_above_table(index: int) -> bool:
        following = paragraphs[index + 1 : index + 2]
        return any(one[0].style.bold and not paragraphs[index - 1][-1].has_cells for one in following)

    last_seen = {blocks[index].text: index for index in sorted(standing_out)}
    found: set[int] = set()
    for indices in by_look.values():
        # A table of contents may name a part in the look of its heading.
        indices = [one for one in indices if last_seen[blocks[one].text] == one or not opens_contents(one, 1)]
        if not indices:
            continue
        is_numbered = _is_numbered(blocks[indices[0]].text)
        # Authors and their addresses have looks of their own on the first page.
        is_front = paragraphs[indices[-1]][0].page == paragraphs[0][0].page and not is_numbered
        leading = {index for index in indices if leads_to_prose(index, 1 if is_front else _MOST_STACKED)}
        if len(leading) >= max(2, (_FEW if is_numbered else _MOST) * len(indices)):
            found.update(indices)
        elif leading and (is_numbered or len(leading) >= _FEW * len(indices)):
            # A heading above a table starts where the others do, unlike the table's own heads.
            margin = mode(round(paragraphs[index][0].left) for index in leading)
            aligned = (index for index in indices if abs(paragraphs[index][0].left - margin) < 1)
            found.update(leading, (index for index in aligned if is_above_table(index)))
    short = (index for index in sorted(standing_out) if len(blocks[index].text.split()) <= 3)
    return found | set(islice(filter(opens_contents, short), 1))


def _is_numbered(text: str) -> bool:
    return bool(NUMBER.match(text) or LABEL.match(text))


def _is_worded(text: str, most_words: int) -> bool:
    if len(text) > 10 * most_words or len(text.split()) > most_words or _NOT_IN_HEADINGS.search(text):
        return False
    words = NUMBER.sub("", text, 1)
    return sum(map(str.isalpha, words)) >= max(3 if words == text and text.isascii() else 1, len(words) / 2)


def _stands_out(text: str, paragraph: Paragraph, body: Style) -> bool:
    if len(paragraph) > _MOST_LINES or not _is_worded(text, _MOST_WORDS):
        return False
    if text[0].islower() or not text[0].isalnum() or CAPTION.match(text) or paragraph[0].has_cells:
        return False
    style = paragraph[0].opening
    is_numbered = _is_numbered(text)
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
    return bool((number := NUMBER.match(text)) and "." in (number[1] or ""))


def _ranks(headings: dict[int, tuple[str, Style]]) -> Iterator[tuple[int, _Rank]]:
    """A heading without a number is as deep as the numbered ones that look like it."""
    numbers = {index: NUMBER.match(text) for index, (text, _) in headings.items()}
    depths = {index: (number[1] or "").count(".") for index, number in numbers.items() if number}
    by_style = {headings[index][1]: depths[index] for index in sorted(depths, key=lambda one: -depths[one])}
    # Between sections 4.2 and 4.3, it is below both.
    order = sorted(headings)
    counted = [
        (place, number[1]) for place, index in enumerate(order) if (number := numbers[index]) and number[1]
    ]
    for (start, before), (end, after) in pairwise(counted):
        if before[0].isdigit() and after[0].isdigit() and after != "1":
            depths.update(
                (index, before.count(".") + 1) for index in order[start + 1 : end] if index not in depths
            )
    for index, (text, style) in headings.items():
        label = LABEL.match(text)
        labelled = 0 if not label else 1 if any(map(str.isdigit, label[0])) else 2
        depth = depths.get(index, by_style.get(style, 0))
        yield index, _Rank(round(style.size), style.bold, not style.italic, labelled, text.isupper(), -depth)
