"""Features of a second hop: a passage that the best one names, and that holds the rest of the question."""

import numpy as np

from ..signals.relevance import term_counts
from ..text.arrays import maximum_by
from ..text.table import Table
from .matching import Texts
from .wording import Wording

_STARTS = 8  # the best sentences, from which a hop may start
_SHARPNESS = 3  # a power of the match, so that the best sentences count most


def hop_features(
    table: Table,
    wording: Wording,
    titles: Texts,
    title: np.ndarray,
    match: np.ndarray,
    whole: np.ndarray,
    near: np.ndarray,
) -> dict[str, np.ndarray]:
    """`match` runs from 0 to 1. `whole` and `near` hold the question's words in and around each sentence."""
    best, strength = match.argmax(), match**_SHARPNESS
    weight = wording.weight / wording.weight.sum()
    elsewhere = table.paragraph != table.paragraph[best]
    return {
        "lacking_in_sentence": (weight * (1 - whole[:, best])) @ whole,
        "lacking_in_passage": (weight * (1 - near[:, best])) @ whole,
        "lacking_near": (weight * (1 - near[:, best])) @ near,
        "in_best_paragraph": 1.0 - elsewhere,
        "shared_name": _shared_names(table, wording, strength),
        **_title_links(table, wording, titles, title, strength),
    }


def _title_links(
    table: Table, wording: Wording, titles: Texts, title: np.ndarray, strength: np.ndarray
) -> dict[str, np.ndarray]:
    """Whether the question or a good sentence names this title, and this sentence another good title."""
    content = ~titles.stop
    length = np.maximum(titles.total(content), 1)
    asked = np.isin(titles.stems, wording.stems)[titles.term]
    asked_share = titles.total(content & asked) / length
    term, found = table.find_stems(titles.stems)
    term = np.where(found, term, -1)[titles.term]
    # A title that the question itself gives is no news in a sentence.
    news = 1 - asked_share / 2
    named, names = np.zeros(len(length)), np.zeros(len(table))
    for start in (-strength).argsort(kind="stable")[:_STARTS].tolist():
        own = np.zeros(table.n_terms + 1, dtype=bool)
        own[table.term[table.offsets[start] : table.offsets[start + 1]]] = True
        share = (titles.total(content & own[term]) / length) ** 2 * news
        share[title[start]] = 0
        named = np.maximum(named, strength[start] * share)
    worth = np.maximum(maximum_by(title, strength, len(length)), asked_share**_SHARPNESS)
    for target in (-worth).argsort(kind="stable")[:_STARTS].tolist():
        words = slice(*titles.offsets[target : target + 2])
        if len(terms := np.unique(term[words][content[words] & (term[words] >= 0)])):
            share = ((term_counts(table, terms) > 0).sum(axis=0) / length[target]) ** 2 * news[target]
            names = np.maximum(names, worth[target] * share * (title != target))
    source_names = maximum_by(title, names, len(length))[title]
    return {
        "title_asked": asked_share[title],
        "title_asked_words": np.log1p(titles.total(content & asked))[title],
        "title_named": named[title],
        "names_title": names,
        "passage_names_title": source_names,
    }


def _shared_names(table: Table, wording: Wording, strength: np.ndarray) -> np.ndarray:
    """The same link without titles: names that a good sentence of another paragraph has too."""
    bag = table.bag
    rows = np.flatnonzero(table.is_name[bag.term] & ~np.isin(bag.term, wording.term))
    term, sentence = bag.term[rows], bag.sentence[rows]
    paragraph, own = table.paragraph[sentence], strength[sentence]
    first = maximum_by(term, own, table.n_terms)
    at_home = paragraph == maximum_by(term, paragraph * (own == first[term]), table.n_terms)[term]
    second = maximum_by(term, own * ~at_home, table.n_terms)
    paragraphs = np.bincount(np.unique(paragraph * table.n_terms + term) % table.n_terms)
    link = np.where(at_home, second[term], first[term]) / np.maximum(paragraphs[term] - 1, 1)
    return np.log1p(np.bincount(sentence, link, len(table)))
