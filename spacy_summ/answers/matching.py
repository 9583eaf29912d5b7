"""Where a question's words occur: as they are, inside other words, or as words of like meaning."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..encoders.static import WordVectors
from ..methods.interface import Task
from ..text.arrays import offsets_of, running_total, unit_length
from ..text.tokens import STOP, WORD
from .wording import Wording

_GRAM = 4  # letters
_UNLIKE = 0.3  # the cosine or share of letters up to which two words have nothing in common


class Texts(NamedTuple):
    """Pieces of one string. Piece i starts at `starts[i]` and has the words offsets[i]:offsets[i + 1]."""

    text: str
    starts: np.ndarray
    offsets: np.ndarray
    term: np.ndarray  # of each word
    stems: np.ndarray  # of each term
    stop: np.ndarray  # of each word

    def total(self, values: np.ndarray) -> np.ndarray:
        """Each piece's sum of a value that its words have."""
        return np.diff(running_total(values)[self.offsets])

    def best(self, values: np.ndarray) -> np.ndarray:
        """Each piece's largest such value, or 0."""
        return np.maximum.reduceat(np.append(values, 0), self.offsets[:-1]) * (np.diff(self.offsets) > 0)


def sentences_of(task: Task) -> Texts:
    table = task.table
    return Texts(table.text, table.start_char, table.offsets, table.term, table.stems, table.stop[table.term])


def titles_of(task: Task) -> tuple[Texts, np.ndarray]:
    """The distinct titles, and each sentence's. A section's heading is part of the title."""
    table, titles = task.table, task.titles or [None] * task.table.n_sources
    assert task.read is not None
    places: dict[tuple[str | None, str | None], int] = {}
    pairs = zip(table.source.tolist(), table.structure.values("section"), strict=True)
    title = np.array([places.setdefault((titles[source], section), len(places)) for source, section in pairs])
    texts = [" ".join(filter(None, parts)).replace("_", " ") + "\n" for parts in places]
    tokens = task.read("".join(texts))
    starts = running_total(np.array(list(map(len, texts))))[:-1]
    words = np.flatnonzero(tokens.flags & WORD)
    stems, term = np.unique(tokens.stem[words], return_inverse=True)
    offsets = offsets_of(starts.searchsorted(tokens.start[words], "right") - 1, len(texts))
    return Texts(tokens.text, starts, offsets, term, stems, tokens.flags[words] & STOP > 0), title


def titled_sentences(task: Task, sentences: np.ndarray) -> list[str]:
    """Each of these sentences after its title, as a cross-encoder reads it."""
    table, titles = task.table, task.titles or [None] * task.table.n_sources
    return [
        ": ".join(filter(None, [titles[table.source[index]], section, table.sentence_text(index)]))
        for index, section in zip(
            sentences.tolist(), table.structure.values("section", sentences), strict=True
        )
    ]


class Matches:
    """From 0 to 1, for each of the question's words (rows) and each piece of some texts (columns)."""

    def __init__(self, wording: Wording, texts: Texts, vectors: WordVectors | None) -> None:
        self.wording, self.texts, self.vectors = wording, texts, vectors

    @cached_property
    def exact(self) -> np.ndarray:
        return self._best(self.wording.stems[:, None] == self.texts.stems)

    @cached_property
    def loose(self) -> np.ndarray:
        """The best of the word itself, its letters and its meaning."""
        alike = self._letters()
        if self.vectors is not None:
            own, others = map(unit_length, self._vectors)
            alike = np.maximum(alike, self._best(own @ others.T))
        return np.maximum(self.exact, (alike - _UNLIKE) / (1 - _UNLIKE))

    @cached_property
    def meaning(self) -> np.ndarray:
        """About the cosine of each piece's summed vectors to the question's. Words count as unrelated."""
        if self.vectors is None:
            return np.zeros(len(self.texts.starts))
        texts, (own, others) = self.texts, self._vectors
        along = texts.total((others @ unit_length(own.sum(axis=0)))[texts.term])
        return along / np.sqrt(texts.total((others * others).sum(axis=1)[texts.term]) + 0.5)

    @cached_property
    def _vectors(self) -> tuple[np.ndarray, np.ndarray]:
        assert self.vectors is not None
        return self.vectors.look_up(self.wording.stems), self.vectors.look_up(self.texts.stems)

    def _best(self, by_term: np.ndarray) -> np.ndarray:
        return np.array([self.texts.best(row[self.texts.term]) for row in by_term], dtype=np.float32)

    def _letters(self) -> np.ndarray:
        """The share of a word's runs of four letters, which finds it in a compound or without a stemmer."""
        wording, starts = self.wording, self.texts.starts
        shares = np.zeros((len(wording.stems), len(starts)), dtype=np.float32)
        grams = [_grams(word if word.islower() or word.isalpha() else "") for word in wording.spellings]
        if not len(wanted := np.unique(np.concatenate(grams))):
            return shares
        present = _grams(self.texts.text.replace("İ", "i").lower())  # the one letter that would grow
        places = np.flatnonzero(np.isin(present, wanted, kind="sort"))
        holds = np.zeros((len(wanted), len(starts)), dtype=bool)
        holds[wanted.searchsorted(present[places]), starts.searchsorted(places, "right") - 1] = True
        for row, own in enumerate(grams):
            if len(own):
                # One run of letters is soon shared by chance.
                shares[row] = holds[wanted.searchsorted(own)].sum(axis=0) / (len(own) + 0.5)
        return shares


def _grams(text: str) -> np.ndarray:
    """A number for the run of letters at each place."""
    letters = np.frombuffer(text.encode("utf-32-le"), dtype=np.uint32).astype(np.uint64)
    count = max(len(letters) - _GRAM + 1, 0)
    grams = np.zeros(count, dtype=np.uint64)
    for shift in range(_GRAM):
        grams = grams << np.uint64(16) ^ letters[shift : shift + count]
    return grams
