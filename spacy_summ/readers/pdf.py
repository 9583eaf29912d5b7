"""The text layer of a PDF, put back into paragraphs."""

import ctypes
import math
import re
import threading
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import Any, NamedTuple

from ..extras import require
from ..source import Source
from .limits import unreadable
from .paths import some

_PDFIUM = threading.Lock()  # PDFium is not thread-safe, even across documents.
_HYPHEN = "\ufffe"  # PDFium's mark for a hyphen at the end of a line
_LINE = re.compile(f"[^\\s{_HYPHEN}][^\\r\\n{_HYPHEN}]*{_HYPHEN}?")
_SPLIT_WORD = re.compile(rf"\b(\w+){_HYPHEN} ?(\w+)")
_BULLET = re.compile(r"[•◦▪‣●■\uf0a7\uf0b7]\s*")
_SENTENCE_END = re.compile(r"[.!?:。！？؟][\"'”’)]?$")
_PAGE_NUMBER = re.compile(r"[-– ]*([Pp]age )?\d{1,3}( ?(of|/) ?\d+)?[-– ]*|[ivx]+")
_RIGHT_TO_LEFT = re.compile("[\u05d0-\u06ff]{3}")
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}


class Line(NamedTuple):
    """A printed line. Lengths are in points, and `baseline` grows up the page."""

    text: str
    page: int
    left: float
    right: float
    baseline: float
    size: float
    fonts: frozenset[bytes]


def parse_pdf(data: bytes, name: str) -> Source:
    """Keep the text without running heads and page numbers. `name` is for warnings."""
    pdfium = require("pypdfium2", extra="files")
    pages, scanned = [], []
    try:
        with _PDFIUM, pdfium.PdfDocument(data) as document:
            for number, page in enumerate(document, 1):
                pages.append(list(_lines(pdfium.raw, page.get_textpage(), number)))
                # A scanner may stamp a line of real text on its picture of the page.
                if len(pages[-1]) <= 1 and any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])):
                    scanned.append(number)
                page.close()
    except pdfium.PdfiumError:
        raise unreadable("PDF") from None
    if not any(pages) or (
        len(scanned) == len(pages) and all(len(line.text) < 40 for p in pages for line in p)
    ):
        raise ValueError("It has no text layer, so it is probably scanned. Run OCR on it first.")
    if scanned:
        warnings.warn(
            f"{name}: Pages that are only pictures need OCR to be read: {some(scanned)}.", stacklevel=2
        )
    text = "\n\n".join(_paragraphs(_without_margins(pages)))
    if _RIGHT_TO_LEFT.search(text):
        warnings.warn(
            f"{name}: In right-to-left text, a PDF may reverse figures and Latin words. Check them.",
            stacklevel=2,
        )
    return Source(_join_split_words(text.translate(_LIGATURES)))


def _lines(raw: Any, text_page: Any, page: int) -> Iterator[Line]:
    text = text_page.get_text_range(errors="replace")
    x, y, font = ctypes.c_double(), ctypes.c_double(), ctypes.create_string_buffer(128)
    matrix = raw.FS_MATRIX()
    offset = previous = 0  # PDFium counts UTF-16 units.
    for match in _LINE.finditer(text):
        offset += _units(text[previous : match.start()])
        previous, line = match.start(), match[0].rstrip()
        first, middle, last = (
            raw.FPDFText_GetCharIndexFromTextIndex(text_page, offset + _units(line[:index]))
            for index in (0, line.rfind(" ", 0, len(line) // 2) + 1, len(line) - 1)
        )
        boxes, sizes, fonts = [], [], set()
        for index in (max(first, 0), max(middle, 0), max(last, 0)):
            boxes.append(text_page.get_charbox(index))
            raw.FPDFText_GetMatrix(text_page, index, matrix)
            sizes.append(raw.FPDFText_GetFontSize(text_page, index) * math.hypot(matrix.c, matrix.d))
            raw.FPDFText_GetFontInfo(text_page, index, font, len(font), None)
            fonts.add(font.value)
        raw.FPDFText_GetCharOrigin(text_page, middle, x, y)
        left, right = min(box[0] for box in boxes), max(box[2] for box in boxes)
        size = max(median(sizes), 1)
        yield Line(
            _mend_lam_alef(raw, text_page, line, offset), page, left, right, y.value, size, frozenset(fonts)
        )


def _mend_lam_alef(raw: Any, text_page: Any, line: str, offset: int) -> str:
    """PDFium reverses Arabic's lam-alef ligature. Its two letters are known by sharing one box."""

    def mend(pair: re.Match[str]) -> str:
        start = offset + _units(line[: pair.start()])
        indices = (raw.FPDFText_GetCharIndexFromTextIndex(text_page, start + step) for step in (0, 1))
        one, other = (text_page.get_charbox(max(index, 0)) for index in indices)
        return pair[0][::-1] if one == other else pair[0]

    return re.sub("[\u0622\u0623\u0625\u0627]\u0644", mend, line)


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _without_margins(pages: list[list[Line]]) -> list[Line]:
    """Drop page numbers, and lines that recur in one place at the top or foot of half the pages."""

    def keys(line: Line) -> set[tuple[str, int, int]]:
        """A running head is the same on each page, but for a number that keeps step with the pages."""
        height, shape = round(line.baseline / 3), re.sub(r"\d+", "#", line.text)
        numbers = map(int, re.findall(r"\d{1,5}", line.text))
        return {(line.text, height, 0), *((shape, height, number - line.page) for number in numbers)}

    edges: set[Line] = set()
    for lines in pages:
        by_height = sorted(lines, key=lambda line: line.baseline)
        edges.update(by_height[:2], by_height[-2:])
    counts = Counter(key for line in edges for key in keys(line))
    often = max(2, len(pages) * 0.4)
    margins = {
        line
        for line in edges
        if _PAGE_NUMBER.fullmatch(line.text)
        or (max(counts[key] for key in keys(line)) >= often and not _SENTENCE_END.search(line.text))
    }
    everything = [line for lines in pages for line in lines]
    return [line for line in everything if line not in margins] or everything


def _paragraphs(lines: list[Line]) -> Iterator[str]:
    steps = [(a.baseline - b.baseline) / b.size for a, b in pairwise(lines) if a.page == b.page]
    steps = sorted(step for step in steps if 0.6 < step < 3)
    leading = steps[len(steps) // 4] if steps else 1.2
    paragraphs = [current := [lines[0]]]
    for index, line in enumerate(lines[1:], 1):
        if _starts_paragraph(lines[index - 1], line, lines[max(0, index - 4) : index + 4], leading):
            # A footnote or a figure can come between the halves of a sentence.
            halves = (
                lines
                for lines in reversed(paragraphs[-12:])
                if len(lines) > 1 and _continues(lines[-1], line)
            )
            if not (current := next(halves, [])):
                paragraphs.append(current)
        current.append(line)
    for paragraph in paragraphs:
        text = " ".join(line.text for line in paragraph)
        yield text[bullet.end() :] if (bullet := _BULLET.match(text)) else text


def _same_size(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) < 0.06 * other.size


def _continues(above: Line, line: Line) -> bool:
    return line.text[0].islower() and not _SENTENCE_END.search(above.text) and _same_size(above, line)


def _starts_paragraph(above: Line, line: Line, near: list[Line], leading: float) -> bool:
    if _BULLET.match(line.text):
        return True
    step = above.baseline - line.baseline if above.page == line.page else -math.inf
    split_word = above.text.endswith(_HYPHEN) and _same_size(above, line)
    if split_word or abs(step) < 0.7 * max(above.size, line.size) or _continues(above, line):
        return False
    if above.fonts.isdisjoint(line.fonts) or not _same_size(above, line) or step > 1.25 * leading * line.size:
        return True
    # The line above ended by choice if the next word would have fitted on it.
    width = max(other.right - other.left for other in near)
    first_word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
    room = width - (above.right - above.left) - first_word
    return room > (2 * line.size if _SENTENCE_END.search(above.text) else width / 4)


def _join_split_words(text: str) -> str:
    """Join "infor-mation" and keep "well-known", by the words that the document uses elsewhere."""
    words = set(re.findall(r"\w+(?:-\w+)*", _SPLIT_WORD.sub(" ", text).lower()))

    # Word processors break only at hyphens that were typed, so one known half then shows a compound.
    hyphenates = any((head + tail).lower() in words for head, tail in _SPLIT_WORD.findall(text))

    def join(match: re.Match[str]) -> str:
        head, tail = match[1].lower(), match[2].lower()
        known = sum(len(half) > 2 and half in words for half in (head, tail))
        compound = f"{head}-{tail}" in words or known > hyphenates
        keep = not match[2].islower() or (compound and head + tail not in words)
        return match[1] + "-" * keep + match[2]

    return _SPLIT_WORD.sub(join, text).replace(_HYPHEN, "-")
