"""What counts, beyond the concept model's guess, in a summary of several articles.

Too few training sets have many sources to learn it. The constants were chosen on development sets.
"""

import numpy as np

from ..methods.coverage.concepts import Concepts
from ..methods.coverage.objective import Objective
from ..methods.coverage.order import date_ranks
from ..methods.coverage.sentence_features import depth_in_source, is_body
from ..methods.interface import Task
from ..signals.agreement import even_sample, word_agreement
from ..text.arrays import maximum_by
from ..text.table import Table
from ..text.tokens import DIGIT, LISTING, RELATIVE_TIME, REPORTING

_CONSENSUS = {"word_agreement": 0.2, "agreement": 0.25, "similarity": 0.25}  # per word
_REPORTING_WORDS = -1.0  # for each "said" or "Tuesday", which tell of the report and not of the event
_DETAIL_WORDS = 0.5  # for each figure, and each "and"
_LEAD_WORTH = 0.15
_BREADTH = 0.3  # of the budget
_BREADTH_SAMPLE = 400
_UNIGRAM_WEIGHT = 0.45
_STOP_WORD_WEIGHT = 0.3
# Added to log-rates.
_STOP_PAIR_SHIFT = -0.3
_DEPTH_SHIFT = -0.5
_LASTING_SHIFT = 0.6
_USUAL_SPAN = 0.4


def are_articles(task: Task) -> bool:
    return task.table.n_voices > 1 and task.genre == "prose"


def article_objective(task: Task, concepts: Concepts, rates: np.ndarray, words: float) -> Objective:
    """Stop words count for less here. Where few leads fit, so do leads, and what lasts counts for more."""
    shift = _STOP_PAIR_SHIFT * concepts.is_stop_pair
    if task.query is None:
        depth = concepts.mean(depth_in_source(task.table)[concepts.sentence])
        lasting = concepts.is_bigram * _lasting(task, concepts)
        shift += (1 - _room(task.table, words)) * (_LASTING_SHIFT * lasting + _DEPTH_SHIFT * depth)
    term_weights = np.where(task.table.stop, _STOP_WORD_WEIGHT, _UNIGRAM_WEIGHT)
    return Objective(concepts, rates * np.exp(shift), term_weights)


def article_bonus(task: Task, features: dict[str, np.ndarray], words: float) -> np.ndarray:
    """In words: for what sources agree on, and for their leads if most would fit, or else for substance."""
    table = task.table
    room = _room(table, words) if task.query is None else 0
    substance = _REPORTING_WORDS * table.count_flag(REPORTING | RELATIVE_TIME)
    substance += _DETAIL_WORDS * table.count_flag(LISTING | DIGIT)
    substance = substance / table.words - substance.sum() / table.words.sum()
    per_word = room * _LEAD_WORTH * _is_lead(table) + (1 - room) * substance
    if task.query is not None:
        features = features | {"word_agreement": word_agreement(table)}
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


def _is_lead(table: Table) -> np.ndarray:
    return (depth_in_source(table) == 1) & is_body(table) & table.counted


def _room(table: Table, words: float) -> float:
    """0 where the budget holds under half of the sources' leads, up to 1 where it holds three quarters."""
    return float(np.clip(4 * words / max(table.words[_is_lead(table)].sum(), 1) - 2, 0, 1))


def _lasting(task: Task, concepts: Concepts) -> np.ndarray:
    """The share of the sources' dates over which each concept is in use, less what is usual."""
    ranks = date_ranks(task.table, task.dates)
    if not ranks.any() or not all(task.dates):
        return np.zeros(concepts.size)
    when = (ranks / ranks.max())[task.table.source[concepts.sentence]]
    last, since_first = (maximum_by(concepts.concept, values, concepts.size) for values in (when, 1 - when))
    return last + since_first - 1 - _USUAL_SPAN
