"""What a PDF says by drawing: lines that strike text out, and dots before list items."""

import ctypes
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from .pdf_type import Word

_THICKEST_STROKE, _WIDEST_DOT = 3.0, 7.0  # points
_FARTHEST_DOT = 2.5  # ems before its item
_THROUGH = (0.15, 0.45)  # ems above the baseline. An underline is lower, and a table's rule higher.


class Stroke(NamedTuple):
    """A thin level line."""

    height: float
    left: float
    right: float


Box = tuple[float, float, float, float]  # left, bottom, right, top


def small_shapes(raw: Any, page: Any) -> Iterator[Box]:
    """The boxes of a page's lines and dots, and of its strike-out annotations."""
    sides = [ctypes.c_float() for _ in range(4)]
    for index in range(raw.FPDFPage_CountObjects(page)):
        drawn = raw.FPDFPage_GetObject(page, index)
        if raw.FPDFPageObj_GetType(drawn) == raw.FPDF_PAGEOBJ_PATH and raw.FPDFPageObj_GetBounds(
            drawn, *sides
        ):
            left, bottom, right, top = (side.value for side in sides)
            if (
                min(right - left, top - bottom) <= _THICKEST_STROKE
                or max(right - left, top - bottom) <= _WIDEST_DOT
            ):
                yield left, bottom, right, top
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        note, corners = raw.FPDFPage_GetAnnot(page, index), raw.FS_QUADPOINTSF()
        if raw.FPDFAnnot_GetSubtype(note) == raw.FPDF_ANNOT_STRIKEOUT:
            for part in range(raw.FPDFAnnot_CountAttachmentPoints(note)):
                raw.FPDFAnnot_GetAttachmentPoints(note, part, corners)
                xs, ys = (corners.x1, corners.x2, corners.x3), (corners.y1, corners.y2, corners.y3)
                yield min(xs), min(ys), max(xs), max(ys)
        raw.FPDFPage_CloseAnnot(note)


class Strokes:
    """Finds the lines that run through a stretch of text."""

    def __init__(self, boxes: list[Box]) -> None:
        level = (Stroke((y + top) / 2, x, right) for x, y, right, top in boxes if right > x)
        self.strokes = sorted(level)
        self.heights = [stroke.height for stroke in self.strokes]

    def through(self, left: float, right: float, baseline: float, size: float) -> list[Stroke]:
        low, high = (baseline + share * size for share in _THROUGH)
        near = self.strokes[bisect_left(self.heights, low) : bisect_right(self.heights, high)]
        return [stroke for stroke in near if stroke.left < right and stroke.right > left]


def striking(words: list[Word], boxes: list[Box]) -> Strokes | None:
    """The lines that strike words out. Those of a chart or a table go on past the words they meet."""
    strokes = Strokes([box for box in boxes if box[2] - box[0] > 1.5 * (box[3] - box[1])])
    met = defaultdict(list)
    for word in words if boxes else ():
        for stroke in strokes.through(word.left, word.right, word.baseline, word.style.size):
            met[stroke].append(word)
    found = [
        (stroke.left, stroke.height, stroke.right, stroke.height)
        for stroke, row in met.items()
        if stroke.left > min(word.left - word.style.size for word in row)
        and stroke.right < max(word.right + word.style.size for word in row)
        and stroke.right - stroke.left < 2 * sum(word.right - word.left for word in row)
    ]
    return Strokes(found) if found else None


def with_bullets(words: list[Word], boxes: list[Box]) -> list[Word]:
    """Put a bullet where a dot is drawn before a line, as browsers print their lists."""
    dots = Strokes(
        [box for box in boxes if 0.8 * (box[3] - box[1]) < box[2] - box[0] < 1.2 * (box[3] - box[1])]
    )
    found: list[Word] = []
    for word in words:
        size = word.style.size
        if dots.strokes and (not found or abs(found[-1].baseline - word.baseline) > size):
            for dot in dots.through(word.left - _FARTHEST_DOT * size, word.left, word.baseline, size)[:1]:
                found.append(word._replace(text="•", left=dot.left, right=dot.right))
        found.append(word)
    return found
