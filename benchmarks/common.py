"""What the benchmarks share. Import it first, because it holds numerical libraries to one thread."""

import argparse
import multiprocessing
import os
import platform
import random
import resource
import string
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

for _name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ[_name] = "1"

T = TypeVar("T")
COMMAND = [sys.executable, "-m", "spacy_summ"]
CLOCKS = {"wall": time.perf_counter, "cpu": time.process_time}


def make_parser(description: str | None, *, clock: bool = True) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    if clock:
        parser.add_argument("--clock", choices=CLOCKS, default="wall", help="cpu suits a busy machine")
    return parser


def in_new_process(function: Callable[..., T], *args: Any) -> T:
    """Call `function` where no cache is warm."""
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *args).result()


def timed(clock: str, function: Callable[..., T], *args: Any) -> tuple[float, T]:
    """The seconds that a call takes, and its result."""
    start = CLOCKS[clock]()
    result = function(*args)
    return CLOCKS[clock]() - start, result


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def unseen_text(seed: int) -> str:
    """Three sentences of words that no other seed is likely to give."""
    draw = random.Random(seed)
    words = ["".join(draw.choices(string.ascii_lowercase, k=8)) for _ in range(24)]
    return " ".join(" ".join(words[start : start + 8]).capitalize() + "." for start in (0, 8, 16))


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Print a Markdown table, each row as soon as it is measured."""
    print(f"\n{title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(_cell, row))} |", flush=True)


def print_machine() -> None:
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, one thread")


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"
    return f"{value:,}" if isinstance(value, int) else str(value)
