"""Whether a summary can be read by itself, by the rules that the coverage method follows."""

import numpy as np

from ..lang.readability import DANGLING, Readability
from ..methods.coverage.candidates import repeats
from ..pipeline.sentences import get_table
from ..pipeline.summary import Summary


def find_flaws(summary: Summary) -> list[str]:
    """The name of each flaw, such as "pronoun" or "repeat". The sentence before cures a dangling one."""
    table = get_table(summary.doc)
    readability = Readability(table, summary.kind if summary.kind in ("reviews", "talk") else "prose")
    chosen = table.start_char.searchsorted([span.start_char for span in summary]).astype(int)
    flaws = []
    for before, index in zip([None, *chosen.tolist()], chosen.tolist(), strict=False):
        flaw = readability.flaw(index)
        if flaw and not (flaw in DANGLING and before == index - 1 and table.rank[index]):
            flaws.append(flaw)
    return flaws + ["repeat"] * int(np.triu(repeats(table, chosen), 1).sum())
