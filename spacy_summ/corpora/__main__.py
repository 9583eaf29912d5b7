"""Convert published corpora to the corpus form."""

import argparse
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from zipfile import BadZipFile

from .corpus import read_rows, write_rows
from .duc import find_duc
from .open_corpora import CONVERTERS, reviews
from .opinions import CONVERTERS as OPINION_CONVERTERS
from .questions import QUESTION_CONVERTERS

_GROUPS = {"open": CONVERTERS, "opinions": OPINION_CONVERTERS, "questions": QUESTION_CONVERTERS}


def open_corpus(folder: Path, name: str, convert: Callable[[Path], Iterator[dict]]) -> Iterator[dict]:
    """One open corpus, from a copy in the corpus form if `folder` has one, else from the downloads."""
    copies = [path for suffix in (".jsonl", ".jsonl.xz") if (path := folder / f"{name}{suffix}").exists()]
    try:
        yield from read_rows(copies[0], dict) if copies else convert(folder)
    except (FileNotFoundError, BadZipFile) as error:
        raise ValueError(
            f"{folder} holds neither {name}.jsonl nor its whole download ({error}). "
            "Run `spacy project assets`, or name a local copy with --vars.downloads."
        ) from None


def plan(kind: str, source: Path, output: Path) -> dict[Path, Iterator[dict]]:
    """The files to write, each with rows that are read only when asked for."""
    if kind in _GROUPS:
        converters = _GROUPS[kind].items()
        return {output / f"{name}.jsonl": open_corpus(source, name, convert) for name, convert in converters}
    if kind == "duc":
        return {output / f"{name}.jsonl": rows for name, rows in find_duc(source).items()}
    return {output: reviews(source)}


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m spacy_summ.corpora", description=__doc__)
    parser.add_argument("kind", choices=[*_GROUPS, "duc", "reviews"])
    parser.add_argument(
        "source", nargs="+", help="the downloads, NIST's folders, or one Copycat or FewSum table"
    )
    parser.add_argument("output", type=Path, help="a folder, or for reviews a .jsonl file")
    args = parser.parse_args(argv)
    try:
        # A project's commands hold no quotes, so a name with spaces arrives in pieces.
        corpora = plan(args.kind, Path(" ".join(args.source)), args.output)
    except ValueError as error:
        parser.error(str(error))
    status = 0
    for path, rows in corpora.items():
        try:
            write_rows(path, rows)
            print(f"Wrote {path}")
        except (OSError, ValueError) as error:
            print(f"{path} was not written: {error}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
