"""All the figures of several systems on one corpus."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any

from ..corpora.corpus import DocumentSet
from ..pipeline.summary import Summary
from .answers import holds_answer, holds_evidence
from .bootstrap import mean_interval, paired_difference
from .points import Point, point_counts, point_figures
from .readability import find_flaws
from .rouge import METRICS, Rouge, sentence_lines, word_starts
from .spans import span_score

VERSION = 1


@dataclass(frozen=True)
class Answer:
    """One system's summary of one set. One that comes as bare text gets only the figures of a text."""

    lines: str
    details: dict[str, Any] | None = None
    flaws: list[str] | None = None

    @classmethod
    def of(cls, summary: Summary) -> "Answer":
        details = summary.to_dict()
        return cls(sentence_lines(details), details, find_flaws(summary))


@dataclass(frozen=True)
class Scoring:
    """Which ROUGE measure counts ("recall" or "f1"), where texts are cut, and which references count."""

    measure: str = "f1"
    words: int | None = None
    max_bytes: int | None = None
    best: bool = False

    def __post_init__(self) -> None:
        self.rouge("en")

    def rouge(self, lang: str) -> Rouge:
        best = self.measure if self.best else None
        return Rouge(lang, words=self.words, max_bytes=self.max_bytes, best=best)


def build_report(
    sets: Sequence[DocumentSet],
    langs: Sequence[str],
    systems: Mapping[str, Sequence[Answer]],
    scoring: Scoring,
    points: Mapping[str, list[Point]] | None = None,
) -> dict[str, Any]:
    """Score each system, and pair the first with each of the others. Shares are in percent."""
    values = {name: _values(sets, langs, answers, scoring) for name, answers in systems.items()}
    figures = {
        name: {figure: mean_interval(column)._asdict() for figure, column in columns.items()}
        for name, columns in values.items()
    }
    for name, answers in systems.items():
        counts = [
            point_counts(answer.details, points[item.id])
            for item, answer in zip(sets, answers, strict=True)
            if points and item.id in points and answer.details
        ]
        for figure, share in point_figures(counts).items():
            if share is not None:
                figures[name][figure] = {"mean": 100 * share}
    first, *others = values
    differences = {
        name: {
            figure: paired_difference(values[first][figure], column)._asdict()
            for figure, column in values[name].items()
            if figure in values[first]
        }
        for name in others
    }
    return {
        "version": VERSION,
        "sets": len(sets),
        "scoring": asdict(scoring),
        "systems": figures,
        "differences": differences,
    }


def _values(
    sets: Sequence[DocumentSet], langs: Sequence[str], answers: Sequence[Answer], scoring: Scoring
) -> dict[str, list[float]]:
    """For each figure, its value on each set that has one."""
    rouge = cache(scoring.rouge)
    columns: dict[str, list[float]] = defaultdict(list)
    for item, lang, answer in zip(sets, langs, answers, strict=True):
        scores: dict[str, Any] = rouge(lang).score(answer.lines, item.references) if item.references else {}
        if answer.details and (span := span_score(answer.details, item)):
            scores["span"] = span
        for metric, score in scores.items():
            for measure, share in score._asdict().items():
                columns[f"{metric}_{measure}"].append(100 * share)
        if item.answers:
            columns["answer_kept"].append(100 * holds_answer(answer.lines, item.answers))
        if item.evidence and answer.details:
            columns["evidence_kept"].append(100 * holds_evidence(answer.details, item))
        if answer.flaws is not None:
            columns["flawed"].append(100 * bool(answer.flaws))
        columns["words"].append(len(word_starts(answer.lines, lang)))
    return columns


def format_report(report: Mapping[str, Any]) -> str:
    """Two tables: each system's figures, and the first system's lead over each of the others."""
    scoring = report["scoring"]
    labels = {f"{metric}_{scoring['measure']}": f"ROUGE-{metric[5:]}" for metric in METRICS}
    cut = "uncut"
    if scoring["words"] or scoring["max_bytes"]:
        cut = (
            f"cut at {scoring['words']} words" if scoring["words"] else f"cut at {scoring['max_bytes']} bytes"
        )
    references = "the best reference" if scoring["best"] else "the mean over references"
    measure = "F1" if scoring["measure"] == "f1" else "recall"
    has_rouge = any(figure in labels for figures in report["systems"].values() for figure in figures)
    rouge = f" ROUGE is {measure}, {cut}, {references}." if has_rouge else ""
    parts = [
        f"{report['sets']} sets.{rouge} Percent, with 95% intervals.",
        _table(report["systems"], labels, "{:.2f}"),
    ]
    if report["differences"]:
        first = next(iter(report["systems"]))
        leads = {f"{first} - {name}": figures for name, figures in report["differences"].items()}
        parts.append(_table(leads, labels, "{:+.2f}"))
    return "\n\n".join(parts)


def _table(systems: Mapping[str, Mapping[str, Any]], labels: Mapping[str, str], number: str) -> str:
    def cell(value: Mapping[str, float] | None) -> str:
        if value is None:
            return "-"
        bounds = f" [{number.format(value['low'])}, {number.format(value['high'])}]" if "low" in value else ""
        return number.format(value["mean"]) + bounds

    figures = dict.fromkeys(figure for column in systems.values() for figure in column)
    rows = [["", *systems]] + [
        [
            labels.get(figure, figure.replace("_", " ")),
            *(cell(column.get(figure)) for column in systems.values()),
        ]
        for figure in figures
        if figure in labels or not figure.startswith("rouge")
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
