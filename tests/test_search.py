"""The search against brute force, with a summary's worth worked out from its definition."""

from itertools import combinations

import numpy as np
import pytest
from scipy.stats import poisson

import spacy_summ
from spacy_summ.methods.coverage import select
from spacy_summ.methods.coverage.concepts import Concepts
from spacy_summ.methods.coverage.objective import Objective
from spacy_summ.methods.coverage.search import Limits, beam_search
from spacy_summ.methods.coverage.terms import Breadth, ConceptUses, Introductions, Opening, Wants
from spacy_summ.pipeline.sentences import get_table

SIZE = 9
WORDS = "amber birch cedar delta ember fjord grove heath inlet jetty".split()  # noqa: SIM905


class Problem:
    def __init__(self, nlp, seed):
        draw = np.random.default_rng(seed)
        texts = [" ".join(draw.choice(WORDS, draw.integers(3, 10))) + "." for _ in range(SIZE)]
        table = get_table(spacy_summ.make_doc(nlp, texts))
        self.concepts = concepts = Concepts(table)
        self.rates = draw.exponential(0.5, concepts.size)
        self.objective = Objective(concepts, self.rates, 0.5)
        self.objective.add_bonus(draw.normal(0, 0.3, SIZE))
        self.wants = Wants(draw.uniform(0, 2, 2), draw.random((SIZE, 2)) ** 3)
        introduces = np.triu(draw.random((SIZE, SIZE)) < 0.3, 1) * 1.0
        self.introductions = Introductions(draw.uniform(0, 1, SIZE), introduces)
        self.opening = Opening(draw.permutation(SIZE) * 1.0, draw.uniform(0, 1, SIZE))
        self.breadth = Breadth(draw.random((SIZE, 3)) / 3)
        clash = np.triu(draw.random((SIZE, SIZE)) < 0.1, 1)
        dependent = np.arange(SIZE) % 4 == 3
        admits = np.eye(SIZE, k=1, dtype=bool)
        self.limits = Limits(table.words, 20, clash | clash.T | np.eye(SIZE, dtype=bool), dependent, admits)

    def search(self, width):
        every = np.arange(SIZE)
        uses = ConceptUses(self.objective, every, every, np.zeros(self.concepts.size, dtype=int))
        terms = [uses, self.wants, self.breadth, self.introductions, self.opening]
        return beam_search(terms, self.limits, width=width, price=0.4)

    def is_allowed(self, chosen):
        limits = self.limits
        return (
            limits.cost[chosen].sum() <= limits.budget
            and not any(limits.excludes[a, b] for a, b in combinations(chosen, 2))
            and all(index - 1 in chosen for index in chosen if limits.dependent[index])
        )

    def worth(self, chosen):
        used = self.concepts.concept[np.isin(self.concepts.sentence, chosen)]
        earlier = [np.sum(used[:place] == concept) for place, concept in enumerate(used)]
        uses = poisson.sf(earlier, self.rates[used]) @ np.where(self.concepts.is_bigram[used], 1, 0.5)
        wants = self.wants.worth @ (1 - np.prod(1 - self.wants.chance[chosen], axis=0))
        alone = [index for index in chosen if not self.introductions.introduces[chosen, index].any()]
        first = min(chosen, key=self.opening.place.__getitem__)
        own = self.objective.bonus[chosen].sum() - self.introductions.price[alone].sum()
        return (
            uses + wants + self.breadth.stands_for[chosen].max(axis=0).sum() + own + self.opening.worth[first]
        )

    def best(self):
        subsets = (list(chosen) for size in range(1, 7) for chosen in combinations(range(SIZE), size))
        return max(filter(self.is_allowed, subsets), key=self.worth)


@pytest.fixture(scope="module")
def solved(fast):
    problems = [Problem(fast, seed) for seed in range(40)]
    return [(problem, problem.best()) for problem in problems]


def test_a_beam_that_holds_everything_finds_the_best_summary(solved):
    assert [problem.search(2**SIZE) for problem, _ in solved] == [best for _, best in solved]


def test_the_width_in_use_nearly_always_does(solved):
    found = [problem.search(select._BEAM_WIDTH) for problem, _ in solved]
    assert all(problem.is_allowed(chosen) for (problem, _), chosen in zip(solved, found, strict=True))
    assert sum(chosen == best for chosen, (_, best) in zip(found, solved, strict=True)) >= 36


def test_a_greedy_search_often_does_not(solved):
    assert sum(problem.search(1) == best for problem, best in solved) < 30
