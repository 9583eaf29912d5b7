"""The input and output options that `summarize` and `points` share."""

import argparse
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import fields
from pathlib import Path

from ..output_file import check_output
from ..readers import read_files
from ..readers.options import DATE_ORDERS, ReadOptions
from ..readers.paths import FORMAT_OF_SUFFIX, SUFFIXES, find_files, short_names
from ..render.wording import one_line
from ..source import Source
from .progress import with_progress


def add_paths(parser: argparse.ArgumentParser, formats: Sequence[str]) -> None:
    """Add the paths to read, and the output with its format."""
    parser.usage = "%(prog)s PATH... [options]"
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="a file, folder or pattern; - is standard input"
    )
    parser.add_argument("--format", choices=formats, help="default: by the suffix of --output, or else text")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="write here, not to standard output"
    )


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "tables", 'Columns with usual names are found. The name "" turns one off.'
    )
    for field in ("text", "id", "title", "date", "rating"):
        group.add_argument(f"--{field}-column", metavar="NAME", help=f"the column with each row's {field}")
    group.add_argument("--group-by", metavar="NAME", help="give a result for each value of this column")
    group.add_argument("--date-order", choices=DATE_ORDERS, help="how to read a date such as 01/02/2024")
    group.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook; default: all visible ones")
    group = parser.add_argument_group("files")
    group.add_argument(
        "--input-format", choices=SUFFIXES, metavar="KIND", help=f"{', '.join(SUFFIXES)}; default: by suffix"
    )
    group.add_argument("--encoding", metavar="NAME", help="such as cp1252; default: detect it")


def read_input(args: argparse.Namespace) -> dict[str, list[Source]]:
    """The sources of each group, or all of them under "". It checks the output before it reads."""
    options = ReadOptions(**{field.name: getattr(args, field.name) for field in fields(ReadOptions)})
    files = find_files(args.paths)
    check_output(args.output, files)
    with closing(with_progress(files, "Reading")) as queue:
        groups = read_files(queue, short_names(files), options, args.group_by)
    if not any(source.text.strip() for sources in groups.values() for source in sources):
        raise ValueError("The input holds no text, so there is nothing to summarize. Check the paths.")
    return groups


def output_format(args: argparse.Namespace, formats: Sequence[str]) -> str:
    by_suffix = FORMAT_OF_SUFFIX.get(args.output.suffix.lower(), "") if args.output else ""
    return args.format or (by_suffix if by_suffix in formats else "text")


@contextmanager
def warnings_as_notes() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.filterwarnings("always", category=UserWarning, module="spacy_summ")
        warnings.showwarning = lambda message, *details, **more: notify(str(message))
        yield


def notify(message: str) -> None:
    print(f"spacy-summ: {one_line(message)}", file=sys.stderr)
