"""Turn corpora into examples for the coverage method's trainer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from spacy.language import Language

from ..api import load
from ..configs import PRESETS
from ..corpora.corpus import KNOWN_CORPORA, DocumentSet, corpus_name, read_corpus
from ..lang.detect import detect_language
from ..methods.interface import Task
from ..pipeline.make_doc import make_doc
from ..pipeline.summarizer import find_summarizer
from ..text.segment import word_starts
from ..text.table import Query
from ..text.tokenizer import tokenize
from ..text.tokens import read_tokens

_SHORT_REFERENCE = 100
Progress = Callable[[Sequence[Any], str], Iterable[Any]]


def no_progress(items: Sequence[Any], label: str) -> Iterable[Any]:
    return items


class CorpusSet(NamedTuple):
    """A document set, the corpus that it is from, and the pipeline that reads it."""

    group: str
    item: DocumentSet
    nlp: Language


@dataclass(frozen=True)
class Example:
    """A document set as the method sees it, with its references. Each group weighs the same in training."""

    group: str
    item: DocumentSet
    task: Task
    references: list[Query]
    words: float  # the references' mean length


def variants(name: str, sets: Sequence[DocumentSet]) -> Iterator[tuple[str, DocumentSet]]:
    """The sets and, of long summaries of several sources, the openings: open corpora have no short ones."""
    for item in sets:
        yield name, item
        if len(item.sources) < 2 or item.query or min(len(text.split()) for text in item.references) < 150:
            continue
        short = [" ".join(text.split()[:_SHORT_REFERENCE]) for text in item.references]
        yield f"{name}/short", replace(item, references=short)


def read_sets(paths: Sequence[Path], pipeline: str, *, lang: str | None = None) -> list[CorpusSet]:
    """The sets of some corpora, each with a preset in its language, or with a saved pipeline."""
    pipelines = cache(lambda code: load(pipeline, lang=code))
    detect = cache(detect_language)
    sets = []
    for path in paths:
        rules = KNOWN_CORPORA.get(corpus_name(path))
        for item in read_corpus(path):
            texts = tuple(source.text for source in item.sources)
            code = (lang or (rules and rules.lang) or detect(texts)) if pipeline in PRESETS else None
            sets.append(CorpusSet(str(path), item, pipelines(code)))
    return sets


def read_examples(
    paths: Sequence[Path],
    pipeline: str,
    signals: Sequence[str],
    *,
    lang: str | None = None,
    progress: Progress = no_progress,
) -> list[Example]:
    return make_examples(read_sets(paths, pipeline, lang=lang), signals, progress=progress)


def make_examples(
    sets: Sequence[CorpusSet], signals: Sequence[str], *, progress: Progress = no_progress
) -> list[Example]:
    """Run each set that has references up to the summarizer, once for all questions on the same sources."""
    varied = [
        (*variant, nlp) for group, item, nlp in sets if item.references for variant in variants(group, [item])
    ]
    seen: dict[tuple[str, ...], tuple[Language, Task]] = {}
    examples = []
    for group, item, nlp in progress(varied, "Reading"):
        texts = tuple(source.text for source in item.sources)
        if texts not in seen:
            name, summarizer = find_summarizer(nlp)
            doc = nlp(make_doc(nlp, item.sources, query=item.query, words=100), disable=[name])
            seen[texts] = nlp, summarizer.make_task(doc, signals)
        nlp, task = seen[texts]
        if not task.table.n_terms:
            continue
        task = replace(task, query=None, query_embedding=None)
        if item.query:
            task = replace(task, query=task.table.query(read_tokens(tokenize(nlp, item.query))))
            if "summ_embedding" in signals:
                embeddings: Any = nlp.get_pipe("summ_embeddings")
                task = replace(task, query_embedding=embeddings.embed([item.query])[0])
        references = [read_tokens(tokenize(nlp, text)) for text in item.references]
        words = max(fmean(word_starts(tokens).sum() for tokens in references), 1)
        examples.append(Example(group, item, task, list(map(task.table.query, references)), words))
    return examples
