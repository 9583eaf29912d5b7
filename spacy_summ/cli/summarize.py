"""Summarize files, folders, patterns or standard input as one set of sources."""

import argparse
import sys
import warnings
from contextlib import closing
from dataclasses import fields
from pathlib import Path

from ..output_file import check_output, write_output
from ..readers import read_files
from ..readers.options import DATE_ORDERS, ReadOptions
from ..readers.paths import FORMAT_OF_SUFFIX, SUFFIXES, find_files, short_names, some
from ..render import FORMATS, render, render_groups
from ..render.wording import group_name, one_line
from .options import Settings, add_pipeline_options
from .progress import with_progress

UNANSWERED = "No sentence was judged to answer the question."
_EXAMPLES = """examples:
  spacy-summ summarize news/ --words 80
  spacy-summ summarize meeting.txt --query "why was it delayed?" --format markdown
  spacy-summ summarize "papers/**/*.pdf" -o report.html
  spacy-summ summarize reviews.xlsx --text-column comment --group-by product
  cat notes.txt | spacy-summ summarize - --sentences 3"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    parser.usage = "%(prog)s PATH... [options]"
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="a file, folder or pattern; - is standard input"
    )
    parser.add_argument("-q", "--query", metavar="Q", help="a question or topic for the summary to address")
    parser.add_argument("--format", choices=FORMATS, help="default: by the suffix of --output, or else text")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="write here, not to standard output"
    )
    add_pipeline_options(parser)
    group = parser.add_argument_group(
        "tables", 'Columns with usual names are found. The name "" turns one off.'
    )
    for field in ("text", "id", "title", "date", "rating"):
        group.add_argument(f"--{field}-column", metavar="NAME", help=f"the column with each row's {field}")
    group.add_argument("--group-by", metavar="NAME", help="give a summary for each value of this column")
    group.add_argument("--date-order", choices=DATE_ORDERS, help="how to read a date such as 01/02/2024")
    group.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook; default: all visible ones")
    group = parser.add_argument_group("files")
    group.add_argument(
        "--input-format", choices=SUFFIXES, metavar="KIND", help=f"{', '.join(SUFFIXES)}; default: by suffix"
    )
    group.add_argument("--encoding", metavar="NAME", help="such as cp1252; default: detect it")


def run(args: argparse.Namespace) -> int:
    settings = Settings.from_args(args)
    options = ReadOptions(**{field.name: getattr(args, field.name) for field in fields(ReadOptions)})
    with warnings.catch_warnings():
        warnings.filterwarnings("always", category=UserWarning, module="spacy_summ")
        warnings.showwarning = lambda message, *details, **more: _notify(str(message))
        files = find_files(args.paths)
        check_output(args.output, files)
        with closing(with_progress(files, "Reading")) as queue:
            groups = read_files(queue, short_names(files), options, args.group_by)
        if not any(source.text.strip() for sources in groups.values() for source in sources):
            raise ValueError("The input holds no text, so there is nothing to summarize. Check the paths.")
        with closing(with_progress(groups.items(), "Summarizing")) as work:
            summaries = {name: settings.summarize(sources, args.query) for name, sources in work}
    kind = args.format or _format_of(args.output)
    write_output(
        args.output, render_groups(summaries, kind) if args.group_by else render(summaries[""], kind)
    )
    unanswered = [group_name(name) for name, summary in summaries.items() if summary.answered is False]
    if unanswered and (args.output or not sys.stdout.isatty()):  # On a terminal, the summary has said so.
        _notify(f"{some(unanswered)}: {UNANSWERED}" if args.group_by else UNANSWERED)
    return 0


def _format_of(output: Path | None) -> str:
    kind = FORMAT_OF_SUFFIX.get(output.suffix.lower(), "") if output else ""
    return kind if kind in FORMATS else "text"


def _notify(message: str) -> None:
    print(f"spacy-summ: {one_line(message)}", file=sys.stderr)
