"""Whether two sentences make the same point."""

import numpy as np

from ..methods.interface import Task
from ..models.regressor import Weights
from ..text.arrays import ranges
from ..text.table import Table

_REPEAT_SHARE = 0.62
_RARE_SHARE = 0.54  # with terms weighed by their rarity, since the topic's own words prove little
_SAME_MEANING = 0.8  # cosines
_SAME_POINT = 0.58
_SAME_OPINION = 0.45
_RETOLD = 1.2  # a cosine plus a share of terms


class Judge:
    def __init__(self, task: Task, weights: Weights) -> None:
        self.task = task

    def repeats(self, sentences: np.ndarray) -> np.ndarray:
        """[a, b]: a summary needs only one of the two."""
        return same_fact(self.task, sentences)

    def retells(self, sentence: int, others: np.ndarray) -> bool:
        """Whether a sentence repeats one of the others."""
        return self.task.kind != "talk" and bool(
            repeats(self.task.table, np.append(sentence, others))[0, 1:].any()
        )


def repeats(table: Table, sentences: np.ndarray, share: np.ndarray | float = _REPEAT_SHARE) -> np.ndarray:
    """[a, b] is true where most of one sentence's content terms are in the other."""
    bag = table.bag
    lengths = bag.offsets[sentences + 1] - bag.offsets[sentences]
    terms, column = np.unique(bag.term[ranges(bag.offsets[sentences], lengths)], return_inverse=True)
    holds = np.zeros((len(sentences), len(terms)), dtype=np.float32)
    holds[np.arange(len(sentences)).repeat(lengths), column] = 1
    shared = holds @ holds.T
    smaller = np.minimum(lengths[:, None], lengths)
    claims = (holds * ~table.is_name[terms]) @ holds.T
    rare = (holds * table.rarity[terms].astype(np.float32)) @ holds.T
    lighter = np.minimum.outer(rare.diagonal(), rare.diagonal())
    much = (shared >= share * smaller) | (rare > _RARE_SHARE * lighter)
    larger = np.maximum(lengths[:, None], lengths)
    # Of up to four terms, two make the point ("the zipper broke"), unless they are a name.
    # "I love it" adds nothing to "Love this bag", but "I don't love it" does.
    within = (shared == smaller) & np.where(larger == smaller, shared > 0, (larger <= 2) & (claims > 0))
    negated = table.has_negation[sentences]
    short = ((claims >= 2) | within) & (negated[:, None] == negated)
    return np.where(smaller <= 4, short, within | (much & (claims > 0)))


def same_fact(task: Task, sentences: np.ndarray) -> np.ndarray:
    """As `repeats`, and also where embeddings are close, as they are or apart from the topic."""
    same = np.eye(len(sentences), dtype=bool)
    if task.embeddings is None or task.centred_embeddings is None:
        return same | repeats(task.table, sentences)
    plain, centred = (
        rows @ rows.T for rows in (task.embeddings[sentences], task.centred_embeddings[sentences])
    )
    same |= (plain > _SAME_MEANING) | (centred > (_SAME_OPINION if task.kind == "reviews" else _SAME_POINT))
    # The closer two statements are in meaning, the fewer words they need share.
    share = (
        np.minimum(_RETOLD - plain, _REPEAT_SHARE) if task.kind in ("articles", "document") else _REPEAT_SHARE
    )
    return same | repeats(task.table, sentences, share)
