"""Questions with ten passages each, from Natural Questions, HotpotQA and XQuAD.

Where a corpus has only the passage that answers, BM25 finds the others among the corpus's own.
"""

import gzip
import json
import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from ..evaluation.answers import holds_answer
from .corpus import read_rows

T = TypeVar("T")
_PASSAGES = 10
_NQ_TRAIN, _NQ_TEST, _XQUAD_ARTICLES, _XQUAD_QUESTIONS = 2000, 400, 24, 300
_QED_FILES = 6
_LOOKED_AT = 40  # results of a search
_NEAR_COPY = 0.7  # of the shorter passage's words
_STRAY_SPACE = re.compile(r" (?=[,.;:!?)%]|'s\b|n't\b)|(?<=[($]) ")


class Passage(NamedTuple):
    title: str
    text: str


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


class Retriever:
    """BM25 over a pool of passages, with k1 = 1.2 and b = 0.75."""

    def __init__(self, pool: Iterable[Passage]) -> None:
        self.pool = list(dict.fromkeys(pool))
        bags = [Counter(_words(" ".join(passage))) for passage in self.pool]
        usual = sum(bag.total() for bag in bags) / len(bags)
        self.postings: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for index, bag in enumerate(bags):
            damping = 0.3 + 0.9 * bag.total() / usual
            for word, count in bag.items():
                self.postings[word].append((index, count * 2.2 / (count + damping)))

    def fill(self, query: str, taken: Sequence[Passage], count: int) -> list[Passage]:
        """The best passages that are near copies neither of `taken` nor of each other."""
        scores: dict[int, float] = defaultdict(float)
        for word in sorted(set(_words(query))):
            if 0 < len(found := self.postings[word]) < len(self.pool) / 4:
                rarity = math.log(1 + len(self.pool) / len(found))
                for index, weight in found:
                    scores[index] += weight * rarity
        kept: list[Passage] = []
        seen = [set(_words(passage.text)) for passage in taken]
        for index in sorted(scores, key=lambda index: -scores[index])[:_LOOKED_AT]:
            words = set(_words(self.pool[index].text))
            is_new = all(len(words & other) < _NEAR_COPY * min(len(words), len(other)) for other in seen)
            if is_new and len(kept) < count:
                kept.append(self.pool[index])
                seen.append(words)
        return kept


def _shuffled(items: Sequence[T], seed: object = 0) -> list[T]:
    return random.Random(str(seed)).sample(items, len(items))


def _row(name: object, query: str, passages: Iterable[Passage], answers: list[str], evidence: list) -> dict:
    documents = [{"id": str(place), **passage._asdict()} for place, passage in enumerate(passages)]
    return {"id": str(name), "query": query, "documents": documents, "answers": answers, "evidence": evidence}


def _hidden(name: object, query: str, passages: list[Passage], answers: list[str], start: int) -> dict:
    """A row whose first passage, which has the first answer at `start`, is shuffled among the others."""
    mixed = _shuffled(passages, name)
    return _row(name, query, mixed, answers, [[mixed.index(passages[0]), start, start + len(answers[0])]])


def _quotable(rows: Iterable[dict]) -> list[dict]:
    """The rows whose answer stands in a passage. "Yes" and "no" do so only by chance."""
    return _shuffled(
        [
            row
            for row in rows
            if row["answers"][0].lower() not in ("yes", "no")
            and any(holds_answer(document["text"], row["answers"]) for document in row["documents"])
        ]
    )


def _hotpot_row(name: str, item: dict, context: list, facts: Iterable) -> dict:
    """`context` holds (title, sentences), and `facts` the title and numbers of the sentences that count."""
    titles, evidence = [title for title, _ in context], []
    for title, numbers, *_ in facts:
        sentences = context[titles.index(title)][1] if title in titles else []
        for number in numbers if isinstance(numbers, list) else [numbers]:
            if number >= len(sentences):  # a fault of the source: the row is dropped
                return _row(name, item["question"], [], [item["answer"]], [])
            start = len("".join(sentences[:number]))
            evidence.append([titles.index(title), start, start + len(sentences[number])])
    passages = [Passage(title, "".join(sentences)) for title, sentences in context]
    return _row(name, item["question"], passages, [item["answer"]], evidence)


def hotpot_train(folder: Path) -> Iterator[dict]:
    items = json.loads((folder / "hotpot" / "sentences.json").read_bytes())
    rows = [_hotpot_row(item["_id"], item, item["context"], item["supporting_facts"]) for item in items]
    for item in read_rows(folder / "hotpot" / "paragraphs.jsonl", dict):
        passages = [Passage(context["title"], context["paragraph_text"]) for context in item["contexts"]]
        evidence = [
            [place, 0, len(context["paragraph_text"])]
            for place, context in enumerate(item["contexts"])
            if context["is_supporting"]
        ]
        answers = item["answers_objects"][0]["spans"]
        rows.append(_row(item["question_id"], item["question_text"], passages, answers, evidence))
    yield from _quotable(rows)


def hotpot_test(folder: Path) -> Iterator[dict]:
    rows = []
    for item in read_rows(folder / "hotpot" / "test.jsonl", dict):
        # Two spaces part its sentences.
        context = [(part["title"], re.split(r"(?<=\S) (?= \S)", part["text"])) for part in item["paragraphs"]]
        facts = zip(item["supporting_facts"]["title"], item["supporting_facts"]["sent_id"], strict=True)
        rows.append(_hotpot_row(item["id"], item, context, facts))
    yield from _quotable(rows)


def _untokenized(text: str) -> str:
    return _STRAY_SPACE.sub("", text).replace(" - ", "-")


def nq_train(folder: Path) -> Iterator[dict]:
    """The questions of QED that one sentence answers."""
    items = [item for n in range(_QED_FILES) for item in read_rows(folder / "qed" / f"train-{n}.jsonl", dict)]
    passages = [Passage(item["title_text"], _untokenized(item["paragraph_text"])) for item in items]
    retriever = Retriever(passages)
    rows: list[dict] = []
    for item, passage in zip(items, passages, strict=True):
        answers, query = list(map(_untokenized, item["answer_text"])), item["question_text"]
        if (
            len(rows) < _NQ_TRAIN
            and item["answer_type"] == "single_sentence"
            and item["answer_spans"]
            and answers
        ):
            near = len(_untokenized(item["paragraph_text"][: max(item["answer_spans"][0][0], 0)]))
            if (start := passage.text.find(answers[0], max(near - 3, 0))) >= 0:
                others = retriever.fill(query, [passage], _PASSAGES - 1)
                rows.append(_hidden(item["example_id"], query, [passage, *others], answers, start))
    yield from _quotable(rows)


def nq_test(folder: Path) -> Iterator[dict]:
    """The questions of Liu et al., whose passages are pooled with those of `hotpot_test`."""
    with gzip.open(folder / "nq" / "oracle.jsonl.gz") as lines:
        items = list(map(json.loads, lines))
    passages = [Passage(item["ctxs"][0]["title"], item["ctxs"][0]["text"]) for item in items]
    more = [Passage(each["title"], each["text"]) for row in hotpot_test(folder) for each in row["documents"]]
    retriever, rows = Retriever(passages + more), []
    for number, (item, passage) in enumerate(zip(items[:_NQ_TEST], passages, strict=False)):
        if found := [answer for answer in item["answers"] if answer and answer in passage.text]:
            others = retriever.fill(item["question"], [passage], _PASSAGES - 1)
            answers, start = list(dict.fromkeys(found + item["answers"])), passage.text.find(found[0])
            rows.append(_hidden(f"nq{number}", item["question"], [passage, *others], answers, start))
    yield from _quotable(rows)


def xquad(path: Path) -> Iterator[dict]:
    """Each question with the five paragraphs of its article, and five of other articles."""
    articles = json.loads(path.read_bytes())["data"]
    passages = [
        [Passage(article["title"].replace("_", " "), part["context"]) for part in article["paragraphs"]]
        for article in articles
    ]
    retriever, rows = Retriever(passage for own in passages for passage in own), []
    for article, own in zip(articles[:_XQUAD_ARTICLES], passages, strict=False):
        for passage, paragraph in zip(own, article["paragraphs"], strict=True):
            for item in paragraph["qas"]:
                query, answer = item["question"], item["answers"][0]
                others = [other for other in own if other != passage] + retriever.fill(
                    query, own, _PASSAGES // 2
                )
                rows.append(
                    _hidden(item["id"], query, [passage, *others], [answer["text"]], answer["answer_start"])
                )
    yield from _quotable(rows)[:_XQUAD_QUESTIONS]


QUESTION_CONVERTERS: dict[str, Callable[[Path], Iterator[dict]]] = {
    "nq_train": nq_train,
    "nq_test": nq_test,
    "hotpot_train": hotpot_train,
    "hotpot_test": hotpot_test,
    "xquad_de_dev": lambda folder: xquad(folder / "xquad" / "de.json"),
}
