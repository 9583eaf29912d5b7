"""The position signal."""

import numpy as np

from ..text.table import Table


def position_scores(table: Table, *, floor: float = 0.5) -> np.ndarray:
    """Favour the opening of each source: max(floor, exp(-p / n^(1/3))).

    p counts from 1 within a source of n sentences (Ranggianto et al., eq. 3).
    """
    return np.maximum(floor, np.exp(-(table.rank + 1) / np.cbrt(table.source_length)))
