"""The words of a PDF page with their places and fonts, from PDFium."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat
from statistics import median, mode
from typing import Any

from .notation import from_symbol_font
from .pdf_shapes import Strokes, small_shapes, striking, with_bullets
from .pdf_type import Style, Word

_LINE_END_HYPHEN = 2  # PDFium's code for it
_TOKEN = re.compile(r"[^ \t\r\n\xa0\u2000-\u200a\u3000\x02]+\x02?|\x02")
_PLAIN_WORD = re.compile(r"[^\W\d_]{1,20}[.,\x02]?")
_CHARACTER = re.compile(
    "[\ud800-\udbff][\udc00-\udfff]|[\u05d0-\u05ea\u0621-\u065f\u0671-\u06d3]+|.", re.DOTALL
)
_ALEF_LAM = re.compile("[\u0622\u0623\u0625\u0627]\u0644")
_BOLD = re.compile(r"bold|black|heavy|demi|medi(?!um)|bx|[-.]b[di]?$|tb[io]?$", re.IGNORECASE)
_ITALIC = re.compile(r"ital|obli|slant|(cm|sf|bx)(ti|sl)|[-.]b?it?$|tb?i$", re.IGNORECASE)
_FORCE_BOLD, _IS_ITALIC = 1 << 18, 1 << 6  # a font descriptor's flags
_MOST_SKEW = 0.15  # of a quarter turn. Text that slants more is a watermark or a chart's label.
_SPELLING = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_SPELLING |= {_LINE_END_HYPHEN: "-", 0xFFFE: "", 0xFFFF: ""}


def page_words(raw: Any, page: Any) -> list[Word]:
    """Give a page's words in the order in which they are drawn, without those that are struck through."""
    reader = _Reader(raw, page.get_textpage())
    words = list(reader.words())
    turns = mode([word.turns for word in words] or [0])
    if page.get_rotation() != 90 * turns:  # PDFium orders a line's words from the left of the page as shown.
        page.set_rotation(90 * turns)
        reader = _Reader(raw, page.get_textpage())
        words = list(reader.words())
    corners = ((*upright(*box[:2], turns), *upright(*box[2:], turns)) for box in small_shapes(raw, page))
    boxes = [(min(a, c), min(b, d), max(a, c), max(b, d)) for a, b, c, d in corners]
    if struck := striking(words, boxes):
        words = list(reader.words(struck))
    return with_bullets(_with_bitmap_sizes(words), boxes)


def _with_bitmap_sizes(words: list[Word]) -> list[Word]:
    """The bitmap fonts of old TeX files have neither a name nor a true size. A letter is half an em wide."""
    widths = [
        (word.right - word.left) / len(word.text) for word in words if not word.style.font and word.text
    ]
    if len(widths) < len(words) / 2 or not widths:
        return words
    size = max(round(2 * median(widths)), 1)
    return [
        word._replace(style=word.style._replace(size=size), spaced=word.spaced or None)
        if word.style.size < size / 3
        else word
        for word in words
    ]


class _Reader:
    def __init__(self, raw: Any, text_page: Any) -> None:
        self.owner = text_page  # PDFium frees it once nothing refers to it.
        self.raw, self.page = raw, text_page.raw
        codes = map(raw.FPDFText_GetUnicode, repeat(self.page), range(text_page.count_chars()))
        self.text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)
        self.text = re.sub("\r(?!\n)", "\x1d", self.text)  # not a line's end, but one of TeX's codes for "fl"
        self.x, self.y, self.box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
        self.styles: dict[bytes, tuple[Style, int | None]] = {}

    def words(self, struck: Strokes | None = None) -> Iterator[Word]:
        previous = 0
        for token in _TOKEN.finditer(self.text):
            between, previous = self.text[previous : token.start()], token.end()
            # PDFium puts line breaks of its own around raised text, and leaves them out between others.
            spaced = True if between.strip("\r\n") else None
            style, turns = self._style(token.start())
            if turns is None:
                continue
            word, is_level = self._word(*token.span(), style, turns, spaced)
            if struck and struck.through(word.left, word.right, word.baseline, style.size):
                yield from self._parts(token, turns, spaced, struck)
            elif is_level and (
                len(token[0]) == 1 or (token[0].isascii() and _PLAIN_WORD.fullmatch(token[0]))
            ):
                yield word
            else:
                yield from self._parts(token, turns, spaced, None)

    def _parts(
        self, token: re.Match[str], turns: int, spaced: bool | None, struck: Strokes | None
    ) -> Iterator[Word]:
        """Cut a token where its characters change size or leave the line, as in 10⁶."""
        part = None
        for match in _CHARACTER.finditer(self.text, *token.span()):
            word, _ = self._word(
                *match.span(), self._style(match.start())[0], turns, False if part else spaced
            )
            middle = (word.left + word.right) / 2
            if struck and struck.through(middle, middle, word.baseline, word.style.size):
                # It keeps its room, so that the line is still seen to be full.
                word = word._replace(text="")
            if part is None:
                part = word
            elif (
                word.style.size == part.style.size
                and abs(word.baseline - part.baseline) < 0.1 * part.style.size
                and word.left - part.right < part.style.size
            ):
                left, right = min(part.left, word.left), max(part.right, word.right)
                part = Word(part.text + word.text, left, right, *part[3:])
            else:
                yield part
                part = word
        if part:
            yield part

    def _word(self, start: int, end: int, style: Style, turns: int, spaced: bool | None) -> tuple[Word, bool]:
        """Give the characters as one word, and whether its two ends are on one baseline."""
        first = last = self._origin(start, turns)
        text = self.text[start:end]
        if end - start > 1:
            last = self._origin(end - 1, turns)
        self.raw.FPDFText_GetLooseCharBox(self.page, end - 1, box := self.box)
        right = (box.right, box.top, -box.left, -box.bottom)[turns]
        if not text.isascii():
            if "\u05d0" <= text[0] <= "\u06d3":
                text = self._in_reading_order(start, end, turns)
            elif "\uf020" <= text[0] <= "\uf0ff":
                text = from_symbol_font(text, "wingdings" if "wing" in style.font.lower() else "symbol")
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        left = min(first[0], last[0])
        word = Word(text.translate(_SPELLING), left, max(right, first[0]), first[1], style, turns, spaced)
        return word, abs(first[1] - last[1]) < 0.1 * style.size

    def _in_reading_order(self, start: int, end: int, turns: int) -> str:
        """PDFium gives some Arabic and Hebrew words backwards, and the two letters of lam-alef too."""
        text, places = self.text[start:end], [self._origin(index, turns)[0] for index in range(start, end)]
        if places[0] < places[-1]:
            text, places = text[::-1], places[::-1]
        return _ALEF_LAM.sub(
            lambda pair: pair[0][::-1] if len(set(places[slice(*pair.span())])) == 1 else pair[0], text
        )

    def _origin(self, index: int, turns: int) -> tuple[float, float]:
        self.raw.FPDFText_GetCharOrigin(self.page, index, self.x, self.y)
        return upright(self.x.value, self.y.value, turns)

    def _style(self, index: int) -> tuple[Style, int | None]:
        """A character's style, and by how many quarter turns its line is rotated."""
        raw = self.raw
        key = bytes(raw.FPDFText_GetTextObject(self.page, index))
        if key not in self.styles:
            name, flags, matrix = ctypes.create_string_buffer(128), ctypes.c_int(), raw.FS_MATRIX()
            raw.FPDFText_GetFontInfo(self.page, index, name, len(name), flags)
            raw.FPDFText_GetMatrix(self.page, index, matrix)
            size = raw.FPDFText_GetFontSize(self.page, index)
            angle = math.atan2(matrix.b * size, matrix.a * size) / (math.pi / 2)
            height = abs(size * (matrix.a * matrix.d - matrix.b * matrix.c))
            height /= math.hypot(matrix.a, matrix.b) or 1
            turns = round(angle) % 4 if abs(angle - round(angle)) < _MOST_SKEW else None
            self.styles[key] = _style(name.value, flags.value, round(height, 1)), turns
        return self.styles[key]


def upright(x: float, y: float, turns: int) -> tuple[float, float]:
    """A point as it lies once the page is turned back by some quarter turns."""
    return ((x, y), (y, -x), (-x, -y), (-y, x))[turns] if turns else (x, y)


@lru_cache(1024)
def _style(name: bytes, flags: int, size: float) -> Style:
    font = name.decode("latin-1").rpartition("+")[2]
    bold, italic = flags & _FORCE_BOLD or _BOLD.search(font), flags & _IS_ITALIC or _ITALIC.search(font)
    return Style(font, max(size, 1), bool(bold), bool(italic))
