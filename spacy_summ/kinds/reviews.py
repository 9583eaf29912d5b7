"""Reviews, tickets and survey answers: many short sources of opinion."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..lang.readability import CLOSERS, Readability
from ..methods.coverage.weighing import Weighing
from ..points.shared import SharedPoints, shared_points
from ..text.table import Query
from .base import Kind, Preference, Want
from .review_features import review_features, style_features

if TYPE_CHECKING:
    from ..points.groups import Group

_POINT_WORDS = 3.0  # for each shared point that a sentence makes
_POINT_WORDS_WITH_STYLE = 2.0  # style already favours the verdicts that reviewers share
_COMPLAINT_SHARE = 0.27  # of the budget
_WANTED = 10  # points of each polarity
_POINT_SHARE = 0.6  # of the budget: the worth of the commonest point of a polarity
_GENERAL = 0.3  # of that, for praise or blame that gives no reason
_QUOTATION_WORDS, _GOOD_QUOTATION = 6, 0.75  # the length of one, and its least chance
_NAMED = 0.3  # of a point's mentions have a word of a question that asks for it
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
        preference = Preference(bonus, [complaint])
        if shared := task.once(shared_points):
            if task.query is None:
                return preference + self._commonest(shared, weighing)
            return preference + self._asked_for(shared, task.query, weighing)
        return preference

    def _commonest(self, shared: SharedPoints, weighing: Weighing) -> Preference:
        """A sentence for each of the commonest points."""
        wants = _wants(shared, shared.groups, weighing)
        if _QUOTATION_WORDS * len(wants) < weighing.words:
            return Preference(wants=wants)
        # The points alone can fill the budget, so what only one person says has no place.
        best = np.max([want.chance for want in wants], axis=0)
        return Preference(wants=wants, barred=best < _GOOD_QUOTATION)

    def _asked_for(self, shared: SharedPoints, query: Query, weighing: Weighing) -> Preference:
        """A sentence for each point that a question names, and then nothing on other subjects."""
        clauses = shared.claims.clauses
        asked = clauses.total(np.isin(self.table.term, query.term[query.topical]) & shared.claims.topical) > 0
        named = [group for group in shared.groups if asked[group.clauses].mean() > _NAMED]
        if not named:
            return Preference(barred=shared.is_general)
        wants = _wants(shared, [group.part(asked[group.clauses]) for group in named], weighing)
        asked[np.concatenate([group.clauses for group in named])] = True
        return Preference(wants=wants, barred=np.bincount(clauses.sentence, asked, len(self.table)) == 0)


def _wants(shared: SharedPoints, groups: "list[Group]", weighing: Weighing) -> list[Want]:
    """Complaints compete only with each other: they are few beside praise, and matter more."""
    wants = []
    for complains in (True, False):
        rivals = [group for group in groups if (group.polarity == "negative") == complains][:_WANTED]
        most = max((len(group.clauses) for group in rivals if not group.is_general), default=1)
        for group in rivals:
            part = _GENERAL if group.is_general else (len(group.clauses) / most) ** 0.5
            wants.append(Want(shared.chance(group), weighing.share(_POINT_SHARE * part)))
    return wants
