"""From a PDF page's words to its lines, in reading order."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median_low

from .notation import subscript, superscript
from .pdf_type import Line, Style, Word

# Distances are in ems, that is, in multiples of the font's size.
_SPACE = 0.15
_GUTTER = 0.9
_CELL_GAP = 2.0
_SAME_LINE = 0.65
_BAND_GAP = 3.0  # of white space across all columns, below which new columns start
_LEAST_COLUMN_WIDTH = 9
_LEAST_COLUMN_LINES = 3
_LEAST_LINE_NUMBERS = 4
RIGHT_TO_LEFT = re.compile("[\u05d0-\u06ff]{3}")
UNKNOWN = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
# Older TeX fonts give ligatures these codes, and set accents before their letters.
_LIGATURES = dict(
    zip(
        "\x0b\x0c\x0e\x0f\x1b\x1c\x1d\x1e\x1f",
        ["ff", "fi", "ffi", "ffl", "ff", "fi", "fl", "ffi", "ffl"],
        strict=True,
    )
)
_LIGATURE = re.compile(
    "(?<=[a-zA-Z])[{0}](?=[a-z])|(?<=[a-z]{{2}})[{0}]|[{0}](?=[a-z]{{2}})".format("".join(_LIGATURES))
)
_ACCENTS = {"¨": "\u0308", "´": "\u0301", "˜": "\u0303", "ˆ": "\u0302", "ˇ": "\u030c"}
_ACCENT = re.compile("(¨(?=[aeiouAOU])|´(?=[aeiouE])|˜(?=[ano])|ˆ(?=[aeiou])|ˇ(?=[crszCSZ]))(.)")

Run = list[Word]  # neighbours on one line


def page_lines(words: list[Word], page: int) -> Iterator[Line]:
    """Give the lines in the page's main direction, and then any that run across it."""
    for turns, _ in Counter(word.turns for word in words).most_common():
        runs = _runs(_without_line_numbers([word for word in words if word.turns == turns]))
        for column in _columns(runs):
            row: Run = []
            for run in column:
                if row and not (_level(row[-1], run[0]) and _follows(row[-1], run[0])):
                    yield _line(row, page)
                    row = []
                row += run
            if row:
                yield _line(row, page)


def _without_line_numbers(words: list[Word]) -> list[Word]:
    """Drop numbers beside the text that count its lines, as in manuscripts, bills and transcripts."""
    numbers = [word for word in words if word.text.isdecimal() and len(word.text) < 6]
    heights = sorted({round(word.baseline) for word in words if word.text.isalpha()})
    if len(numbers) < _LEAST_LINE_NUMBERS or len(heights) < _LEAST_LINE_NUMBERS:
        return words
    # A running head or foot may reach into the margin.
    body = [word for word in words if word.text.isalpha() and heights[0] < round(word.baseline) < heights[-1]]
    left, right = min(word.left for word in body), max(word.right for word in body)
    unwanted: set[Word] = set()
    for margin in [n for n in numbers if n.right < left], [n for n in numbers if n.left > right]:
        values = [int(number.text) for number in sorted(margin, key=lambda number: -number.baseline)]
        if len(values) >= _LEAST_LINE_NUMBERS:
            step, count = Counter(b - a for a, b in pairwise(values)).most_common(1)[0]
            if step in (1, 5, 10) and count >= 0.6 * len(values) and step * len(values) >= 0.5 * len(heights):
                unwanted.update(margin)
    return [word for word in words if word not in unwanted] if unwanted else words


def _level(one: Word, other: Word) -> bool:
    return abs(one.baseline - other.baseline) < _SAME_LINE * max(one.style.size, other.style.size)


def _follows(one: Word, other: Word) -> bool:
    return other.right > one.left - 2 * one.style.size or bool(RIGHT_TO_LEFT.search(one.text + other.text))


def _gap(one: Word, other: Word) -> float:
    return max(other.left - one.right, one.left - other.right) / max(one.style.size, other.style.size)


def _runs(words: list[Word]) -> list[Run]:
    runs: list[Run] = []
    for word in words:
        if runs and _level(runs[-1][-1], word) and _gap(runs[-1][-1], word) < _GUTTER:
            runs[-1].append(word)
        else:
            runs.append([word])
    return runs


def _extent(run: Run) -> tuple[float, float]:
    return min(run[0].left, run[-1].left), max(run[0].right, run[-1].right)


def _columns(runs: list[Run]) -> Iterator[list[Run]]:
    """Most files draw one column after the other. Part the columns of those that draw straight across."""
    edges = Counter(round(_extent(run)[0]) for run in runs if _is_wide(run))
    for edge in sorted(edge for edge, count in edges.items() if count >= _LEAST_COLUMN_LINES)[1:]:
        bands = [(band, _sides(band, edge - 2)) for band in _bands(runs, edge - 2)]
        if any(sides for _, sides in bands):
            for band, sides in bands:
                for side in sides or [band]:
                    yield from _columns(side)
            return
    yield runs


def _is_wide(run: Run) -> bool:
    left, right = _extent(run)
    return right - left >= _LEAST_COLUMN_WIDTH * run[0].style.size


def _bands(runs: list[Run], gutter: float) -> Iterator[list[Run]]:
    """Cut the page wherever text crosses the gutter, or white space crosses the page."""
    for _, group in groupby(runs, lambda run: _extent(run)[0] < gutter < _extent(run)[1]):
        band: list[Run] = []
        for run in group:
            if band and band[-1][0].baseline - run[0].baseline > _BAND_GAP * run[0].style.size:
                yield band
                band = []
            band.append(run)
        yield band


def _sides(band: list[Run], gutter: float) -> list[list[Run]]:
    """Give the two sides of the gutter in reading order, if they are prose and were drawn in turns."""
    is_right = [_extent(run)[0] >= gutter for run in band]
    sides = [[run for run, right in zip(band, is_right, strict=True) if right == side] for side in (0, 1)]
    switches = sum(one != other for one, other in pairwise(is_right))
    if switches < max(_LEAST_COLUMN_LINES, min(map(len, sides)) / 2) or not all(map(_is_prose, sides)):
        return []
    is_right_to_left = sum(bool(RIGHT_TO_LEFT.search(run[0].text)) for run in band) > len(band) / 2
    return sides[::-1] if is_right_to_left else sides


def _is_prose(runs: list[Run]) -> bool:
    """A table's cells are short or start with a capital. Lines of prose go on from the line above."""
    going_on = sum(
        _is_wide(run) and run[0].text[:1].isalpha() and not run[0].text[0].isupper() for run in runs
    )
    return going_on >= max(2, len(runs) / 4)


def _line(words: Run, page: int) -> Line:
    letters: Counter[Style] = Counter()
    for word in words:
        letters[word.style] += len(word.text)
    style = max(letters, key=letters.__getitem__)
    full_size = [word for word in words if word.style.size >= 0.9 * style.size]
    baseline = median_low(word.baseline for word in full_size)
    gaps = [0, *(_gap(one, other) for one, other in pairwise(words))]
    text = ""
    for shift, group in groupby(zip(words, gaps, strict=True), lambda pair: _shift(pair[0], style, baseline)):
        part = "".join(
            " " * (gap > _GUTTER or (gap > _SPACE if word.spaced is None else word.spaced)) + word.text
            for word, gap in group
        )
        text += superscript(part) if shift > 0 else subscript(part) if shift < 0 else part
    worded = [word.style for word in full_size if len(word.text) > 1 and word.text[0].isalpha()] or [style]
    left, right = min(word.left for word in words), max(word.right for word in words)
    # The gap after a bullet or a section's number parts no cells.
    has_cells = max(gaps[1 if words[0].text[1:].isalpha() else 2 :], default=0) > _CELL_GAP
    return Line(_respelled(text), page, left, right, baseline, style, worded[0], frozenset(worded), has_cells)


def _respelled(text: str) -> str:
    text = _LIGATURE.sub(lambda code: _LIGATURES[code[0]], text)
    text = _ACCENT.sub(lambda pair: unicodedata.normalize("NFC", pair[2] + _ACCENTS[pair[1]]), text)
    # A sign that cannot be read may matter, so its place stays marked.
    return " ".join(UNKNOWN.sub("\ufffd", text).split())


def _shift(word: Word, style: Style, baseline: float) -> int:
    """1 for a superscript, -1 for a subscript, and else 0."""
    rise = (word.baseline - baseline) / style.size
    if word.style.size >= 0.9 * style.size:
        return rise > 0.3 and word.text.isdecimal() and not word.spaced
    return (rise > 0.2) - (rise < -0.08)
