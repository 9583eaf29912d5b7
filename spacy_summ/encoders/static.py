"""Small English word vectors that ship with the core. A text's vector is the sum of its words'."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from ..text.arrays import find_sorted, running_total
from ..text.table import hashed_stems
from ..text.tokens import lexicon_for

_WORD = re.compile(r"[a-z]+?(?=n't\b)|n't\b|(?<![\w'])[a-z]+(?!\w)")


def words_of(text: str) -> list[str]:
    """The lower-case words of a text, split much as spaCy splits them."""
    return _WORD.findall(text.lower().replace("’", "'"))


def stems_of(words: list[str]) -> list[str]:
    return lexicon_for("en").stem(words)


@dataclass(frozen=True)
class WordVectors:
    """Vectors by the hash of a stem, as `Table.stems` has them. A longer vector marks a weightier word."""

    keys: np.ndarray  # sorted
    values: np.ndarray  # int8
    scales: np.ndarray
    common: np.ndarray  # whether the word is mostly written without a capital
    to_teacher: np.ndarray  # maps a sentence's unit vector, and a last 1, to the teacher's embedding

    def look_up(self, stems: np.ndarray) -> np.ndarray:
        """One row for each hash of a stem. An unknown stem's is zero."""
        rows, known = find_sorted(self.keys, stems)
        vectors = self.values.take(rows, axis=0).astype(np.float32)
        vectors *= (self.scales[rows] * known)[:, None]
        return vectors

    def is_common(self, stems: np.ndarray) -> np.ndarray:
        """True for the stems of ordinary words, and false for names and unknown words."""
        rows, known = find_sorted(self.keys, stems)
        return self.common[rows] & known


@cache
def vectors_for(lang: str) -> WordVectors | None:
    """The shipped vectors of a language, if it has any."""
    path = files("spacy_summ") / "weights" / f"vectors-{lang}.npz"
    return WordVectors(**np.load(io.BytesIO(path.read_bytes()))) if path.is_file() else None


def sentence_sums(vectors: np.ndarray, words: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """For each sentence, the sum of the rows of `vectors` that its next `lengths[i]` of `words` name."""
    sums = np.zeros((len(lengths), vectors.shape[1]), dtype=np.float32)
    starts = running_total(lengths)[:-1]
    # One step adds the k-th word of every sentence that has one, which spares a copy of all words' vectors.
    for place in range(lengths.max(initial=0)):
        longer = np.flatnonzero(lengths > place)
        sums[longer] += vectors[words[starts[longer] + place]]
    return sums


def make_static_encoder() -> "StaticEncoder":
    return StaticEncoder()


class StaticEncoder:
    """Embeds English texts with the shipped vectors: no download, and no model to run."""

    name = "static"

    def connect(self, nlp: object) -> None:
        if (lang := getattr(nlp, "lang", "en")) != "en":
            raise ValueError(
                f"The static vectors are English, and this pipeline is for {lang!r}. "
                "Use spacy_summ.OnnxEncoder.v1, which has a multilingual model."
            )

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        vectors = vectors_for("en")
        assert vectors is not None
        sums = np.zeros((len(texts), vectors.values.shape[1]), dtype=np.float32)
        for row, text in enumerate(texts):
            sums[row] = vectors.look_up(hashed_stems("en", words_of(text))).sum(axis=0)
        return sums
