"""Other forms of a question and its passages, so that the relevance model knows more than one."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace

from spacy.lang.en import STOP_WORDS

from ..corpora.corpus import DocumentSet
from ..encoders.static import vectors_for, words_of
from ..evaluation.answers import holds_answer
from ..source import Source
from ..text.arrays import unit_length
from ..text.table import hashed_stems

_KEYWORDS = (1, 4)  # the fewest and the most
_COMMONEST = 6  # words that a topic is drawn from
_SPARE = (0, 0, 1, 2, 4, 9, 9, 9)  # passages kept beside those that answer
_POOLED, _POOLED_SETS = 0.1, 5  # how often other sets' passages are added, and of how many
_UNTITLED, _RUN_TOGETHER = 0.7, 0.5
_CLOSE = 0.6  # the cosine of two words
_REWORDED = 0.3  # of the words


def reshaped(item: DocumentSet, others: Sequence[DocumentSet], chance: random.Random) -> DocumentSet:
    """The same question over fewer or more passages, perhaps untitled or run together."""
    needed = {source for source, _, _ in item.evidence} or {
        place for place, source in enumerate(item.sources) if holds_answer(source.text, item.answers)
    }
    spare = [place for place in range(len(item.sources)) if place not in needed]
    kept = sorted([*needed, *chance.sample(spare, min(chance.choice(_SPARE), len(spare)))])
    sources = [item.sources[place] for place in kept]
    evidence = [(kept.index(source), start, end) for source, start, end in item.evidence]
    if chance.random() < _POOLED:
        sources += [source for other in chance.choices(others, k=_POOLED_SETS) for source in other.sources]
    untitled = chance.random() < _UNTITLED
    sources = [Source(source.text, title=None if untitled else source.title) for source in sources]
    if untitled and chance.random() < _RUN_TOGETHER:
        gap = chance.choice([" ", "\n\n"])
        starts = [
            sum(len(before.text) + len(gap) for before in sources[:place]) for place in range(len(kept))
        ]
        evidence = [(0, starts[source] + start, starts[source] + end) for source, start, end in evidence]
        sources = [Source(gap.join(source.text for source in sources))]
    return replace(item, sources=sources, evidence=evidence)


def as_keywords(query: str, stop_words: Set[str], chance: random.Random) -> str:
    """A few of a question's words, as they would be typed into a search box."""
    words = [word for word in re.findall(r"\w+", query) if word.lower() not in stop_words]
    kept = sorted(chance.sample(range(len(words)), min(len(words), chance.randint(*_KEYWORDS))))
    return " ".join(words[place] for place in kept) or query


def reworded(query: str, stop_words: Set[str], chance: random.Random) -> str:
    """The question with some words spelled backwards, as if its answer had unrelated words for them."""

    def other(word: re.Match[str]) -> str:
        return word[0][::-1] if word[0].lower() not in stop_words and chance.random() < _REWORDED else word[0]

    return re.sub(r"\w{4,}", other, query)


def find_synonyms(queries: Iterable[str]) -> dict[str, str]:
    """For the ordinary English words of some queries, the closest other one, if it is close."""
    vectors = vectors_for("en")
    assert vectors is not None
    words = sorted({word for query in queries for word in words_of(query)} - STOP_WORDS)
    stems = hashed_stems("en", words)
    units = unit_length(vectors.look_up(stems)) * vectors.is_common(stems)[:, None]
    synonyms = {}
    for word, stem, unit in zip(words, stems, units, strict=True):
        cosines = units @ unit * (stems != stem)
        if cosines.max() > _CLOSE:
            synonyms[word] = words[cosines.argmax()]
    return synonyms


def paraphrased(query: str, synonyms: Mapping[str, str]) -> str:
    return re.sub(r"\w+", lambda word: synonyms.get(word[0], word[0]), query)


def without_answer(item: DocumentSet) -> DocumentSet:
    """The passages that are on the topic and do not answer."""
    needed = {source for source, _, _ in item.evidence}
    sources = [
        source
        for place, source in enumerate(item.sources)
        if place not in needed and not holds_answer(source.text, item.answers)
    ]
    return replace(item, sources=sources, answers=[], evidence=[])


def topic_of(item: DocumentSet, stop_words: Set[str], chance: random.Random) -> str:
    """A query for a set that has none: a few of the words that its sources and references all dwell on."""
    shared = set(re.findall(r"\w{4,}", " ".join(item.references).lower())) - stop_words
    words = (
        word for source in item.sources for word in dict.fromkeys(re.findall(r"\w+", source.text.lower()))
    )
    common = [word for word, _ in Counter(w for w in words if w in shared).most_common(_COMMONEST)]
    return " ".join(chance.sample(common, min(chance.randint(*_KEYWORDS), len(common))))
