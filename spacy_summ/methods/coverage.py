"""The coverage method: weigh concepts, then select the sentences that cover most of them together."""

from collections.abc import Sequence

import numpy as np

from ..models.regressor import Trained, Weights
from ..text.arrays import scaled
from ..text.budget import Budget
from ..text.readability import Readability
from ..text.references import mentions
from .candidates import introductions, repeats, shortlist
from .complaints import complaint_features
from .concepts import Concepts, concept_features
from .interface import Selection, Task, take_in_order
from .order import date_ranks, presentation_order
from .search import Candidates, Fill, Objective, beam_search
from .sentence_features import passage_features, sentence_features

# The model has seen references of about these lengths. Rates for other budgets are scaled.
_MODEL_BUDGETS = (20, 250)
_LONGEST_BEAM = 400  # words
P = dict(uni=0.5, lean=0.04, open=0.1, comp=0.3, passage=1.0, width=8, n=40, q=0.0, power=1.0)


def describe(task: Task, weights: Weights) -> dict[str, np.ndarray]:
    """The sentence features, with those that a query adds."""
    features = sentence_features(task)
    if task.query is not None:
        passage = passage_features(task)
        features["passage"] = scaled(weights.regressors["passage"].probability(passage, len(task.table)))
        features |= {
            name: passage[name] for name in ("match", "match_40", "similarity", "speaker") if name in passage
        }
    return features


class Coverage(Trained):
    """Scores a summary as a whole, by the unigrams and bigrams that a reference would probably use."""

    parts = ("concepts", "passage", "complaint")
    default_budget = Budget("words", 100)

    @property
    def signals(self) -> Sequence[str]:
        return self.weights.signals

    def weigh(self, task, words):
        table = task.table
        features = describe(task, self.weights)
        concepts = Concepts(table)
        budget = float(np.clip(words, *_MODEL_BUDGETS))
        described = concept_features(concepts, features, budget=budget, query=task.query)
        rates = (
            np.exp(self.weights.regressors["concepts"](described, concepts.size).clip(-20, 4))
            * words
            / budget
        )
        return features, concepts, rates

    def __call__(self, task: Task) -> Selection:
        table = task.table
        genre = task.genre
        words = max(task.limit * table.words.sum() / task.cost.sum(), 1)
        features, concepts, rates = self.weigh(task, words)
        objective = Objective(concepts, rates, np.zeros(len(table)), P["uni"])
        # Preferences are priced in what a good word is worth in this input.
        density = objective.alone / table.words
        word = float(np.sort(density)[-min(len(table), 10) :].mean())
        bonus = np.zeros(len(table))
        if task.query is not None:
            if table.n_voices == 1 or genre == "talk":
                bonus += P["passage"] * max(1, words / 100) * word * table.words * features["passage"]
            else:
                bonus += P["q"] * word * table.words * features["match"]
        if task.unit == "sentences":
            bonus -= 0.5 * word * table.words
        objective.bonus = bonus
        objective.alone = objective.alone + bonus

        date_rank = date_ranks(table, task.dates)
        is_lead = features["depth"] == 1
        opening = features["lead_centroid"] * np.where(is_lead, 1, 0.4)
        chosen = (
            take_in_order(task, range(len(table)))
            if task.cost[table.original == np.arange(len(table))].sum() <= task.limit
            else None
        )
        if chosen is None:
            readability = Readability(table, genre)
            chosen = []
            if words <= _LONGEST_BEAM:
                complaint = np.zeros(len(table))
                n = int(P["n"] + words / 8)
                rankings = [
                    (objective.alone / table.words**0.7, n),
                    (objective.alone / table.words - 1e3 * (table.words > 14), n // 4),
                    (opening, 6),
                ]
                if genre == "reviews" and task.query is None:
                    complaint = self.weights.regressors["complaint"].probability(
                        complaint_features(task), len(table)
                    )
                    rankings.append((complaint, 6))
                sentences = shortlist(readability, rankings, task.cost <= task.limit)
                if len(sentences):
                    worth = word * words
                    date, source, quality = (
                        date_rank[table.source[sentences]],
                        table.source[sentences],
                        opening[sentences],
                    )
                    turn = date - quality / 2 if table.n_voices > 1 else sentences.astype(float)
                    leans, introduces = introductions(table, sentences, *mentions(table, is_lead))
                    earlier = np.where(
                        source[:, None] == source, sentences[:, None] < sentences, turn[:, None] < turn
                    )
                    dangling = np.array([readability.flaw(index) is not None for index in sentences.tolist()])
                    prose = genre == "prose"
                    candidates = Candidates(
                        sentence=sentences,
                        cost=task.cost[sentences],
                        needs=np.where(dangling, np.arange(len(sentences)) - 1, -1),
                        repeats=repeats(table, sentences),
                        leaning=leans * P["lean"] * word * 100 * prose,
                        introduces=introduces & earlier,
                        turn=turn,
                        opening=quality
                        * P["open"]
                        * word
                        * min(words, 100)
                        * prose
                        * (task.query is None or table.n_voices > 1),
                        complaint=complaint[sentences] ** P["power"] * P["comp"] * worth,
                    )
                    chosen = beam_search(objective, candidates, task.limit, width=P["width"])
            spent = task.cost[chosen].sum()
            if spent < (task.limit if task.unit == "sentences" else 0.75 * task.limit):
                fill = Fill(objective, task.cost, task.limit, chosen)
                fill.run(readability, 0)
                enough = 1 if task.unit == "sentences" else 0.96 if words > _LONGEST_BEAM else 0.5
                for tolerance in (1, 2):
                    if task.limit - fill.left < enough * task.limit:
                        fill.run(readability, tolerance)
                chosen = fill.chosen
        relevance = features.get("passage", features["centroid"])
        scores = objective.alone / table.words**0.7
        return Selection(
            presentation_order(table, chosen, date_rank, opening), scores, {"summ_relevance": relevance}
        )


def make_coverage(weights: str = "fast") -> Coverage:
    """`weights` is "fast", "full" or the path of a file from `spacy-summ train`."""
    return Coverage(weights)
