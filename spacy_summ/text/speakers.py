"""Who speaks when in a transcript."""

import re
from collections import Counter
from collections.abc import Set

from ..lang.rules import rules_for

_TIME = r"[\[(]?\d\d?:\d\d(?::\d\d)?[\])]?"
_LABEL = (
    rf"(?:{_TIME} +)?(?P<name>[^\W\d_a-z][\w.'’-]{{0,24}}(?: [\w.'’-]{{1,24}}){{0,4}}?)"
    rf"(?: {_TIME}| \([^()\n]{{1,120}}\))?(?::[ \t]|:\r?\n|：)"
)
SPEAKER = re.compile(_LABEL)
_TURN = re.compile(rf"(?m)^[ \t]*{_LABEL}")
_LINE = re.compile(r"\S[^\n\r\v\x85\u2028]*")


def speaker_turns(text: str, lang: str) -> list[tuple[int, str]]:
    """Where each turn starts and who speaks, if `text` is a transcript."""
    if text.count(":") + text.count("：") < 2:
        return []
    labels: Set[str] = rules_for(lang).word_list("not_speakers")
    turns = [(m.start(), m["name"]) for m in _TURN.finditer(text) if m["name"].lower() not in labels]
    counts = Counter(name for _, name in turns)
    if len(counts) < 2:
        return []
    lines = len(_LINE.findall(text))
    takes_turns = len(turns) >= 1.5 * len(counts) and len(turns) >= lines / 10
    return turns if takes_turns or len(turns) == lines else []
