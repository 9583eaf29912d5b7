"""Saving for components whose whole state is one string of bytes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path
from typing import Self


class OneFile(ABC):
    """Keeps `to_bytes` in the file `file_name` of the component's folder."""

    file_name: str

    @abstractmethod
    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes: ...

    @abstractmethod
    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self: ...

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        (Path(path) / self.file_name).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self.from_bytes((Path(path) / self.file_name).read_bytes())
