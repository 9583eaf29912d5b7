"""Text that a PDF shows struck through, as bills and revised contracts do."""

import ctypes
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple

_THICKEST = 3.0  # points
_THROUGH = (0.15, 0.45)  # ems above the baseline. An underline is lower, and a table's rule higher.


class Stroke(NamedTuple):
    """A thin level line."""

    height: float
    left: float
    right: float


Box = tuple[float, float, float, float]  # left, bottom, right, top


def stroke_boxes(raw: Any, page: Any) -> Iterator[Box]:
    """The page's thin lines, and the middles of its strike-out annotations."""
    sides = [ctypes.c_float() for _ in range(4)]
    for index in range(raw.FPDFPage_CountObjects(page)):
        drawn = raw.FPDFPage_GetObject(page, index)
        if raw.FPDFPageObj_GetType(drawn) == raw.FPDF_PAGEOBJ_PATH and raw.FPDFPageObj_GetBounds(
            drawn, *sides
        ):
            left, bottom, right, top = (side.value for side in sides)
            if min(right - left, top - bottom) <= _THICKEST:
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
        level = (Stroke((y + top) / 2, x, right) for x, y, right, top in boxes if right - x > (top - y) / 3)
        self.strokes = sorted(level)
        self.heights = [stroke.height for stroke in self.strokes]

    def through(self, left: float, right: float, baseline: float, size: float) -> list[Stroke]:
        low, high = (baseline + share * size for share in _THROUGH)
        near = self.strokes[bisect_left(self.heights, low) : bisect_right(self.heights, high)]
        return [stroke for stroke in near if stroke.left < right and stroke.right > left]
