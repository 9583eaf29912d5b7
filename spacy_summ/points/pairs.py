"""Pairs of a chosen sentence and a sentence of another source that may make the same point."""

from functools import cache
from typing import NamedTuple

import numpy as np
from spacy.strings import get_string_id

from ..kinds.review_features import review_features
from ..lang.opinion import negated, opinion_counts
from ..lang.rules import rules_for
from ..methods.interface import Task
from ..text.arrays import maximum_by, offsets_of, ranges, run_starts, running_total
from ..text.table import Table
from ..text.tokens import DIGIT, NEGATIVE, POSITIVE, lexicon_for

# Bounds the work on huge inputs, where a sentence is then matched by its rarer words only.
_MAX_MATCHES = 1_000_000


class Pairs(NamedTuple):
    """One row per pair, sorted by `first` and then by `second`."""

    first: np.ndarray  # a place in the list of chosen sentences
    second: np.ndarray  # a sentence
    opposed: np.ndarray
    features: dict[str, np.ndarray]


def find_pairs(task: Task, chosen: np.ndarray) -> Pairs:
    """Pair each chosen sentence with those that share a word with it, or are close in meaning."""
    table, bag = task.table, task.table.bag
    size = len(table)
    voice = table.first_print[table.source]
    owner, mine, theirs = _shared_terms(table, chosen)
    keys = owner * size + bag.sentence[theirs]
    close = _close_in_meaning(task.embeddings, chosen) if task.embeddings is not None else keys[:0]
    pairs, pair = np.unique(np.concatenate([keys, close]), return_inverse=True)
    pair, n = pair[: len(keys)], len(pairs)
    first, second = np.divmod(pairs, size)
    own = chosen[first]

    vectors = table.term_vectors
    term = bag.term[mine]
    spread = table.source_counts[term] / table.n_sources
    judges = maximum_by(table.term, table.flags & (POSITIVE | NEGATIVE) > 0, table.n_terms)[term]
    is_negated = negated(table)
    denied = np.zeros(len(bag.term), dtype=bool)
    rows = np.flatnonzero(is_negated & ~table.stop[table.term])
    width = table.n_terms
    denied[
        (bag.sentence * width + bag.term).searchsorted(table.sentence[rows] * width + table.term[rows])
    ] = True
    product = vectors[mine] * vectors[theirs]
    cosine = np.bincount(pair, product, n)
    disputed = np.bincount(pair, product * (denied[mine] != denied[theirs]), n)
    praise, blame = opinion_counts(table, is_negated)
    mood = (praise - blame) / (praise + blame + 0.5)
    source_mood = (np.bincount(table.source, mood) / np.maximum(np.bincount(table.source), 1))[table.source]
    features = {
        "cosine": cosine,
        "shared": np.log1p(np.bincount(pair, minlength=n)),
        "shared_opinion": np.log1p(np.bincount(pair, judges, n)),
        "shared_spread": maximum_by(pair, spread, n),
        "shared_rarity": maximum_by(pair, 1 - spread, n),
        "own_share": np.bincount(pair, vectors[mine] ** 2, n),
        "other_share": np.bincount(pair, vectors[theirs] ** 2, n),
        "own_words": np.log(table.words[own]),
        "other_words": np.log(table.words[second]),
        "own_opinion": np.log1p(praise + blame)[own],
        "other_opinion": np.log1p(praise + blame)[second],
        "own_mood": mood[own],
        "same_mood": mood[own] * mood[second],
        "same_source_mood": mood[own] * source_mood[second],
    }
    if task.kind != "reviews":
        # Names say what two sentences are about, not what they claim. Different numbers are different claims.
        plain = vectors**2 * ~table.is_name[bag.term]
        claim = np.maximum(np.bincount(bag.sentence, plain, size), 1e-9)
        features["claim_share"] = np.bincount(pair, plain[mine], n) / claim[own]
        number = maximum_by(table.term, table.flags & DIGIT > 0, table.n_terms)
        numbers = np.bincount(bag.sentence, number[bag.term], size)
        same_numbers = np.bincount(pair, number[term], n)
        features["other_numbers"] = (numbers[own] > 0) & (numbers[second] > 0) & (same_numbers == 0)
    _, group = np.unique(first * table.n_sources + table.source[second], return_inverse=True)
    foreign = (voice[own] != voice[second]) & (voice[second] == table.source[second])
    similarities = {"cosine": cosine}
    for name, matrix in (("meaning", task.embeddings), ("centred", task.centred_embeddings)):
        if matrix is not None:
            features[name] = similarities[name] = _dot_rows(matrix, own, second)
    for name, values in similarities.items():
        # A sentence that many sources echo makes a shared point, and so does one that a source echoes twice.
        values = np.maximum(values, 0) * foreign
        best = maximum_by(group, values, n)
        features[f"{name}_in_source"] = np.bincount(group, values**2, n)[group] ** 0.5
        echoes = np.bincount(first, best[group] * run_starts(group), len(chosen))
        features[f"{name}_echo"] = echoes[first] / max(table.n_voices - 1, 1)

    poles = _poles(table)
    opposed = (
        (disputed > 0.25 * cosine)
        | (features["same_mood"] < -0.3)
        | (poles[0][own] & ~poles[1][own] & poles[1][second] & ~poles[0][second] > 0)
        | (poles[1][own] & ~poles[0][own] & poles[0][second] & ~poles[1][second] > 0)
    )
    kept = {name: values[foreign] for name, values in features.items()}
    if task.kind == "reviews":
        # A sentence that makes no shared point has no support, however close another one is.
        for name, values in task.once(review_features).items():
            kept[f"review_{name}"] = values.astype(np.float32)[own[foreign]]
    return Pairs(first[foreign], second[foreign], opposed[foreign], kept)


def _shared_terms(table: Table, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each use of a chosen sentence's term anywhere: which chosen sentence, and both rows of the bag."""
    bag = table.bag
    lengths = bag.offsets[chosen + 1] - bag.offsets[chosen]
    mine = ranges(bag.offsets[chosen], lengths)
    owner = np.arange(len(chosen)).repeat(lengths)
    wanted = np.zeros(table.n_terms, dtype=bool)
    wanted[bag.term[mine]] = True
    postings = np.flatnonzero(wanted[bag.term])
    postings = postings[bag.term[postings].argsort(kind="stable")]
    offsets = offsets_of(bag.term[postings], table.n_terms)
    counts = np.diff(offsets)[bag.term[mine]]
    if counts.sum() > _MAX_MATCHES:
        rarest = counts.argsort(kind="stable")
        counts[rarest[running_total(counts[rarest])[1:] > _MAX_MATCHES]] = 0
    return owner.repeat(counts), mine.repeat(counts), postings[ranges(offsets[bag.term[mine]], counts)]


def _close_in_meaning(embeddings: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    most = max(_MAX_MATCHES // (10 * len(chosen)), 1)
    keys = []
    for place, index in enumerate(chosen):
        cosines = embeddings @ embeddings[index]
        close = np.flatnonzero(cosines > 0.2)
        keys.append(place * len(embeddings) + close[(-cosines[close]).argsort(kind="stable")[:most]])
    return np.concatenate(keys)


def _dot_rows(matrix: np.ndarray, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    blocks = (slice(at, at + 4096) for at in range(0, len(left), 4096))
    return np.concatenate([[], *(np.einsum("ij,ij->i", matrix[left[b]], matrix[right[b]]) for b in blocks)])


@cache
def _opposites(lang: str) -> np.ndarray:
    """The stems of up to 63 pairs of opposites, one pair a column."""
    pairs = [
        lexicon_for(lang).stem(pair.split("/")) for pair in sorted(rules_for(lang).word_list("opposites"))
    ]
    return np.array([list(map(get_string_id, pair)) for pair in pairs[:63]], dtype=np.uint64).reshape(-1, 2).T


def _poles(table: Table) -> np.ndarray:
    """For each side of the opposites and each sentence, one bit per pair whose word it has."""
    poles = np.zeros((2, len(table)), dtype=np.int64)
    for side, stems in zip(poles, _opposites(table.lang), strict=True):
        term, found = table.find_stems(stems)
        bits = np.zeros(table.n_terms, dtype=np.int64)
        np.bitwise_or.at(bits, term[found], 1 << np.flatnonzero(found))
        rows = np.flatnonzero(bits[table.term])
        np.bitwise_or.at(side, table.sentence[rows], bits[table.term[rows]])
    return poles
