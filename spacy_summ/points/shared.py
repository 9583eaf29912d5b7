"""The points of many reviews, as a summary needs them: by sentence."""

from typing import TYPE_CHECKING

import numpy as np

from ..methods.interface import Task
from ..text.arrays import maximum_by, offsets_of, scaled

if TYPE_CHECKING:
    from .groups import Group

# With fewer sources, the judge of pairs tells a shared point better than clusters do.
_FEWEST_VOICES = 16
_TYPICAL = 0.6  # the least fit of a clause that may stand for its whole point
_NEXT_BEST = 1.5  # what a sentence loses of its chance, for each unit that it quotes worse than the best
_FEWEST_WORDS = 3
_MIXED = 0.6  # the chance left to a sentence that says more than the point


def shared_points(task: Task) -> "SharedPoints | None":
    """Get it with `task.once`. None unless the input is many reviews."""
    is_many = task.kind == "reviews" and task.table.n_voices >= _FEWEST_VOICES and len(task.table.term)
    return SharedPoints(task) if is_many else None


class SharedPoints:
    """`groups` are the points, the most mentioned first."""

    def __init__(self, task: Task) -> None:
        # Imported late: scipy's clustering is slow to import, and most summaries need none.
        from .claims import Claims
        from .groups import FIRM, find_groups
        from .naming import Namer

        table = task.table
        self.claims = claims = Claims(table, task.ratings or [None] * table.n_sources)
        clauses, embeddings = claims.clauses, task.embeddings
        embed = (
            None if embeddings is None or table.lang == "en" else lambda at: embeddings[clauses.sentence[at]]
        )
        self.groups = find_groups(claims, table.first_print == np.arange(table.n_sources), embed)
        self._mentions = [group.once_a_source(claims).clauses for group in self.groups]
        self._namer = Namer(claims)
        self._point, fit = np.full(len(clauses), -1), np.zeros(len(clauses))
        for index, group in enumerate(self.groups):
            self._point[group.clauses], fit[group.clauses] = index, group.fit
        self._offsets = offsets_of(clauses.sentence, len(table))

        def having(among: np.ndarray) -> np.ndarray:
            return np.bincount(clauses.sentence[among], minlength=len(table)) > 0

        self._mood = 1 * having(claims.polarity > FIRM) - having(claims.polarity < -FIRM)
        self.is_general = having(claims.is_general) & ~having(claims.is_particular)
        # Beside a reason, "Great!" adds nothing.
        self._point[claims.is_general & ~self.is_general[clauses.sentence]] = -1
        typical = (self._point >= 0) & (fit >= _TYPICAL)
        says_more = claims.is_particular & ~typical
        # Whether all that a sentence claims is typical of some point.
        self.is_typical = having(typical) & ~having(says_more)

    def points_of(self, sentence: int) -> set[int]:
        return set(self._point[self._offsets[sentence] : self._offsets[sentence + 1]].tolist()) - {-1}

    def overlap(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """[a, b]: whether the sentences rows[a] and columns[b] have a point in common."""
        mine, theirs = ([self.points_of(index) for index in side.tolist()] for side in (rows, columns))
        shared = [[not one.isdisjoint(other) for other in theirs] for one in mine]
        return np.array(shared, dtype=bool).reshape(len(rows), len(columns))

    def allows(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """For each pair, whether the second sentence has the first one's points and polarity."""
        pairs = zip(map(self.points_of, first.tolist()), map(self.points_of, second.tolist()), strict=True)
        agree = np.array(
            [mine <= theirs and bool(mine) == bool(theirs) for mine, theirs in pairs], dtype=bool
        )
        return (
            agree
            & (self.is_general[first] == self.is_general[second])
            & (self._mood[first] == self._mood[second])
        )

    def chance(self, group: "Group") -> np.ndarray:
        """For each sentence, how well it would stand for a point, from 0 to 1."""
        merit, sentences = self._namer.merit(group), self.claims.clauses.sentence[group.clauses]
        chance = np.exp(_NEXT_BEST * merit) * self.is_typical[sentences]
        chance *= np.where(np.diff(self._offsets)[sentences] > 1, _MIXED, 1)
        chance *= self.claims.clauses.words[group.clauses] >= _FEWEST_WORDS
        return maximum_by(sentences, scaled(chance), len(self.is_typical))

    def support(self, sentence: int) -> np.ndarray:
        """For a typical sentence: one sentence of each other source that makes all of its points."""
        clauses = self.claims.clauses
        *others, rarest = (self._mentions[point] for point in sorted(self.points_of(sentence)))
        for mentions in others:
            rarest = rarest[np.isin(clauses.source[rarest], clauses.source[mentions])]
        return clauses.sentence[rarest[clauses.source[rarest] != self.claims.table.source[sentence]]]
