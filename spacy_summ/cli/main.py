"""The `spacy-summ` command. Only the sub-command that is asked for is imported."""

import argparse
import gc
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module

from .. import __version__

_COMMANDS = {
    "summarize": "summarize files, folders or standard input",
    "points": "find the points that many reviews, tickets or answers make",
    "batch": "summarize each record of a JSON Lines file",
    "evaluate": "score summaries against a corpus's references",
    "train": "train the coverage method's weights on corpora",
}
_COLLECT_AFTER = 50_000  # new objects
_EXAMPLES = """examples:
  spacy-summ summarize news/ --words 80
  spacy-summ summarize meeting.txt --query "why was it delayed?"
  spacy-summ summarize reviews.csv --format html -o report.html
  spacy-summ summarize --help"""


def main(argv: Sequence[str] | None = None) -> int:
    """Run a sub-command and return its exit status."""
    try:
        with _second_interrupt_kills():
            status = _run(sys.argv[1:] if argv is None else list(argv))
            sys.stdout.flush()
        return status
    except BrokenPipeError:
        # Python flushes again at exit, which would report the closed pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (ValueError, TypeError, OSError, ImportError) as error:
        message = " ".join(str(error).split())
    except MemoryError:
        message = "Memory ran out. Give less input at a time, or free some memory."
    except KeyboardInterrupt as interrupt:
        if interrupt.args:
            print(f"spacy-summ: {interrupt}", file=sys.stderr)
        return 130
    print(f"spacy-summ: error: {message}", file=sys.stderr)
    return 1


def entry() -> int:
    """`main` in a process of its own. Most objects live to its end, so collecting them would be wasted."""
    gc.set_threshold(_COLLECT_AFTER)
    status = main()
    gc.freeze()
    return status


def _run(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="spacy-summ",
        description="Extractive summaries of one text or many, with or without a question.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"spacy-summ {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, formatter_class=parser.formatter_class)
        if argv[:1] == [name]:
            module = import_module(f".{name}", __package__)
            command.description = module.__doc__
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    args, extra = parser.parse_known_args(argv)
    if extra:
        hint = "" if extra[0].startswith("-") else ". A space may have split a path or a question in two."
        parser.error(f"unrecognized arguments: {' '.join(extra)}{hint}")
    return args.run(args)


@contextmanager
def _second_interrupt_kills() -> Iterator[None]:
    """One Ctrl-C lets the command clean up. Another ends the process, where it would break into that."""

    def interrupt(number: int, frame: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        raise KeyboardInterrupt

    usual = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if usual and threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        if signal.getsignal(signal.SIGINT) is interrupt:
            signal.signal(signal.SIGINT, signal.default_int_handler)
