"""Whether a summary can be read by itself, by the rules that the coverage method follows."""

import numpy as np

from ..methods.candidates import repeats
from ..pipeline.sentences import get_table
from ..pipeline.summary import Summary
from ..text.genre import genre_of
from ..text.readability import DANGLING, Readability


def find_flaws(summary: Summary) -> list[str]:
    """The name of each flaw, such as "pronoun" or "repeat". The sentence before cures a dangling one."""
    table = get_table(summary.doc)
    readability = Readability(table, genre_of(table))
    chosen = table.start_char.searchsorted([span.start_char for span in summary]).astype(int)
    flaws = []
    for before, index in zip([None, *chosen.tolist()], chosen.tolist(), strict=False):
        flaw = readability.flaw(index)
        if flaw and not (flaw in DANGLING and before == index - 1 and table.rank[index]):
            flaws.append(flaw)
    return flaws + ["repeat"] * int(np.triu(repeats(table, chosen), 1).sum())
