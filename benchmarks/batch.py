"""Many inputs: how `spacy-summ batch` scales, and whether a batch or a service keeps its memory flat.

    python benchmarks/batch.py scaling corpus/duc2004.jsonl
    python benchmarks/batch.py memory
    python benchmarks/batch.py threads corpus/amazon_dev.jsonl

scaling  times the whole command with one worker and with two, on the corpus's sets over and over.
         The steady rate leaves out start-up: it runs from a tenth of the results to the last.
memory   samples the command and its worker over texts that consist of unseen words.
threads  calls `summarize` from many threads on such texts, and checks real sets among them
         against the results of one thread.
"""

import argparse
import subprocess
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil
from common import COMMAND, make_parser, print_machine, print_table, unseen_text

from spacy_summ.corpora.corpus import read_corpus, read_rows, write_rows

PARTS = 5


class Sample(NamedTuple):
    seconds: float
    done: int
    megabytes: float


def watch(source: Path, workers: int, preset: str, *, every: float) -> list[Sample]:
    """Run a job, and note its progress and the memory of all its processes as it goes."""
    output = source.with_name("out.jsonl")
    output.write_bytes(b"")
    options = ["--workers", str(workers), "--preset", preset, "--lang", "en", "--quiet"]
    start, done, samples = time.perf_counter(), 0, []
    with output.open("rb") as results, psutil.Popen([*COMMAND, "batch", source, output, *options]) as job:
        while job.poll() is None:
            time.sleep(every)
            done += results.read().count(b"\n")
            try:
                memory = sum(process.memory_info().rss for process in [job, *job.children()])
            except psutil.NoSuchProcess:
                memory = 0
            samples.append(Sample(time.perf_counter() - start, done, memory / 1e6))
    if job.returncode:
        raise subprocess.CalledProcessError(job.returncode, job.args)
    return samples


def steady_rate(samples: list[Sample]) -> float:
    first = next(sample for sample in samples if sample.done >= samples[-1].done / 10)
    last = next(sample for sample in samples if sample.done == samples[-1].done)
    return (last.done - first.done) / (last.seconds - first.seconds) if last != first else float("nan")


def scaling(args: argparse.Namespace, source: Path) -> None:
    write_rows(source, islice(cycle(read_rows(args.corpus, dict)), args.records))
    rounds = [{n: watch(source, n, args.preset, every=0.1) for n in args.workers} for _ in range(args.rounds)]
    seconds = {n: median(runs[n][-1].seconds for runs in rounds) for n in args.workers}
    rate = {n: median(steady_rate(runs[n]) for runs in rounds) for n in args.workers}
    base = args.workers[0]
    sizes = [path.stat().st_size / args.records / 1000 for path in (source, source.with_name("out.jsonl"))]
    print_table(
        f"{args.records:,} sets, {args.preset}, each {sizes[0]:.1f} kB in and {sizes[1]:.1f} kB out",
        ["Workers", "Seconds", "Speed-up", "Steady sets/s", "Steady speed-up", "Hours a million", "Peak MB"],
        (
            [n, seconds[n], seconds[base] / seconds[n], rate[n], rate[n] / rate[base], 1e6 / 3600 / rate[n]]
            + [max(sample.megabytes for sample in rounds[0][n])]
            for n in args.workers
        ),
    )


def memory(args: argparse.Namespace, source: Path) -> None:
    write_rows(source, ({"text": unseen_text(seed)} for seed in range(args.records)))
    print_memory(f"batch, {args.preset}, one worker", watch(source, 1, args.preset, every=0.1))


def threads(args: argparse.Namespace, source: Path) -> None:
    import spacy_summ

    sets = read_corpus(args.corpus)[:20]

    def real(index: int) -> dict:
        item = sets[index % len(sets)]
        return spacy_summ.summarize(item.sources, item.query, preset=args.preset, lang="en").to_dict()

    expected = [real(index) for index in range(len(sets))]

    def is_right(seed: int) -> bool:
        if seed % 20 == 0:
            return real(seed // 20) == expected[seed // 20 % len(sets)]
        text = unseen_text(seed)
        summary = spacy_summ.summarize(text, sentences=1, preset=args.preset, lang="en")
        return len(summary) == 1 and summary.text in text

    start, wrong, samples = time.perf_counter(), 0, []
    with ThreadPoolExecutor(args.threads) as pool:
        for first in range(0, args.records, 200):
            done = min(first + 200, args.records)
            wrong += list(pool.map(is_right, range(first, done))).count(False)
            samples.append(
                Sample(time.perf_counter() - start, done, psutil.Process().memory_info().rss / 1e6)
            )
    print_memory(f"summarize, {args.preset}, {args.threads} threads, {wrong} wrong results", samples)
    if wrong:
        raise SystemExit(1)


def print_memory(title: str, samples: list[Sample]) -> None:
    def rows() -> Iterator[list]:
        total = samples[-1].done
        for part in range(PARTS):
            low, high = total * part // PARTS, total * (part + 1) // PARTS
            if found := [sample.megabytes for sample in samples if low < sample.done <= high]:
                yield [f"{low + 1:,} to {high:,}", max(found)]

    print_table(f"{title}, {steady_rate(samples):,.0f} texts a second", ["Texts", "Peak MB"], rows())


def main() -> None:
    parser = make_parser(__doc__, clock=False)
    commands = parser.add_subparsers(required=True)
    for run, records in [(scaling, 2000), (memory, 100_000), (threads, 100_000)]:
        command = commands.add_parser(run.__name__)
        command.set_defaults(run=run)
        command.add_argument("--records", type=int, default=records)
        command.add_argument("--preset", default="fast")
        if run is not memory:
            command.add_argument("corpus", type=Path, help="an English corpus")
    commands.choices["scaling"].add_argument("--workers", type=int, nargs="+", default=[1, 2])
    commands.choices["scaling"].add_argument("--rounds", type=int, default=1, help="report the median of N")
    commands.choices["threads"].add_argument("--threads", type=int, default=8)
    args = parser.parse_args()
    print_machine()
    with tempfile.TemporaryDirectory() as folder:
        args.run(args, Path(folder, "in.jsonl"))


if __name__ == "__main__":
    main()
