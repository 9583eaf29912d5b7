"""Convert the published corpora of opinions and support questions.

A set of points has `documents`, and `mentions` as [document, start, end, label]. MAMS has a sentence a row,
with `terms` as [start, end, polarity].
"""

import csv
import random
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from xml.etree import ElementTree

from .open_corpora import Rows

T = TypeVar("T")
Labelled = tuple[str, list[list[Any]]]  # a text, and its mentions as [start, end, label]

_HOTEL_SETS, _HOTEL_REVIEWS = 3, 400
_INBOXES, _DEVELOPMENT_INTENTS, _INTENTS = 4, 38, 25
_COMMONEST, _FALL = 120, 0.8  # the intent of rank r has commonest / r^fall questions


def mams(downloads: Path) -> Rows:
    for index, sentence in enumerate(ElementTree.parse(downloads / "mams" / "train.xml").getroot()):
        found = [term.attrib for term in sentence.iter("aspectTerm")]
        terms = [[int(term["from"]), int(term["to"]), term["polarity"]] for term in found]
        yield {"id": str(index), "text": sentence.findtext("text"), "terms": terms}


def arguments(downloads: Path, split: str) -> Rows:
    """ArgKP: a set for each motion, labelled with key points."""
    texts, points, labels = (
        _table(downloads / "argkp" / f"{name}_{split}.csv") for name in ("arguments", "key_points", "labels")
    )
    names = {point["key_point_id"]: point["key_point"] for point in points}
    made, motions = defaultdict(list), defaultdict(list)
    for row in labels:
        if row["label"] == "1":
            made[row["arg_id"]].append(names[row["key_point_id"]])
    for row in texts:
        motions[row["topic"]].append(_whole(row["argument"], made[row["arg_id"]]))
    return (_point_set(motion, _shuffled(items)) for motion, items in motions.items())


def hotels(downloads: Path) -> Rows:
    """OATS: reviews labelled by aspect and polarity. It states no licence, so it is for measuring only."""
    reviews = map(_hotel_review, ElementTree.parse(downloads / "oats" / "Hotels_corr.xml").iter("Review"))
    labelled = _shuffled([review for review in reviews if review[1]])
    for start in range(0, _HOTEL_SETS * _HOTEL_REVIEWS, _HOTEL_REVIEWS):
        yield _point_set(f"Hotels_corr-{start}", labelled[start : start + _HOTEL_REVIEWS])


def _hotel_review(review: ElementTree.Element) -> Labelled:
    text, mentions = "", []
    for sentence in review.iter("sentence"):
        line = (sentence.findtext("text") or "").strip()
        for opinion in sentence.iter("Opinion"):
            named = (opinion.get("opinion_phrase"), opinion.get("target"))
            phrase = next((part for part in named if part and part != "NULL" and part in line), line)
            start = len(text) + line.index(phrase)
            label = f"{opinion.attrib['category'].partition('#')[0]} {opinion.get('polarity')}"
            mentions.append([start, start + len(phrase), label.lower()])
        text += line + (" " if line.endswith((".", "!", "?")) else "\n\n")
    return text.rstrip(), mentions


def banking(downloads: Path) -> Rows:
    """Banking77 as support inboxes, where a few intents are common and most are rare."""
    texts = defaultdict(list)
    for row in _table(downloads / "banking" / "train.csv"):
        texts[row["category"]].append(row["text"].strip())
    pool = _shuffled(sorted(texts))[:_DEVELOPMENT_INTENTS]
    for seed in range(_INBOXES):
        drawn = [
            _whole(text, [intent])
            for rank, intent in enumerate(_shuffled(pool, seed)[:_INTENTS], 1)
            for text in _shuffled(texts[intent], seed)[: int(_COMMONEST / rank**_FALL)]
        ]
        yield _point_set(f"inbox-{seed}", _shuffled(drawn))


CONVERTERS: dict[str, Callable[[Path], Rows]] = {
    "mams_train": mams,
    "points_argkp_train": partial(arguments, split="train"),
    "points_argkp_dev": partial(arguments, split="dev"),
    "points_hotels_dev": hotels,
    "points_banking_dev": banking,
}


def _table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def _shuffled(items: list[T], seed: int = 0) -> list[T]:
    return random.Random(str(seed)).sample(items, len(items))


def _whole(text: str, labels: list[str]) -> Labelled:
    return text, [[0, len(text), label] for label in labels]


def _point_set(name: str, items: list[Labelled]) -> dict[str, Any]:
    return {
        "id": name,
        "documents": [{"id": str(index), "text": text} for index, (text, _) in enumerate(items)],
        "mentions": [[index, *mention] for index, (_, found) in enumerate(items) for mention in found],
    }
