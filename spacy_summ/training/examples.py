"""Turn corpora into examples for the coverage method's trainer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any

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


def read_examples(
    paths: Sequence[Path],
    pipeline: str,
    signals: Sequence[str],
    *,
    lang: str | None = None,
    progress: Callable[[Sequence[Any], str], Iterable[Any]] = lambda items, label: items,
) -> list[Example]:
    """Run a preset or saved pipeline up to its summarizer, once for all questions on the same sources."""
    sets = []
    for path in paths:
        rules = KNOWN_CORPORA.get(corpus_name(path))
        known = lang or (rules and rules.lang)
        sets += [(known, *variant) for variant in variants(str(path), read_corpus(path))]
    pipelines = cache(lambda code: load(pipeline, lang=code))
    seen: dict[tuple[str, ...], tuple[Language, Task]] = {}
    examples = []
    for known, group, item in progress(sets, "Reading"):
        texts = tuple(source.text for source in item.sources)
        if texts not in seen:
            nlp = pipelines((known or detect_language(texts)) if pipeline in PRESETS else None)
            name, summarizer = find_summarizer(nlp)
            doc = nlp(make_doc(nlp, item.sources, words=100), disable=[name])
            seen[texts] = nlp, summarizer.make_task(doc, signals)
        nlp, task = seen[texts]
        if not task.table.n_terms:
            continue
        if item.query:
            task = replace(task, query=task.table.query(read_tokens(tokenize(nlp, item.query))))
            if "summ_embedding" in signals:
                embeddings: Any = nlp.get_pipe("summ_embeddings")
                task = replace(task, query_embedding=embeddings.embed([item.query])[0])
        references = [read_tokens(tokenize(nlp, text)) for text in item.references]
        words = max(fmean(word_starts(tokens).sum() for tokens in references), 1)
        examples.append(Example(group, item, task, list(map(task.table.query, references)), words))
    return examples
