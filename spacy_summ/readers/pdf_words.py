"""The words of a PDF page with their places and fonts, from PDFium."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple

from .notation import from_symbol_font

_LINE_END_HYPHEN = 2  # PDFium's code for it
_TOKEN = re.compile(r"[^ \t\r\n\xa0\u2000-\u200a\u3000\x02]+\x02?|\x02")
_PLAIN_WORD = re.compile(r"[^\W\d_]{1,20}[.,\x02]?")
_CHARACTER = re.compile("[\ud800-\udbff][\udc00-\udfff]|[\u0622\u0623\u0625\u0627]\u0644|.", re.DOTALL)
_BOLD = re.compile(r"bold|black|heavy|demi|medi(?!um)|bx|[-.]b[di]?$|tb[io]?$", re.IGNORECASE)
_ITALIC = re.compile(r"ital|obli|slant|(cm|sf|bx)(ti|sl)|[-.]b?it?$|tb?i$", re.IGNORECASE)
_FORCE_BOLD, _IS_ITALIC = 1 << 18, 1 << 6  # a font descriptor's flags
_MOST_SKEW = 0.15  # of a quarter turn. Text that slants more is a watermark or a chart's label.
_SPELLING = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_SPELLING |= {_LINE_END_HYPHEN: "-", 0: "", 0xFFFE: "", 0xFFFF: ""}


class Style(NamedTuple):
    """A font at a size in points."""

    font: str
    size: float
    bold: bool
    italic: bool


class Word(NamedTuple):
    """A word or a part of one. Its place is given as if the page were turned to make it upright.

    `baseline` grows up the page. `spaced` says whether a space comes before it, or is None if only
    the distance can tell.
    """

    text: str
    left: float
    right: float
    baseline: float
    style: Style
    turns: int
    spaced: bool | None


class PageWords:
    """Reads one page's words in the order in which they are drawn."""

    def __init__(self, raw: Any, text_page: Any) -> None:
        self.owner = text_page  # PDFium frees the page once nothing refers to this.
        self.raw, self.page = raw, text_page.raw
        codes = map(raw.FPDFText_GetUnicode, repeat(self.page), range(text_page.count_chars()))
        self.text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)
        self.x, self.y, self.box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
        self.styles: dict[bytes, tuple[Style, int | None]] = {}

    def __iter__(self) -> Iterator[Word]:
        previous = 0
        for token in _TOKEN.finditer(self.text):
            between, previous = self.text[previous : token.start()], token.end()
            # PDFium puts line breaks of its own around raised text, and leaves them out between others.
            spaced = True if between.strip("\r\n") else None
            style, turns = self._style(token.start())
            if turns is None:
                continue
            word, is_level = self._word(*token.span(), style, turns, spaced)
            if is_level and (len(token[0]) == 1 or (token[0].isascii() and _PLAIN_WORD.fullmatch(token[0]))):
                yield word
            else:
                yield from self._parts(token, turns, spaced)

    def _parts(self, token: re.Match[str], turns: int, spaced: bool | None) -> Iterator[Word]:
        """Cut a token where its characters change size or leave the line, as in 10⁶."""
        part = None
        for match in _CHARACTER.finditer(self.text, *token.span()):
            word, _ = self._word(
                *match.span(), self._style(match.start())[0], turns, False if part else spaced
            )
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
            if text[1:] == "\u0644" and first == last:  # PDFium reverses Arabic's lam-alef ligature.
                text = text[::-1]
            elif "\uf020" <= text[0] <= "\uf0ff":
                text = from_symbol_font(text, "wingdings" if "wing" in style.font.lower() else "symbol")
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        left = min(first[0], last[0])
        word = Word(text.translate(_SPELLING), left, max(right, first[0]), first[1], style, turns, spaced)
        return word, abs(first[1] - last[1]) < 0.1 * style.size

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
