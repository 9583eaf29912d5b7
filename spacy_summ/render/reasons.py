"""Why a sentence was chosen: its score and signals, ranked among the input's sentences."""

from bisect import bisect_left, bisect_right
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

from ..pipeline.state import read_state
from .citations import Citation

if TYPE_CHECKING:
    from ..pipeline.summary import Summary

_MEANINGS = {
    "score": "the method's overall rating",
    "position": "near the start of its source",
    "distribution": "has words that mark the topic",
    "keyword": "has the key phrases",
    "relevance": "close to the question or topic",
    "novelty": "unlike the other sentences",
    "bilstm": "the trained scorer's estimate",
    "cluster": "its group of like sentences",
}
_SAMPLE = 2_000


class Reason(NamedTuple):
    """`percentile` is None for a value that is no quantity."""

    name: str
    meaning: str
    value: str
    percentile: int | None


def explain(summary: "Summary", citations: list[Citation]) -> list[list[Reason]]:
    """Give each citation's reasons. Long inputs are ranked on evenly spaced sentences."""
    rows = [{"score": citation.score, **citation.signals} for citation in citations]
    starts, ends = read_state(summary.doc).get("sentences", ([], []))
    step = len(starts) // _SAMPLE + 1
    sample = list(zip(starts[::step], ends[::step], strict=True))
    stored: dict[Any, Any] = summary.doc.user_data  # It holds Span attributes, registered or not.
    scales = {}
    for name in {name for row in rows for name in row} - {"cluster"}:
        values = (stored.get(("._.", key, *bounds)) for key in (f"summ_{name}", name) for bounds in sample)
        scales[name] = sorted(float(value) for value in values if isinstance(value, Real))
    return [
        [
            Reason(name, _MEANINGS.get(name, ""), _figure(value), _percentile(value, scales.get(name)))
            for name, value in row.items()
        ]
        for row in rows
    ]


def _figure(value: object) -> str:
    return f"{value:.{2 if abs(value) >= 0.1 else 3}f}" if isinstance(value, float) else str(value)


def _percentile(value: float, scale: list[float] | None) -> int | None:
    if not scale or scale[0] == scale[-1]:
        return None
    return round(50 * (bisect_left(scale, value) + bisect_right(scale, value)) / len(scale))
