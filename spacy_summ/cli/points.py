"""Find the points that many reviews, tickets or survey answers make, and count who makes each."""

import argparse
from contextlib import closing

from ..configs import PRESETS
from ..output_file import write_output
from ..points.records import check_by, values_of
from ..render.points import FORMATS, render_point_groups, render_points
from ..render.wording import counted
from .progress import with_progress
from .reading import add_paths, add_reading_options, notify, output_format, read_input, warnings_as_notes

_EXAMPLES = """examples:
  spacy-summ points reviews.csv
  spacy-summ points reviews.csv --by month -o report.html
  spacy-summ points survey.xlsx --text-column comment --group-by product --format csv"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    add_paths(parser, FORMATS)
    parser.add_argument("--top", type=int, default=10, metavar="N", help="the most points of each polarity")
    parser.add_argument("--by", metavar="KEY", help="give shares by week, month, rating or a column")
    parser.add_argument("--preset", choices=PRESETS, default="fast")
    parser.add_argument("--lang")
    add_reading_options(parser)


def run(args: argparse.Namespace) -> int:
    from ..api import find_points  # Imported late: --help needs no spaCy.

    with warnings_as_notes():
        groups = read_input(args)
        if args.by is not None:
            check_by([source for sources in groups.values() for source in sources], args.by)
        results, duplicates = {}, 0
        with closing(with_progress(groups.items(), "Finding points")) as work:
            for name, sources in work:
                # One group may lack the values that the others have.
                by = args.by if args.by and any(values_of(sources, args.by)) else None
                points = find_points(sources, args.top, by, preset=args.preset, lang=args.lang)
                results[name] = points.to_dict(), sources
                duplicates += len(points.duplicates)
    kind = output_format(args, FORMATS)
    write_output(
        args.output,
        render_point_groups(results, kind) if args.group_by else render_points(*results[""], kind),
    )
    if duplicates:
        notify(f"Left out {counted(duplicates, 'duplicate record')}.")
    return 0
