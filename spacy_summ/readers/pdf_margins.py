"""Running heads, feet and page numbers."""

import re
from collections import defaultdict

from .pdf_lines import Line

SENTENCE_END = re.compile(r"[.!?:。！？؟][\"'”’)]?[⁰¹²³⁴-⁹]*$")
_PAGE_NUMBER = re.compile(r"[-– ]*([Pp]age |[A-Z]-)?\d{1,3}( ?(of|/) ?\d+)?[-– ]*|[ivx]+")
_EDGE_LINES = 3
_NEAR_PAGES = 2  # Left and right pages have different heads.


def without_margins(pages: list[list[Line]]) -> list[Line]:
    """Drop the outermost lines of each page as long as they are page numbers or recur in their place."""
    edges = []
    for lines in pages:
        by_height = sorted(lines, key=lambda line: line.baseline)
        edges += [by_height[:_EDGE_LINES], by_height[: -_EDGE_LINES - 1 : -1]]
    found_on: dict[object, set[int]] = defaultdict(set)
    for line in {line for edge in edges for line in edge}:
        for key in _keys(line):
            found_on[key].add(line.page)

    def recurs(line: Line) -> bool:
        # A head that names its chapter is on few pages, but they follow each other.
        for key in _keys(line):
            numbers = found_on[key]
            near = sum(line.page + step in numbers for step in range(-2 * _NEAR_PAGES, 2 * _NEAR_PAGES + 1))
            if SENTENCE_END.search(line.text):
                if len(numbers) >= max(3, 0.8 * len(pages)):
                    return True
            elif near >= 3 or len(numbers) >= max(2, 0.4 * len(pages)):
                return True
        return False

    margins: set[Line] = set()
    for edge in edges:
        for line in edge:
            if _PAGE_NUMBER.fullmatch(line.text) or recurs(line):
                margins.add(line)
            elif edge[0] not in margins and abs(line.baseline - edge[0].baseline) > line.style.size:
                break
    everything = [line for lines in pages for line in lines]
    return [line for line in everything if line not in margins] or everything


def _keys(line: Line) -> set[tuple[str, int, int | None]]:
    """A running head is the same on each page, but for a number that keeps step with the pages."""
    height, shape = round(line.baseline / 4), re.sub(r"\d+", "#", line.text)
    numbers = map(int, re.findall(r"\d{1,5}", line.text))
    return {(line.text, height, None), *((shape, height, number - line.page) for number in numbers)}
