"""The coverage method's second step: which sentences to take."""

import numpy as np

from ...kinds.base import Kind, Preference
from ...lang.references import introductions
from ...points.judge import Judge
from .candidates import Members, shortlist
from .fill import Fill, Tolerance
from .order import date_ranks
from .search import Limits, Term, beam_search
from .sentence_features import is_lead, opening_quality
from .terms import Breadth, ConceptUses, Introductions, Opening, Wants
from .weighing import Weighing

_LONGEST_BEAM = 400  # words; a longer summary has room for every good sentence, and greed does as well
_BEAM_WIDTH = 8
_SHORTLIST, _WORDS_A_CANDIDATE = 25, 4  # the shortlist grows with the budget
_SHORT_WORDS, _SHORT_PART = 15, 4  # a further part of it is sentences that may fill a gap
_FEW = 6  # openers, and sentences for each want
# A partial summary's unspent budget is priced at this share of what a good sentence would make of it.
_UNSPENT_SHARE, _GOOD_RANK = 0.6, 12
_MENTION_WORDS = 2.0  # the price of a bare surname or an unintroduced "the attack"
_CONTINUING_WORDS = 6.0  # the price of a sentence that leans back, without the one before it
_OPENING_SHARE = 0.06  # of the budget: the worth of opening on a sentence that introduces the subject
# Shares of the budget: below the first, readable sentences are added, and below the second, flawed ones.
_SHORT_SUMMARY, _LONG_SUMMARY = (0.75, 0.5), (1.0, 0.96)


def select(kind: Kind, weighing: Weighing, preference: Preference, judge: Judge) -> list[int]:
    """Take what must come first, search for the best readable sentences, and fill what is left."""
    task = kind.task
    fill = Fill(weighing.objective, task, kind.readability, judge, preference.barred)
    for index in preference.first:
        if not fill.barred[index]:
            fill.insist(index)
    is_short = weighing.words <= _LONGEST_BEAM
    if is_short:
        fill.add(_search(kind, weighing, preference, judge, fill))
    else:
        for want in sorted(preference.wants, key=lambda want: -want.worth):
            fill.offer((-want.chance).argsort(kind="stable")[: min(_FEW, np.count_nonzero(want.chance))])
    wanted, needed = (1, 1) if task.unit == "sentences" else _SHORT_SUMMARY if is_short else _LONG_SUMMARY
    for tolerance in Tolerance:
        share = wanted if tolerance is Tolerance.READABLE else needed
        # What says nothing is taken only to reach a number of sentences, or to fill a long summary.
        if task.limit - fill.left < share * task.limit and (tolerance < Tolerance.EMPTY or wanted == 1):
            fill.run(tolerance)
    return sorted(fill.chosen)


def _search(kind: Kind, weighing: Weighing, preference: Preference, judge: Judge, fill: Fill) -> list[int]:
    """The best sentences to add to those that `fill` has."""
    usable = fill.open() & kind.readability.substantial()
    if not (candidates := shortlist(_rankings(kind, weighing, preference), usable, fill.missing_context)):
        return []
    members, cost = Members(candidates), kind.task.cost
    taken = np.array(sorted(fill.chosen), dtype=int)
    terms: list[Term] = [ConceptUses(weighing.objective, members.held, members.candidate, fill.counts)]
    if preference.wants:
        worth = np.array([want.worth * np.prod(1 - want.chance[taken]) for want in preference.wants])
        chance = np.array([members.best(want.chance) for want in preference.wants]).T
        terms.append(Wants(weighing.word * worth, chance))
    if (stands_for := kind.stands_for(members.held, weighing.words)) is not None:
        terms.append(Breadth(members.best_of_held(stands_for) * weighing.word))
    if kind.is_prose:
        terms += _prose_terms(kind, weighing, members)

    size = len(members.sentences)
    repeats = judge.repeats(np.concatenate([members.sentences, taken]))
    retells_taken = members.holding(repeats[:size, size:]).any(axis=1)
    limits = Limits(
        cost=np.where(retells_taken, fill.left + 1, members.total(cost)),
        budget=fill.left,
        excludes=members.between(repeats[:size, :size]),
        dependent=members.after >= 0,
        admits=members.holding(members.sentences[:, None] == members.after),
    )
    good = np.sort((weighing.objective.alone / cost)[members.sentences])[-min(size, _GOOD_RANK)]
    picks = beam_search(terms, limits, width=_BEAM_WIDTH, price=_UNSPENT_SHARE * good)
    return [index for pick in picks for index in candidates[pick].sentences]


def _rankings(kind: Kind, weighing: Weighing, preference: Preference) -> list[tuple[np.ndarray, int]]:
    """The best sentences, short ones to fill a gap, openers, and the best for each want."""
    scores = weighing.objective.scores
    count = _SHORTLIST + int(weighing.words / _WORDS_A_CANDIDATE)
    tie_break = scores / (np.ptp(scores) + 1) / len(scores)
    return [
        (scores, count),
        (np.where(kind.table.words < _SHORT_WORDS, scores, -np.inf), count // _SHORT_PART),
        (opening_quality(weighing.features), _FEW),
        *((want.chance + tie_break, _FEW) for want in preference.wants),
    ]


def _prose_terms(kind: Kind, weighing: Weighing, members: Members) -> list[Term]:
    """A summary should open on its subject, and introduce what it mentions."""
    task, table, sentences = kind.task, kind.table, members.sentences
    source, quality = table.source[sentences], opening_quality(weighing.features)[sentences]
    # About where each sentence would be shown: by date, and the better opener first.
    place = task.once(date_ranks)[source] - quality / 2 if table.n_voices > 1 else sentences.astype(float)
    comes_before = sentences[:, None] < sentences
    earlier = np.where(source[:, None] == source, comes_before, place[:, None] < place)
    if not any(task.dates):
        earlier &= comes_before
    obscurity, introduces = introductions(table, sentences, task.once(is_lead))
    continues = kind.readability.leans_back(sentences) & (weighing.features["depth"][sentences] < 1)
    introduces &= earlier & (~continues | (sentences[:, None] + 1 == sentences))
    price = weighing.word * (obscurity * _MENTION_WORDS + continues * _CONTINUING_WORDS)
    first = sentences.searchsorted(members.first)
    terms: list[Term] = [Introductions(price[first], members.holding(introduces[:, first]).astype(float))]
    if task.query is None or table.n_voices > 1:
        terms.append(Opening(place[first], quality[first] * weighing.share(_OPENING_SHARE) * weighing.word))
    return terms
