"""Progress on standard error, for long work on a terminal only."""

import sys
import threading
from collections.abc import Collection, Generator
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")
_DELAY_SECONDS = 2


def with_progress(items: Collection[Item], label: str) -> Generator[Item, None, None]:
    """Iterate over `items`. Once that takes long, show a count and a clock that runs within one item too."""
    if not sys.stderr.isatty():
        yield from items
        return
    done = threading.Event()
    layout = "{desc} {elapsed}" if len(items) == 1 else "{desc} {n_fmt}/{total_fmt} |{bar:20}| {elapsed}"
    with tqdm(
        total=len(items), desc=label, bar_format=layout, delay=_DELAY_SECONDS, miniters=0, leave=False
    ) as bar:

        def tick() -> None:
            while not done.wait(0.5):
                bar.update(0)

        clock = threading.Thread(target=tick, daemon=True)
        clock.start()
        try:
            for item in items:
                yield item
                bar.update()
        finally:
            done.set()
            clock.join()
