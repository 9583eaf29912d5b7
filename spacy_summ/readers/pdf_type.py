"""Printed words and lines. Lengths are in points, as if the page were turned to make its text upright."""

from typing import NamedTuple


class Style(NamedTuple):
    """A font at a size."""

    font: str
    size: float
    bold: bool
    italic: bool


class Word(NamedTuple):
    """A word or a part of one, printed at some quarter `turns`. `baseline` grows up the page.

    `spaced` says whether a space comes before it, or is None if only the distance can tell.
    """

    text: str
    left: float
    right: float
    baseline: float
    style: Style
    turns: int
    spaced: bool | None


class Line(NamedTuple):
    """A printed line. `style` is that of most of its letters, and `opening` that of its first word."""

    text: str
    page: int
    left: float
    right: float
    baseline: float
    style: Style
    opening: Style
    styles: frozenset[Style]
    has_cells: bool
