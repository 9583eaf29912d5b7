"""A batch job: records in, results out, in order and in constant memory."""

import hashlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .output import RESUME, Output
from .records import Record, Result, chunks, read_records, summarize_chunk
from .workers import WorkerLost, Workers

if TYPE_CHECKING:
    from ..cli.options import Settings

CHUNKS_PER_WORKER = 4


def run_job(
    lines: Iterable[bytes],
    path: Path,
    settings: "Settings",
    workers: Workers,
    *,
    query: str | None = None,
    overwrite: bool = False,
    progress: Callable[[Output], object] = lambda output: None,
) -> Output:
    """Summarize each record in `lines` that the file at `path` does not answer yet."""
    output = Output(path, _stored_settings(settings, query))
    records = read_records(lines)
    if (opening := next(records, None)) is None:
        raise ValueError("The input holds no record, so nothing was written. Give one JSON object a line.")
    records = chain([opening], records)
    with output.locked():
        if not overwrite:
            output.skip_finished(records)
        try:
            finished = _in_order(records, settings, query, workers)
            # Bad settings fail the first chunk, so the file is left alone until that is back.
            first = list(islice(finished, 1))
            with output.appending():
                for chunk, results in chain(first, finished):
                    output.append(chunk, results)
                    progress(output)
        except (WorkerLost, MemoryError) as error:
            cause = error if isinstance(error, WorkerLost) else "Memory ran out"
            raise OSError(
                f"{cause}. {path} holds the first {output.written} results. {RESUME} If it stops at the same "
                "place, shorten or remove the longest of the next records."
            ) from None
        except KeyboardInterrupt:
            raise KeyboardInterrupt(f"Stopped. {RESUME}") from None
    return output


def _in_order(
    records: Iterator[Record], settings: "Settings", query: str | None, workers: Workers
) -> Iterator[tuple[list[Record], list[Result]]]:
    pending: deque[tuple[list[Record], Any]] = deque()
    for chunk in chunks(records):
        pending.append((chunk, workers.submit(summarize_chunk, settings, query, chunk)))
        limit = CHUNKS_PER_WORKER * workers.count()
        while pending and (len(pending) >= limit or pending[0][1].done()):
            first, future = pending.popleft()
            yield first, workers.result(future)
    for first, future in pending:
        yield first, workers.result(future)


def _stored_settings(settings: "Settings", query: str | None) -> dict[str, Any]:
    """The settings as the journal keeps them. A file counts by its content, so retraining shows."""
    stored: dict[str, Any] = asdict(settings) | {"query": query}
    for name in ("model", "tokenizer"):
        if stored.get(name) and (path := Path(stored[name])).exists():
            digest = hashlib.sha256()
            for file in filter(Path.is_file, [path, *sorted(path.rglob("*"))]):
                with file.open("rb") as content:
                    digest.update(hashlib.file_digest(content, "sha256").digest())
            stored[name] = f"sha256:{digest.hexdigest()[:16]}"
    return stored
