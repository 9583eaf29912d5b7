"""Whether a summary still holds a question's answer, and what the answer rests on."""

import re
from collections.abc import Sequence

from ..corpora.corpus import DocumentSet

_ARTICLES = ("a", "an", "the")
# Chinese, Japanese and Thai have no spaces, so each of their characters counts as a word.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}]+")
_ENOUGH = 0.8  # of a piece of evidence


def _plain(text: str) -> str:
    return " ".join(word for word in _WORD.findall(text.lower()) if word not in _ARTICLES)


def holds_answer(text: str, answers: Sequence[str]) -> bool:
    """Whether the text has an answer's words in a row, apart from case, punctuation and articles."""
    words = f" {_plain(text)} "
    return any(answer and f" {answer} " in words for answer in map(_plain, answers))


def holds_evidence(summary: dict, item: DocumentSet) -> bool:
    """Whether a `Summary.to_dict()` has four fifths of each piece of evidence."""

    def kept(source: int, start: int, end: int) -> int:
        own = (row for row in summary["sentences"] if row["source"] == item.sources[source].id)
        return sum(max(0, min(end, row["end"]) - max(start, row["start"])) for row in own)

    return all(kept(source, start, end) >= _ENOUGH * (end - start) for source, start, end in item.evidence)
