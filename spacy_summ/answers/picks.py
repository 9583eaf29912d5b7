"""The sentences that a pointed question gets before any others."""

import numpy as np

from ..kinds.base import Kind, Preference
from ..lang.readability import EMPTY
from ..points.judge import Judge
from ..text.arrays import scaled
from .relevance import Relevance

_CONSIDERED = 24  # sentences
_LENGTH_POWER = 0.5  # a sentence four times as long must be twice as likely
# As shares of the best sentence's chance.
_NEGLIGIBLE = 0.005
_LIKELY = 0.03  # from here on, a sentence is taken even if it cannot be made readable
_PROBABLE = 0.4  # and from here on, what it leans on is then added


def pick_answers(kind: Kind, model: Relevance, share: float) -> Preference:
    """The likeliest answers for their length, in about `share` of the budget.

    A likely answer comes whatever its flaws, and what it leans on follows where there is room.
    An unlikely one comes only with what it leans on, as a stray "It" would seem to speak of the answer.
    """
    task, readability = kind.task, kind.readability
    chance = scaled(model.chance)
    worth = chance / task.cost**_LENGTH_POWER
    pool = (-worth).argsort(kind="stable")[:_CONSIDERED]
    pool = pool[chance[pool] > _NEGLIGIBLE]
    # Filler is not worth a guess. Nor, in talk or reviews, is what merely stands near a match.
    worth_a_guess = readability.substantial()[pool] & [
        readability.flaw(i) not in EMPTY for i in pool.tolist()
    ]
    # Nor is a fragment, such as a headline, whose source has nothing of the question.
    is_fragment = np.array([readability.flaw(i) == "fragment" for i in pool.tolist()], dtype=bool)
    worth_a_guess &= ~is_fragment | (model.features["whole"][pool] > 0)
    worth_a_guess &= kind.is_prose | (model.features["own"][pool] >= model.features["own"].max() / 2)
    pool = pool[(chance[pool] >= _PROBABLE) | worth_a_guess]
    repeats = Judge(task, kind.weights).repeats(pool)
    taken: list[int] = []

    def take(sentences: list[int]) -> None:
        new = [index for index in sentences if index not in taken]
        spent, cost = task.cost[taken].sum(), task.cost[new].sum()
        if spent + cost <= task.limit and spent + cost / 2 < share * task.limit:
            taken.extend(new)

    def is_new(index: int) -> bool:
        return not repeats[pool == index][0, np.isin(pool, taken)].any()

    def take_context(index: int) -> None:
        if index in taken and chance[index] >= _PROBABLE:
            is_reply = task.table.rank[index] > 0 and model.asks[index - 1] and kind.is_prose
            take([index - 1] if is_reply else readability.context(index) or [])

    likely, unlikely = pool[chance[pool] >= _LIKELY].tolist(), pool[chance[pool] < _LIKELY].tolist()
    for index in likely:
        if is_new(index):
            take([*readability.lead_ins(index), index])
        # Under a title, which mostly says what "It" is, the other likely answers come first.
        if chance[index] == 1 and not model.features["has_title"][index]:
            take_context(index)
    for index in likely:
        take_context(index)
    barred = np.zeros(len(chance), dtype=bool)
    for index in unlikely:
        if (context := readability.context(index)) is None:
            barred[index] = task.cost.sum() > task.limit
        elif is_new(index):
            take([*context, index])
    return Preference(first=taken, barred=barred)
