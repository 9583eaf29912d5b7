"""Pairs of sentences that may make the same point, and the features by which they are judged."""

from functools import cached_property

import numpy as np

from ..encoders.static import vectors_for
from ..lang.opinion import negated, opinion_counts
from ..methods.interface import Task
from ..text.arrays import maximum_by, offsets_of, ranges, running_total, unit_length
from ..text.table import Table
from ..text.tokens import NEGATIVE, POSITIVE

_BLOCK_CELLS = 2_000_000  # of a matrix of cosines
# Cosines below which a pair is not worth judging. Opinions are put in far more ways than facts are.
_FACT_WORDS, _OPINION_WORDS, _OPINION_MEANING = 0.2, 0, 0.2


def word_cosines(table: Table, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """[a, b]: the cosine of the rarity-weighted terms of sentences rows[a] and columns[b]."""
    bag = table.bag
    (mine, row), (theirs, column) = bag.rows_of(rows), bag.rows_of(columns)
    # Sort their uses by term, so that each use of mine meets a stretch of them.
    wanted = np.flatnonzero(np.bincount(bag.term[mine], minlength=table.n_terms)[bag.term[theirs]])
    wanted = wanted[bag.term[theirs[wanted]].argsort()]
    offsets = offsets_of(bag.term[theirs[wanted]], table.n_terms)
    counts = np.diff(offsets)[bag.term[mine]]
    met = wanted[ranges(offsets[bag.term[mine]], counts)]
    products = table.term_vectors[mine].repeat(counts) * table.term_vectors[theirs[met]]
    cells = row.repeat(counts) * len(columns) + column[met]
    return np.bincount(cells, products, len(rows) * len(columns)).reshape(len(rows), len(columns))


def static_vectors(table: Table, sentences: np.ndarray) -> np.ndarray | None:
    """Unit vectors of the sentences' content words, in a language that has static vectors."""
    if (vectors := vectors_for(table.lang)) is None:
        return None
    rows, owner = table.bag.rows_of(sentences)
    lengths = np.bincount(owner, minlength=len(sentences))
    words = vectors.look_up(table.stems[table.bag.term[rows]])
    sums = np.zeros((len(sentences), words.shape[1]), dtype=np.float32)
    sums[lengths > 0] = np.add.reduceat(words, running_total(lengths)[:-1][lengths > 0])
    return unit_length(sums)


def find_pairs(
    task: Task, rows: np.ndarray, columns: np.ndarray, *, by_meaning: bool
) -> tuple[np.ndarray, np.ndarray]:
    """The places in `rows` and in `columns` of the sentences that share words or, if asked, meaning."""
    table = task.table

    def meaning(sentences: np.ndarray) -> np.ndarray | None:
        return static_vectors(table, sentences) if task.embeddings is None else task.embeddings[sentences]

    theirs = meaning(columns) if by_meaning else None
    step = max(_BLOCK_CELLS // max(len(columns), 1), 1)
    found = [np.zeros((0, 2), dtype=int)]
    for start in range(0, len(rows), step):
        block = rows[start : start + step]
        close = word_cosines(table, block, columns) > (_OPINION_WORDS if by_meaning else _FACT_WORDS)
        if theirs is not None:
            close |= meaning(block) @ theirs.T > _OPINION_MEANING
        found.append(np.argwhere(close) + [start, 0])
    row, column = np.concatenate(found).T
    return row, column


class Pairs:
    """The sentences first[i] and second[i], and the terms that they share."""

    def __init__(self, task: Task, first: np.ndarray, second: np.ndarray) -> None:
        self.task, self.table, self.first, self.second = task, task.table, first, second
        bag = task.table.bag
        mine, pair = bag.rows_of(first)
        theirs, shared = bag.find(second[pair], bag.term[mine])
        # One row for each shared term: its pair, and its row of the bag in either sentence.
        self.pair, self.mine, self.theirs = pair[shared], mine[shared], theirs[shared]
        self.term = bag.term[self.mine]

    def __len__(self) -> int:
        return len(self.first)

    def total(self, values: np.ndarray | None = None) -> np.ndarray:
        """Each pair's sum of a value that every shared term has, or else its number of them."""
        return np.bincount(self.pair, values, len(self))

    @cached_property
    def products(self) -> np.ndarray:
        """What each shared term adds to its pair's cosine."""
        return self.table.term_vectors[self.mine] * self.table.term_vectors[self.theirs]

    @cached_property
    def features(self) -> dict[str, np.ndarray]:
        """Stored weights read these by name, so a name keeps its meaning."""
        task, table, first, second = self.task, self.table, self.first, self.second
        own, other = table.term_vectors[self.mine] ** 2, table.term_vectors[self.theirs] ** 2
        features = {
            "cosine": self.total(self.products),
            "shared": np.log1p(self.total()),
            "own_share": self.total(own),
            "other_share": self.total(other),
            # Names say what two sentences are about, and not what they claim.
            "claim_cosine": self.total(self.products * ~table.is_name[self.term]),
            "own_words": np.log(table.words[first]),
            "other_words": np.log(table.words[second]),
        }
        sentences, place = np.unique(np.concatenate([first, second]), return_inverse=True)
        static = static_vectors(table, sentences)
        features["has_static"] = np.full(len(self), static is not None)
        features["static"] = np.zeros(len(self)) if static is None else _cosines(static, *np.split(place, 2))
        if task.embeddings is not None and task.centred_embeddings is not None:
            features["meaning"] = _cosines(task.embeddings, first, second)
            features["centred"] = _cosines(task.centred_embeddings, first, second)
        return features

    @cached_property
    def opinion_features(self) -> dict[str, np.ndarray]:
        """How both sentences praise and blame, and how many sources use the words that they share."""
        table, first, second = self.table, self.first, self.second
        judges = maximum_by(table.term, table.flags & (POSITIVE | NEGATIVE) > 0, table.n_terms)
        spread = table.source_counts[self.term] / table.n_sources
        opinions, mood = self.task.once(moods)
        source_mood = np.bincount(table.source, mood) / np.maximum(np.bincount(table.source), 1)
        return {
            "shared_opinion": np.log1p(self.total(judges[self.term])),
            "shared_spread": maximum_by(self.pair, spread, len(self)),
            "shared_rarity": maximum_by(self.pair, 1 - spread, len(self)),
            "own_opinion": np.log1p(opinions[first]),
            "other_opinion": np.log1p(opinions[second]),
            "own_mood": mood[first],
            "same_mood": mood[first] * mood[second],
            "same_source_mood": mood[first] * source_mood[table.source[second]],
        }


def negations(task: Task) -> np.ndarray:
    return negated(task.table)


def moods(task: Task) -> tuple[np.ndarray, np.ndarray]:
    """Each sentence's number of opinion words, and its mood from -1 (blame) to 1 (praise)."""
    praise, blame = opinion_counts(task.table, task.once(negations))
    return praise + blame, (praise - blame) / (praise + blame + 0.5)


def _cosines(vectors: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    step = _BLOCK_CELLS // vectors.shape[1]
    blocks = (slice(start, start + step) for start in range(0, len(first), step))
    return np.concatenate([[], *(np.vecdot(vectors[first[b]], vectors[second[b]]) for b in blocks)])
