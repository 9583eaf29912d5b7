"""From a PDF's lines to its paragraphs."""

import math
import re
from itertools import pairwise

from .blocks import BULLET, UNSPACED, Block
from .pdf_margins import SENTENCE_END
from .pdf_type import Line

Paragraph = list[Line]

NUMBER = re.compile(r"(?:((?:\d{1,2}|[A-Z])(?:\.\d{1,2})+|\d{1,2})\.?|[IVX]{1,5}\.|[A-Z]\.) +(?=[^\W\d_a-z])")
LABEL = re.compile(r"[^\W\d_]{3,12} (?:\d{1,3}[A-Z]?|[IVX]{1,5}|[A-Z])(?:[.:]| [-–—]|$)")
CAPTION = re.compile(
    r"(?i)(fig(ure|ura)?|tab(le|elle|leau|la)?|abb(ildung)?|algorithm|listing|theorem|lemma|corollary"
    r"|proposition|definition|example|proof|remark|claim)\.? ?[\dIVX]"
)
_BULLET = re.compile(r"[•◦▪‣●■○➢]\s*")
_ITEM = re.compile(r"(?:[-–*]|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]) (?=\S)")
_REFERENCE = re.compile(r"\[\w{1,8}\] [A-Z]")
_CONTENTS_ENTRY = re.compile(r"(\. ?){4} ?\d+$")
_WORD = re.compile(r"\w+(?:-\w+)*")
_HEAD, _TAIL = re.compile(r"\b(\w+)[-‐\xad]$"), re.compile(r"\w+")
_LEAST_PROSE_WORDS = 5  # in a full line
_MOST_INTERRUPTIONS = 150  # paragraphs of footnotes, tables and captions between the halves of a sentence


def paragraphs(lines: list[Line]) -> list[Paragraph]:
    """Group lines by their spacing, indents and fonts."""
    steps = [(a.baseline - b.baseline) / b.style.size for a, b in pairwise(lines) if a.page == b.page]
    steps = sorted(step for step in steps if 0.6 < step < 3)
    leading = steps[len(steps) // 4] if steps else 1.2
    found = [current := [lines[0]]]
    for index, line in enumerate(lines[1:], 1):
        if _starts_paragraph(current, line, lines[max(0, index - 4) : index + 4], leading):
            current = _broken_off(found, line)
        if not current:
            found.append(current)
        current.append(line)
    return found


def _same_size(one: Line, other: Line) -> bool:
    return abs(one.style.size - other.style.size) < 0.06 * other.style.size


def _width(line: Line) -> float:
    return line.right - line.left


def _broken_off(found: list[Paragraph], line: Line) -> Paragraph:
    """The paragraph that a line goes on with. No other prose in the line's font may lie between them."""
    for half in reversed(found[-_MOST_INTERRUPTIONS:]):
        if half[-1].styles.isdisjoint(line.styles) or CAPTION.match(half[0].text):
            continue
        if _resumes(half, line):
            return half
        if len(half) > 1 and len(half[0].text.split()) >= _LEAST_PROSE_WORDS:
            break
    return []


def _resumes(half: Paragraph, line: Line) -> bool:
    """Whether a line takes up a sentence that the end of a column, a footnote or a figure broke off."""
    last = half[-1]
    if SENTENCE_END.search(last.text) or not _same_size(last, line) or line.has_cells or last.has_cells:
        return False
    moved_on = 0 < line.page - last.page <= 2 or (line.page == last.page and line.left > last.right)
    is_full = _width(last) >= 0.85 * max(map(_width, [*half[-2:], line]))
    is_full = is_full and len(last.text.split()) >= _LEAST_PROSE_WORDS
    if line.text[0].islower() and not _ITEM.match(line.text):
        return is_full and (moved_on or (len(half) > 1 and line.page == last.page))
    return (
        moved_on
        and is_full
        and last.style == line.style
        and len(half) > 1
        and (last.text[-1].islower() or last.text[-1] == ",")
        and abs(_width(line) - _width(last)) < 0.5 * line.style.size
        and not (_BULLET.match(line.text) or _ITEM.match(line.text))
    )


def _starts_paragraph(current: Paragraph, line: Line, near: list[Line], leading: float) -> bool:
    above, size = current[-1], line.style.size
    ended = bool(SENTENCE_END.search(above.text))
    if _BULLET.match(line.text) or _CONTENTS_ENTRY.search(above.text):
        return True
    if _BULLET.fullmatch(above.text):
        return False
    if _ITEM.match(line.text) and (ended or above.text.endswith((";", "; and", "; or")) or _is_item(current)):
        return True
    step = above.baseline - line.baseline if above.page == line.page else -math.inf
    if abs(step) < 0.7 * max(above.style.size, size) and line.left >= above.left:
        return line.left - above.right > size
    is_below = 0 < step <= 1.25 * leading * size
    if _same_size(above, line) and not ended and not (above.has_cells and line.has_cells):
        goes_on = line.text[0].islower() or _HEAD.search(above.text)
        if goes_on and (is_below or (len(above.text) > 25 and not above.styles.isdisjoint(line.styles))):
            return False
    if above.has_cells or line.has_cells or not _same_size(above, line) or (step > 0 and not is_below):
        return True
    if {style[2:] for style in above.styles}.isdisjoint(style[2:] for style in line.styles):
        return True
    if above.styles.isdisjoint(line.styles) and len(above.styles) == 1 == len(current):
        return True
    if ended and not above.style.bold and all(style.bold for style in line.styles):
        return True
    if ended and (_REFERENCE.match(line.text) or (is_below and _is_indented(current, line))):
        return True
    if is_below and not ended and above.styles == line.styles == {line.style} and line.style.bold:
        return bool(NUMBER.match(line.text) or LABEL.match(line.text) or LABEL.fullmatch(above.text))
    # The line above ended by choice if the next word would have fitted on it.
    beside = [other for other in near if other.left < above.right and other.right > above.left]
    width = max(map(_width, [above, *beside]))
    start = min(other.left for other in [above, *beside])
    first_word = 1 if UNSPACED.match(line.text) else len(line.text.split()[0]) + 1
    indent = above.left - start if above.left - start < 5 * size else 0
    room = width - _width(above) - indent - _width(line) * first_word / len(line.text)
    return room > (2 * size if ended else width / 4)


def _is_item(paragraph: Paragraph) -> bool:
    return bool(_BULLET.match(paragraph[0].text) or _ITEM.match(paragraph[0].text))


def _is_indented(current: Paragraph, line: Line) -> bool:
    """The second line of a list item or a reference is indented too, but starts nothing."""
    return len(current) > 1 and 0.7 < (line.left - current[-1].left) / line.style.size < 5


class Joiner:
    """Joins lines. It tells "infor-mation" from "well-known" by the words that the document uses."""

    def __init__(self, found: list[Paragraph]) -> None:
        self.words: set[str] = set()
        split = []
        for paragraph in found:
            head = None
            for line in paragraph:
                words = _WORD.findall(line.text.lower())
                if head and words:
                    split.append(head[1].lower() + words.pop(0))
                head = _HEAD.search(line.text)
                self.words.update(words[:-1] if head else words)
        # Word processors break only at hyphens that were typed.
        self.hyphenates = any(word in self.words for word in split)

    def block(self, paragraph: Paragraph) -> Block:
        """The paragraph's text, with the place of each change of page."""
        parts = [line.text for line in paragraph]
        if bullet := _BULLET.match(parts[0]):
            parts[0] = BULLET + parts[0][bullet.end() :]
        pages, length = [(0, paragraph[0].page)], 0
        for index, (above, line) in enumerate(pairwise(paragraph)):
            parts[index] = self._before(parts[index], parts[index + 1])
            length += len(parts[index].replace("\xad", ""))
            if line.page != above.page:
                pages.append((length, line.page))
        return Block("".join(parts).replace("\xad", ""), is_item=_is_item(paragraph), pages=tuple(pages))

    def _before(self, text: str, following: str) -> str:
        """A line as it must end for the next to be added."""
        if (head := _HEAD.search(text)) and (tail := _TAIL.match(following)):
            return text if self._keeps_hyphen(head[1], tail[0]) else text[:-1]
        is_unspaced = UNSPACED.match(text[-1]) and UNSPACED.match(following)
        return text if is_unspaced or re.search(r"\S[–—/]$| $", text[-2:]) else text + " "

    def _keeps_hyphen(self, head: str, tail: str) -> bool:
        whole, compound = (head + tail).lower(), f"{head}-{tail}".lower()
        if not (head + tail).isalpha() or not (tail.islower() or whole in self.words):
            return True
        if compound in self.words or whole in self.words:
            return whole not in self.words
        known = sum(len(half) > 2 and half.lower() in self.words for half in (head, tail))
        # To join a short prefix can make another word, as "re-sign" does.
        return known == 2 if self.hyphenates else known > 0 or len(head) <= 2
