"""One written text. In a short one the concepts decide; in a long one, what its outline and phrases mark."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from ..lang.readability import Readability
from ..methods.coverage.concepts import Concepts
from ..methods.coverage.objective import Objective
from ..methods.coverage.weighing import Weighing
from ..methods.interface import Task
from ..text.arrays import running_total, scaled
from .apparatus import is_body, named_apparatus, within_body, without_apparatus
from .base import Preference, Want
from .outline import outline_of
from .worth import Learnt
from .worth_features import Features, matching

# The words of a text at which what was learnt starts to count, and at which it alone counts.
_PLAIN_LENGTHS, _FORMAL_LENGTHS = (800, 1600), (200, 350)
_FORMAL_ROLES = ("summary", "opening", "closing", "termination")  # headings that no news article has
_OWN_SUMMARY, _SUBSECTION = 0.6, 0.15  # the least worth of a sentence in an abstract, and in its subsections
_ASIDE = 0.5  # of its worth is left to a sentence in an appendix or a glossary
_OPENING_WORDS = 200
_PROVISIONS = 0.15  # the share of its sentences that makes a text a contract or a policy
_FEW_MENTIONS = 5
_CLAUSES = ("duties", "money", "termination", "liability", "collection", "sharing", "rights")
# In words, for each word of a sentence: the price of having no worth, and of only pointing elsewhere.
_WORTHLESS, _SIGNPOST = 1.2, 1.0
# What each want is worth, as a share of the budget.
_SUMMARY_SHARE, _TAKINGS_SHARE, _OPENING_SHARE, _CLAUSE_SHARE = 0.3, 0.25, 0.15, 0.15
_WANT_SHARE, _EARNINGS_SHARE, _PART_SHARE = 0.05, 0.1, 0.05
# Beyond the words for the gist, a summary visits one more part of the text for every so many words.
_GIST_WORDS, _PART_WORDS, _MOST_PARTS = 100, 30, 24
_LONGEST_WANTING = 250  # words; the wants do not grow with a longer budget


class DocumentReadability(Readability):
    """Knows headings, and that "this policy" points at the document and not at the sentence before."""

    def __init__(self, task: Task) -> None:
        super().__init__(task.table, task.query)
        self.outline = task.once(outline_of)

    def unfit(self, index: int, text: str, labelled: bool) -> str | None:
        return "boilerplate" if self.outline.is_heading[index] else super().unfit(index, text, labelled)

    def points_back(self, index: int, text: str, opening: str) -> str | None:
        if self.rules.pattern("self_reference").match(opening):
            return None
        return super().points_back(index, text, opening)

    def leans_back(self, sentences: np.ndarray) -> np.ndarray:
        own = self.rules.pattern("self_reference")
        return super().leans_back(sentences) & [
            not own.search(self.table.sentence_text(at)) for at in sentences
        ]

    def lead_ins(self, index: int) -> list[int]:
        """A heading stays above its list, whose sense it may turn round ("Prohibited"), unless neutral."""
        return [at for at in super().lead_ins(index) if not self.outline.is_neutral[at]]


class Document(Learnt):
    name = "document"

    @cached_property
    def readability(self) -> Readability:
        return DocumentReadability(self.task)

    @cached_property
    def body(self) -> np.ndarray:
        body = self.task.once(is_body)
        return body if body.any() else ~body

    @cached_property
    def _phrases(self) -> Features:
        return {name: matching(self.table, name) for name in ("self_reference", "signpost", "finding")}

    def worth_features(self) -> Features:
        # A contract says "this Agreement" throughout, and there it marks nothing.
        mentions = self._phrases["self_reference"]
        diluted = mentions * _FEW_MENTIONS / max(mentions.sum(), _FEW_MENTIONS)
        return super().worth_features() | self._phrases | {"self_reference": diluted}

    @cached_property
    def worth(self) -> np.ndarray:
        """The training texts lack abstracts and appendices, so the model cannot know their worth."""
        outline = self.task.once(outline_of)
        worth = super().worth * np.where(outline.under("aside"), _ASIDE, 1)
        floor = np.where(
            outline.under("summary", nested=False), _OWN_SUMMARY, _SUBSECTION * outline.under("summary")
        )
        floor *= self.body
        return floor + (1 - floor) * worth

    @cached_property
    def trust(self) -> float:
        """How far what was learnt replaces the concept model: not in a news article, nor with a question."""
        if not self.is_trained or self.task.query is not None:
            return 0
        outline = self.task.once(outline_of)
        is_formal = any(outline.under(role).any() for role in _FORMAL_ROLES)
        lengths = _FORMAL_LENGTHS if is_formal else _PLAIN_LENGTHS
        return float(np.interp(self.table.words @ self.body, lengths, [0, 1]))

    def objective(self, concepts: Concepts, rates: np.ndarray, words: float) -> Objective:
        if self.trust:
            rates = rates ** (1 - self.trust) * self.learnt_rates(concepts, words) ** self.trust
        return Objective(concepts, rates)

    def preference(self, weighing: Weighing) -> Preference:
        preference = without_apparatus(self.task)
        if not self.trust:
            return preference
        points_away = self._phrases["signpost"] | self._needs_heading()
        per_word = _WORTHLESS * (np.sqrt(self.relative_worth) - 1) - _SIGNPOST * points_away
        budget = self.trust * min(weighing.words, _LONGEST_WANTING)
        wants = [
            Want(chance, share * budget) for chance, share in self._wants(weighing.words) if chance.any()
        ]
        return preference + Preference(self.trust * self.table.words * per_word, wants)

    def _needs_heading(self) -> np.ndarray:
        """True for the items of a list that could not be quoted without its heading."""
        is_heading, lead_ins = self.task.once(outline_of).is_heading, self.readability.lead_ins
        return np.array([any(is_heading[at] for at in lead_ins(index)) for index in range(len(self.table))])

    def _wants(self, words: float) -> list[tuple[np.ndarray, float]]:
        """What the text is about, what it found, how it ends, and its parts, with their shares."""
        table, outline, worth = self.table, self.task.once(outline_of), np.minimum(self.relative_worth, 1)
        opening = np.exp(-running_total(table.words * self.body)[:-1] / _OPENING_WORDS)
        wants = [
            (scaled(worth * opening), _OPENING_SHARE),
            (scaled(worth * outline.under("summary", nested=False)), _SUMMARY_SHARE),
            (worth * self._phrases["finding"], _WANT_SHARE),
            (scaled(worth * outline.under("closing")), _WANT_SHARE),
            (scaled(worth * matching(table, "takings")), _TAKINGS_SHARE),
            (scaled(worth * matching(table, "earnings")), _EARNINGS_SHARE),
        ]
        provision = matching(table, "provision")
        if provision[self.body].mean() > _PROVISIONS:
            # A contract has no gist to speak of: its substance is what each clause binds a party to.
            binding = worth * (1 + provision) * self.body
            wants += [(scaled(binding * outline.under(clause)), _CLAUSE_SHARE) for clause in _CLAUSES]
        return wants + [(worth * part, _PART_SHARE) for part in self._parts(words)]

    def _parts(self, words: float) -> list[np.ndarray]:
        """Equal stretches of the main text, as many as a summary has room to visit."""
        main = self.body & ~self.task.once(outline_of).under("aside")
        count = min(int((words - _GIST_WORDS) // _PART_WORDS), _MOST_PARTS)
        total = running_total(self.table.words * main)
        stretch = total[:-1] * count // max(total[-1], 1)
        return [main & (stretch == number) for number in range(count)]

    def choose(
        self, weighing: Weighing, preference: Preference, search: Callable[..., list[int]]
    ) -> list[int]:
        return within_body(self, preference, search)

    def answered(self) -> bool | None:
        return True if self.task.once(named_apparatus).any() else None
