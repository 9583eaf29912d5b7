"""The text layer of a PDF, with its pages and headings."""

import threading
import warnings
from typing import Any

from ..extras import require
from ..source import Source
from .blocks import join_blocks
from .limits import unreadable
from .paths import some
from .pdf_headings import Bookmark, with_headings
from .pdf_lines import RIGHT_TO_LEFT, UNKNOWN, page_lines
from .pdf_margins import without_margins
from .pdf_paragraphs import Joiner, paragraphs
from .pdf_type import Line
from .pdf_words import page_words

_PDFIUM = threading.Lock()  # PDFium is not thread-safe, even across documents.
_MOST_UNKNOWN = 0.15
_LONGEST_STAMP = 40  # A scanner may stamp a line of real text on its picture of the page.


def parse_pdf(data: bytes, name: str) -> Source:
    """Keep the text without running heads and page numbers. `name` is for warnings."""
    pdfium = require("pypdfium2", extra="files")
    pages: list[list[Line]] = []
    scanned = []
    try:
        with _PDFIUM, pdfium.PdfDocument(data) as document:
            for number, page in enumerate(document, 1):
                words = page_words(pdfium.raw, page)
                is_garbled = _is_garbled("".join(word.text for word in words))
                lines = [] if is_garbled else page_lines(words, number)
                pages.append([line for line in lines if line.text.strip("\ufffd ")])
                if is_garbled or (
                    len(pages[-1]) <= 1 and any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
                ):
                    scanned.append(number)
                page.close()
            bookmarks = _bookmarks(document)
    except pdfium.PdfiumError:
        raise unreadable("PDF") from None
    only_stamps = all(len(line.text) < _LONGEST_STAMP for lines in pages for line in lines)
    if not any(pages) or (len(scanned) == len(pages) and only_stamps):
        raise ValueError("It has no readable text layer, as a scanned file has none. Run OCR on it first.")
    if scanned:
        warnings.warn(
            f"{name}: Pages without a readable text layer need OCR to be read: {some(scanned)}.", stacklevel=2
        )
    found = paragraphs(without_margins(pages))
    joiner = Joiner(found)
    blocks, title = with_headings([joiner.block(paragraph) for paragraph in found], found, bookmarks)
    source = join_blocks(blocks, title=title)
    if RIGHT_TO_LEFT.search(source.text):
        warnings.warn(
            f"{name}: In right-to-left text, a PDF may reverse figures and Latin words. Check them.",
            stacklevel=2,
        )
    return source


def _is_garbled(text: str) -> bool:
    """Some fonts do not say which letters their shapes are."""
    return len(UNKNOWN.findall(text)) > _MOST_UNKNOWN * len(text)


def _bookmarks(document: Any) -> list[Bookmark]:
    return [
        Bookmark(entry.get_title(), index + 1, entry.level + 1)
        for entry in document.get_toc()
        if (place := entry.get_dest()) and (index := place.get_index()) is not None
    ]
