"""The coverage method: weigh concepts, then select the sentences that cover most of them together."""

from collections.abc import Sequence

import numpy as np

from ...kinds.articles import breadth
from ...lang.readability import DANGLING, Readability
from ...lang.references import mentions
from ...models.regressor import Trained
from ...text.budget import Budget
from ..interface import Selection, Task
from .candidates import introductions, same_fact, shortlist
from .fill import Fill
from .order import date_ranks, presentation_order
from .search import Candidates, beam_search
from .weighing import Weighing, weigh

_LONGEST_BEAM = 400  # words; a longer summary has room for every good sentence, and greed does as well
_BEAM_WIDTH = 8
_SHORTLIST = 70
_LEANING_WORDS = 2.0  # the price of a bare surname or an unintroduced "the attack"
_CONTINUING_WORDS = 6.0  # the price of a sentence that leans back, without the one before it
_OPENING_SHARE = 0.06  # of the budget: the worth of opening on a sentence that introduces the subject


class Coverage(Trained):
    """Scores a summary as a whole, by the unigrams and bigrams that a reference would probably use."""

    parts = ("concepts", "passage", "points", "complaint", "style")
    default_budget = Budget("words", 100)

    @property
    def signals(self) -> Sequence[str]:
        return self.weights.signals

    def __call__(self, task: Task) -> Selection:
        table = task.table
        weighing = weigh(task, self.weights)
        scores = weighing.objective.alone / table.words**0.7
        # A source's lead introduces the subject, and more so if the other leads agree with it.
        opening = weighing.features["lead_centroid"] * np.where(weighing.features["depth"] == 1, 1, 0.4)
        distinct = np.flatnonzero(table.original == np.arange(len(table)))
        if task.cost[distinct].sum() <= task.limit:
            chosen = distinct.tolist()
        else:
            readability = Readability(table, task.genre)
            chosen = []
            if weighing.words <= _LONGEST_BEAM:
                sentences = _shortlist(task, weighing, readability, scores, opening)
                if len(sentences):
                    candidates = _relate(task, weighing, readability, sentences, opening)
                    chosen = beam_search(weighing.objective, candidates, task.limit, width=_BEAM_WIDTH)
            chosen = _filled(task, weighing, readability, chosen)
        chosen = presentation_order(table, chosen, task.dates, opening)
        return Selection(chosen, scores, {"summ_relevance": weighing.relevance})


def _shortlist(
    task: Task, weighing: Weighing, readability: Readability, scores: np.ndarray, opening: np.ndarray
) -> np.ndarray:
    """The best sentences, short ones to fill a gap, openers, and complaints or answers."""
    # Beside the time that embeddings took, a longer list costs nothing.
    count = int(_SHORTLIST + weighing.words / 8) * (1 if task.embeddings is None else 2)
    short = np.where(task.table.words < 15, scores, -np.inf)
    rankings = [(scores, count), (short, count // 4), (opening, 6)]
    if weighing.key.any():
        rankings.append((weighing.key, 6))
    usable = (task.cost <= task.limit) & readability.substantial()
    sentences = shortlist(readability, rankings, usable)
    # The best answer is wanted even where nothing mends it, as when a retrieved passage opens on "It".
    answer = int(weighing.key.argmax())
    if (
        task.query is not None
        and weighing.key_worth
        and usable[answer]
        and readability.context(answer) is None
    ):
        flaw = readability.flaw(answer)
        if flaw in DANGLING or (flaw == "fragment" and task.table.words[answer] > 5):
            return np.union1d(sentences, [answer])
    return sentences


def _relate(
    task: Task,
    weighing: Weighing,
    readability: Readability,
    sentences: np.ndarray,
    opening: np.ndarray,
) -> Candidates:
    table = task.table
    source, quality = table.source[sentences], opening[sentences]
    date_rank = date_ranks(table, task.dates)
    turn = date_rank[source] - quality / 2 if table.n_voices > 1 else sentences.astype(float)
    earlier = np.where(source[:, None] == source, sentences[:, None] < sentences, turn[:, None] < turn)
    if not any(task.dates):
        earlier &= sentences[:, None] < sentences
    leans, introduces = introductions(table, sentences, *mentions(table, weighing.features["depth"] == 1))
    continues = readability.leans_back(sentences) & (weighing.features["depth"][sentences] < 1)
    introduces &= ~continues | (sentences[:, None] + 1 == sentences)
    dangling = [bool(readability.context(index)) for index in sentences.tolist()]
    prose = weighing.word * (task.genre == "prose")
    needs_opener = task.query is None or table.n_voices > 1
    return Candidates(
        sentence=sentences,
        cost=task.cost[sentences],
        needs=np.where(dangling, np.arange(len(sentences)) - 1, -1),
        repeats=same_fact(task, sentences),
        leaning=(leans * _LEANING_WORDS + continues * _CONTINUING_WORDS) * prose,
        introduces=introduces & earlier,
        stands_for=breadth(task, sentences, weighing.words) * weighing.word,
        turn=turn,
        opening=quality * _OPENING_SHARE * min(weighing.words, 100) * prose * needs_opener,
        key=weighing.key[sentences],
        key_worth=weighing.key_worth,
    )


def _filled(task: Task, weighing: Weighing, readability: Readability, chosen: list[int]) -> list[int]:
    """Use what is left of the budget. Flawed sentences come in only while the summary is far too short."""
    if task.unit == "sentences":
        wanted = needed = 1.0
    else:
        wanted, needed = (0.75, 0.5) if weighing.words <= _LONGEST_BEAM else (1, 0.96)
    if task.cost[chosen].sum() >= wanted * task.limit:
        return chosen
    fill = Fill(weighing.objective, task.cost, task.limit, chosen)
    fill.run(readability, 0)
    for tolerance in (1, 2, 3) if wanted == 1 else (1, 2):
        if task.limit - fill.left < needed * task.limit:
            fill.run(readability, tolerance)
    return sorted(fill.chosen)


def make_coverage(weights: str = "fast") -> Coverage:
    """`weights` is "fast", "full" or the path of a file from `spacy-summ train`."""
    return Coverage(weights)
