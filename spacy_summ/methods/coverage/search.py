"""A beam search for the short summary that covers the most."""

from dataclasses import dataclass

import numpy as np

from ...text.arrays import running_total
from .objective import MAX_USES, Objective


@dataclass(frozen=True)
class Candidates:
    """Readable sentences and how they bear on each other. Arrays have one row per candidate."""

    sentence: np.ndarray
    cost: np.ndarray
    needs: np.ndarray  # the candidate that must be chosen before it, or -1
    repeats: np.ndarray  # [a, b]: they state the same fact
    leaning: np.ndarray  # what it loses unless a chosen candidate introduces what it mentions
    introduces: np.ndarray  # [a, b]: a does that for b
    stands_for: np.ndarray  # [a, b]: the summary gains the largest of each column b among its candidates
    turn: np.ndarray  # the summary opens on the chosen candidate with the lowest turn
    opening: np.ndarray  # what the summary gains by opening on it
    key: np.ndarray  # the chance that it is the shared complaint, or the answer
    key_worth: float  # what the summary gains by having one of those


def beam_search(objective: Objective, candidates: Candidates, limit: int, *, width: int) -> list[int]:
    """The best summary found, growing `width` of them by one sentence a step."""
    size, cost = len(candidates.sentence), candidates.cost
    rows, lengths = objective.rows(candidates.sentence)
    kinds, concept = np.unique(objective.concepts.concept[rows], return_inverse=True)
    owner = np.arange(size).repeat(lengths)
    adds = np.bincount(owner * len(kinds) + concept, minlength=size * len(kinds)).reshape(size, -1)
    # Each concept's values lie in a row long enough for any count, so a gain is one look-up.
    use = np.minimum(objective.concepts.use[rows], MAX_USES)
    values = objective.values[:, kinds].T[:, np.minimum(np.arange(2 * MAX_USES + 1), MAX_USES - 1)].ravel()
    cells = concept * (2 * MAX_USES + 1) + use
    first_rows = running_total(lengths)[:-1]
    bonus = objective.bonus[candidates.sentence]
    # Partial summaries of different lengths are compared after paying for their length.
    price = 0.6 * np.sort(objective.alone[candidates.sentence] / cost)[-min(size, 12)]
    introduces = candidates.introduces.astype(np.float32)
    # The best answer may need the sentences before it, which then are worth trying for its sake.
    unlocks = np.zeros(size)
    needed = answer = int(candidates.key.argmax())
    while (needed := candidates.needs[needed]) >= 0:
        unlocks[needed] = candidates.key_worth * candidates.key[answer] + max(bonus[answer], 0)

    counts = np.zeros((1, len(kinds)), dtype=np.intp)
    chosen = np.zeros((1, size + 1), dtype=bool)
    chosen[:, -1] = True  # so that a candidate that needs -1 is free to go
    barred = np.zeros((1, size), dtype=bool)
    unmet = candidates.leaning[None, :]
    reach = np.zeros((1, candidates.stands_for.shape[1]), dtype=np.float32)
    left, score, high, opening = np.array([limit]), np.zeros(1), np.zeros(1), np.zeros(1)
    turn, keys = np.array([np.inf]), [0]
    best_key, best_score = 0, -np.inf
    while True:
        allowed = ~barred & chosen[:, candidates.needs] & (cost <= left[:, None])
        if not allowed.any():
            return [int(candidates.sentence[i]) for i in range(size) if best_key >> i & 1]
        gain = np.add.reduceat(values.take(counts.take(concept, axis=1) + cells), first_rows, axis=1)
        if reach.size:
            gain += np.maximum(candidates.stands_for, reach[:, None]).sum(axis=2) - reach.sum(axis=1)[:, None]
        totals = score[:, None] + gain + bonus - unmet + (unmet * chosen[:, :-1]) @ introduces.T
        highs = high[:, None] + (candidates.key_worth - high[:, None]) * candidates.key
        openings = np.where(candidates.turn < turn[:, None], candidates.opening, opening[:, None])
        whole = np.where(allowed, totals + highs + openings, -np.inf)
        state, pick = divmod(int(whole.argmax()), size)
        if whole[state, pick] > best_score:
            best_key, best_score = keys[state] | 1 << pick, whole[state, pick]

        promise = (whole + unlocks + price * (left[:, None] - cost)).ravel()
        grown: dict[int, int] = {}
        for cell in (-promise).argsort(kind="stable")[: min(3 * width, int(allowed.sum()))].tolist():
            grown.setdefault(keys[cell // size] | 1 << cell % size, cell)
        keys = list(grown)[:width]
        states, picks = np.divmod(np.array([grown[key] for key in keys]), size)
        counts = np.minimum(counts[states] + adds[picks], MAX_USES)
        chosen = chosen[states]
        chosen[np.arange(len(picks)), picks] = True
        barred = barred[states] | candidates.repeats[picks]
        unmet = unmet[states] * ~candidates.introduces[picks]
        reach = np.maximum(reach[states], candidates.stands_for[picks])
        left, score = left[states] - cost[picks], totals[states, picks]
        high, opening = highs[states, picks], openings[states, picks]
        turn = np.minimum(turn[states], candidates.turn[picks])
