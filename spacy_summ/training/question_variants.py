"""Other forms of a question and its passages, so that the relevance model knows more than one."""

import random
import re
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import replace

from ..corpora.corpus import DocumentSet
from ..evaluation.answers import holds_answer
from ..source import Source

_TOPIC_WORDS = (1, 4)
_REWORDED = 0.3  # of the words


def reshaped(item: DocumentSet, others: Sequence[DocumentSet], chance: random.Random) -> DocumentSet:
    """The same question over fewer or more passages, perhaps untitled or run together."""
    needed = {source for source, _, _ in item.evidence} or {
        place for place, source in enumerate(item.sources) if holds_answer(source.text, item.answers)
    }
    spare = [place for place in range(len(item.sources)) if place not in needed]
    kept = sorted([*needed, *chance.sample(spare, min(chance.choice([0, 0, 1, 2, 4, 9, 9, 9]), len(spare)))])
    sources = [item.sources[place] for place in kept]
    evidence = [(kept.index(source), start, end) for source, start, end in item.evidence]
    if chance.random() < 0.1:
        sources += [source for other in chance.choices(others, k=5) for source in other.sources]
    untitled = chance.random() < 0.7
    sources = [Source(source.text, title=None if untitled else source.title) for source in sources]
    if untitled and chance.random() < 0.5:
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
    kept = sorted(chance.sample(range(len(words)), min(len(words), chance.randint(2, 5))))
    return " ".join(words[place] for place in kept) or query


def reworded(query: str, stop_words: Set[str], chance: random.Random) -> str:
    """The question with some words spelled backwards, as if its answer had other words for them."""

    def other(word: re.Match[str]) -> str:
        return word[0][::-1] if word[0].lower() not in stop_words and chance.random() < _REWORDED else word[0]

    return re.sub(r"\w{4,}", other, query)


def without_answer(item: DocumentSet) -> DocumentSet:
    """The passages that are on the topic and do not answer."""
    needed = {source for source, _, _ in item.evidence}
    sources = [
        source
        for place, source in enumerate(item.sources)
        if place not in needed and not holds_answer(source.text, item.answers)
    ]
    return replace(unlabelled(item), sources=sources)


def unlabelled(item: DocumentSet) -> DocumentSet:
    return replace(item, references=[], answers=[], evidence=[])


def topic_of(item: DocumentSet, stop_words: Set[str], chance: random.Random) -> str:
    """A query for a set that has none: a few of the words that its sources and references all dwell on."""
    shared = set(re.findall(r"\w+", " ".join(item.references).lower())) - stop_words
    words = (
        word for source in item.sources for word in dict.fromkeys(re.findall(r"\w+", source.text.lower()))
    )
    common = [word for word, _ in Counter(w for w in words if w in shared and len(w) > 3).most_common(6)]
    return " ".join(chance.sample(common, min(chance.randint(*_TOPIC_WORDS), len(common))))
