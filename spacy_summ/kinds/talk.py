"""A meeting, an interview or a chat."""

from functools import cached_property

import numpy as np

from ..lang.readability import ENDINGS, Readability
from ..methods.coverage.weighing import Weighing
from ..text.speakers import SPEAKER
from ..text.tokens import FILLER
from .base import Kind, Preference

_TOPIC_WORTH = 0.3


class TalkReadability(Readability):
    """Speech is rough throughout, so only filler and broken turns are flaws."""

    def unfit(self, index: int, text: str, labelled: bool) -> str | None:
        spoken, content = self._spoken_words
        return "filler" if spoken[index] < (3 if content[index] else 6) else None

    def dangling(self, index: int, text: str) -> str | None:
        return None

    def substantial(self) -> np.ndarray:
        table = self.table
        finished = np.array([table.text[end - 1] in ENDINGS for end in table.end_char.tolist()])
        fluent = 5 * table.count_flag(FILLER) <= table.words
        return (self._spoken_words[1] > 2) & fluent & (finished | (3 * finished.sum() < len(table)))

    @cached_property
    def _spoken_words(self) -> tuple[np.ndarray, np.ndarray]:
        """Each sentence's words other than fillers, and its content words. A speaker's label has neither."""
        table = self.table
        starts = table.start_char.tolist()
        after_label = np.array(
            [match.end() if (match := SPEAKER.match(table.text, at)) else at for at in starts]
        )
        said = (table.tokens.start[table.token] >= after_label[table.sentence]) & (table.flags & FILLER == 0)
        content = said & ~table.stop[table.term]
        return np.bincount(table.sentence, said, len(table)), np.bincount(table.sentence, content, len(table))


class Talk(Kind):
    is_prose = False
    is_running_text = True
    passage_worth = 0.7

    @cached_property
    def readability(self) -> Readability:
        return TalkReadability(self.table, self.task.query)

    def preference(self, weighing: Weighing) -> Preference:
        """Fluent sentences that are dense in the terms that speakers return to."""
        table = self.table
        weight = np.log1p(table.counts) * table.rarity * (table.counts > 2)
        density = np.bincount(table.bag.sentence, weight[table.bag.term], len(table)) / (table.words + 5)
        usual, high = np.quantile(density, [0.95, 0.98])
        topical = np.minimum((density - usual) / max(high, 1e-6), 1)
        return Preference(
            _TOPIC_WORTH * table.words * topical * (self.task.query is None) - table.count_flag(FILLER)
        )
