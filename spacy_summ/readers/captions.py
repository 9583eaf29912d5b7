"""WebVTT and SRT captions, as a transcript with one paragraph a turn."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

import webvtt

from ..source import Mark, Source
from ..text.speakers import find_turns
from .blocks import one_line

_SPACES_BETWEEN_CUES = re.compile(r"(?<=\n)[ \t]++(?=\r?\n(?:[^\n]*+\n)?[^\n]*?-->)")
_VOICE_TAG = re.compile(r"(?=<v[ .\t])|(?<=</v>)")
_BARE_BRACKET = re.compile(r"<(?![/a-zA-Z]|\d+:\d)")  # as in "a < b", which exporters fail to escape
_STYLE_CODE = re.compile(r"\{\\[^{}]*\}")
_NEW_VOICE = re.compile(r">>+ ?|[-–] ?(?=[^\d\s-])")
_INNER_NEW_VOICE = re.compile(r" (?=>> )")
_SOUND = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|[♪♫ ]+")
_UNSPACED_JOINT = re.compile(r"[\u3000-\u9fff\uff00-\uffef]{2}")
_SENTENCE_END = re.compile(r"[.!?。！？؟।](?:\s|$)")
_LONGEST_SENTENCE = 400  # characters, on average; captions with fewer stops are not punctuated
_PAUSE = 0.7  # seconds of silence that end a sentence where nothing else does
_FEWEST_WORDS, _MOST_WORDS = 8, 25  # of such a sentence
_NAMED_SHARE = 0.7  # of the cues, where the exporter names every speaker that it knows
_ROLLING_SHARE = 0.3  # of the cues: those that open on the line which the one before closed on


class Line(NamedTuple):
    """A line of a cue."""

    text: str
    start: float
    end: float
    speaker: str | None = None
    opens_turn: bool = False


def parse_captions(text: str, kind: str) -> Source:
    """Read "vtt" or "srt". A turn opens on its speaker's name, and each cue's time is marked."""
    lines = _unrolled([list(_lines(cue)) for cue in _cues(text, kind)])
    if not any(line.speaker for line in lines):
        lines = _with_written_speakers(lines)
    return _transcript([line for line in lines if line.text and not _SOUND.fullmatch(line.text)])


def _cues(text: str, kind: str) -> list[webvtt.Caption]:
    if not text.strip():
        return []
    remedy = "Export it again, or name its --input-format."
    try:
        captions = webvtt.from_string(_SPACES_BETWEEN_CUES.sub("", text.lstrip()), format=kind)
    except webvtt.WebVTTError as error:
        raise ValueError(f"It is not valid {kind.upper()} ({error}). {remedy}") from None
    if captions.parse_issues:
        line = captions.parse_issues[0].line
        raise ValueError(
            f"The block at line {line} is not a cue, so its words would be lost. Mend or remove it."
        )
    return sorted(captions.captions, key=lambda cue: cue.start_in_milliseconds)


def _lines(cue: webvtt.Caption) -> Iterator[Line]:
    start, end = cue.start_in_milliseconds / 1000, cue.end_in_milliseconds / 1000
    for span in _VOICE_TAG.split(_STYLE_CODE.sub("", _BARE_BRACKET.sub("&lt;", cue.raw_text))):
        if not span:
            continue
        part = webvtt.Caption(text=span)
        speaker = one_line(part.voice or "") or None
        for line in _INNER_NEW_VOICE.sub("\n", part.text).splitlines():
            if line := one_line(line):
                change = _NEW_VOICE.match(line)
                yield Line(line[change.end() :] if change else line, start, end, speaker, bool(change))


def _unrolled(cues: list[list[Line]]) -> list[Line]:
    """Rolling captions show each line again above the next. Keep it where it first appears."""
    cues = [cue for cue in cues if cue]
    repeated = [0, *(_overlap(before, cue) for before, cue in pairwise(cues))]
    is_rolling = sum(map(bool, repeated)) > _ROLLING_SHARE * len(cues)
    return [line for cue, count in zip(cues, repeated, strict=False) for line in cue[count * is_rolling :]]


def _overlap(before: list[Line], cue: list[Line]) -> int:
    """How many lines at the end of one cue open the next."""
    shown, following = ([(line.speaker, line.text) for line in lines] for lines in (before[-3:], cue[:3]))
    return next((count for count in (3, 2, 1) if shown[-count:] == following[:count]), 0)


def _with_written_speakers(lines: list[Line]) -> list[Line]:
    """Zoom writes the name before every cue that it can place, and others only before a turn's first."""
    text = "".join(f"{line.text}\n" for line in lines)
    starts = [0, *accumulate(len(line.text) + 1 for line in lines)]
    # The language is not known yet, and the words that are never names are mostly English in any export.
    turns = {bisect_right(starts, turn.start) - 1: turn for turn in find_turns(text, "en", is_speech=True)}
    names = [turn.name for turn in turns.values()]
    names_every_cue = any(name and name == following for name, following in pairwise(names))
    names_every_cue |= len(turns) >= _NAMED_SHARE * len({line.start for line in lines})
    named: list[Line] = []
    for index, line in enumerate(lines):
        if (turn := turns.get(index)) and turn.name:
            speaker = turn.name.removesuffix(turn.role) + turn.role
            line = line._replace(text=line.text[turn.speech - starts[index] :], speaker=speaker)
        elif (
            named and not line.opens_turn and (line.start == named[-1].start or not (turn or names_every_cue))
        ):
            line = line._replace(speaker=named[-1].speaker)
        named.append(line)
    return named


def _transcript(lines: list[Line]) -> Source:
    spoken = " ".join(line.text for line in lines)
    is_punctuated = len(spoken) <= _LONGEST_SENTENCE * len(_SENTENCE_END.findall(spoken))
    has_speakers = any(line.speaker for line in lines)
    parts: list[str] = []
    marks: list[Mark] = []
    length = words = 0
    for before, line in zip([None, *lines], lines, strict=False):
        opens_turn = (
            before is None or line.speaker != before.speaker or (line.opens_turn and not line.speaker)
        )
        if before is None:
            joint = ""
        elif opens_turn or (not is_punctuated and _ends_sentence(words, line.start - before.end)):
            joint, words = "\n\n", 0
        else:
            joint = "" if _UNSPACED_JOINT.match(before.text[-1] + line.text[0]) else " "
        length += len(joint)
        if opens_turn and has_speakers:
            marks.append(Mark(length, "speaker", line.speaker))
        if before is None or line.start != before.start:
            marks.append(Mark(length, "time", line.start))
        label = f"{line.speaker}: " if opens_turn and line.speaker else ""
        parts += [joint, label, line.text]
        length += len(label) + len(line.text)
        words += len(line.text.split())
    return Source("".join(parts), marks=tuple(marks))


def _ends_sentence(words: int, silence: float) -> bool:
    return words >= (_FEWEST_WORDS if silence >= _PAUSE else _MOST_WORDS)
