"""Running heads, feet and page numbers."""

import math
import re
from collections import defaultdict
from statistics import median

from .pdf_type import Line

SENTENCE_END = re.compile(r"[.!?:。！？؟][\"'”’)]?[⁰¹²³⁴-⁹]*$")
_PAGE_NUMBER = re.compile(r"[-– ]*([Pp]age |[A-Z]-)?\d{1,3}( ?(of|/) ?\d+)?[-– ]*|[ivx]+")
_EDGE_LINES = 3
_APART = 1.6  # ems from one baseline to the next
_NEAR_PAGES = 4  # Left and right pages have different heads.


def without_margins(pages: list[list[Line]]) -> list[Line]:
    """Drop the outermost lines of each page if they are page numbers, or recur and stand apart."""
    everything = [line for lines in pages for line in lines]
    usual_size = median(line.style.size for line in everything)
    edges = []
    for lines in pages:
        by_height = sorted(lines, key=lambda line: line.baseline)
        edges += [by_height[: _EDGE_LINES + 1], by_height[::-1][: _EDGE_LINES + 1]]
    found_on: dict[object, set[int]] = defaultdict(set)
    for line in {line for edge in edges for line in edge[:_EDGE_LINES]}:
        for key in _keys(line, usual_size):
            found_on[key].add(line.page)

    def is_furniture(line: Line) -> bool:
        counts_pages = line.text.endswith((f" {line.page}/{len(pages)}", f"age {line.page} of {len(pages)}"))
        return (
            counts_pages
            or bool(_PAGE_NUMBER.fullmatch(line.text))
            or any(_recurs(line, found_on[key], len(pages)) for key in _keys(line, usual_size))
        )

    margins: set[Line] = set()
    for edge in edges:
        for index, line in enumerate(edge[:_EDGE_LINES]):
            gap = abs(line.baseline - edge[index + 1].baseline) if index + 1 < len(edge) else math.inf
            if not is_furniture(line):
                if gap > line.style.size:
                    break
            elif gap > _APART * line.style.size or (index == 0 and _PAGE_NUMBER.fullmatch(line.text)):
                margins.update(filter(is_furniture, edge[: index + 1]))
    return [line for line in everything if line not in margins] or everything


def _recurs(line: Line, found_on: set[int], n_pages: int) -> bool:
    if SENTENCE_END.search(line.text):
        return len(found_on) >= max(3, 0.8 * n_pages)
    # A head that names its chapter is on few pages, but they follow each other.
    near = sum(line.page + step in found_on for step in range(-_NEAR_PAGES, _NEAR_PAGES + 1))
    return near >= 3 or len(found_on) >= max(2, 0.4 * n_pages)


def _keys(line: Line, usual_size: float) -> set[tuple[str, int, int | None]]:
    """A running head is the same on each page, but for a number that keeps step with the pages."""
    height, shape = round(line.baseline / 4), re.sub(r"\d+", "#", line.text)
    # So may the number of a heading, where each chapter fills one page.
    numbers = [] if line.style.size > 1.1 * usual_size else map(int, re.findall(r"\d{1,5}", line.text))
    return {(line.text, height, None), *((shape, height, number - line.page) for number in numbers)}
