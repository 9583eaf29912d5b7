"""An output file that a killed job can take up again.

Beside OUT lies OUT.journal. Its first line is {"version": 1, "settings": {...}}. Each further line
stands for one line of OUT: a digest of the record, a digest of the result, and 1 for an error or 0.
The journal reaches the disk first, so it vouches for every byte of OUT.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from io import FileIO
from pathlib import Path
from typing import Any, BinaryIO

from filelock import FileLock, Timeout

from .records import Record, Result

VERSION = 1
RESUME = "To resume, run the same command without --overwrite."
_RESULT_START = b'{"id": '


class Output:
    """Appends results, and counts those that the file holds, an earlier run's included."""

    def __init__(self, path: Path, settings: dict[str, Any]) -> None:
        self.path = path
        self.journal_path = path.with_name(f"{path.name}.journal")
        self.settings = settings
        self.written = 0
        self.errors = 0
        self.input_bytes = 0
        self._sizes = (0, 0)

    @contextmanager
    def locked(self) -> Iterator[None]:
        if self.path.exists() and not self.path.is_file():
            raise ValueError(f"{self.path} is not a regular file, so a job could not resume. Name a file.")
        try:
            lock = FileLock(f"{self.path.resolve()}.lock").acquire(blocking=False)
        except Timeout:
            raise OSError(f"Another job is writing {self.path}. Wait for it, or name another file.") from None
        with lock:
            yield

    def skip_finished(self, records: Iterator[Record]) -> None:
        """Consume the records that the file already answers. It changes nothing on disk."""
        if not self.path.exists() or not self.path.stat().st_size:
            return
        if not self.journal_path.exists():
            raise self._refusal(f"exists, and no {self.journal_path.name} says which job wrote it")
        with self.path.open("rb") as results, self.journal_path.open("rb") as journal:
            self._check_header(journal)
            self._sizes = (0, journal.tell())
            for line in results:
                entry = journal.readline().split()
                if len(entry) == 3 and _is_torn(line):
                    break
                if len(entry) != 3 or entry[1] != _digest(line):
                    raise self._refusal(f"differs at line {self.written + 1} from what the job wrote")
                if (record := next(records, None)) is None:
                    raise self._refusal("holds more results than the input has records")
                if entry[0] != _digest(record.data):
                    raise self._refusal(f"was made from other input, which differs at line {record.line}")
                self._count(record, failed=entry[2] == b"1")
                self._sizes = (self._sizes[0] + len(line), journal.tell())

    @contextmanager
    def appending(self) -> Iterator[None]:
        """Drop whatever `skip_finished` did not accept, and open the file for `append`."""
        with FileIO(self.path, "a") as self._results, FileIO(self.journal_path, "a") as self._journal:
            self._results.truncate(self._sizes[0])
            self._journal.truncate(self._sizes[1])
            if not self._sizes[1]:
                header = json.dumps({"version": VERSION, "settings": self.settings})
                self._write(self._journal, f"{header}\n".encode())
            yield
            os.fsync(self._results.fileno())

    def append(self, records: list[Record], results: list[Result]) -> None:
        entries = (
            b"%s %s %d\n" % (_digest(record.data), _digest(result.data), result.failed)
            for record, result in zip(records, results, strict=True)
        )
        self._write(self._journal, b"".join(entries))
        self._write(self._results, b"".join(result.data for result in results))
        for record, result in zip(records, results, strict=True):
            self._count(record, failed=result.failed)

    def _count(self, record: Record, *, failed: bool) -> None:
        self.written += 1
        self.errors += failed
        self.input_bytes += len(record.data) + 1

    def _write(self, file: FileIO, data: bytes) -> None:
        try:
            while data:
                data = data[file.write(data) :]
            if file is self._journal:
                os.fsync(file.fileno())
        except OSError as error:
            raise OSError(
                f"{file.name} cannot be written: {error.strerror}. Free some space. {RESUME}"
            ) from None

    def _check_header(self, journal: BinaryIO) -> None:
        try:
            header = json.loads(journal.readline())
            version, settings = header["version"], dict(header["settings"])
        except (ValueError, KeyError, TypeError):
            raise self._refusal(f"exists, and {self.journal_path.name} is not its journal") from None
        if version != VERSION:
            raise self._refusal(f"has a journal of version {version}, which needs a later spacy_summ")
        # A setting that a later release adds is None unless it is used.
        changes = [
            f"{name} was {settings.get(name)!r} and is now {self.settings.get(name)!r}"
            for name in sorted(settings.keys() | self.settings.keys())
            if settings.get(name) != self.settings.get(name)
        ]
        if changes:
            raise self._refusal(f"was made with other settings: {'; '.join(changes)}")

    def _refusal(self, reason: str) -> ValueError:
        return ValueError(f"{self.path} {reason}. Name another file, or replace it with --overwrite.")


def _digest(data: bytes) -> bytes:
    return blake2b(data, digest_size=8).hexdigest().encode()


def _is_torn(line: bytes) -> bool:
    """Whether this is a result that was cut short. A power cut can pad one with NULs."""
    return not line.endswith(b"\n") and _RESULT_START.startswith(line.rstrip(b"\0")[: len(_RESULT_START)])
