"""A source's text as the report lays it out: headings, paragraphs and turns."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..source import Source
from .outline import headings, mark_at
from .wording import clock, one_line

_LINE_END = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
# A long line without a full stop is only wrapped, unless a blank, item, time or name comes next.
_UNFINISHED_LINE = re.compile(r"[^\r\n]{45}[^\r\n.!?:。！？]")
_NEW_LINE = re.compile(
    r"[^\S\r\n]*[\r\n]|[\t*•#-]|\d+[.)] |[\[(]?(?:[\d./-]{6,10},? )?\d\d?:\d\d|[^\n:]{1,30}: "
)
_LONG_LINE = 46
_TIME = re.compile(r"\d:\d\d")
_LONGEST_LABEL = 80


class Paragraph(NamedTuple):
    """A range of a source. `level` is 0 but for a heading, and `label` is what its marks add to its text."""

    start: int
    end: int
    level: int = 0
    label: str = ""


def paragraphs(source: Source, whole: Sequence[tuple[int, int]], *, is_talk: bool) -> Iterator[Paragraph]:
    """Cut a source at its line ends, headings and turns, but never within the sorted ranges `whole`."""
    text = source.text
    titles = {mark.start: mark for mark in headings(source) if mark.value}
    turns = [mark.start for mark in source.marks if mark.kind == "speaker"]
    cuts = {*titles, *turns, *_line_starts(text, is_talk)}
    cuts.update(stop.end() for start in titles if (stop := _LINE_END.search(text, start)))
    kept = [cut for cut in sorted(cuts) if not _is_within(whole, cut)]
    labels = _Labels(source) if source.marks else None
    for start, end in zip([0, *kept], [*kept, len(text)], strict=True):
        line = text[start:end]
        title = titles.get(start)
        words = one_line(line).strip("# ") if title or start == 0 else ""
        if not line.strip() or (start == 0 and words == source.title and not _overlaps(whole, start, end)):
            continue  # The title already heads the source.
        label = labels.at(end - len(line.lstrip()), line) if labels else ""
        if title and words == one_line(str(title.value)).strip("# "):
            skipped = 0 if _overlaps(whole, start, end) else len(line) - len(line.lstrip("# "))
            yield Paragraph(start + skipped, end, max(title.level, 1), label)
        else:
            yield Paragraph(start, end, 0, label)


def _line_starts(text: str, is_talk: bool) -> Iterator[int]:
    for end in _LINE_END.finditer(text):
        unfinished = _UNFINISHED_LINE.fullmatch(text, max(end.start() - _LONG_LINE, 0), end.start())
        if is_talk or not unfinished or _NEW_LINE.match(text, end.end()):
            yield end.end()


def _is_within(ranges: Sequence[tuple[int, int]], offset: int) -> bool:
    return _overlaps(ranges, offset, offset)


def _overlaps(ranges: Sequence[tuple[int, int]], start: int, end: int) -> bool:
    index = bisect_left(ranges, (end,))
    return index > 0 and ranges[index - 1][1] > start


class _Labels:
    """Gives each paragraph, in order, the speaker, time and page that changed since the one before."""

    def __init__(self, source: Source) -> None:
        kinds = ("speaker", "time", "page")
        self._marks = {kind: [mark for mark in source.marks if mark.kind == kind] for kind in kinds}
        self._shown: dict[str, object] = {}

    def at(self, offset: int, line: str) -> str:
        opening = line[:_LONGEST_LABEL]
        parts = []
        for kind, marks in self._marks.items():
            mark = mark_at(marks, offset)
            if mark is None or mark.value is None or self._shown.get(kind) is mark:
                continue
            self._shown[kind] = mark
            if kind == "page":
                parts.append(f"p. {mark.value}")
            elif kind == "time":
                parts += [] if _TIME.search(opening.partition(" ")[0]) else [clock(float(mark.value))]
            elif not _is_named(opening, str(mark.value)):
                parts.append(one_line(str(mark.value)))
        return ", ".join(parts)


def _is_named(opening: str, speaker: str) -> bool:
    return opening.strip() == speaker or f"{speaker}:" in opening
