"""What the relevance model knows of each sentence."""

import re

import numpy as np

from ..encoders.static import WordVectors
from ..methods.interface import Task
from ..signals.relevance import window_sums
from ..text.arrays import maximum_by, run_starts, scaled
from ..text.table import Table
from ..text.tokens import CAPITAL, DIGIT, PRONOUN
from .hops import hop_features
from .matching import Matches, sentences_of, titles_of
from .wording import Wording

_NEAR = 60  # words on each side
_YEAR = re.compile(r"(?<![\d.,])(?:1\d|20)\d\d(?!\d)")


def answer_features(task: Task, wording: Wording, vectors: WordVectors | None) -> dict[str, np.ndarray]:
    """How much of the question each sentence and its surroundings hold, and whether it adds what is asked.

    A feature that ends in `_gap` is the one before it, less its highest value in the input.
    """
    table = task.table
    titles, title = titles_of(task)
    own, titled = Matches(wording, sentences_of(task), vectors), Matches(wording, titles, vectors)
    opens = run_starts(table.paragraph)
    opening = np.flatnonzero(opens)[table.paragraph]
    in_title, exact_title = titled.loose[:, title], titled.exact[:, title]
    whole, exact_whole = np.maximum(own.loose, in_title), np.maximum(own.exact, exact_title)
    before = np.roll(own.loose, 1, axis=1) * (table.rank > 0)
    near = np.maximum(np.minimum(window_sums(table, own.loose**2, _NEAR, _NEAR), 1), whole)
    paragraph = np.maximum.reduceat(whole, np.flatnonzero(opens), axis=1)

    plain = _shares(wording.weight)
    rare = _shares(np.sqrt(wording.weight) * _rarity(exact_whole))
    # A word that all of a passage has in common cannot tell its sentences apart.
    in_paragraph = np.add.reduceat(whole**2, np.flatnonzero(opens), axis=1)[:, table.paragraph]
    matched = {
        "own": plain @ own.loose,
        "own_rare": rare @ own.loose,
        "own_exact": rare @ own.exact,
        "own_only": plain @ (own.loose**2 / np.maximum(in_paragraph, 1)),
        "beyond_title": plain @ (whole - in_title),
        "title": plain @ in_title,
        "whole": plain @ whole,
        "whole_rare": rare @ whole,
        "whole_exact": plain @ exact_whole,
        "whole_exact_rare": rare @ exact_whole,
        "with_before": rare @ np.maximum(whole, before),
        "with_opening": plain @ np.maximum(whole, own.loose[:, opening]),
        "near": plain @ near,
        "near_rare": rare @ near,
        "paragraph": (_shares(wording.weight * _rarity(paragraph**2)) @ paragraph)[table.paragraph],
        "meaning": own.meaning,
        "title_meaning": titled.meaning[title],
        "near_meaning": window_sums(table, own.meaning, _NEAR, _NEAR)
        / window_sums(table, np.ones(len(table)), _NEAR, _NEAR),
        **_phrases(table, wording),
    }
    seed = matched["whole_rare"] + matched["near_rare"] + matched["title"] / 2
    matched |= hop_features(table, wording, titles, title, scaled(seed), whole, near)
    features = matched | {f"{name}_gap": values - values.max() for name, values in matched.items()}
    for name in ("own_rare", "meaning", "pairs"):
        best = maximum_by(table.paragraph, matched[name], len(table))[table.paragraph]
        features[f"{name}_in_paragraph"] = matched[name] - best
    place = np.arange(len(table)) - opening
    features |= {
        "before": rare @ before,
        "after": np.roll(matched["own_rare"] * (table.rank > 0), -1),
        "opens": opens * 1.0,
        "place": np.log1p(place),
        "paragraph_length": np.log(np.bincount(table.paragraph))[table.paragraph],
        "words": np.log(table.words),
        "has_title": (np.diff(titles.offsets) > 0)[title] * 1.0,
        "has_vectors": np.full(len(table), float(vectors is not None)),
        "query_words": np.full(len(table), wording.form["query_words"]),
    }
    return features | _offers(table, wording)


def _shares(weights: np.ndarray) -> np.ndarray:
    return (weights / weights.sum()).astype(np.float32)


def _rarity(holds: np.ndarray) -> np.ndarray:
    """BM25's inverse frequency of each row. A word that is nowhere counts as one that is there once."""
    holders = np.maximum(holds.sum(axis=1), 1)
    return np.log1p((holds.shape[1] - holders + 0.5) / (holders + 0.5))


def _phrases(table: Table, wording: Wording) -> dict[str, np.ndarray]:
    """The share of the question's pairs of neighbouring words, with stop words and without."""
    query, features = wording.query, {}
    for name, asked, kept in (
        ("pairs", query.term, np.arange(len(table.term))),
        ("content_pairs", query.term[query.topical], np.flatnonzero(~table.stop[table.term])),
    ):
        wanted = (asked[:-1] * table.n_terms + asked[1:])[(asked[:-1] >= 0) & (asked[1:] >= 0)]
        term, sentence = table.term[kept], table.sentence[kept]
        pairs = term[:-1] * table.n_terms + term[1:]
        found = np.flatnonzero(np.isin(pairs, wanted, kind="sort") & (np.diff(sentence) == 0))
        holders = np.unique(np.stack([sentence[found], pairs[found]]), axis=1)[0]
        features[name] = np.bincount(holders, minlength=len(table)) / max(len(asked), 2)
    return features


def _offers(table: Table, wording: Wording) -> dict[str, np.ndarray]:
    """Dates, figures and names that the question lacks, alone and where it asks for one."""
    size = len(table)
    new = ~np.isin(table.term, wording.term)
    inner = ~run_starts(table.sentence)

    def count(words: np.ndarray) -> np.ndarray:
        return np.bincount(table.sentence[words & new], minlength=size)

    year_starts = [match.start() for match in _YEAR.finditer(table.text)]
    is_year = np.isin(table.tokens.start[table.token], year_starts)
    is_name = (table.flags & CAPITAL > 0) & table.is_name[table.term] & ~table.stop[table.term]
    follows_stop = np.roll(table.stop[table.term], 1) & inner
    dates = np.minimum(count(is_year), 1) + np.minimum(count(table.listed("months")[table.term]), 1) / 2
    figures = np.minimum(count((table.flags & DIGIT > 0) & ~is_year | table.listed("amounts")[table.term]), 2)
    names = np.log1p(count(is_name & inner))
    full_names = np.minimum(count(is_name & np.roll(is_name & new, 1) & inner), 2)
    sorts = wording.sorts
    return {name: np.full(size, value) for name, value in sorts.items() if name != "asks_other"} | {
        "dates": dates,
        "figures": figures,
        "names": names,
        "full_names": full_names,
        "asked_date": sorts["asks_when"] * (dates - 0.5),
        "asked_figure": sorts["asks_amount"] * (figures - 0.5),
        "asked_name": sorts["asks_who"] * (full_names - 0.5),
        "asked_place": sorts["asks_where"] * (np.log1p(count(is_name & follows_stop)) - 0.5),
        "pronoun": np.minimum(table.count_flag(PRONOUN), 1),
        "new_words": np.log1p(count(~table.stop[table.term])),
    }
