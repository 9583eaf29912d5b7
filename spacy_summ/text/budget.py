"""How long a summary may be."""

import math
from numbers import Integral, Real
from typing import NamedTuple


class Budget(NamedTuple):
    """A limit in one unit: words, sentences, ratio or tokens."""

    unit: str
    amount: float


def choose_budget(
    *,
    words: int | None = None,
    sentences: int | None = None,
    ratio: float | None = None,
    tokens: int | None = None,
) -> Budget | None:
    """The one budget that is given, checked, or None."""
    units = {"words": words, "sentences": sentences, "ratio": ratio, "tokens": tokens}
    given = {unit: amount for unit, amount in units.items() if amount is not None}
    if not given:
        return None
    if len(given) > 1:
        listed = " and ".join(f"{unit}={amount!r}" for unit, amount in given.items())
        raise ValueError(f"More than one budget is set: {listed}. Keep one.")
    [(unit, amount)] = given.items()
    if unit == "ratio":
        if isinstance(amount, bool) or not isinstance(amount, Real) or not 0 < amount <= 1:
            raise ValueError(f"The budget ratio={amount!r} is out of range. Give a number above 0, up to 1.")
        return Budget(unit, float(amount))
    if isinstance(amount, bool) or not isinstance(amount, Integral) or amount < 1:
        raise ValueError(f"The budget {unit}={amount!r} is out of range. Give a whole number of 1 or more.")
    return Budget(unit, int(amount))


def words_at_ratio(ratio: float, total: int) -> int:
    """The words that a ratio allows, at least one."""
    # Rounding first keeps 0.29 * 100 from becoming 28.
    return max(1, math.floor(round(ratio * total, 6)))
