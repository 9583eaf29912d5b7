"""Cue phrases: words, pairs of words, openings and heading words that mark a sentence as worth quoting.

A cue is named by its language, its place and its stems: "en opens we show". Their weights are a linear
`Regressor`, which is applied sparsely.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from spacy.strings import get_string_id

from ..models.regressor import Regressor, get_array, weighted_layers
from ..text.arrays import offsets_of, ranges
from ..text.table import Table
from .outline import Outline

PLACES = ("has", "opens", "under")
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_LONGEST_HEADING = 6  # terms that are read


def _keys(place: str, first: np.ndarray, second: np.ndarray | None = None) -> np.ndarray:
    keys = first * _MIXER + np.uint64(PLACES.index(place))
    return keys if second is None else keys * _MIXER + second


def cue_places(table: Table, outline: Outline) -> list[tuple[str, np.ndarray, list[np.ndarray]]]:
    """Every possible cue, as groups of (place, sentences, the one or two occurrences that spell it)."""
    every = np.arange(len(table.term))
    pairs = every[:-1][table.sentence[:-1] == table.sentence[1:]]
    is_first = table.offsets[table.sentence] == every
    first, first_pairs = every[is_first], pairs[is_first[pairs]]
    titled = every[outline.is_heading[table.sentence]]
    bounds = offsets_of(outline.section[table.sentence[titled]], len(table))
    sizes = np.minimum(np.diff(bounds), _LONGEST_HEADING)[outline.section]
    return [
        ("has", table.sentence, [every]),
        ("has", table.sentence[pairs], [pairs, pairs + 1]),
        ("opens", table.sentence[first], [first]),
        ("opens", table.sentence[first_pairs], [first_pairs, first_pairs + 1]),
        ("under", np.arange(len(table)).repeat(sizes), [titled[ranges(bounds[outline.section], sizes)]]),
    ]


def cue_keys(table: Table, outline: Outline) -> tuple[np.ndarray, np.ndarray]:
    """The sentence and the hash of every possible cue, in the order of `cue_places`."""
    stems, groups = table.stems[table.term], cue_places(table, outline)
    keys = [_keys(place, *(stems[rows] for rows in spelling)) for place, _, spelling in groups]
    return np.concatenate([sentences for _, sentences, _ in groups]), np.concatenate(keys)


@lru_cache(maxsize=16)
def _index(names: tuple[str, ...], lang: str) -> tuple[np.ndarray, np.ndarray]:
    """The sorted hashes of a language's cues, and the place of each among `names`."""
    keys, columns = [], []
    for column, name in enumerate(names):
        language, place, *stems = name.split(" ")
        if language == lang:
            hashes = (np.array([get_string_id(stem)], dtype=np.uint64) for stem in stems)
            keys.append(_keys(place, *hashes)[0])
            columns.append(column)
    order = np.argsort(keys)
    return np.array(keys, dtype=np.uint64)[order], np.array(columns, dtype=int)[order]


def find_cues(table: Table, outline: Outline, names: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Which sentence has which of the named cues: a sparse matrix as (rows, columns)."""
    known, columns = _index(tuple(names), table.lang)
    if not len(known):
        return columns, columns
    sentences, keys = cue_keys(table, outline)
    at = np.minimum(known.searchsorted(keys), len(known) - 1)
    found = known[at] == keys
    return np.divmod(np.unique(sentences[found] * len(names) + columns[at[found]]), len(names))


def cue_scores(table: Table, outline: Outline, model: Regressor) -> np.ndarray:
    """The sum of the weights of each sentence's cues. It is 0 in a language that has none."""
    sentences, columns = find_cues(table, outline, model.names)
    return np.bincount(sentences, get_array(weighted_layers(model.network)[0], "W")[0, columns], len(table))
