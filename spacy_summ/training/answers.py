"""Train the relevance model on questions whose answers are known."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from spacy.language import Language

from ..answers.relevance import Relevance
from ..corpora.corpus import DocumentSet
from ..evaluation.answers import holds_answer
from ..methods.interface import Task
from ..models.regressor import Regressor, Weights
from ..pipeline.make_doc import make_doc
from ..pipeline.summarizer import find_summarizer
from .examples import CorpusSet, Progress, no_progress
from .fit import Rows, fit
from .question_variants import as_keywords, reshaped, reworded, topic_of, unlabelled, without_answer

_WITHOUT_VECTORS = 0.3  # the share of trials that stand for the languages that have none
_AS_KEYWORDS = 0.12
_REWORDED = {True: 0.15, False: 0.7}  # with vectors and without: other languages inflect and compound more
_WITH_REMOVED = 0.4
_SOFT_TRUTHS = 0.975, 0.005  # no verdict is sure
_TOPICS_PER_GROUP = 300
# What a trial weighs in `answered`. Denying an answer loses it, which is worse than affirming a wrong one.
_ANSWERABLE, _FOREIGN, _REMOVED = 1.0, 0.45, 0.08
# Where evidence is a whole paragraph: the targets of its likeliest sentence beside the answer, and the rest.
_LIKELY, _UNLIKELY = 0.5, 0.1


@dataclass(frozen=True)
class Trial:
    """One question put to one input. `item` has its answer or references, or neither if it is unanswered."""

    group: str
    item: DocumentSet
    relevance: Relevance
    weight: float

    @property
    def answered(self) -> bool:
        return bool(self.item.has_answer or self.item.references)


def make_trials(
    sets: Sequence[CorpusSet],
    weights: Weights,
    *,
    seed: int = 0,
    progress: Progress = no_progress,
) -> list[Trial]:
    """Each question as given and reshaped, and without its answer. A set with references gives a topic."""
    chance = random.Random(seed)
    questions = [item for _, item, _ in sets if item.has_answer]
    sizes = Counter(group for group, _, _ in sets)
    trials = []
    for group, item, nlp in progress(sets, "Reading questions"):
        if not item.has_answer and chance.random() > _TOPICS_PER_GROUP / sizes[group]:
            continue
        for form, task, query, weight in _variants(item, nlp, questions, chance):
            use_vectors = chance.random() > _WITHOUT_VECTORS
            if not form.references and chance.random() < _AS_KEYWORDS:
                query = as_keywords(query, nlp.Defaults.stop_words, chance)
            elif chance.random() < _REWORDED[use_vectors]:
                query = reworded(query, nlp.Defaults.stop_words, chance)
            if query and len(task.table):
                relevance = Relevance(_ask(task, query), weights, use_vectors=use_vectors)
                trials += [Trial(group, form, relevance, weight)] * relevance.has_topic
    return trials


def _variants(
    item: DocumentSet, nlp: Language, questions: Sequence[DocumentSet], chance: random.Random
) -> Iterator[tuple[DocumentSet, Task, str, float]]:
    """Inputs, each with a query and its weight in `answered`."""
    query = item.query or (topic_of(item, nlp.Defaults.stop_words, chance) if len(item.sources) > 1 else "")
    for form in [item, reshaped(item, questions, chance)] if item.has_answer else [item]:
        task = _task(nlp, form)
        yield form, task, query, _ANSWERABLE
        if questions and (other := chance.choice(questions)).sources != item.sources:
            yield unlabelled(form), task, str(other.query), _FOREIGN
    if item.has_answer and (rest := without_answer(item)).sources and chance.random() < _WITH_REMOVED:
        yield rest, _task(nlp, rest), query, _REMOVED


def _task(nlp: Language, item: DocumentSet) -> Task:
    return find_summarizer(nlp)[1].make_task(make_doc(nlp, item.sources, words=100), signals=())


def _ask(task: Task, query: str) -> Task:
    assert task.read is not None
    return replace(task, query=task.table.query(task.read(query)))


def targets(trial: Trial) -> np.ndarray:
    """For each sentence, whether the answer rests on it. Without evidence, whether it holds an answer."""
    table, item, features = trial.relevance.table, trial.item, trial.relevance.features
    holds = np.array([holds_answer(table.sentence_text(i), item.answers) for i in range(len(table))])
    if not item.evidence:
        return holds / max(holds.sum(), 1)
    target = np.zeros(len(table))
    likely = features["beyond_title"] + features["names_title"] / 2 + 0.15 * features["opens"]
    for source, start, end in item.evidence:
        start, end = table.source_starts[source] + np.array([start, end])
        inside = np.flatnonzero(
            (table.source == source) & (table.start_char < end) & (start < table.end_char)
        )
        inside = inside[(-likely[inside]).argsort(kind="stable")]
        answer = inside[holds[inside]][:1]
        target[inside] = np.maximum(target[inside], _UNLIKELY)
        target[inside[:1]] = _LIKELY if len(answer) else 1
        target[answer] = 1
    return target


def train_answers(trials: Sequence[Trial], *, seed: int = 0) -> dict[str, Regressor]:
    """The regressors that the trials have labels for. Those of a cross-encoder need a pipeline with one."""
    questions = [trial for trial in trials if trial.item.has_answer]
    if not questions:
        raise ValueError("No question has a topic and a source with text. Give corpora with both.")
    sizes = Counter(trial.group for trial in questions)
    marked = [(trial.relevance, targets(trial), sizes[trial.group] ** -0.5) for trial in questions]
    rows = [Rows(one.features, target, np.full(len(target), weight)) for one, target, weight in marked]
    models = {"answer": fit(rows, loss="logistic", hidden=(64, 16), steps=10_000, decay=5e-4, seed=seed)}
    for trial in trials:
        trial.relevance.models = models
    answered = [trial.answered for trial in trials]
    if not all(answered):
        models["answered"] = _fit_verdict(trials, "overview", answered, seed)
    if len(questions) < len(asked := [trial for trial in trials if trial.answered]):
        models["pointed"] = _fit_verdict(asked, "form", [trial.item.has_answer for trial in asked], seed)
    if questions[0].relevance.task.rerank is not None:
        rows = [
            Rows(one.reranked_features, target[one.shortlist], np.full(len(one.shortlist), weight))
            for one, target, weight in marked
        ]
        models["reranked"] = fit(rows, loss="logistic", hidden=(24,), steps=5000, decay=5e-4, seed=seed)
        english = [trial for trial in trials if trial.relevance.vectors is not None]
        answered = [trial.answered for trial in english]
        models["reranked_answered"] = _fit_verdict(english, "reranked_overview", answered, seed)
    return models


def _fit_verdict(trials: Sequence[Trial], features: str, truths: Sequence[bool], seed: int) -> Regressor:
    described: list[Mapping[str, float]] = [getattr(trial.relevance, features) for trial in trials]
    columns = {name: np.array([row[name] for row in described]) for name in described[0]}
    rows = Rows(columns, np.where(truths, *_SOFT_TRUTHS), np.array([trial.weight for trial in trials]))
    return fit([rows], loss="logistic", hidden=(24,), steps=4000, decay=5e-4, seed=seed)
