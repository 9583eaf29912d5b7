"""The corpus reader with which `spacy train` trains `summ_bilstm`."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..corpora.corpus import KNOWN_CORPORA, DocumentSet, corpus_name, read_corpus
from ..pipeline.bilstm import GOLD, SentenceClassifier
from ..pipeline.make_doc import make_doc
from ..pipeline.sentences import get_table
from .rouge_labels import rouge_recalls, top_labels

SHORTEST = 20  # a shorter sentence counts as this many words, or fragments would lead per word


def make_labelled_corpus(
    path: str | list[str] | None,
    sentences: int | None = None,
    share: float = 0.1,
    per_word: bool = False,
    start: int = 0,
    stop: int | None = None,
    limit: int | None = None,
) -> "LabelledCorpus":
    """Read sets `start` to `stop` of each corpus file, or `limit` of them, evenly spaced.

    `path` is a file, a list of files, or their names joined by commas.
    With `sentences`, an example is that many sentences of a set, of which the top `share` are labelled 1:
    by ROUGE recall, or by recall per word if `per_word`.
    Without, it is a whole set with its references, for evaluation.
    """
    if not 0 < share < 1 or any(size is not None and size < 1 for size in (sentences, limit)):
        raise ValueError("Give a `share` between 0 and 1, and `sentences` and `limit` of 1 or more.")
    if isinstance(path, str):
        path = [path] if Path(path).exists() else path.split(",")
    return LabelledCorpus(path or [], sentences, share, per_word, slice(start, stop), limit)


@dataclass
class LabelledCorpus:
    """Signals and labels are computed once, where annotating components would rerun on each batch."""

    paths: list[str]
    sentences: int | None
    share: float
    per_word: bool
    part: slice
    limit: int | None
    _made: tuple[Language, list[Example]] | None = field(default=None, repr=False)

    def __call__(self, nlp: Language) -> Iterator[Example]:
        if self.sentences is None:
            return (_whole(nlp, item, words) for item, words in self._sets())
        if self._made is None or self._made[0] is not nlp:
            size = self.sentences
            self._made = (
                nlp,
                [example for item, _ in self._sets() for example in self._labelled(nlp, item, size)],
            )
        return iter(self._made[1])

    def _sets(self) -> Iterator[tuple[DocumentSet, int | None]]:
        if not self.paths:
            raise ValueError("No corpus is named. Pass --paths.train and --paths.dev to `spacy train`.")
        for path in self.paths:
            if not (sets := read_corpus(path)[self.part]):
                raise ValueError(f"{path} has no set from number {self.part.start} on. Lower `start`.")
            rules = KNOWN_CORPORA.get(corpus_name(path))
            count = min(self.limit or len(sets), len(sets))
            yield from ((sets[i * len(sets) // count], rules and rules.words) for i in range(count))

    def _labelled(self, nlp: Language, item: DocumentSet, size: int) -> Iterator[Example]:
        doc = make_doc(nlp, item.sources, query=item.query)
        for _, component in nlp.components:
            if isinstance(component, SentenceClassifier):
                break
            doc = component(doc)
        else:
            raise ValueError("This reader makes examples for 'summ_bilstm'. Add it to the pipeline.")
        table = get_table(doc)
        inputs = component.read_inputs(doc)
        texts = [table.sentence_text(index) for index in range(len(table))]
        recalls = rouge_recalls(texts, item.references, lang=table.lang).mean(axis=1)
        costs = np.maximum(table.words, SHORTEST) if self.per_word else 1
        labels = top_labels(recalls / costs, self.share)
        order = np.random.default_rng(0).permutation(len(table))
        for first in range(0, len(order), size):
            rows = order[first : first + size]
            # spaCy copies an example's Doc at every step, so the Doc stays empty.
            yield _example(Doc(nlp.vocab), inputs=inputs.take(rows), labels=labels[rows])


def _whole(nlp: Language, item: DocumentSet, words: int | None) -> Example:
    return _example(make_doc(nlp, item.sources, query=item.query, words=words), references=item.references)


def _example(doc: Doc, **gold: object) -> Example:
    reference = Doc(doc.vocab, user_data={GOLD: gold})
    reference.has_unknown_spaces = True  # or spaCy would score the tokenizer against it
    return Example(doc, reference)
