"""How well a summary of reviews carries the points that reviewers share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ..corpora.corpus import read_rows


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
