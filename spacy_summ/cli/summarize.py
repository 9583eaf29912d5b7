"""Summarize files, folders, patterns or standard input as one set of sources."""

import argparse
import sys
from contextlib import closing

from ..output_file import write_output
from ..readers.paths import some
from ..render import FORMATS, PlainSummary, render, render_groups
from ..render.wording import group_name
from .options import Settings, add_pipeline_options
from .progress import with_progress
from .reading import add_paths, add_reading_options, notify, output_format, read_input, warnings_as_notes

UNANSWERED = "No sentence was judged to answer the question."
_EXAMPLES = """examples:
  spacy-summ summarize news/ --words 80
  spacy-summ summarize meeting.txt --query "why was it delayed?" --format markdown
  spacy-summ summarize "papers/**/*.pdf" -o report.html
  spacy-summ summarize reviews.xlsx --text-column comment --group-by product
  cat notes.txt | spacy-summ summarize - --sentences 3"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    add_paths(parser, FORMATS)
    parser.add_argument("-q", "--query", metavar="Q", help="a question or topic for the summary to address")
    add_pipeline_options(parser)
    add_reading_options(parser)


def run(args: argparse.Namespace) -> int:
    settings = Settings.from_args(args)
    with warnings_as_notes():
        groups = read_input(args)
        with closing(with_progress(groups.items(), "Summarizing")) as work:
            summaries = {
                name: PlainSummary.of(settings.summarize(sources, args.query)) for name, sources in work
            }
    kind = output_format(args, FORMATS)
    write_output(
        args.output, render_groups(summaries, kind) if args.group_by else render(summaries[""], kind)
    )
    unanswered = [
        group_name(name) for name, summary in summaries.items() if summary.data["answered"] is False
    ]
    if unanswered and (args.output or not sys.stdout.isatty()):  # On a terminal, the summary has said so.
        notify(f"{some(unanswered)}: {UNANSWERED}" if args.group_by else UNANSWERED)
    return 0
