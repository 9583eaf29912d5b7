"""The `spacy-summ` command. Only the sub-command that is asked for is imported."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from .. import __version__

_COMMANDS = {
    "summarize": "summarize files, folders or standard input",
    "points": "find the points that many reviews, tickets or answers make",
    "batch": "summarize each record of a JSON Lines file",
    "evaluate": "score summaries against a corpus's references",
    "train": "train the coverage method's weights on corpora",
}
_EXAMPLES = """examples:
  spacy-summ summarize news/ --words 80
  spacy-summ summarize meeting.txt --query "why was it delayed?"
  spacy-summ summarize reviews.csv --format html -o report.html
  spacy-summ summarize --help"""


def main(argv: Sequence[str] | None = None) -> int:
    """Run a sub-command and return its exit status."""
    argv = sys.argv[1:] if argv is None else list(argv)
    parser = argparse.ArgumentParser(
        prog="spacy-summ",
        description="Extractive summaries of one text or many, with or without a question.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"spacy-summ {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    try:
        for name, summary in _COMMANDS.items():
            command = commands.add_parser(name, help=summary, formatter_class=parser.formatter_class)
            if argv[:1] == [name]:
                module = import_module(f".{name}", __package__)
                command.description = module.__doc__
                module.add_arguments(command)
                command.set_defaults(run=module.run)
        args = parser.parse_args(argv)
        status = args.run(args)
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        # Python flushes again at exit, which would report the closed pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (ValueError, TypeError, OSError, ImportError) as error:
        print(f"spacy-summ: error: {' '.join(str(error).split())}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
