"""How well a summary of reviews carries the points that reviewers share, and how true points' counts are."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..corpora.corpus import read_rows

_LONGEST_MENTION = 60  # words; a longer one would overlap every label


class Point(NamedTuple):
    """A claim that several reviews make, at each (document index, start, end) in `spans`."""

    label: str
    polarity: str
    spans: list[tuple[int, int, int]]


def read_points(path: str | Path) -> dict[str, list[Point]]:
    """The points of each document set, by its id."""

    def parse(row: dict) -> tuple[str, list[Point]]:
        return str(row["id"]), [
            Point(point["label"], point["polarity"], [(int(d), int(a), int(b)) for d, a, b in point["spans"]])
            for point in row["points"]
        ]

    return dict(read_rows(path, parse))


def carries(point: Point, document: int, start: int, end: int) -> bool:
    """Whether a sentence overlaps half of one of the point's spans."""
    return any(d == document and 2 * (min(end, b) - max(start, a)) >= b - a for d, a, b in point.spans)


def point_counts(summary: dict, points: Sequence[Point]) -> Counter[str]:
    """Tally one `Summary.to_dict()`, for `point_figures`.

    Support is judged per summary sentence and other review: it is right if that review makes
    a point that the sentence carries.
    """
    index = {source["id"]: number for number, source in enumerate(summary["sources"])}
    counts: Counter[str] = Counter()
    carried: set[int] = set()
    for sentence in summary["sentences"]:
        document = index[sentence["source"]]
        made = {
            i
            for i, point in enumerate(points)
            if carries(point, document, sentence["start"], sentence["end"])
        }
        carried |= made
        true = {span[0] for i in made for span in points[i].spans} - {document}
        claimed = {index[other["source"]] for other in sentence.get("support", [])} - {document}
        counts.update(true_support=len(true), claimed_support=len(claimed), right_support=len(true & claimed))
    complaints = {i for i, point in enumerate(points) if point.polarity == "negative"}
    counts.update(
        points=len(points),
        carried_points=len(carried),
        sets_with_complaint=int(bool(complaints)),
        carried_complaint=int(bool(complaints & carried)),
    )
    return counts


def point_figures(counts: Iterable[Counter[str]]) -> dict[str, float | None]:
    """Pool the tallies of many sets. A share of nothing is None."""
    total = sum(counts, Counter[str]())
    shares = {
        "complaint_rate": ("carried_complaint", "sets_with_complaint"),
        "point_coverage": ("carried_points", "points"),
        "support_precision": ("right_support", "claimed_support"),
        "support_recall": ("right_support", "true_support"),
    }
    return {
        name: total[part] / total[whole] if total[whole] else None for name, (part, whole) in shares.items()
    }


def count_scores(
    texts: Sequence[str], gold: Iterable[Sequence[Any]], points: Sequence[Mapping[str, Any]], top: int = 10
) -> tuple[float, float]:
    """Precision and recall of the counts of the first `top` of `Points.to_dict()["points"]`.

    `gold` has (document, start, end, label) rows, and a source's id is its number. A point stands for the
    label of its quotation; of several, for the one that most of its mentions have. Precision is the share of
    the counted sources whose mention has that label. Recall is the number of those, each label once, over
    that of the `top` commonest labels.
    """
    spans, makers = defaultdict(list), defaultdict(set)
    for source, start, end, label in gold:
        spans[source].append((start, end, label))
        makers[label].add(source)

    def labels_at(place: Mapping[str, Any]) -> set[str]:
        source, start, end = int(place["source"]), place["start"], place["end"]
        if len(texts[source][start:end].split()) > _LONGEST_MENTION:
            return set()
        return {label for low, high, label in spans[source] if low < end and start < high}

    right: list[tuple[str, str]] = []
    for point in points[:top]:
        said = [(mention["source"], label) for mention in point["mentions"] for label in labels_at(mention)]
        options = [[pair for pair in said if pair[1] == label] for label in sorted(labels_at(point["quote"]))]
        best = max([*options, []], key=len)
        right += best
    counted = sum(len(point["mentions"]) for point in points[:top])
    most = sum(sorted(map(len, makers.values()))[-top:])
    return len(right) / max(counted, 1), min(len(set(right)) / max(most, 1), 1)
