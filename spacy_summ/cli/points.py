"""Find the points that many reviews, tickets or survey answers make, and count who makes each."""

import argparse
from contextlib import closing
from dataclasses import replace

from ..output_file import write_output
from ..points.records import check_by, values_of
from ..render.points import FORMATS, render_point_groups, render_points
from ..render.wording import counted
from .options import Settings, add_model_options, add_point_options
from .progress import with_progress
from .reading import add_paths, add_reading_options, notify, output_format, read_input, warnings_as_notes

_EXAMPLES = """examples:
  spacy-summ points reviews.csv
  spacy-summ points reviews.csv --by month -o report.html
  spacy-summ points survey.xlsx --text-column comment --group-by product --format csv"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    add_paths(parser, FORMATS)
    add_point_options(parser)
    add_model_options(parser)
    add_reading_options(parser)


def run(args: argparse.Namespace) -> int:
    settings = Settings.from_args(args)
    with warnings_as_notes():
        groups = read_input(args)
        if args.by is not None:
            check_by([source for sources in groups.values() for source in sources], args.by)
        results, duplicates = {}, 0
        with closing(with_progress(groups.items(), "Finding points")) as work:
            for name, sources in work:
                # One group may lack the values that the others have.
                by = args.by if args.by and any(values_of(sources, args.by)) else None
                points = replace(settings, by=by).find_points(sources)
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
