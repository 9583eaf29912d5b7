"""The chi-square distribution signal (Wahib et al.)."""

import numpy as np

from ..text.arrays import run_starts
from ..text.table import Table


def term_weights(unit: np.ndarray, term: np.ndarray, counts: np.ndarray, group: np.ndarray) -> np.ndarray:
    """Weigh terms by how evenly they spread over the units of a group (equations 6 and 8 to 13).

    W = log2(1 + log2(1 + p/P) / (1 + χ²)), with χ² = Σ (v − n·r)² / (n·r) over the group's P units.
    A unit holds the term v times and has the share r of the units' distinct terms; the group holds it
    n times, in p units.

    Row i says that `unit[i]` holds `term[i]` `counts[i]` times; a pair may recur. `group[u]` is unit u's
    group. The result has one weight per row.
    """
    if not len(term):
        return np.zeros(0)
    keys = (group[unit] * (term.max() + 1) + term) * len(group) + unit
    order = keys.argsort()
    keys = keys[order]
    cells = np.flatnonzero(run_starts(keys))
    v = np.add.reduceat(counts[order], cells)
    cell_term, cell_unit = np.divmod(keys[cells], len(group))
    distinct = np.bincount(cell_unit, minlength=len(group))
    r = distinct[cell_unit] / np.bincount(group, distinct)[group[cell_unit]]

    first = np.flatnonzero(run_starts(cell_term))
    n = np.add.reduceat(v, first)
    # The shares sum to 1, so χ² = Σ v² / (n·r) − n, and units without the term need no row.
    chi_square = np.maximum(np.add.reduceat(v * v / r, first) / n - n, 0)
    spread = np.diff(first, append=len(cells)) / np.bincount(group)[group[cell_unit[first]]]
    weights = np.log2(1 + np.log2(1 + spread) / (1 + chi_square))
    result = np.empty(len(term))
    result[order] = weights.repeat(np.diff(cells[first], append=len(keys)))
    return result


def mean_term_weights(table: Table, unit: np.ndarray, group: np.ndarray) -> np.ndarray:
    """Each sentence's mean weight over its distinct content terms, where `unit` gives its unit."""
    bag = table.bag
    weights = term_weights(unit[bag.sentence], bag.term, bag.counts, group)
    return np.bincount(bag.sentence, weights, len(table)) / np.maximum(np.diff(bag.offsets), 1)


def distribution_scores(table: Table) -> np.ndarray:
    """The units are the sources; paragraphs where there is one source; else sentences."""
    if not len(table):
        return np.zeros(0)
    counted = table.counted
    for keys in (table.first_print[table.source], table.paragraph, np.arange(len(table))):
        units, unit = np.unique(keys[counted], return_inverse=True)
        if len(units) > 1:
            break
    # What reprints copy is kept apart, in a group of its own.
    group = np.append(np.zeros_like(units), 1)
    every_unit = np.full(len(table), len(units))
    every_unit[counted] = unit
    scores = mean_term_weights(table, every_unit, group)
    return scores if counted.all() else np.where(counted, scores, scores[table.same_words])
