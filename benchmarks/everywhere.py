"""Milliseconds for each preset, job, reader and renderer, at three sizes, and seconds for whole commands.

    python benchmarks/everywhere.py corpus/duc2004.jsonl
    python benchmarks/everywhere.py corpus/duc2004.jsonl --parts jobs --presets fast --sets 10

The sizes are five sentences, one set of an English corpus, and ten sets together. A preset loads
in a new process, warms up on one set, and sees each other input once. Each job recasts the same text:
as one review a sentence, as groups of five sentences, as one document with headings, or as a transcript.
"batch" has one warm worker, and always uses the wall clock. A command's time includes its start-up.
"""

import argparse
import multiprocessing
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from common import COMMAND, make_parser, print_machine, print_table, timed
from sample_files import WRITERS, grouped_rows, sentences
from workloads import INTERFACES, JOBS, groups, question, workload

import spacy_summ
from spacy_summ import Source
from spacy_summ.corpora.corpus import read_corpus, write_rows
from spacy_summ.render import FORMATS, PlainSummary, points, render, render_groups

Inputs = list[list[Source]]
SIZES = ("5 sentences", "1 set", "10 sets")
# New processes fork from one that has only imported these, which saves seconds each and warms no cache.
_IMPORTED = ["spacy_summ.api", "langchain_core.documents", "llama_index.core"]


def make_inputs(sets: Inputs) -> dict[str, Inputs]:
    """No two sizes share any text, which a cache might remember."""
    short, ten, rest = sets[0], sum(sets[1:11], []), sets[11:]
    return {
        "5 sentences": [[Source(" ".join(group), "0")] for group in groups(short)[:-1]],
        "1 set": rest,
        "10 sets": [[replace(source, id=str(place)) for place, source in enumerate(ten)]],
    }


def measure(name: str, preset: str, warm_up: list[Source], inputs: list[Inputs], clock: str) -> list[float]:
    clock = "wall" if name == "batch" else clock
    with workload(name, preset) as (prepare, run):
        run([prepare(warm_up)])
        return [1000 * timed(clock, run, list(map(prepare, some)))[0] / len(some) for some in inputs]


@dataclass
class Benchmark:
    """Each public method prints one table."""

    args: argparse.Namespace
    warm_up: list[Source]
    inputs: dict[str, Inputs]
    folder: Path

    def interfaces(self) -> None:
        self._workloads("Interfaces", INTERFACES)

    def jobs(self) -> None:
        self._workloads("Jobs", JOBS)

    def readers(self) -> None:
        def times(suffix: str) -> list[float]:
            return [self._repeated(spacy_summ.read, self._file(suffix, size)) for size in SIZES]

        print_table("Readers, ms a file", ["", *SIZES], ([suffix, *times(suffix)] for suffix in WRITERS))

    def renderers(self) -> None:
        summarize = partial(spacy_summ.summarize, lang="en")
        inputs = [self.inputs[size][0] for size in SIZES]
        summaries = [(summarize(sources),) for sources in inputs]
        grouped = [
            ({str(place): PlainSummary.of(summarize(group)) for place, group in enumerate(groups(sources))},)
            for sources in inputs
        ]
        found = [spacy_summ.find_points(sentences(sources), lang="en") for sources in inputs]
        cases: list[tuple[str, Callable, Sequence[str], list]] = [
            ("summary", render, FORMATS, summaries),
            ("groups", render_groups, FORMATS, grouped),
            ("points", points.render_points, points.FORMATS, [(one.to_dict(), one.sources) for one in found]),
        ]
        rows = (
            [name, format, *(self._repeated(function, *result, format) for result in results)]
            for name, function, formats, results in cases
            for format in formats
        )
        print_table("Renderers, ms a result", ["", "Format", *SIZES], rows)

    def commands(self) -> None:
        sources, table = self.inputs["1 set"][0], self.folder / "groups.jsonl"
        write_rows(table, grouped_rows(self.inputs["10 sets"][0]))
        files = {suffix: self._file(suffix, "1 set") for suffix in ("jsonl", "html", "pdf", "vtt", "mbox")}
        runs: dict[str, list] = {
            **{f"`{name}`": ["summarize", files["jsonl"], "--preset", name] for name in self.args.presets},
            "a question": ["summarize", files["jsonl"], "--query", question(sources)],
            **{suffix: ["summarize", path] for suffix, path in files.items() if suffix != "jsonl"},
            "points of 10 sets, as HTML": ["points", table, "--format", "html"],
            "groups of 10 sets, as HTML": ["summarize", table, "--group-by", "group", "--format", "html"],
        }
        rows = ([name, self._command(arguments)] for name, arguments in runs.items())
        print_table("Commands, on one set unless stated", ["", "Seconds"], rows)

    def _workloads(self, title: str, names: Sequence[str]) -> None:
        def rows() -> Iterator[list]:
            bare = self._times("tokenizer", "")
            yield ["tokenizer", "", *bare, 1.0]
            for preset in self.args.presets:
                for name in names:
                    found = self._times(name, preset)
                    yield [f"`{preset}`", name, *found, found[1] / bare[1]]

        print_table(f"{title}, ms an input", ["", "", *SIZES, "× tokenizer, 1 set"], rows())

    def _times(self, name: str, preset: str) -> list[float]:
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_IMPORTED)
        inputs = [self.inputs[size] for size in SIZES]
        with ProcessPoolExecutor(1, mp_context=context) as pool:
            return pool.submit(measure, name, preset, self.warm_up, inputs, self.args.clock).result()

    def _file(self, suffix: str, size: str) -> Path:
        if not (path := self.folder / f"{size}.{suffix}").exists():
            WRITERS[suffix](path, self.inputs[size][0])
        return path

    def _repeated(self, function: Callable, *args: Any) -> float:
        function(*args)
        return 1000 * median(timed(self.args.clock, function, *args)[0] for _ in range(3))

    def _command(self, arguments: list) -> float:
        before = os.times()
        subprocess.run([*COMMAND, *arguments], check=True, stdout=subprocess.DEVNULL)
        after = os.times()
        names = ("children_user", "children_system") if self.args.clock == "cpu" else ("elapsed",)
        return sum(getattr(after, name) - getattr(before, name) for name in names)


def main() -> None:
    parts = ["interfaces", "jobs", "readers", "renderers", "commands"]
    parser = make_parser(__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--presets", nargs="+", default=["fast", "full", "cluster", "centroid"])
    parser.add_argument("--sets", type=int, default=20, help="how many to time singly; 12 more are used")
    args = parser.parse_args()
    *sets, warm_up = [item.sources for item in read_corpus(args.corpus)[: args.sets + 12]]
    if len(sets) < 12:
        parser.error("Give a corpus of 13 sets or more, and --sets 1 or more.")
    print_machine()
    with tempfile.TemporaryDirectory() as folder:
        benchmark = Benchmark(args, warm_up, make_inputs(sets), Path(folder))
        for part in args.parts:
            getattr(benchmark, part)()


if __name__ == "__main__":
    main()
