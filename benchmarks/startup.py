"""Start-up costs. Run it with the Python of a core install: torch, where present, slows every start.

The command's time on a short file is set against that of `import spacy; spacy.blank("en")`.
What we add to `spacy.blank` is the time that it takes to load our factories.
"""

import resource
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path
from statistics import median

from common import make_parser, print_machine, print_table

TEXT = (
    "The harbour ferry was late on Monday. A storm had closed the port overnight. The crew served tea to "
    "waiting passengers. Sailings resumed at noon. The operator promised refunds."
)
LOAD_FACTORIES = """
import time, spacy
from importlib.metadata import entry_points
ours = [point for point in entry_points(group="spacy_factories") if point.module.startswith("spacy_summ.")]
start = time.perf_counter()
for point in ours:
    point.load()
print(time.perf_counter() - start)
"""


def seconds(command: list[str], clock: str) -> float:
    def now() -> float:
        return (
            time.perf_counter() if clock == "wall" else sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        )

    start = now()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return now() - start


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--runs", type=int, default=11)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "short.txt")
        file.write_text(TEXT)
        summarize = [str(Path(sysconfig.get_path("scripts"), "spacy-summ")), "summarize", str(file)]
        commands = {
            "spacy.blank": [sys.executable, "-c", "import spacy; spacy.blank('en')"],
            "summarize": summarize,
            "summarize --format html": [*summarize, "--format", "html"],
        }
        # The commands take turns, so that a busy moment weighs on all. The first round warms the caches.
        rounds = [
            [seconds(command, args.clock) for command in commands.values()] for _ in range(args.runs + 1)
        ]
    times = [median(column) for column in zip(*rounds[1:], strict=True)]
    print_machine()
    rows = [(name, 1000 * value, value / times[0]) for name, value in zip(commands, times, strict=True)]
    print_table(f"Median of {args.runs} runs, {args.clock} clock", ("Command", "ms", "Ratio"), rows)
    added = (float(subprocess.check_output([sys.executable, "-c", LOAD_FACTORIES])) for _ in range(args.runs))
    print(f"\nAdded to spacy.blank: {1000 * median(added):.1f} ms")


if __name__ == "__main__":
    main()
