"""Train the coverage method's weights on corpora with reference summaries, or with questions' answers."""

import argparse
import warnings
from dataclasses import replace
from pathlib import Path

from ..evaluation.points import read_points
from ..methods.coverage.method import Coverage
from ..models.regressor import SHIPPED, Weights, read_weights, without_shipped
from ..output_file import write_output
from ..pipeline.summarizer import find_summarizer
from ..points.support import Support
from ..training.answers import make_trials, train_answers
from ..training.coverage import train_weights
from ..training.examples import make_examples, read_sets
from ..training.judge import read_pairs
from .progress import with_progress

_FEW_QUESTIONS = 500


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpora", nargs="+", type=Path, metavar="CORPUS", help=".jsonl or .jsonl.xz")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.npz")
    parser.add_argument(
        "--preset", choices=SHIPPED, default="fast", help="whose signals to use (default: fast)"
    )
    parser.add_argument("--model", metavar="PATH", help="a saved pipeline that computes the signals instead")
    parser.add_argument(
        "--signal", action="append", default=[], metavar="NAME", help="a further attribute of --model"
    )
    parser.add_argument("--lang", metavar="CODE", help="a spaCy language code; default: detect it")
    parser.add_argument("--points", type=Path, metavar="FILE", help="the points that reviews share")
    parser.add_argument(
        "--pairs", type=Path, metavar="FILE", help="labelled news pairs; with --points, retrain the judge"
    )
    parser.add_argument(
        "--answers-only",
        action="store_true",
        help="train and write only the model of relevance to a question",
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--pipeline", type=Path, metavar="DIR", help="also save a pipeline with the new weights"
    )


def run(args: argparse.Namespace) -> int:
    if args.output.suffix != ".npz":
        raise ValueError(f"The output {args.output} must end in .npz. Name another file.")
    if args.pipeline and args.pipeline.exists() and any(args.pipeline.iterdir()):
        raise ValueError(f"The folder {args.pipeline} is not empty. Name a new one.")
    if args.pairs and not args.points:
        raise ValueError("The judge learns from reviews and news together. Give --points as well as --pairs.")
    pairs = read_pairs(args.pairs) if args.pairs else None
    base = read_weights(args.preset)
    signals = [*base.signals, *args.signal]
    points = read_points(args.points) if args.points else None
    name = args.model or args.preset
    sets = read_sets(args.corpora, name, lang=args.lang)
    questions = sum(each.item.has_answer for each in sets)
    weights, learnt_from = base, []
    if questions or args.answers_only:
        if 0 < questions < _FEW_QUESTIONS:
            warnings.warn(
                f"{questions} questions are few, and the shipped weights will probably do better. "
                "Add nq_train and hotpot_train, or compare with `spacy-summ evaluate`.",
                stacklevel=1,
            )
        trained = train_answers(
            make_trials(sets, base, seed=args.seed, progress=with_progress), seed=args.seed
        )
        weights = replace(base, regressors={**base.regressors, **trained})
        learnt_from.append(f"{questions} questions")
    if not args.answers_only and any(each.item.references for each in sets):
        examples = make_examples(sets, signals, progress=with_progress)
        weights = train_weights(examples, signals, weights, points=points, pairs=pairs, seed=args.seed)
        learnt_from.append(f"{len(examples)} examples")
    args.output.parent.mkdir(parents=True, exist_ok=True)
    write_output(
        args.output, (Weights((), trained) if args.answers_only else without_shipped(weights)).to_bytes()
    )
    print(f"Trained on {' and '.join(learnt_from)}: {args.output}")
    if args.pipeline:
        nlp = sets[0].nlp
        summarizer = find_summarizer(nlp)[1]
        summarizer.method, summarizer.support = Coverage(weights), Support(weights)
        args.pipeline.parent.mkdir(parents=True, exist_ok=True)
        nlp.to_disk(args.pipeline)
        print(f"Saved the pipeline for {nlp.lang!r}: {args.pipeline}")
    return 0
