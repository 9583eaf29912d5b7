"""The one judge of whether two sentences make the same point, for repeats and for support."""

import re

import numpy as np

from ..kinds.review_features import review_features
from ..methods.interface import Task
from ..models.regressor import Features, Weights
from ..text.arrays import maximum_by, run_starts
from .differences import Differences
from .pairs import Pairs, find_pairs
from .shared import shared_points

# The chance above which two sentences count as one point. Half of a fact is a repeat, but is no support.
REPEAT_CHANCE, OPINION_SUPPORT_CHANCE, FACT_SUPPORT_CHANCE = 0.4, 0.415, 0.6
# Reviewers put one point in many ways, while one author uses the same words for many.
_REPEAT_CHANCES = {"reviews": 0.3, "document": 0.7}
_MAX_COMPARISONS = 50_000_000  # beyond this, support is sought in an even sample of the input
# The features that only reviews have, and those that only support has.
_OPINION_FEATURES = re.compile(r"opinions|.*_(?:opinion|mood)|shared_(?:spread|rarity)")
_SURROUNDINGS = re.compile(r"surroundings|review_.*|.*_(?:in_source|echo)")


class Judge:
    """A fitted model weighs a pair's words and meaning. A different name, figure or polarity overrules it."""

    def __init__(self, task: Task, weights: Weights) -> None:
        self.task, self.table, self.weights = task, task.table, weights
        self.of_opinions = task.kind == "reviews"

    def chance(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """For each pair of sentences, that they make the same point if they do not differ."""
        return self._chance("same_point", self.describe(Pairs(self.task, first, second)), len(first))

    def same(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """For each pair of sentences, whether a summary needs only one of them."""
        same = self.chance(first, second) > _REPEAT_CHANCES.get(self.task.kind, REPEAT_CHANCE)
        if same.any():
            same[same] = ~self.task.once(Differences)(first[same], second[same])
        return same

    def repeats(self, sentences: np.ndarray) -> np.ndarray:
        """[a, b]: as `same`, for all pairs of these sentences."""
        words = self.table.same_words[sentences]
        repeats = words[:, None] == words
        if shared := self.task.once(shared_points):
            repeats |= shared.overlap(sentences, sentences)
        row, column = find_pairs(self.task, sentences, sentences, by_meaning=self.of_opinions)
        row, column = row[row < column], column[row < column]
        same = self.same(sentences[row], sentences[column])
        repeats[row[same], column[same]] = repeats[column[same], row[same]] = True
        return repeats

    def retells(self, sentence: int, others: np.ndarray) -> bool:
        """Whether a sentence repeats one of the others."""
        if (self.table.same_words[others] == self.table.same_words[sentence]).any():
            return True
        if (shared := self.task.once(shared_points)) and shared.overlap(np.array([sentence]), others).any():
            return True
        _, close = find_pairs(self.task, np.array([sentence]), others, by_meaning=self.of_opinions)
        return bool(len(close) and self.same(np.full(len(close), sentence), others[close]).any())

    def echoes(self, sentences: np.ndarray) -> tuple[np.ndarray, Pairs]:
        """Pairs of these sentences with close ones of other sources, and each pair's place in `sentences`."""
        table = self.table
        voice = table.first_print[table.source]
        others = np.flatnonzero(voice == table.source)[:: len(sentences) * len(table) // _MAX_COMPARISONS + 1]
        place, column = find_pairs(self.task, sentences, others, by_meaning=self.of_opinions)
        foreign = voice[sentences[place]] != voice[others[column]]
        return place[foreign], Pairs(self.task, sentences[place[foreign]], others[column[foreign]])

    def support(self, place: np.ndarray, pairs: Pairs) -> np.ndarray:
        """For each pair from `echoes`, the chance that it is support, or 0 where it is not."""
        # A user's own points train a judge of their reviews' support.
        name = "support" if self.of_opinions and "support" in self.weights.regressors else "same_point"
        chance = self._chance(name, self.describe(pairs, place), len(pairs))
        words = self.table.same_words
        chance[words[pairs.first] == words[pairs.second]] = 1
        kept = chance > (OPINION_SUPPORT_CHANCE if self.of_opinions else FACT_SUPPORT_CHANCE)
        if kept.any():
            differences, first, second = self.task.once(Differences), pairs.first[kept], pairs.second[kept]
            differ = differences(first, second)
            kept[kept] = ~differ if self.of_opinions else ~differ & differences.keep_a_figure(first, second)
        return chance * kept

    def describe(self, pairs: Pairs, place: np.ndarray | None = None) -> Features:
        """What the model reads. With `place`, the pairs are all the echoes of their first sentences."""
        if not self.of_opinions:
            return pairs.features
        features = pairs.features | pairs.opinion_features | {"opinions": 1.0}
        return features if place is None else features | self._surroundings(place, pairs)

    def _surroundings(self, place: np.ndarray, pairs: Pairs) -> dict[str, np.ndarray | float]:
        """A sentence that makes no shared point has no support, however close another one is."""
        described = self.task.once(review_features)
        features: dict[str, np.ndarray | float] = {"surroundings": 1.0}
        features |= {f"review_{name}": values[pairs.first] for name, values in described.items()}
        # One that many sources echo makes a shared point, and so does one that a source echoes twice.
        opens = run_starts(place) | run_starts(self.table.source[pairs.second])
        group = opens.cumsum() - 1
        for name in pairs.features.keys() & {"cosine", "static", "meaning", "centred"}:
            values = np.maximum(pairs.features[name], 0)
            best = maximum_by(group, values, len(pairs))[group]
            features[f"{name}_in_source"] = np.sqrt(np.bincount(group, values**2))[group]
            features[f"{name}_echo"] = np.bincount(place, best * opens)[place] / (self.table.n_voices - 1)
        return dict(sorted(features.items()))

    def _chance(self, name: str, features: Features, size: int) -> np.ndarray:
        model = self.weights.regressors[name]
        # A group of features is zero where its flag is: in text without opinions, and for a lone pair.
        groups = {"opinions": _OPINION_FEATURES, "surroundings": _SURROUNDINGS}
        absent = [names for flag, names in groups.items() if flag not in features]
        unused = {name: 0.0 for name in model.names if any(names.fullmatch(name) for names in absent)}
        return model.probability({**unused, **features}, size)
