"""Sentence labels from reference summaries (Yuliska and Syaliman)."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from ..evaluation.rouge import Tokenizer

SKIP = 4  # the most words between the two of a skip-bigram


def rouge_recalls(sentences: Sequence[str], references: Sequence[str], *, lang: str) -> np.ndarray:
    """Each sentence's recall of ROUGE-1, -2, -L and -SU4, averaged over the references.

    rouge-score has no ROUGE-SU, and its ROUGE-L would take a quarter of an hour over one DUC year.
    """
    tokenize = Tokenizer(lang).tokenize
    targets = [_Reference(words) for words in map(tokenize, references) if words]
    recalls = np.zeros((len(sentences), 4))
    for index, words in enumerate(map(tokenize, sentences)):
        units = _units(words)
        for target in targets:
            recalls[index] += target.recalls(words, units)
    return recalls / max(len(targets), 1)


def top_labels(scores: np.ndarray, share: float) -> np.ndarray:
    """1 for the `share` of sentences that score highest, at least one, and 0 for the rest."""
    labels = np.zeros(len(scores), dtype=np.float32)
    labels[np.argsort(-scores, kind="stable")[: max(1, math.floor(share * len(scores) + 0.5))]] = 1
    return labels


def _units(words: list[str]) -> list[Counter]:
    """Unigrams, bigrams and skip-bigrams."""
    pairs = [list(zip(words, words[gap:], strict=False)) for gap in range(1, SKIP + 2)]
    return [Counter(words), Counter(pairs[0]), Counter(pair for row in pairs for pair in row)]


class _Reference:
    def __init__(self, words: list[str]) -> None:
        self.length = len(words)
        self.units = _units(words)
        self.skips = self.units[2].total()
        self.places: dict[str, int] = {}
        for place, word in enumerate(words):
            self.places[word] = self.places.get(word, 0) | 1 << place

    def recalls(self, words: list[str], units: list[Counter]) -> tuple[float, ...]:
        unigrams, bigrams, skips = (
            sum(min(own[unit], theirs[unit]) for unit in own.keys() & theirs.keys())
            for own, theirs in zip(units, self.units, strict=True)
        )
        return (
            unigrams / self.length,
            bigrams / max(self.length - 1, 1),
            self._common_subsequence(words) / self.length,
            (unigrams + skips) / (self.length + self.skips),
        )

    def _common_subsequence(self, words: list[str]) -> int:
        """Its length, with a row of the usual table held in the bits of one integer (Hyyrö, 2004)."""
        row = ones = (1 << self.length) - 1
        for word in words:
            matches = row & self.places.get(word, 0)
            row = ((row + matches) | (row - matches)) & ones
        return self.length - row.bit_count()
