"""ROUGE through rouge-score, for any script and several references."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from statistics import fmean
from typing import Any, NamedTuple

import sentencex

from ..extras import require
from ..lang.rules import UNSPACED

METRICS = ("rouge1", "rouge2", "rougeL", "rougeLsum")

# Scripts without spaces are scored character by character, as is usual for Chinese.
_NO_SPACES = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_TOKEN = rf"[[{_NO_SPACES}]&&\w]\p{{M}}*|[\p{{L}}\p{{N}}--{_NO_SPACES}][\p{{L}}\p{{M}}\p{{N}}--{_NO_SPACES}]*"
_SPACED_WORD = re.compile(r"\S+")


@cache
def _token_pattern() -> Any:
    regex = require("regex", extra="evaluation")
    return regex.compile(_TOKEN, regex.V1)


@cache
def _stemmer() -> Callable[[str], str]:
    return lru_cache(maxsize=100_000)(require("nltk.stem.porter", extra="evaluation").PorterStemmer().stem)


class Score(NamedTuple):
    """Fractions from 0 to 1."""

    precision: float
    recall: float
    f1: float


class Tokenizer:
    """Lower-cased runs of letters and digits. On ASCII English it equals rouge-score's stemming tokenizer."""

    def __init__(self, lang: str) -> None:
        self._pattern = _token_pattern()
        self._stem = _stemmer() if lang == "en" else None

    def tokenize(self, text: str) -> list[str]:
        tokens = self._pattern.findall(unicodedata.normalize("NFC", text).lower())
        return [self._stem(token) if len(token) > 3 else token for token in tokens] if self._stem else tokens


class Rouge:
    """Scores a summary, written one sentence a line, against its references.

    `words` or `max_bytes` cuts the summary and each reference first, as ROUGE-1.5.5's -l and -b do.
    Scores are averaged over the references, unless `best` names the measure ("recall" or "f1")
    by which to keep one. ROUGE-L and -Lsum take nearly all the time: leave them out of `metrics`
    when tuning.
    """

    def __init__(
        self,
        lang: str = "en",
        *,
        words: int | None = None,
        max_bytes: int | None = None,
        best: str | None = None,
        metrics: Sequence[str] = METRICS,
    ) -> None:
        if words is not None and max_bytes is not None:
            raise ValueError("Both a word limit and a byte limit are set. Keep one.")
        if any(limit is not None and limit < 1 for limit in (words, max_bytes)):
            raise ValueError("The limit for scoring is out of range. Give a whole number of 1 or more.")
        self.lang = lang
        self.words = words
        self.max_bytes = max_bytes
        self.best = best
        self.metrics = list(metrics)
        scorers = require("rouge_score.rouge_scorer", extra="evaluation")
        self._scorer = scorers.RougeScorer(self.metrics, tokenizer=Tokenizer(lang))

    def score(self, summary: str, references: Sequence[str]) -> dict[str, Score]:
        summary = self._cut(summary)
        rows = [self._scorer.score(self._cut(self._lines(text)), summary) for text in references]
        return {name: self._combine([Score(*row[name]) for row in rows]) for name in self.metrics}

    def _lines(self, reference: str) -> str:
        if "rougeLsum" not in self.metrics:
            return reference
        return "\n".join(sentence.strip() for sentence in sentencex.segment(self.lang, reference))

    def _cut(self, text: str) -> str:
        if self.max_bytes is not None:
            return text.encode()[: self.max_bytes].decode(errors="ignore")
        if self.words is not None and len(starts := word_starts(text, self.lang)) > self.words:
            return text[: starts[self.words]]
        return text

    def _combine(self, scores: list[Score]) -> Score:
        if best := self.best:
            return max(scores, key=lambda score: getattr(score, best))
        return Score(*map(fmean, zip(*scores, strict=True)))


def sentence_lines(summary: dict) -> str:
    """The sentences of a `Summary.to_dict()`, one a line."""
    return "\n".join(sentence["text"] for sentence in summary["sentences"])


def word_starts(text: str, lang: str) -> list[int]:
    """Where each word begins: after whitespace, or in a language without spaces, at each ROUGE token."""
    return [word.start() for word in (_token_pattern() if lang in UNSPACED else _SPACED_WORD).finditer(text)]
