"""Summarize each line of a JSON Lines file, or find its points, in order. Run it again to resume."""

import argparse
import os
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

from tqdm import tqdm

from ..batch.job import run_job
from ..batch.output import Output
from ..batch.workers import DaskWorkers, LocalWorkers
from ..corpora.corpus import open_lines
from .options import Settings, add_pipeline_options, add_point_options

SOME_RECORDS_FAILED = 3
_SUMMARY_OPTIONS = ("query", "kind", "words", "sentences", "ratio", "tokens", "tokenizer")
_POINT_OPTIONS = ("top", "by")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "input", type=Path, help='lines such as {"id", "text" or "documents", "query", "kind"}; - is stdin'
    )
    parser.add_argument("output", type=Path, help="one result for each record")
    parser.add_argument("--query", help="the question for records that have none")
    parser.add_argument(
        "--points", action="store_const", const=True, help="find each record's points instead of a summary"
    )
    add_pipeline_options(parser)
    add_point_options(parser)
    place = parser.add_mutually_exclusive_group()
    place.add_argument("--workers", type=int, help="local processes (default: one for each core, up to 8)")
    place.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    parser.add_argument("--overwrite", action="store_true", help="replace the output instead of resuming")
    parser.add_argument("--quiet", action="store_true", help="show no progress")


def run(args: argparse.Namespace) -> int:
    _check_options(args)
    settings = Settings.from_args(args)
    piped = str(args.input) == "-"
    source = os.fstat(sys.stdin.fileno()) if piped else args.input.stat()
    if args.output.exists() and os.path.samestat(source, args.output.stat()):
        raise ValueError(f"{args.output} is also the input. Name another file for the output.")
    # Each worker has one core, so numerical libraries gain nothing from threads of their own.
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    count = min(os.cpu_count() or 1, 8) if args.workers is None else args.workers
    bar = tqdm(
        total=None if args.input.suffix == ".xz" else source.st_size or None,
        desc="Finding points" if args.points else "Summarizing",
        unit="B",
        unit_scale=True,
        delay=2,
        mininterval=0.5 if sys.stderr.isatty() else 10,
        disable=args.quiet,
    )
    with (
        bar,
        sys.stdin.buffer if piped else open_lines(args.input) as lines,
        closing(DaskWorkers(args.scheduler) if args.scheduler else LocalWorkers(count)) as workers,
    ):
        output = run_job(
            lines,
            args.output,
            settings,
            workers,
            query=args.query,
            overwrite=args.overwrite,
            progress=partial(_show, bar),
        )
    if output.errors or not args.quiet:
        print(
            f"{args.output}: {output.written} records done, {output.errors} of them with an error.",
            file=sys.stderr,
        )
    return SOME_RECORDS_FAILED if output.errors else 0


def _check_options(args: argparse.Namespace) -> None:
    for name in _SUMMARY_OPTIONS if args.points else _POINT_OPTIONS:
        if getattr(args, name) is not None:
            remedy = (
                "is for summaries. Leave it or --points out" if args.points else "is for points. Add --points"
            )
            raise ValueError(f"--{name} {remedy}.")


def _show(bar: tqdm, output: Output) -> None:
    bar.set_postfix_str(f"{output.written} records, {output.errors} errors", refresh=False)
    bar.update(output.input_bytes - bar.n)
