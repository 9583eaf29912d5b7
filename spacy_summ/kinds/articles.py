"""Several articles.

No open training data has many articles a set, so these preferences are not learnt. All their constants
are in `TASTE`, and benchmarks/choose_taste.py chooses them on development sets.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from ..methods.coverage.concepts import Concepts
from ..methods.coverage.objective import Objective
from ..methods.coverage.order import date_ranks
from ..methods.coverage.sentence_features import depth_in_source, is_lead
from ..methods.coverage.weighing import Weighing
from ..points.judge import Judge
from ..signals.agreement import even_sample, word_agreement
from ..text.arrays import maximum_by
from ..text.tokens import DIGIT, LISTING, RELATIVE_TIME, REPORTING
from .apparatus import within_body, without_apparatus
from .base import Kind, Preference, Want
from .stories import find_stories
from .updates import Updates


@dataclass(frozen=True)
class Taste:
    # What a concept counts, where a bigram counts 1.
    unigram: float = 0.45
    stop_word: float = 0.3
    # Added to a concept's log-rate.
    stop_pair: float = -0.3
    early: float = -0.5  # for standing early in its sources, which the model overrates where few leads fit
    lasting: float = 0.6  # for being in use from the first date to the last
    usual_span: float = 0.4  # of the dates
    # In words.
    reporting: float = -1.0  # for each "said" or "Tuesday", which tell of the report and not of the event
    detail: float = 0.5  # for each figure, and each "and"
    latest_figure: float = 8.0  # for the update of a figure that would have been chosen
    story_lead: float = 20.0  # for telling a story of a mixed folder by one of its leads
    # In words, for each word of the sentence.
    lead: float = 0.15
    word_agreement: float = 0.2
    agreement: float = 0.25
    similarity: float = 0.25
    breadth: float = 0.6  # of the budget
    same_story: float = 0.125  # the mean cosine of one story's articles


TASTE = Taste()
_HIGH = 0.95  # the quantile of a feature at which a sentence gains nothing and loses nothing
_PARTS = 200  # sentences that stand for the whole input
_SHORTEST_STORY = 8  # words
_CRAMPED, _ROOMY = 0.5, 0.75  # the budget, as a share of the words of all leads


class Articles(Kind):
    def objective(self, concepts: Concepts, rates: np.ndarray, words: float) -> Objective:
        """Stop words count less here. Where few leads fit, so do leads, and what lasts counts more."""
        shift = TASTE.stop_pair * concepts.is_stop_pair
        if self.task.query is None and (room := self._room(words)) < 1:
            early = concepts.mean(self.task.once(depth_in_source)[concepts.sentence])
            lasting = concepts.is_bigram * self._lasting(concepts)
            shift = shift + (1 - room) * (TASTE.lasting * lasting + TASTE.early * early)
        term_weights = np.where(self.table.stop, TASTE.stop_word, TASTE.unigram)
        return Objective(concepts, rates * np.exp(shift), term_weights)

    def preference(self, weighing: Weighing) -> Preference:
        """Leads if most would fit, or else substance; and on a topic, what the sources agree on."""
        task, table, features = self.task, self.table, weighing.features
        room = self._room(weighing.words) if task.query is None else 0
        substance = TASTE.reporting * table.count_flag(REPORTING | RELATIVE_TIME)
        substance += TASTE.detail * table.count_flag(LISTING | DIGIT)
        substance = substance / table.words - substance.sum() / table.words.sum()
        per_word = room * TASTE.lead * task.once(is_lead) + (1 - room) * substance
        if task.query is not None:
            features = features | {"word_agreement": word_agreement(table)}
            for name in ("word_agreement", "agreement", "similarity"):
                if name in features:
                    per_word += getattr(TASTE, name) * (features[name] - np.quantile(features[name], _HIGH))
        preference = Preference(table.words * per_word) + self._each_story(weighing)
        return preference + without_apparatus(task) if self._are_documents else preference

    def stands_for(self, sentences: np.ndarray, words: float) -> np.ndarray | None:
        """A topic's summary should be close in meaning to all parts of the input."""
        if self.task.query is None or (vectors := self.task.centred_embeddings) is None:
            return None
        parts = vectors[even_sample(self.table, _PARTS)]
        return np.maximum(vectors[sentences] @ parts.T, 0) * (TASTE.breadth * words / len(parts))

    def choose(
        self, weighing: Weighing, preference: Preference, search: Callable[..., list[int]]
    ) -> list[int]:
        latest = partial(self._with_latest_figures, preference, search)
        return within_body(self, preference, latest) if self._are_documents else latest()

    @cached_property
    def _are_documents(self) -> bool:
        """Sources with headings or pages may also have covers, contents and reference lists."""
        return bool(self.table.structure.marks("section") or self.table.structure.marks("page"))

    def _with_latest_figures(self, preference: Preference, search: Callable[..., list[int]]) -> list[int]:
        """Where a chosen figure turns out to be out of date, choose again, with the latest in its place."""
        chosen = search()
        if not self.task.once(date_ranks).any():
            return chosen
        updates, size = Updates(Judge(self.task, self.weights)), len(self.table)
        further = Preference(barred=np.zeros(size, dtype=bool))
        while True:
            latest = {
                index: updates.latest(index) for index in chosen if not np.asarray(further.barred)[index]
            }
            stale = {
                index: newer for index, newer in latest.items() if newer and not set(newer) & set(chosen)
            }
            if not stale:
                return chosen
            for index, newer in stale.items():
                want = Want(np.bincount(newer, minlength=size) * 1.0, TASTE.latest_figure)
                first = newer[:1] if index in preference.first else []
                further += Preference(wants=[want], first=first, barred=np.arange(size) == index)
            chosen = search(further)

    def _each_story(self, weighing: Weighing) -> Preference:
        """A mixed folder's stories each get a sentence, best a lead, before any gets a second."""
        stories = find_stories(self.table, TASTE.same_story) if self.task.query is None else []
        if len(stories) < 2:
            return Preference()
        wants = []
        for story in stories[: int(weighing.words / _SHORTEST_STORY) + 1]:
            tells = np.isin(self.table.source, story) * 1.0
            # Any story outweighs all that concepts can give, and a larger one a smaller.
            wants.append(Want(tells, weighing.words * (1 + len(story) / self.table.n_sources)))
            wants.append(Want(tells * self.task.once(is_lead), TASTE.story_lead))
        return Preference(wants=wants)

    def _room(self, words: float) -> float:
        """From 0, where the budget holds few of the sources' leads, to 1 where it holds most."""
        leads = max(self.table.words[self.task.once(is_lead)].sum(), 1)
        return float(np.interp(words / leads, [_CRAMPED, _ROOMY], [0, 1]))

    def _lasting(self, concepts: Concepts) -> np.ndarray:
        """The share of the sources' dates over which each concept is in use, less what is usual."""
        ranks = self.task.once(date_ranks)
        if not ranks.any() or not all(self.task.dates):
            return np.zeros(concepts.size)
        when = (ranks / ranks.max())[self.table.source[concepts.sentence]]
        last, since_first = (
            maximum_by(concepts.concept, values, concepts.size) for values in (when, 1 - when)
        )
        return last + since_first - 1 - TASTE.usual_span
