"""YAKE keywords of a source, and the weight that they give its sentences."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files
from itertools import takewhile
from typing import Any

import numpy as np

from ..extras import require

Keywords = list[tuple[str, float]]
# Takes a text, its language and that language's stop words. A lower score is a better keyword.
Extractor = Callable[[str, str, frozenset[str]], Keywords]

# yake-rust panics on texts of about 100 kB, and both libraries slow down well before that.
CHUNK_CHARACTERS = 16_000
_NOISE = re.compile(r"\S{60,}|[\x00-\x08\x0e-\x1f]+")
_WORD = re.compile(r"\w+")
# YAKE takes words under three characters for stop words. Most Chinese, Japanese and Korean words are that
# short, so they are lengthened with a rare letter.
_SHORT_WORD = re.compile(r"\b[\u3041-\u9fff\uac00-\ud7a3]{1,2}\b")
_PADDING = "ǂǂ"


def make_yake(top: int = 20, ngrams: int = 3) -> "Yake":
    """The `top` phrases of up to `ngrams` words from the `yake` package (AGPL-3.0)."""
    return Yake(top, ngrams)


def make_yake_rust(top: int = 20, ngrams: int = 3) -> "YakeRust":
    """The same from `yake-rust` (MIT), which is several times faster."""
    return YakeRust(top, ngrams)


@dataclass(frozen=True)
class Yake:
    """YAKE (Campos et al., 2020). A long text is read in chunks, and a phrase keeps its best score."""

    top: int
    ngrams: int

    def __post_init__(self) -> None:
        if self.top < 1 or self.ngrams < 1:
            raise ValueError(f"top={self.top} and ngrams={self.ngrams} must both be 1 or more.")

    def __call__(self, text: str, lang: str, stop_words: frozenset[str]) -> Keywords:
        text = _NOISE.sub(" ", text)
        text = _SHORT_WORD.sub(lambda word: word[0] if word[0] in stop_words else word[0] + _PADDING, text)
        found = [
            (phrase.replace(_PADDING, ""), float(score))
            for chunk in dict.fromkeys(_chunks(text))
            if _WORD.search(chunk)
            for phrase, score in self.extract(chunk, lang, stop_words)
        ]
        best: dict[str, tuple[str, float]] = {}
        for phrase, score in sorted(found, key=lambda keyword: (keyword[1], keyword[0])):
            best.setdefault(phrase.lower(), (phrase, score))
        return list(best.values())[: self.top]

    def extract(self, text: str, lang: str, stop_words: frozenset[str]) -> Keywords:
        yake = require("yake", extra="papers")
        has_list = (files(yake) / "core" / "StopwordsList" / f"stopwords_{lang}.txt").is_file()
        extractor = yake.KeywordExtractor(
            lan=lang, n=self.ngrams, top=self.top, stopwords=None if has_list else stop_words
        )
        return extractor.extract_keywords(text)


class YakeRust(Yake):
    """Always given the stop words, as it panics on a language code that it lacks."""

    def extract(self, text: str, lang: str, stop_words: frozenset[str]) -> Keywords:
        # Its last digits and its order among ties vary from run to run, so we round, and make the cut.
        ranked = _rust_extractor(stop_words, self.ngrams).get_n_best(text, n=self.ngrams * len(text))
        cut = ranked[min(self.top, len(ranked)) - 1][1] if ranked else 0
        tied = takewhile(lambda keyword: keyword[1] <= cut + 1e-6 * abs(cut), ranked)
        return [(phrase, float(f"{score:.8g}")) for phrase, score in tied]


def keyword_weight(score: float) -> float:
    """1 / (1 + score). The paper sums YAKE's own scores, which would reward the worst keywords most."""
    return 1 / (1 + max(score, 0))


def keyword_sums(sentences: Sequence[str], keywords: Keywords) -> np.ndarray:
    """For each sentence, the summed weight of the keywords that it holds (Ranggianto et al., eq. 4)."""
    weights = [(_spaced_words(phrase), keyword_weight(score)) for phrase, score in keywords]
    spaced = map(_spaced_words, sentences)
    return np.array([sum(weight for phrase, weight in weights if phrase in words) for words in spaced], float)


@lru_cache(maxsize=32)
def _rust_extractor(stop_words: frozenset[str], ngrams: int) -> Any:
    yake_rust = require("yake_rust", extra="full")
    return yake_rust.Yake(stopwords=set(stop_words), ngrams=ngrams, remove_duplicates=False)


def _spaced_words(text: str) -> str:
    return f" {' '.join(_WORD.findall(text.lower()))} "


def _chunks(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = start + CHUNK_CHARACTERS
        if end < len(text):
            end = max(text.rfind(" ", start + CHUNK_CHARACTERS // 2, end), 0) or end
        yield text[start:end]
        start = end
