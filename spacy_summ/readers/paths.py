"""From the files, folders and patterns that users name to a list of files."""

import glob
import os
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from .decode import STDIN

PathName = str | os.PathLike[str]

SUFFIXES = {
    "text": (".txt", ".text"),
    "markdown": (".md", ".markdown"),
    "html": (".html", ".htm", ".xhtml"),
    "pdf": (".pdf",),
    "docx": (".docx",),
    "sgml": (".sgml", ".sgm"),
    "eml": (".eml",),
    "mbox": (".mbox", ".mbx"),
    "vtt": (".vtt",),
    "srt": (".srt",),
    "csv": (".csv",),
    "tsv": (".tsv", ".tab"),
    "xlsx": (".xlsx", ".xlsm"),
    "json": (".json",),
    "jsonl": (".jsonl", ".ndjson"),
}
FORMAT_OF_SUFFIX = {suffix: name for name, suffixes in SUFFIXES.items() for suffix in suffixes}
# Hidden files, Office's lock files and what file managers leave behind.
_CLUTTER = re.compile(r"\.|~\$|(__MACOSX|Thumbs\.db|desktop\.ini)$")


def find_files(paths: Iterable[PathName]) -> list[Path]:
    """List each file once, in the order given. A folder or pattern gives its files in natural order."""
    files: dict[object, Path] = {}
    for name in paths:
        if not isinstance(name, str | os.PathLike):
            raise TypeError(f"A path is {type(name).__name__}, not a string or Path. Unpack a list with *.")
        for file in [STDIN] if name == "-" else _expand(os.fspath(name)):
            files.setdefault(None if file is STDIN else os.path.realpath(file), file)
    if not files:
        raise ValueError("No path was given. Name a file, a folder or a pattern.")
    return list(files.values())


def shown(path: Path) -> str:
    """Spell a path for messages and ids, even if its name is not valid Unicode."""
    if path is STDIN:
        return "standard input"
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", path.as_posix())


def short_names(files: list[Path]) -> list[str]:
    """Name each file by as few of its path's last parts as set it apart from the others."""
    names = ["stdin" if file is STDIN else shown(Path(file.name)) for file in files]
    for depth in range(2, max(len(file.absolute().parts) for file in files) + 1):
        counts = Counter(names)
        if len(counts) == len(names):
            break
        names = [
            shown(Path(*file.absolute().parts[-depth:])) if counts[name] > 1 and file is not STDIN else name
            for name, file in zip(names, files, strict=True)
        ]
    return names


def some(names: Iterable[object], limit: int = 5) -> str:
    """List names for a one-line message."""
    items = [str(name) for name in names]
    return ", ".join(items[:limit]) + (f" and {len(items) - limit:,} more" if len(items) > limit else "")


def _expand(name: str) -> Iterator[Path]:
    home = os.path.expanduser(name)
    matches = [home] if os.path.exists(home) else sorted(glob.glob(home, recursive=True), key=_natural)
    if not matches:
        raise FileNotFoundError(f"{name}: No such file or folder, and no file matches it. Check the path.")
    for path in map(Path, matches):
        yield from _in_folder(path) if path.is_dir() else [path]


def _in_folder(folder: Path) -> list[Path]:
    def fail(error: OSError) -> None:
        raise error

    files: list[Path] = []
    skipped: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = [name for name in folders if not _CLUTTER.match(name)]
        skipped += [link for name in folders if (link := Path(parent, name)).is_symlink()]
        for file in (Path(parent, name) for name in names if not _CLUTTER.match(name)):
            # Newswire files have a number for a suffix, as in APW19981016.0240, or none.
            known = file.suffix.lower() in FORMAT_OF_SUFFIX or re.fullmatch(r"(\.[\d-]+)?", file.suffix)
            (files if known and (file.is_file() or not file.exists()) else skipped).append(file)
    others = some(sorted(shown(file.relative_to(folder)) for file in skipped))
    if not files:
        remedy = f"It has only {others}. Name a file to read it as text." if skipped else "It is empty."
        raise ValueError(f"{shown(folder)}: The folder has no documents or tables. {remedy}")
    if skipped:
        warnings.warn(f"{shown(folder)}: Skipped {others}: not a known kind of file.", stacklevel=2)
    return sorted(files, key=lambda file: _natural(str(file)))


def _natural(name: str) -> tuple[list[str | int], str]:
    """Put part2 before part10."""
    parts = re.split(r"(\d+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name
