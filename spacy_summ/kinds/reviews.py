"""Reviews, tickets and survey answers: many short sources of opinion."""

from functools import cached_property

import numpy as np

from ..lang.readability import CLOSERS, Readability
from ..methods.coverage.weighing import Weighing
from .base import Kind, Preference, Want
from .review_features import review_features, style_features

_POINT_WORDS = 3.0  # for each shared point that a sentence makes
_POINT_WORDS_WITH_STYLE = 2.0  # style already favours the verdicts that reviewers share
_COMPLAINT_SHARE = 0.27  # of the budget
_FEWEST_WORDS = 3


class ReviewReadability(Readability):
    """Reviewers write loosely, and their "it" or "they" means the product."""

    def broken(self, index: int, text: str, labelled: bool) -> str | None:
        unfinished = (
            text.rstrip(CLOSERS).endswith(",") or text[0] in ",.)" or text.count("(") != text.count(")")
        )
        return "fragment" if unfinished or self.table.words[index] < _FEWEST_WORDS else None

    def points_back(self, index: int, text: str, opening: str) -> str | None:
        return None


class Reviews(Kind):
    is_prose = False

    @cached_property
    def readability(self) -> Readability:
        return ReviewReadability(self.table, self.task.query)

    def preference(self, weighing: Weighing) -> Preference:
        """The points that reviewers share, and one shared complaint."""
        task, size, models = self.task, len(self.table), self.weights.regressors
        features = task.once(review_features)
        points = np.exp(models["points"](features, size))
        bonus = _POINT_WORDS * points
        if "style" in models and (style := style_features(task)).keys() == set(models["style"].names):
            bonus = (
                _POINT_WORDS_WITH_STYLE * points
                + self.table.words * models["style"](style, size) / weighing.word
            )
        complaint = Want(models["complaint"].probability(features, size), weighing.share(_COMPLAINT_SHARE))
        return Preference(bonus, [complaint])
