"""Simple methods to compare with. They get the sentences and the budget that ours gets."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import cast

import numpy as np
from spacy.language import Language

from ..api import load
from ..methods.interface import Selection, Task, take_in_order
from ..pipeline.summarizer import Summarizer
from ..text.budget import Budget

CHUNK_WORDS = 200


def lead(task: Task) -> Selection:
    """Each source's first sentence in turn, then its second, and so on, as far as they fit."""
    return _best_first(task, 1 / (1.0 + task.table.rank))


def bm25(task: Task, *, k1: float = 1.2, b: float = 0.75) -> Selection:
    """The sentences of the 200-word chunks that best match the query, by Lucene's BM25 on stems."""
    table = task.table
    chunk = (table.words.cumsum() - table.words) // CHUNK_WORDS
    n_chunks = int(chunk[-1]) + 1
    owner = chunk[table.bag.sentence]
    length = np.bincount(owner, table.bag.counts, n_chunks)
    damping = k1 * (1 - b + b * length / max(length.mean(), 1))
    scores = np.zeros(n_chunks)
    for term in np.unique(task.query.term) if task.query else []:
        rows = table.bag.term == term
        frequency = np.bincount(owner[rows], table.bag.counts[rows], n_chunks)
        holders = np.count_nonzero(frequency)
        scores += np.log1p((n_chunks - holders + 0.5) / (holders + 0.5)) * frequency / (frequency + damping)
    return _best_first(task, scores[chunk])


def lexrank(task: Task, *, threshold: float = 0.1, jump: float = 0.15) -> Selection:
    """PageRank over sentences whose TF-IDF cosine passes `threshold` (Erkan and Radev, 2004)."""
    table, bag = task.table, task.table.bag
    holders = np.bincount(bag.term, minlength=table.n_terms)
    vectors = np.zeros((len(table), table.n_terms), dtype=np.float32)
    vectors[bag.sentence, bag.term] = bag.counts * np.log(len(table) / holders[bag.term])
    lengths = np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    shared = vectors[:, holders > 1] / lengths
    links = (shared @ shared.T > threshold) | np.eye(len(table), dtype=bool)
    walk = links / links.sum(axis=1, keepdims=True)
    scores = np.full(len(table), 1 / len(table))
    for _ in range(50):
        scores = jump / len(table) + (1 - jump) * scores @ walk
    return _best_first(task, scores)


def _best_first(task: Task, scores: np.ndarray) -> Selection:
    return Selection(sorted(take_in_order(task, np.argsort(-scores, kind="stable"))), scores)


BASELINES: dict[str, Callable[[Task], Selection]] = {"lead": lead, "lexrank": lexrank, "bm25": bm25}


@dataclass(frozen=True)
class _Method:
    select: Callable[[Task], Selection]
    signals: tuple[str, ...] = ()
    default_budget: Budget = Budget("words", 100)

    def __call__(self, task: Task) -> Selection:
        return self.select(task)


@cache
def baseline_pipeline(name: str, lang: str) -> Language:
    """The `fast` preset with a baseline in place of its method."""
    nlp = load("fast", lang=lang)
    cast(Summarizer, nlp.get_pipe("summarizer")).method = _Method(BASELINES[name])
    return nlp
