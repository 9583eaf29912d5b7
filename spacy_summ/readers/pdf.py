"""The text layer of a PDF, put back into paragraphs."""

import ctypes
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
_SPLIT_WORD = re.compile(rf"\b(\w+){_HYPHEN}\s*(\w+)")
_BULLET = re.compile(r"[•◦▪‣●■\uf0a7\uf0b7]\s*")
_SENTENCE_END = re.compile(r"[.!?:。！？؟][\"'”’)]?$")
_PAGE_NUMBER = re.compile(r"[-– ]*(page )?#( ?(of|/) ?#)?[-– ]*|[ivx]+")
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
    return Source(_join_split_words(text.translate(_LIGATURES)))


def _lines(raw: Any, text_page: Any, page: int) -> Iterator[Line]:
    text = text_page.get_text_range(errors="replace")
    x, y, font = ctypes.c_double(), ctypes.c_double(), ctypes.create_string_buffer(128)
    offset = previous = 0  # PDFium counts UTF-16 units.
    for match in _LINE.finditer(text):
        offset += _units(text[previous : match.start()])
        previous, line = match.start(), match[0].rstrip()
        first, middle, last = (
            raw.FPDFText_GetCharIndexFromTextIndex(text_page, offset + _units(line[:index]))
            for index in (0, line.rfind(" ", 0, len(line) // 2) + 1, len(line) - 1)
        )
        boxes, fonts = [], set()
        for index in (first, middle, last):
            boxes.append(text_page.get_charbox(max(index, 0), loose=True))
            raw.FPDFText_GetFontInfo(text_page, index, font, len(font), None)
            fonts.add(font.value)
        raw.FPDFText_GetCharOrigin(text_page, middle, x, y)
        left, right = min(box[0] for box in boxes), max(box[2] for box in boxes)
        size = median(box[3] - box[1] for box in boxes)
        yield Line(line, page, left, right, y.value, size, frozenset(fonts))


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _without_margins(pages: list[list[Line]]) -> list[Line]:
    """Drop page numbers, and lines that recur in one place at the top or foot of half the pages."""

    def key(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "#", line.text.lower()), round(line.baseline / 3)

    edges: set[Line] = set()
    for lines in pages:
        by_height = sorted(lines, key=lambda line: line.baseline)
        edges.update(by_height[:2], by_height[-2:])
    counts = Counter(map(key, edges))
    often = max(2, len(pages) * 0.4)
    margins = {
        line
        for line in edges
        if _PAGE_NUMBER.fullmatch(key(line)[0])
        or (counts[key(line)] >= often and not _SENTENCE_END.search(line.text))
    }
    everything = [line for lines in pages for line in lines]
    return [line for line in everything if line not in margins] or everything


def _paragraphs(lines: list[Line]) -> Iterator[str]:
    steps = [(a.baseline - b.baseline) / b.size for a, b in pairwise(lines) if b.size and a.page == b.page]
    steps = sorted(step for step in steps if 0.6 < step < 3)
    leading = steps[len(steps) // 4] if steps else 1.2
    current: list[str] = []
    for index, line in enumerate(lines):
        if index and _starts_paragraph(lines[index - 1], line, lines[max(0, index - 4) : index + 4], leading):
            yield " ".join(current)
            current = []
        current.append(line.text[bullet.end() :] if (bullet := _BULLET.match(line.text)) else line.text)
    yield " ".join(current)


def _starts_paragraph(above: Line, line: Line, near: list[Line], leading: float) -> bool:
    if above.text.endswith(_HYPHEN):
        return False
    if _BULLET.match(line.text):
        return True
    step = above.baseline - line.baseline if above.page == line.page else -line.size
    if abs(step) < line.size / 2 or (line.text[0].islower() and not _SENTENCE_END.search(above.text)):
        return False
    restyled = above.fonts.isdisjoint(line.fonts) or abs(above.size - line.size) > 0.15 * line.size
    if restyled or step > 1.25 * leading * line.size:
        return True
    # The line above ended by choice if the next word would have fitted on it.
    width = max(other.right - other.left for other in near)
    first_word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
    room = width - (above.right - above.left) - first_word
    return room > (2 * line.size if _SENTENCE_END.search(above.text) else width / 4)


def _join_split_words(text: str) -> str:
    """Join "infor-mation" and keep "well-known", by the words that the document uses elsewhere."""
    words = set(re.findall(r"\w+(?:-\w+)*", _SPLIT_WORD.sub(" ", text).lower()))

    def join(match: re.Match[str]) -> str:
        head, tail = match[1].lower(), match[2].lower()
        compound = f"{head}-{tail}" in words or (min(len(head), len(tail)) > 2 and {head, tail} <= words)
        keep = not match[2].islower() or (compound and head + tail not in words)
        return match[1] + "-" * keep + match[2]

    return _SPLIT_WORD.sub(join, text).replace(_HYPHEN, "-")
