"""Whether a summary can be read by itself, by the rules that the coverage method follows."""

import numpy as np

from ..kinds.registry import KIND_CLASSES
from ..lang.readability import DANGLING
from ..methods.interface import Task
from ..models.regressor import read_weights
from ..pipeline.sentences import get_table
from ..pipeline.summary import Summary
from ..points.judge import Judge


def find_flaws(summary: Summary) -> list[str]:
    """The name of each flaw, such as "pronoun" or "repeat". The sentence before cures a dangling one."""
    table, weights = get_table(summary.doc), read_weights("fast")
    task = Task(table, {}, table.words, 0, "words", kind=summary.kind)
    readability = KIND_CLASSES[summary.kind](task, weights).readability
    chosen = table.start_char.searchsorted([span.start_char for span in summary]).astype(int)
    lead_ins = {lead_in for index in chosen.tolist() for lead_in in readability.lead_ins(index)}
    flaws = []
    for before, index in zip([None, *chosen.tolist()], chosen.tolist(), strict=False):
        flaw = None if index in lead_ins else readability.flaw(index)
        if flaw and not (flaw in DANGLING and before == index - 1 and table.rank[index]):
            flaws.append(flaw)
    return flaws + ["repeat"] * int(np.triu(Judge(task, weights).repeats(chosen), 1).sum())
