"""Breaks that a text's layout forces: paragraphs, headings, list items, speaker turns and datelines."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np

from ..source import Mark
from .speakers import SPEAKER, label_length, speaker_turns
from .tokens import BLANK_LINE, LINE_BREAK, STOP, Tokens, lexicon_for

LIST_MARKER = re.compile(r"(?:[-*+•◦▪‣–·]|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)])[ \t]+(?=\S)")
DATELINE = re.compile(
    r"(?=[^\n]{0,50}?(?:[A-Z]{3}|\(|\.com|\.id|,))"
    r"(?:(?:[A-Z\d][\w.'’/-]{0,30},?|,) |\( ?[\w /-]{1,24}\) ?){1,7}?(?:-[ -]?-?|[_–—])\s*(?=[\"`'“A-Z\d]|$)"
)
_LINE = re.compile(r"\S[^\n\r\v\x85\u2028]*")
_STOP_MARK = re.compile(r"[.!?؟।](?:\s|$)|[。！？，ก-ฮ]")
_WIDE_LETTER = re.compile(r"[\u3000-\u9fff\uff00-\uff60]")
_UNSPACED_LETTER = re.compile(r"[ก-๛\u3000-\u9fff\uff00-\uffef]")
_TIMESTAMP = re.compile(r"[\[(]?\d\d?(?::\d\d){1,2}(?:[.,]\d{1,3})?(?: ?[AP]M)?[\])]?")
_WIDEST_WRAP = 130
_LEAST_TIMED = 0.2  # of the lines, unless wraps merely fell before times of day
_FULL_LINE = 0.72  # of the widest line


def turn_labels(
    tokens: Tokens, source_starts: np.ndarray, marks: Mapping[int, Sequence[Mark]]
) -> dict[int, int]:
    """Where each speaker's turn starts, and where its words start after the label."""
    labels = {}
    for source, (offset, end) in enumerate(pairwise([*source_starts.tolist(), len(tokens.text)])):
        text = tokens.text[offset:end]
        given = [(mark.start, mark.value) for mark in marks.get(source, ()) if mark.kind == "speaker"]
        turns = given or speaker_turns(text, tokens.lang)
        for (start, name), (stop, _) in pairwise([*turns, (len(text), None)]):
            label = label_length(text[start:stop], None if name is None else str(name))
            labels[offset + start] = offset + start + label
    return labels


def layout_breaks(
    tokens: Tokens, source_starts: np.ndarray, marks: Mapping[int, Sequence[Mark]], labels: Mapping[int, int]
) -> list[int]:
    """The sorted character offsets at which a sentence must start."""
    text = tokens.text
    blocks = np.unique(np.concatenate([[0], source_starts, tokens.end[tokens.flags & BLANK_LINE > 0]]))
    breaks = set(blocks.tolist())
    bounds = [*blocks.tolist(), len(text)]
    wrapped = tokens.start[tokens.flags & LINE_BREAK > 0]
    for block in sorted(set((blocks.searchsorted(wrapped, "right") - 1).tolist())):
        lines = list(_LINE.finditer(text, bounds[block], bounds[block + 1]))
        breaks.update(_line_breaks(lines, tokens.lang))
    # A dateline opens a source, or follows its headline.
    for block in blocks.searchsorted(source_starts).tolist():
        for start in bounds[block : block + 2]:
            if match := DATELINE.match(text, start):
                breaks.add(match.end())
    for start, end in labels.items():
        breaks.difference_update(range(start, end + 1))
    for source, given in marks.items():
        breaks.update(int(source_starts[source]) + mark.start for mark in given if mark.kind == "section")
    return sorted(breaks.union(labels, source_starts.tolist()))


def _line_breaks(matches: list[re.Match[str]], lang: str) -> Iterator[int]:
    """Tell a paragraph's deliberate line breaks from hard wraps."""
    if len(matches) < 2:
        return
    lines = [match[0].rstrip() for match in matches]
    items = [bool(LIST_MARKER.match(line)) for line in lines]
    turns = [bool(SPEAKER.match(line + "\n")) for line in lines]
    times = [bool(_TIMESTAMP.match(line)) for line in lines]
    is_list, is_talk = sum(items) > 1, sum(turns) > 1
    is_timed = sum(times) > max(1, _LEAST_TIMED * len(lines))
    width = max(map(_columns, lines))
    unpunctuated = not any(map(_STOP_MARK.search, lines)) and not any(line[0].islower() for line in lines)
    known = lexicon_for(lang).flags
    for i in range(1, len(lines)):
        before, line = lines[i - 1], lines[i]
        if _TIMESTAMP.fullmatch(before):
            continue
        if (
            (items[i] and (is_list or before.endswith(":")))
            or (turns[i] and (is_talk or before[-1] in ".!?"))
            or (times[i] and is_timed)
            or line.startswith("# ")
            or before.startswith(("# ", "## ", "### ", "===", "---"))
        ):
            yield matches[i].start()
        elif (
            not line[0].islower() and before[-1] not in ",-&，、" and not (turns[i - 1] and before[-1] == ":")
        ):
            last = before.rsplit(maxsplit=1)[-1]
            # A wrap comes only when the next word would not have fitted.
            word = line[0] if _UNSPACED_LETTER.match(line) else line.split(maxsplit=1)[0]
            had_room = _columns(before) + len(word) < _FULL_LINE * width
            leads_on = known.get(last, 0) & STOP and not (is_list and items[i - 1])
            if width > _WIDEST_WRAP or (not leads_on and (had_room or unpunctuated)):
                yield matches[i].start()


def _columns(line: str) -> int:
    """A Chinese or Japanese character is as wide as two letters."""
    return len(line) if line.isascii() else len(line) + len(_WIDE_LETTER.findall(line))
