"""The features that predict a concept's use in a summary. None names a word.

Stored weights read them by name, so a name keeps its meaning.
"""

from collections.abc import Mapping

import numpy as np

from ...text.arrays import maximum_by, run_starts
from ...text.table import Query
from ...text.tokens import (
    ASKING,
    CAPITAL,
    DIGIT,
    FIRST_PERSON,
    LISTING,
    NEGATIVE,
    POSITIVE,
    PRONOUN,
    RELATIVE_TIME,
    REPORTING,
)
from .concepts import Concepts
from .sentence_features import is_body

# How the names of the features begin that only a query gives. Without one they are zero.
QUERY_FEATURES = ("query", "in_query", "word_in_query", "match", "similarity", "speaker", "passage")
# These define features, so stored weights depend on them.
_OPENING = 3  # sentences
_MOSTLY, _STRESS, _LEAST_MASS, _LEAST_USE = 0.5, 3, 1e-3, 0.05
_KINDS = {
    "digit": DIGIT,
    "positive": POSITIVE,
    "negative": NEGATIVE,
    "reporting": REPORTING,
    "relative_time": RELATIVE_TIME,
    "listing": LISTING,
    "personal": FIRST_PERSON | PRONOUN,
}


def concept_features(
    concepts: Concepts,
    sentence_features: Mapping[str, np.ndarray],
    *,
    budget: float,
    query: Query | None,
) -> dict[str, np.ndarray | float]:
    """Describe each concept for a summary of `budget` words."""
    table, concept, sentence, size = concepts.table, concepts.concept, concepts.sentence, concepts.size
    terms = table.n_terms
    left = np.concatenate([np.arange(terms), concepts.left])
    right = np.concatenate([np.arange(terms), concepts.right])
    n_words = max(concepts.n_unigram_rows, 1)
    n_sentences, n_sources = int(table.counted.sum()), table.n_voices

    first_in_source = np.flatnonzero(run_starts(concept) | run_starts(table.source[sentence]))
    source_concept, source_sentence = concept[first_in_source], sentence[first_in_source]
    sources = np.maximum(np.bincount(source_concept, minlength=size), 1).astype(np.float32)
    log_count = np.log(concepts.counts)
    rate = log_count + np.float32(np.log(budget / n_words))
    spread = np.minimum(sources / np.float32(n_sources), 1)
    features: dict[str, np.ndarray | float] = {
        "bigram": concepts.is_bigram,
        "stop_left": table.stop[left],
        "stop_right": table.stop[right],
        "stop_pair": concepts.is_stop_pair,
        "given_left": log_count - log_count[left],
        "given_right": log_count - log_count[right],
        "count": log_count,
        "rate": rate,
        "source_count": np.log(sources),
        "source_share": spread,
        "sources": np.log(n_sources),
        "sentences": np.log(n_sentences),
        "budget": np.log(budget),
    }

    def of_words(name: str, values: np.ndarray) -> None:
        first, second = values[left], values[right]
        features[f"{name}_low"], features[f"{name}_high"] = (
            np.minimum(first, second),
            np.maximum(first, second),
        )

    def share_of_term(mask: np.ndarray) -> np.ndarray:
        return (np.bincount(table.term, mask, terms) / table.counts).astype(np.float32)

    of_words("word_rate", rate[:terms])
    of_words("word_share", spread[:terms])
    of_words("capital", share_of_term(table.flags & CAPITAL > 0))
    lengths = (table.tokens.end - table.tokens.start)[table.token]
    of_words("length", np.log(share_of_term(lengths)))
    for name, flag in _KINDS.items():
        share = share_of_term(table.flags & flag > 0)
        features[name] = np.maximum(share[left], share[right])

    # A word of a fixed phrase has few kinds of neighbour, and punctuation between words makes no phrase.
    neighbours = np.bincount(concepts.left, minlength=terms) + np.bincount(concepts.right, minlength=terms)
    of_words("variety", neighbours.astype(np.float32) / (2 * concepts.counts[:terms]))
    parted = np.diff(table.token, append=0) > 1
    features["parted"] = concepts.mean(parted[concepts.occurrence]) * concepts.is_bigram

    for name, change in _repetition(concepts, first_in_source, sentence_features.get("agreement")).items():
        features[name] = change
        of_words(f"word_{name}", change[:terms].astype(np.float32))
    copies = np.bincount(table.same_words, table.counted, len(table))[table.same_words]
    features["copied"] = concepts.mean(np.log(np.maximum(copies, 1))[sentence])
    before_lead = (sentence_features["depth"] == 1) & ~is_body(table)
    features["before_lead"] = concepts.mean(before_lead[sentence])

    # Where each source first uses the concept: in its lead, in its first three sentences, or how early.
    depth = sentence_features["depth"]
    early = depth[source_sentence]
    for name, values in (
        ("in_lead", early == 1),
        ("in_opening", early >= 1 / _OPENING),
        ("earliness", early),
    ):
        features[name] = np.bincount(source_concept, values, size).astype(np.float32) / np.float32(n_sources)
    of_words("word_earliness", features["earliness"][:terms])  # type: ignore[index]
    features["quoted"] = concepts.mean(table.quoted[concepts.occurrence])
    for name, values in sentence_features.items():
        values = values.astype(np.float32)[sentence]
        features[f"{name}_mean"] = concepts.mean(values)
        features[f"{name}_max"] = maximum_by(concept, values, size)

    if query is not None:
        asked = concepts.count_in(query) > 0
        topical = asked[:terms] & ~table.stop & (share_of_term(table.flags & ASKING > 0) < _MOSTLY)
        features["query"] = 1.0
        features["in_query"] = asked
        of_words("word_in_query", topical)
        # The count that the concept would have in a summary drawn from the relevant sentences alone.
        weight = sentence_features["passage"] * table.counted
        mass = np.bincount(concept, weight[sentence], size) * budget / max(float(weight @ table.words), 1e-9)
        features["query_rate"] = np.log(mass + _LEAST_MASS) - rate
    return features


def _repetition(
    concepts: Concepts, first_in_source: np.ndarray, agreement: np.ndarray | None
) -> dict[str, np.ndarray]:
    """The log of how a concept's count changes where some of its uses count for less."""
    table, concept, sentence = concepts.table, concepts.concept, concepts.sentence
    uses_in_source = np.diff(first_in_source, append=len(concept))
    damped = np.bincount(concept[first_in_source], np.sqrt(uses_in_source), concepts.size)
    changes = {"in_many_sources": np.log(np.maximum(damped, 1) / concepts.counts)}
    quoted = np.bincount(table.sentence, table.quoted, len(table)) / table.words
    weights = {"in_statements": 1 / (1 + table.count_flag(REPORTING | FIRST_PERSON) + _STRESS * quoted)}
    if agreement is not None:
        weights["in_agreement"] = np.exp(_STRESS * agreement.clip(0, 2))
    for name, weight in weights.items():
        usual = np.average(weight, weights=table.words * table.counted)
        changes[name] = np.log((concepts.mean(weight[sentence]) + _LEAST_USE / concepts.counts) / usual)
    return changes
