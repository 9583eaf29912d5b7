"""Scoring a system over a corpus, and writing the result beside a paper's figures."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..corpora.corpus import DocumentSet, write_rows
from ..evaluation.rouge import Rouge, sentence_lines
from ..output_file import write_output
from ..pipeline.make_doc import make_doc

Row = dict[str, Any]
NAMES = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L", "rougeLsum": "ROUGE-Lsum"}


def summary_lines(doc: Doc) -> str:
    return sentence_lines(doc._.summary.to_dict())


def summarize_sets(nlp: Language, sets: Sequence[DocumentSet], **budget: Any) -> list[str]:
    """Each set's summary, one sentence a line."""
    return [summary_lines(nlp(make_doc(nlp, item.sources, query=item.query, **budget))) for item in sets]


def mean_rouge(rouge: Rouge, measure: str, summaries: Sequence[str], sets: Sequence[DocumentSet]) -> Row:
    """The mean "recall" or "f1" of each metric, in percent."""
    scores = [rouge.score(summary, item.references) for summary, item in zip(summaries, sets, strict=True)]
    return {
        NAMES[name]: 100 * fmean(getattr(score[name], measure) for score in scores) for name in rouge.metrics
    }


def write_summaries(folder: Path, name: str, summaries: Sequence[str], sets: Sequence[DocumentSet]) -> None:
    """Keep the summaries, to read or to score with another tool."""
    rows = ({"id": item.id, "summary": summary} for item, summary in zip(sets, summaries, strict=True))
    write_rows(folder / "summaries" / f"{name}.jsonl", rows)


def write_table(folder: Path, name: str, rows: Sequence[Mapping[str, Any]], *, note: str) -> None:
    """Write NAME.md and NAME.json, and print the table."""
    columns = list(dict.fromkeys(column for row in rows for column in row))
    cells = [
        columns,
        ["---"] * len(columns),
        *([_cell(row.get(column)) for column in columns] for row in rows),
    ]
    text = f"{note}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in cells)
    folder.mkdir(parents=True, exist_ok=True)
    write_output(folder / f"{name}.md", text)
    write_output(folder / f"{name}.json", json.dumps(rows, indent=1))
    print(text)


def _cell(value: object) -> str:
    return f"{value:.2f}" if isinstance(value, float) else "" if value is None else str(value)
