"""Who speaks when in a plain transcript. Where that is in doubt, no one is credited."""

import re
from collections import Counter, defaultdict
from itertools import groupby, pairwise
from typing import NamedTuple

from ..lang.rules import rules_for

_CLOCK = r"\d\d?:\d\d?(?::\d\d?)?(?:[.,]\d{1,3})?(?!\d)"
_DAY = r"\d{1,4}[./-]\d\d?[./-]\d{1,4}(?:,? |T)"
_STAMP = (
    rf"[\[(]?(?:{_DAY})?{_CLOCK}(?:[^\S\n]?[AaPp]\.?[Mm]\b\.?)?(?: ?(?:-->|[-–]) ?{_CLOCK})?+[\])]?"
    r"(?![\w:]\w)"
)
_GAP = r"[^\S\n]"
_BEFORE = rf"\u200e?(?P<before>{_STAMP})(?:{_GAP}+[-–|])?\s{{1,4}}"
_NAME = r"(?P<name>[^\s:：*<>\[(#\"“•-][^:：\n\t*<>]{0,59}?)(?P<role> \((?!\d\d?:\d)[^()\n]{1,120}\))?"
_AFTER = rf"(?:{_GAP}+[-–|•])?{_GAP}+(?P<after>{_STAMP})"
_COLON = r"(?::\**(?:[ \t]+|(?=\r?\n))|：)"
# "[0:03] Ana:", "**Ana** (0:03):", "12/03/2024, 09:10 - Ana:"
_INLINE = re.compile(rf"(?:{_BEFORE})?(?:>> ?)?\**{_NAME}\**(?:{_AFTER})?\**{_COLON}")
# "Ana  0:03" or "[Ana] 0:03" above the speech, or "[0:03] <ana>" before it
_TIMED_HEADER = re.compile(rf"[\[*]*{_NAME}[\]*]*{_AFTER}\**{_GAP}*(?=\n)")
_NICKNAME = re.compile(rf"(?:{_BEFORE})?<[@+ ]?(?P<name>[^\s<>/]{{1,30}})> (?![^\n]*</)")
_HEADER = re.compile(rf"(?:{_BEFORE})?(?P<name>[^\W\d_][\w .'’-]{{0,39}}(?<=\w)){_GAP}*(?=\n)")
_TIME_ALONE = re.compile(rf"\u200e?(?P<before>{_STAMP})(?:{_GAP}+[-–|])?(?:\s|$)")
# What may be a label in any text, a transcript or not.
SPEAKER = re.compile(
    rf"(?:{_STAMP} +)?[^\W\d_a-z][\w.'’-]{{0,24}}(?: [\w.'’-]{{1,24}}){{0,4}}?"
    rf"(?: {_STAMP}| \([^()\n]{{1,120}}\))?(?::[ \t]|:\r?\n|：)"
)
_ADDRESSED = re.compile(r"From +(.+?)(?: +[Tt]o +.+)?")  # Zoom's chat
_ELAPSED = re.compile(rf"[\[(]?({_CLOCK})(?!\s?[AaPp])")
_LINE = re.compile(r"\S[^\n]*")
_MAY_BE_LABELLED = re.compile(r"\n(?:[^\n:：]{1,200}+[:：]|<|[^\n.!?,]{1,40}+\n)")
_NUMBER = re.compile(r"[\d.) ]{1,5}")
_SYMBOL = re.compile(r"[a-zA-Zα-ωΑ-Ω][^a-zA-Z]*")
_HEADING = re.compile(r"#{1,6} ")
_BLANK_LINE = re.compile(r"\n\s*\n[ \t]*\Z")
_UNFINISHED = re.compile(r"[\w,]\r?\n[ \t]*\Z")
_LEAST_SHARE, _MOST_SHARE = 0.1, 0.8  # of the lines: labelled in any transcript, and where a turn is a line
_LEAST_RETURNS = 0.5  # for each speaker
_PERSONAL_SHARE = 0.3  # of the turns
_NAME_WORDS = 5
_LONGEST_GAP = 20  # characters of white space around a label


class Turn(NamedTuple):
    """A line that opens on a speaker's name, a time or both."""

    start: int
    speech: int  # where the words start, after the label
    name: str | None  # None where it is not known who speaks
    time: float | None = None  # seconds from the start of the recording
    role: str = ""  # what follows the name in brackets
    is_stamped: bool = False  # whether it has a time of any sort, that of a clock too


def speaker_turns(text: str, lang: str) -> list[tuple[int, str | None]]:
    """Where each turn starts and who speaks, if `text` is a transcript."""
    return [(turn.start, turn.name) for turn in find_turns(text, lang)]


def find_turns(text: str, lang: str, *, is_speech: bool = False) -> list[Turn]:
    """The turns of a transcript, and none for any other text. What `is_speech` may have one speaker."""
    hints = len(_MAY_BE_LABELLED.findall("\n" + text))
    if hints < 2 or hints < _LEAST_SHARE / 2 * (text.count("\n") - text.count("\n\n")):
        return []
    lines = [match.start() for match in _LINE.finditer(text)]
    labels = _labels(text, lines, (_INLINE, _TIMED_HEADER, _NICKNAME))
    spoken_lines = len(lines) - sum("\n" in text[label.start : label.speech] for label in labels)
    turns = _credited(text, labels, len(labels) >= _MOST_SHARE * spoken_lines, lang)
    if is_speech:
        return (
            _told_apart(turns)
            if len(turns) >= spoken_lines / 2 or _is_conversation(text, turns, spoken_lines, lang)
            else []
        )
    if not _is_conversation(text, turns, spoken_lines, lang):
        turns = _under_bare_names(text, lines, lang)
    if turns:
        turns += [Turn(start, start, None) for start in lines if _HEADING.match(text, start)]
    return _with_times(_told_apart(turns), _labels(text, lines, (_TIME_ALONE,)), len(lines))


def label_length(turn: str, name: str | None) -> int:
    """How many characters of a turn come before its words. A turn that a reader marked may have no label."""
    if name is not None and turn.startswith(f"{name}: "):
        return len(name) + 2
    forms = (_TIME_ALONE,) if name is None else (_INLINE, _TIMED_HEADER, _NICKNAME, _HEADER, _TIME_ALONE)
    for form in forms:
        if (match := form.match(turn)) and (form is _TIME_ALONE or str(name) in match[0]):
            return _turn(match).speech
    return 0


def _labels(text: str, lines: list[int], forms: tuple[re.Pattern[str], ...]) -> list[Turn]:
    """The lines that have the shape of a label, whether or not they name a speaker."""
    labels: list[Turn] = []
    end = 0
    for start in lines:
        if start >= end and (match := next(filter(None, (form.match(text, start) for form in forms)), None)):
            label = _turn(match)
            # Under "Ana:", "I see one problem: rain" is what she says.
            if labels and start == labels[-1].speech and label.name and not _is_name(label.name):
                continue
            labels.append(label)
            end = match.end()
    return labels


def _turn(label: re.Match[str]) -> Turn:
    parts = label.groupdict()
    stamp, name = parts.get("before") or parts.get("after"), parts.get("name")
    time = None
    # A date or "PM" shows the time of day, which is no place in a recording.
    if stamp and (elapsed := _ELAPSED.match(stamp)):
        units = reversed(elapsed[1].replace(",", ".").split(":"))
        time = sum(float(count) * 60**place for place, count in enumerate(units))
    if name and stamp and (addressed := _ADDRESSED.fullmatch(name.strip())):
        name = addressed[1]
    following = _LINE.search(label.string, label.end(), label.end() + _LONGEST_GAP)
    speech = following.start() if following else label.end()
    return Turn(label.start(), speech, name and name.strip(), time, parts.get("role") or "", bool(stamp))


def _credited(text: str, labels: list[Turn], is_turn_a_line: bool, lang: str) -> list[Turn]:
    """Keep the labels that name someone. One that only may do so still ends the turn before it."""
    counts = Counter(label.name for label in labels)
    are_stamped = sum(label.is_stamped for label in labels) >= _MOST_SHARE * len(labels)
    are_spaced = 2 * sum(_follows(_BLANK_LINE, text, label) for label in labels) >= len(labels)
    headings = rules_for(lang).word_list("not_speakers") | rules_for(lang).word_list("field_names")
    turns = []
    for label in labels:
        name = str(label.name)
        recurs = counts[name] > 1
        may_be_wrapped = (
            (are_spaced or not is_turn_a_line) and name[0].islower() and _follows(_UNFINISHED, text, label)
        )
        if name.lower().rstrip("0123456789 ") in headings or _NUMBER.fullmatch(name):
            is_speaker = False
        elif label.is_stamped:
            is_speaker = recurs or is_turn_a_line or _is_name(name)
        elif recurs:
            is_speaker = is_turn_a_line or _is_name(name)
        elif may_be_wrapped and " " in name:
            continue
        else:
            is_name = _is_name(name) or (is_turn_a_line and name.islower() and name.count(" ") == 1)
            is_speaker = is_name and not may_be_wrapped and not are_stamped
        turns.append(label if is_speaker else label._replace(name=None, speech=label.start))
    return turns


def _follows(ending: re.Pattern[str], text: str, label: Turn) -> bool:
    return bool(ending.search(text, max(label.start - _LONGEST_GAP, 0), label.start))


def _is_name(label: str) -> bool:
    """A handle, or a few words of which the first and the last have no small initial: "Ana de Wit | ops"."""
    words = label.partition("|")[0].split() or [label]
    is_capitalised = not (words[0][0].islower() or words[-1][0].islower())
    return len(words) == 1 or (len(words) <= _NAME_WORDS and is_capitalised)


def _is_conversation(text: str, turns: list[Turn], spoken_lines: int, lang: str) -> bool:
    """Speakers come back. Those of a short exchange may not, but then every line is theirs."""
    named = [turn for turn in turns if turn.name]
    if len(named) < max(2, _LEAST_SHARE * spoken_lines, len(turns) / 2):
        return False
    names = {turn.name for turn in named}
    returns = len(list(groupby(turn.name for turn in named))) - len(names)
    is_whole = len(named) == spoken_lines
    if all(turn.is_stamped for turn in named) and (is_whole or len(names) < len(named)):
        return True
    if returns and len(named) >= _MOST_SHARE * spoken_lines:
        return True
    takes_turns = returns >= _LEAST_RETURNS * len(names) or (is_whole and len(names) > 1)
    return takes_turns and (
        "conversational" not in rules_for(lang).patterns or _is_personal(text, turns, lang)
    )


def _is_personal(text: str, turns: list[Turn], lang: str) -> bool:
    """Whether turns often have an "I", a "you" or a question, as a glossary's or a form's entries do not."""
    personal = rules_for(lang).pattern("conversational")
    spans = pairwise([*(turn.start for turn in turns), len(text)])
    return sum(bool(personal.search(text, *span)) for span in spans) >= _PERSONAL_SHARE * len(turns)


def _under_bare_names(text: str, lines: list[int], lang: str) -> list[Turn]:
    """A name alone on its line looks like a heading, so it takes more to believe in it."""
    headers = [header for header in _labels(text, lines, (_HEADER,)) if _is_name(str(header.name))]
    # The letters of a formula also stand on lines of their own.
    headers = [header for header in headers if not _SYMBOL.fullmatch(str(header.name))]
    counts = Counter(header.name for header in headers)
    # Of two such lines in a row, the second is what the first says.
    said = {header.speech for header in headers if counts[header.name] > 1}
    turns = _credited(text, [header for header in headers if header.start not in said], False, lang)
    known = [turn for turn in turns if turn.name and counts[turn.name] > 1]
    is_believed = (
        len(known) >= max(2, len(turns) / 2)
        and _is_conversation(text, turns, len(lines) - len(turns), lang)
        and (all(turn.is_stamped for turn in known) or _is_personal(text, turns, lang))
    )
    return turns if is_believed else []


def _told_apart(turns: list[Turn]) -> list[Turn]:
    """A role is part of the name where two speakers differ in nothing else."""
    roles = defaultdict(set)
    for turn in turns:
        if turn.role:
            roles[turn.name].add(turn.role)
    return [
        turn._replace(name=turn.name + turn.role) if turn.name and len(roles[turn.name]) > 1 else turn
        for turn in turns
    ]


def _with_times(turns: list[Turn], stamps: list[Turn], lines: int) -> list[Turn]:
    """Add the lines that open on a time alone. In a chat they are notices, and elsewhere the turn goes on."""
    if not turns:
        times = [stamp.time for stamp in stamps if stamp.time is not None]
        in_order = all(earlier <= later for earlier, later in pairwise(times))
        return stamps if in_order and len(times) > max(2, 2 * _LEAST_SHARE * lines) else []
    labelled = {turn.start for turn in turns}
    merged: list[Turn] = []
    for turn in sorted(
        [*turns, *(stamp for stamp in stamps if stamp.start not in labelled)], key=lambda turn: turn.start
    ):
        if turn.start in labelled or not merged:
            merged.append(turn)
        elif turn.start == merged[-1].speech:
            merged[-1] = merged[-1]._replace(speech=turn.speech, time=turn.time)
        else:
            merged.append(turn if turn.time is None else turn._replace(name=merged[-1].name))
    return merged
