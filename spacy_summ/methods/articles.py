"""What counts, beyond the concept model's guess, in a summary of several articles.

Too few training sets have many sources to learn it. The constants were chosen on development sets.
"""

import numpy as np

from ..signals.agreement import even_sample, word_agreement
from ..text.tokens import DIGIT, LISTING, RELATIVE_TIME, REPORTING
from .concepts import Concepts
from .interface import Task
from .objective import Objective

_CONSENSUS = {"word_agreement": 0.2, "agreement": 0.25, "similarity": 0.25}  # per word
_REPORTING_WORDS = -1.0  # for each "said" or "Tuesday", which tell of the report and not of the event
_DETAIL_WORDS = 0.5  # for each figure, and each "and"
_LEAD_WORTH = 0.15
_UNIGRAM_WEIGHT = 0.45
_STOP_WORD_WEIGHT = 0.3
_STOP_PAIR_RATE = 0.75
_BREADTH = 0.3  # of the budget
_BREADTH_SAMPLE = 400


def are_articles(task: Task) -> bool:
    return task.table.n_voices > 1 and task.genre == "prose"


def article_objective(concepts: Concepts, rates: np.ndarray) -> Objective:
    """Phrases count for more here than elsewhere, and stop words for less."""
    empty_pair = concepts.is_bigram & ~concepts.has_content
    term_weights = np.where(concepts.table.stop, _STOP_WORD_WEIGHT, _UNIGRAM_WEIGHT)
    return Objective(concepts, rates * np.where(empty_pair, _STOP_PAIR_RATE, 1), term_weights)


def article_bonus(task: Task, features: dict[str, np.ndarray], words: float) -> np.ndarray:
    """In words: for what sources agree on, and for their leads if most would fit, or else for substance."""
    table = task.table
    is_lead = (features["depth"] == 1) & (table.words > 7) & table.counted
    room = 0.0
    if task.query is None:
        room = float(np.clip(4 * words / max(table.words[is_lead].sum(), 1) - 2, 0, 1))
    else:
        features = features | {"word_agreement": word_agreement(table)}
    substance = _REPORTING_WORDS * table.count_flag(REPORTING | RELATIVE_TIME)
    substance += _DETAIL_WORDS * table.count_flag(LISTING | DIGIT)
    substance = substance / table.words - substance.sum() / table.words.sum()
    per_word = room * _LEAD_WORTH * is_lead + (1 - room) * substance
    for name, worth in _CONSENSUS.items():
        if name in features:
            per_word += worth * (features[name] - np.quantile(features[name], 0.95))
    return table.words * per_word


def breadth(task: Task, sentences: np.ndarray, words: float) -> np.ndarray:
    """[a, b], in words: how well sentences[a] stands for the b-th of a sample of the input, by meaning."""
    if not are_articles(task) or (vectors := task.centred_embeddings) is None:
        return np.zeros((len(sentences), 0), dtype=np.float32)
    others = even_sample(task.table, _BREADTH_SAMPLE)
    return np.maximum(vectors[sentences] @ vectors[others].T, 0) * np.float32(_BREADTH * words / len(others))
