"""Train the coverage method's weights on corpora with reference summaries. Each corpus weighs the same."""

import argparse
from pathlib import Path

from ..api import load
from ..evaluation.points import read_points
from ..methods.coverage.method import Coverage
from ..models.regressor import SHIPPED, read_weights
from ..output_file import write_output
from ..pipeline.summarizer import find_summarizer
from ..points.support import Support
from ..training.coverage import train_weights
from ..training.examples import read_examples
from .progress import with_progress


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
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--pipeline", type=Path, metavar="DIR", help="also save a pipeline with the new weights"
    )


def run(args: argparse.Namespace) -> int:
    if args.output.suffix != ".npz":
        raise ValueError(f"The output {args.output} must end in .npz. Name another file.")
    if args.pipeline and args.pipeline.exists() and any(args.pipeline.iterdir()):
        raise ValueError(f"The folder {args.pipeline} is not empty. Name a new one.")
    base = read_weights(args.preset)
    signals = [*base.signals, *args.signal]
    points = read_points(args.points) if args.points else None
    name = args.model or args.preset
    examples = read_examples(args.corpora, name, signals, lang=args.lang, progress=with_progress)
    weights = train_weights(examples, signals, base, points=points, seed=args.seed)
    args.output.parent.mkdir(parents=True, exist_ok=True)
    write_output(args.output, weights.to_bytes())
    print(f"Trained on {len(examples)} examples: {args.output}")
    if args.pipeline:
        nlp = load(name, lang=None if args.model else args.lang or examples[0].task.table.lang)
        summarizer = find_summarizer(nlp)[1]
        summarizer.method, summarizer.support = Coverage(weights), Support(weights)
        args.pipeline.parent.mkdir(parents=True, exist_ok=True)
        nlp.to_disk(args.pipeline)
        print(f"Saved the pipeline for {nlp.lang!r}: {args.pipeline}")
    return 0
