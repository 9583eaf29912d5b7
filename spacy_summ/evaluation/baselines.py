"""Simple methods to compare with. They get the sentences and the budget that ours gets."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import cast

import numpy as np
from spacy.language import Language

from ..answers.matching import titled_sentences, titles_of
from ..api import load
from ..encoders.cross_encoder import make_cross_encoder
from ..methods.interface import Selection, Task, take_in_order
from ..pipeline.summarizer import Summarizer
from ..text.arrays import ranges
from ..text.budget import Budget

CHUNK_WORDS = 200


def lead(task: Task) -> Selection:
    """Each source's first sentence in turn, then its second, and so on, as far as they fit."""
    return _best_first(task, 1 / (1.0 + task.table.rank))


def bm25(task: Task) -> Selection:
    """The sentences of the 200-word chunks that best match the query."""
    table = task.table
    chunk = (table.words.cumsum() - table.words) // CHUNK_WORDS
    content = ~table.stop[table.term]
    scores = _bm25(task, table.stems[table.term[content]], chunk[table.sentence[content]], int(chunk[-1]) + 1)
    return _best_first(task, scores[chunk])


def bm25_titles(task: Task) -> Selection:
    """The sentences that best match the query, each read with its title."""
    table, (titles, title) = task.table, titles_of(task)
    lengths = np.diff(titles.offsets)[title]
    words = ranges(titles.offsets[title], lengths)
    stems = np.concatenate([table.stems[table.term], titles.stems[titles.term[words]]])
    owner = np.concatenate([table.sentence, np.arange(len(table)).repeat(lengths)])
    content = ~np.concatenate([table.stop[table.term], titles.stop[words]])
    return _best_first(task, _bm25(task, stems[content], owner[content], len(table)))


def _bm25(
    task: Task, stems: np.ndarray, owner: np.ndarray, size: int, *, k1: float = 1.2, b: float = 0.75
) -> np.ndarray:
    """Lucene's BM25 of `size` texts, given each of their words' stem and text."""
    length = np.bincount(owner, minlength=size)
    damping = k1 * (1 - b + b * length / max(length.mean(), 1))
    scores = np.zeros(size)
    for stem in np.unique(task.read(task.query.text).stem) if task.query and task.read else []:
        frequency = np.bincount(owner[stems == stem], minlength=size)
        holders = np.count_nonzero(frequency)
        scores += np.log1p((size - holders + 0.5) / (holders + 0.5)) * frequency / (frequency + damping)
    return scores


def cross_encoder(task: Task) -> Selection:
    """The sentences that a cross-encoder scores highest, each read with its title. It reads them all."""
    if task.query is None:
        raise ValueError("The baseline 'cross-encoder' needs a query in every set. Choose another.")
    assert task.rerank is not None
    texts = titled_sentences(task, np.arange(len(task.table)))
    return _best_first(task, task.rerank(task.query.text, texts))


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
    """A baseline takes every question as answered, which keeps our own model out of its time."""
    return Selection(
        sorted(take_in_order(task, np.argsort(-scores, kind="stable"))),
        scores,
        answered=None if task.query is None else True,
    )


BASELINES: dict[str, Callable[[Task], Selection]] = {
    "lead": lead,
    "lexrank": lexrank,
    "bm25": bm25,
    "bm25-titles": bm25_titles,
    "cross-encoder": cross_encoder,
}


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
    summarizer = cast(Summarizer, nlp.get_pipe("summarizer"))
    summarizer.method = _Method(BASELINES[name])
    summarizer.reranker = make_cross_encoder() if name == "cross-encoder" else None
    return nlp
