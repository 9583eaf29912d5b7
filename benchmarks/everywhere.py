"""Milliseconds for each preset, reader and renderer, through each interface, at three sizes.

    python benchmarks/everywhere.py corpus/duc2004.jsonl
    python benchmarks/everywhere.py corpus/duc2004.jsonl --parts presets --presets fast --sets 10

The sizes are five sentences, one set of an English corpus, and ten sets together. A preset loads
in a new process, warms up on one set, and sees each other input once. "command" is a whole run of
`spacy-summ summarize`, start-up included. "batch" has one warm worker. Those two always use the wall clock.
"""

import argparse
import json
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any

import sentencex
import spacy
from common import COMMAND, in_new_process, make_parser, print_machine, print_table, timed
from sample_files import WRITERS, paragraphs, rows

import spacy_summ
from spacy_summ import Source
from spacy_summ.batch.job import run_job
from spacy_summ.batch.workers import LocalWorkers
from spacy_summ.cli.options import Settings
from spacy_summ.corpora.corpus import read_corpus
from spacy_summ.render import FORMATS, render

Inputs = list[list[Source]]
SIZES = ("5 sentences", "1 set", "10 sets")
INTERFACES = ("nlp(text)", "nlp.pipe", "summarize", "batch")


def make_inputs(sets: Inputs) -> dict[str, Inputs]:
    sentences = [
        part.strip()
        for sources in sets
        for text in paragraphs(sources)
        for part in sentencex.segment("en", text)
    ]
    short = [[Source(" ".join(sentences[i : i + 5]), "0")] for i in range(0, len(sentences) - 4, 5)]
    tens = [
        [replace(source, id=str(i)) for i, source in enumerate(sum(sets[start : start + 10], []))]
        for start in range(0, len(sets) - 9, 10)
    ]
    return dict(zip(SIZES, [short[: 10 * len(sets)], sets, tens], strict=True))


def runner(preset: str, interface: str, workers: LocalWorkers, folder: Path) -> tuple[Callable, Callable]:
    """A function that puts sources in the interface's form, and one that processes many in that form."""

    def text(sources: list[Source]) -> str:
        return "\n\n".join(source.text for source in sources)

    if interface == "tokenizer":
        tokenizer = spacy.blank("en").tokenizer
        return text, lambda texts: [len(tokenizer(text)) for text in texts]
    if interface == "summarize":
        return list, lambda inputs: [spacy_summ.summarize(x, preset=preset, lang="en").text for x in inputs]
    if interface == "batch":
        settings, names = Settings(preset=preset, lang="en"), count()
        return (
            lambda sources: json.dumps({"documents": rows(sources)}).encode(),
            lambda lines: run_job(lines, folder / f"{next(names)}.jsonl", settings, workers),
        )
    nlp = spacy_summ.load(preset)
    if interface == "nlp.pipe":
        return text, lambda texts: [doc._.summary.text for doc in nlp.pipe(texts)]
    return text, lambda texts: [nlp(text)._.summary.text for text in texts]


def measure(preset: str, interface: str, warm_up: list[Source], inputs: Inputs, clock: str) -> float:
    with tempfile.TemporaryDirectory() as folder, closing(LocalWorkers(1)) as workers:
        prepare, run = runner(preset, interface, workers, Path(folder))
        run([prepare(warm_up)])
        seconds, _ = timed("wall" if interface == "batch" else clock, run, list(map(prepare, inputs)))
    return 1000 * seconds / len(inputs)


def command(path: Path, *options: str) -> float:
    arguments = [*COMMAND, "summarize", path, "--lang", "en", *options]
    return 1000 * timed("wall", lambda: subprocess.run(arguments, check=True, stdout=subprocess.DEVNULL))[0]


def repeated(clock: str, function: Callable, *args: Any) -> float:
    function(*args)
    return 1000 * median(timed(clock, function, *args)[0] for _ in range(3))


def presets(
    args: argparse.Namespace, inputs: dict[str, Inputs], files: dict[str, list[Path]]
) -> Iterator[list]:
    def times(preset: str, interface: str) -> list[float]:
        return [
            in_new_process(measure, preset, interface, args.warm_up, inputs[s], args.clock) for s in SIZES
        ]

    bare = times("", "tokenizer")
    yield ["tokenizer", "", *bare, 1.0]
    for preset in args.presets:
        for interface in INTERFACES:
            found = times(preset, interface)
            yield [preset, interface, *found, found[1] / bare[1]]
        yield [preset, "command", *(command(path, "--preset", preset) for path in files["jsonl"]), ""]


def readers(
    args: argparse.Namespace, inputs: dict[str, Inputs], files: dict[str, list[Path]]
) -> Iterator[list]:
    for suffix, paths in files.items():
        yield [suffix, "read", *(repeated(args.clock, spacy_summ.read, path) for path in paths)]
        yield [suffix, "command", *map(command, paths)]


def renderers(
    args: argparse.Namespace, inputs: dict[str, Inputs], files: dict[str, list[Path]]
) -> Iterator[list]:
    summaries = [spacy_summ.summarize(inputs[size][0], lang="en") for size in SIZES]
    for kind in FORMATS:
        yield [kind, "render", *(repeated(args.clock, render, summary, kind) for summary in summaries)]
        yield [kind, "command", *(command(path, "--format", kind) for path in files["jsonl"])]


def main() -> None:
    parts = {part.__name__: part for part in (presets, readers, renderers)}
    parser = make_parser(__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--presets", nargs="+", default=["fast", "full", "cluster", "centroid"])
    parser.add_argument("--sets", type=int, default=20, help="how many to time, 10 or more")
    args = parser.parse_args()
    *sets, args.warm_up = [item.sources for item in read_corpus(args.corpus)[: args.sets + 1]]
    if len(sets) < 10:
        parser.error("Give a corpus of 11 sets or more, and --sets 10 or more.")
    inputs = make_inputs(sets)
    print_machine()
    with tempfile.TemporaryDirectory() as folder:
        files: dict[str, list[Path]] = {}
        for suffix in WRITERS if "readers" in args.parts else ["jsonl"]:
            files[suffix] = [Path(folder, f"{size}.{suffix}") for size in SIZES]
            for path, size in zip(files[suffix], SIZES, strict=True):
                WRITERS[suffix](path, inputs[size][0])
        for name in args.parts:
            header = ["", "Through", *SIZES] + ["× tokenizer, 1 set"] * (name == "presets")
            print_table(f"{name.title()}, ms an input", header, parts[name](args, inputs, files))


if __name__ == "__main__":
    main()
