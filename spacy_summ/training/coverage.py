"""Train the coverage method's regressors."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from ..answers.passage import passage_features
from ..answers.question import Question
from ..evaluation.points import Point
from ..kinds.registry import KIND_CLASSES
from ..kinds.review_features import review_features, style_features
from ..methods.coverage.concept_features import concept_features
from ..methods.coverage.concepts import Concepts
from ..methods.coverage.method import describe, weigh
from ..methods.coverage.objective import Objective
from ..models.regressor import Regressor, Weights
from .examples import Example
from .fit import Rows, fit, fit_ridge, sample
from .judge import carried_points, train_judge

_ROWS_PER_GROUP = 120_000


def train_weights(
    examples: Sequence[Example],
    signals: Sequence[str],
    base: Weights,
    *,
    points: Mapping[str, list[Point]] | None = None,
    pairs: Mapping[str, list[list[float]]] | None = None,
    seed: int = 0,
) -> Weights:
    """Train each regressor that the examples have labels for, and take the others from `base`."""
    if not examples:
        raise ValueError("The corpora hold no source with a word in it. Give ones with text.")
    # What was learnt from other people's documents or meetings would overrule what these teach.
    regressors = dict(base.without(*{e.task.kind for e in examples if not e.task.query}).regressors)
    if marked := [
        example for example in examples if example.item.relevant_paragraph_spans and example.task.query
    ]:
        regressors["passage"] = train_passage(marked, seed)
    if points and (reviews := [example for example in examples if example.item.id in points]):
        regressors |= train_reviews(reviews, points, seed)
        # Reviews alone cannot teach what the same fact is, so they retrain only their own support.
        regressors["same_point" if pairs else "support"] = train_judge(
            examples, points, pairs or {}, base, seed
        )
    regressors["concepts"] = train_concepts(examples, Weights((), regressors), seed)
    regressors.pop("style", None)
    if styled := [
        e for e in examples if e.task.kind == "reviews" and not e.task.query and style_features(e.task)
    ]:
        regressors["style"] = train_style(styled, regressors)
    used = (example.task.encoder for example in examples if "summ_embedding" in signals)
    return Weights(tuple(signals), regressors, tuple({e["name"]: e for e in used if e}.values()))


def mean_counts(concepts: Concepts, example: Example) -> np.ndarray:
    return np.mean([concepts.count_in(reference) for reference in example.references], axis=0)


def concept_rows(examples: Sequence[Example], weights: Weights, seed: int) -> Iterable[Rows]:
    """Each concept's mean count in the references. Most are rare and unused, so those are sampled less."""
    random = np.random.default_rng(seed)
    sizes = Counter(example.group for example in examples)
    for example in examples:
        task = example.task
        concepts = Concepts(task.table)
        target = mean_counts(concepts, example)
        question = Question(KIND_CLASSES[task.kind](task, weights)) if task.query else None
        features = concept_features(
            concepts, describe(task, question), budget=example.words, query=task.query
        )
        interest = np.bincount(concepts.concept, minlength=concepts.size).clip(1, 6) + 6 * (target > 0)
        chance = interest * _ROWS_PER_GROUP / sizes[example.group] / interest.sum()
        yield sample(features, target, 1 / max(target.sum(), 5) / sizes[example.group], chance, random)


def train_concepts(examples: Sequence[Example], weights: Weights, seed: int) -> Regressor:
    rows = list(concept_rows(examples, weights, seed))
    return fit(rows, loss="poisson", hidden=(64, 32), steps=8000, decay=2e-3, seed=seed)


def train_style(examples: Sequence[Example], regressors: Mapping[str, Regressor]) -> Regressor:
    """What a review sentence is worth per word beyond the concept model's guess: a verdict or an anecdote."""
    rows = []
    for example in examples:
        task = example.task
        guess = weigh(KIND_CLASSES[task.kind](task, Weights((), regressors)), None, example.words).objective
        truth = Objective(guess.concepts, mean_counts(guess.concepts, example))
        error = (truth.alone - guess.alone) / task.table.words
        rows.append(Rows.of(style_features(task), error - error.mean()))
    return fit_ridge(rows, penalty=6)


def train_passage(examples: Sequence[Example], seed: int) -> Regressor:
    """Whether a sentence lies in the paragraphs that answer the query."""
    random = np.random.default_rng(seed)
    rows = []
    for example in examples:
        table = example.task.table
        inside = np.zeros(len(table), dtype=bool)
        for first, last in example.item.relevant_paragraph_spans:
            inside |= (table.source == 0) & (first <= table.paragraph) & (table.paragraph <= last)
        # A long answer should not drown the short ones.
        weight = table.words / np.sqrt(max(table.words[inside].sum(), 50))
        chance = np.where(inside, 1, 0.3) * np.minimum(table.words / 8, 1)
        rows.append(sample(passage_features(example.task), inside, weight, chance, random))
    return fit(rows, loss="logistic", hidden=(32, 16), steps=6000, decay=5e-4, seed=seed)


def train_reviews(
    examples: Sequence[Example], points: Mapping[str, list[Point]], seed: int
) -> dict[str, Regressor]:
    """How many shared points a sentence carries, and whether one is a complaint."""
    counts, complaints = [], []
    for example in examples:
        marked = points[example.item.id]
        carried, features = carried_points(example.task.table, marked), review_features(example.task)
        counts.append(Rows.of(features, carried.sum(axis=1)))
        negative = np.array([point.polarity == "negative" for point in marked], dtype=bool)
        complaints.append(Rows.of(features, (carried & negative).any(axis=1)))
    return {
        "points": fit(counts, loss="poisson", hidden=(), steps=1500, decay=3e-3, seed=seed),
        "complaint": fit(complaints, loss="logistic", hidden=(), steps=1500, decay=3e-3, seed=seed),
    }
