"""Score summaries against a corpus's references or answers, beside baselines."""

import argparse
import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from statistics import fmean

from ..corpora.corpus import KNOWN_CORPORA, DocumentSet, corpus_name, read_corpus, read_rows, write_rows
from ..evaluation.baselines import BASELINES, baseline_pipeline
from ..evaluation.points import Point, read_points
from ..evaluation.report import Answer, Scoring, build_report, format_report
from ..evaluation.rouge import word_starts
from ..lang.detect import detect_language
from ..output_file import write_output
from ..source import check_text
from .options import Settings, add_pipeline_options
from .progress import with_progress

_WORDS_FOR_AN_ANSWER = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path, help=".jsonl or .jsonl.xz, in the corpus form")
    add_pipeline_options(parser, default_length="the corpus's own, or its references' mean length")
    group = parser.add_argument_group("scoring")
    group.add_argument(
        "--baseline",
        action="append",
        metavar="NAME",
        help=f'{", ".join(BASELINES)} or a file of {{"id", "summary"}} lines; repeat it for more '
        "(default: lead, and a BM25 where the corpus marks answers)",
    )
    group.add_argument("--measure", choices=["recall", "f1"], help="default: recall for DUC, else f1")
    limit = group.add_mutually_exclusive_group()
    limit.add_argument("--limit-words", type=int, metavar="N", help="score N words (for recall, the budget)")
    limit.add_argument("--limit-bytes", type=int, metavar="N", help="score N bytes")
    group.add_argument("--best", action="store_true", help="keep the best reference's score, not the mean")
    group.add_argument(
        "--points", dest="labels", type=Path, metavar="FILE", help="the points that reviews share"
    )
    group.add_argument("--sets", type=int, metavar="N", help="use only the first N sets")
    group = parser.add_argument_group("output")
    group.add_argument("-o", "--output", type=Path, metavar="FILE", help="write all figures as JSON")
    group.add_argument("--summaries", type=Path, metavar="FILE", help='write {"id", "summary"} lines')


def run(args: argparse.Namespace) -> int:
    _check_arguments(args)
    sets = read_corpus(args.corpus)[: args.sets]
    rules = KNOWN_CORPORA.get(corpus_name(args.corpus))
    settings = Settings.from_args(args)
    lang = settings.lang or (rules and rules.lang)
    langs = [lang or detect_language([source.text for source in item.sources]) for item in sets]
    length = rules.words if rules else _reference_length(sets, langs)
    if not (settings.words or settings.sentences or settings.ratio or settings.tokens):
        settings = replace(settings, words=length)
    measure = args.measure or (rules.measure if rules else "f1")
    cut = args.limit_words
    if measure == "recall" and cut is None and args.limit_bytes is None:
        cut = settings.words or length
    scoring = Scoring(measure, cut, args.limit_bytes, args.best)
    points = _points(args.labels, sets) if args.labels else None
    names = args.baseline or _usual_baselines(sets)
    given = {name: _given(Path(name), sets) for name in names if name not in BASELINES}

    ours = _answers(sets, langs, settings)
    systems = {settings.model or settings.preset: ours}
    for name in names:
        found = given.get(name) or {name: _answers(sets, langs, settings, baseline=name)}
        systems |= {f"{key} ({name})" if key in systems else key: answers for key, answers in found.items()}
    report = build_report(sets, langs, systems, scoring, points)
    print(f"{corpus_name(args.corpus)}: {format_report(report)}")
    if args.summaries:
        rows = ({"id": item.id, "summary": answer.lines} for item, answer in zip(sets, ours, strict=True))
        write_rows(args.summaries, rows)
    if args.output:
        report |= {"corpus": corpus_name(args.corpus), "settings": asdict(settings)}
        args.output.parent.mkdir(parents=True, exist_ok=True)
        write_output(args.output, json.dumps(report, indent=2) + "\n")
    return 0


def _check_arguments(args: argparse.Namespace) -> None:
    if args.sets is not None and args.sets < 1:
        raise ValueError(f"--sets {args.sets} is out of range. Give a whole number of 1 or more.")
    taken = {Path(path).resolve() for path in [args.corpus, args.labels, *(args.baseline or [])] if path}
    for path in filter(None, [args.output, args.summaries]):
        if path.resolve() in taken:
            raise ValueError(f"{path} is already an input or an output of this command. Name another file.")
        taken.add(path.resolve())


def _usual_baselines(sets: Sequence[DocumentSet]) -> list[str]:
    if any(item.has_answer for item in sets):
        return ["lead", "bm25-titles"]
    return ["lead", "bm25"] if any(item.relevant_paragraph_spans for item in sets) else ["lead"]


def _reference_length(sets: Sequence[DocumentSet], langs: Sequence[str]) -> int:
    pairs = zip(sets, langs, strict=True)
    lengths = [len(word_starts(text, lang)) for item, lang in pairs for text in item.references]
    return max(1, round(fmean(lengths))) if lengths else _WORDS_FOR_AN_ANSWER


def _answers(
    sets: Sequence[DocumentSet], langs: Sequence[str], settings: Settings, *, baseline: str | None = None
) -> list[Answer]:
    answers = []
    for item, lang in zip(with_progress(sets, baseline or "Summarizing"), langs, strict=True):
        # A saved pipeline has a language of its own.
        chosen = settings if settings.model and not baseline else replace(settings, lang=lang)
        nlp = baseline_pipeline(baseline, lang) if baseline else None
        answers.append(Answer.of(chosen.summarize(item.sources, item.query, nlp=nlp)))
    return answers


def _points(path: Path, sets: Sequence[DocumentSet]) -> dict[str, list[Point]]:
    points = read_points(path)
    if not any(item.id in points for item in sets):
        raise ValueError(f"No id in {path} is in the corpus. Give the points that were marked for it.")
    return points


def _given(path: Path, sets: Sequence[DocumentSet]) -> dict[str, list[Answer]]:
    """Summaries made elsewhere. A "system" key lets one file hold several systems."""
    if not path.is_file():
        raise ValueError(
            f"Unknown baseline {str(path)!r}. Use {', '.join(BASELINES)} or a file of summaries."
        )
    systems: dict[str, dict[str, Answer]] = {}

    def add(row: dict) -> None:
        check_text(row["summary"], "The summary")
        name = str(row.get("system", corpus_name(path)))
        systems.setdefault(name, {})[str(row["id"])] = Answer(row["summary"])

    read_rows(path, add)
    for name, answers in (systems or {corpus_name(path): {}}).items():
        if missing := [item.id for item in sets if item.id not in answers]:
            raise ValueError(
                f"{path} has no summary by {name} of the set {missing[0]!r}. Give one for each set."
            )
    return {name: [answers[item.id] for item in sets] for name, answers in systems.items()}
