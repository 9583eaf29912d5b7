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
from .question_variants import (
    as_keywords,
    find_synonyms,
    paraphrased,
    reshaped,
    reworded,
    topic_of,
    without_answer,
)

# Shares of the trials. Those without vectors stand for other languages, which inflect and compound more.
_WITHOUT_VECTORS, _AS_KEYWORDS, _WITH_REMOVED = 0.3, 0.15, 0.4
_PARAPHRASED, _KEYWORDS_PARAPHRASED = 0.15, 0.5
_REWORDED, _REWORDED_WITHOUT_VECTORS = 0.08, 0.65
_TOPICS_PER_GROUP = 300
# What each case weighs in `answered`. Denying an answer loses it, which is worse than affirming a wrong one,
# and only a cross-encoder can often tell that an answer was removed.
_WEIGHTS = {"question": 1.0, "topic": 3.0, "foreign": 0.5, "removed": 0.08}
_RERANKED_WEIGHTS = _WEIGHTS | {"removed": 0.25}
_POINTED_WEIGHTS = {"question": 1.0, "topic": 1.0}
_ANSWERED = ("question", "topic")
_SOFT_TRUTHS = 0.975, 0.005  # no verdict is sure
# Where evidence is a whole paragraph: the targets of its likeliest sentence beside the answer, and the rest.
_LIKELY, _UNLIKELY = 0.5, 0.1
_OPENING = 0.15  # what it adds to that likelihood to open the paragraph


@dataclass(frozen=True)
class Trial:
    """One query put to one input.

    `case` is "question" or "topic" where the input answers it, "foreign" for another input's question, and
    "removed" where the passages that answer are taken out.
    """

    group: str
    case: str
    item: DocumentSet
    relevance: Relevance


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
    synonyms = find_synonyms(str(item.query) for item in questions)
    trials = []
    for group, item, nlp in progress(sets, "Reading questions"):
        if not item.has_answer and chance.random() > _TOPICS_PER_GROUP / sizes[group]:
            continue
        for case, form, task, query in _variants(item, nlp, questions, chance):
            use_vectors = chance.random() > _WITHOUT_VECTORS
            if is_keywords := case != "topic" and chance.random() < _AS_KEYWORDS:
                query = as_keywords(query, nlp.Defaults.stop_words, chance)
            if (
                use_vectors
                and nlp.lang == "en"
                and chance.random() < (_KEYWORDS_PARAPHRASED if is_keywords else _PARAPHRASED)
            ):
                query = paraphrased(query, synonyms)
            elif not is_keywords and chance.random() < (
                _REWORDED if use_vectors else _REWORDED_WITHOUT_VECTORS
            ):
                query = reworded(query, nlp.Defaults.stop_words, chance)
            if query and len(task.table):
                relevance = Relevance(_ask(task, query), weights, use_vectors=use_vectors)
                trials += [Trial(group, case, form, relevance)] * relevance.has_topic
    return trials


def _variants(
    item: DocumentSet, nlp: Language, questions: Sequence[DocumentSet], chance: random.Random
) -> Iterator[tuple[str, DocumentSet, Task, str]]:
    """The case, input and query of each trial that one set gives."""
    query = item.query or (topic_of(item, nlp.Defaults.stop_words, chance) if len(item.sources) > 1 else "")
    for form in [item, reshaped(item, questions, chance)] if item.has_answer else [item]:
        task = _task(nlp, form)
        yield "question" if item.has_answer else "topic", form, task, query
        if questions and (other := chance.choice(questions)).sources != item.sources:
            yield "foreign", form, task, str(other.query)
    if item.has_answer and (rest := without_answer(item)).sources and chance.random() < _WITH_REMOVED:
        yield "removed", rest, _task(nlp, rest), query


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
    likely = features["beyond_title"] + features["names_title"] / 2 + _OPENING * features["opens"]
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
    questions = [trial for trial in trials if trial.case == "question"]
    if not questions:
        raise ValueError("No question has a topic and a source with text. Give corpora with both.")
    sizes = Counter(trial.group for trial in questions)
    marked = [(trial.relevance, targets(trial), sizes[trial.group] ** -0.5) for trial in questions]
    rows = [Rows(one.features, target, np.full(len(target), weight)) for one, target, weight in marked]
    models = {"answer": fit(rows, loss="logistic", hidden=(64, 16), steps=14_000, decay=5e-4, seed=seed)}
    for trial in trials:
        trial.relevance.models = models
    cases = {trial.case for trial in trials}
    if "foreign" in cases:
        models["answered"] = _fit_verdict(trials, "overview", _ANSWERED, _WEIGHTS, seed)
    if "topic" in cases:
        models["pointed"] = _fit_verdict(trials, "form", ("question",), _POINTED_WEIGHTS, seed)
    if questions[0].relevance.task.rerank is not None:
        rows = [
            Rows(one.reranked_features, target[one.shortlist], np.full(len(one.shortlist), weight))
            for one, target, weight in marked
        ]
        models["reranked"] = fit(rows, loss="logistic", hidden=(24,), steps=5000, decay=5e-4, seed=seed)
        english = [trial for trial in trials if trial.relevance.vectors is not None]
        if any(trial.case == "foreign" for trial in english):
            models["reranked_answered"] = _fit_verdict(
                english, "reranked_overview", _ANSWERED, _RERANKED_WEIGHTS, seed
            )
    return models


def _fit_verdict(
    trials: Sequence[Trial], features: str, true_cases: Sequence[str], weights: Mapping[str, float], seed: int
) -> Regressor:
    """One verdict for each trial whose case has a weight, from the named property of its `Relevance`."""
    trials = [trial for trial in trials if trial.case in weights]
    described: list[Mapping[str, float]] = [getattr(trial.relevance, features) for trial in trials]
    rows = Rows(
        {name: np.array([row[name] for row in described]) for name in described[0]},
        np.where([trial.case in true_cases for trial in trials], *_SOFT_TRUTHS),
        np.array([weights[trial.case] for trial in trials]),
    )
    return fit([rows], loss="logistic", hidden=(24,), steps=4000, decay=5e-4, seed=seed)
