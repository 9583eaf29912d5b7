"""BERTScore through the `bert-score` package."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..corpora.corpus import DocumentSet
from ..extras import require


def mean_bertscores(
    systems: Mapping[str, Sequence[str]], sets: Sequence[DocumentSet], *, model: str, layer: int
) -> dict[str, float]:
    """Each system's mean F1 in percent, averaged over the references, without rescaling.

    All systems go in one call, so that each text is encoded once.
    """
    pairs = [
        (name, " ".join(summary.split()), " ".join(reference.split()), 1 / len(item.references))
        for name, summaries in systems.items()
        for summary, item in zip(summaries, sets, strict=True)
        for reference in item.references
    ]
    # bert-score crashes on an empty text, which scores 0.
    pairs = [pair for pair in pairs if pair[1] and pair[2]]
    if not pairs:
        return dict.fromkeys(systems, 0.0)
    names, candidates, references, shares = zip(*pairs, strict=True)
    score = require("bert_score", extra="papers").score
    f1 = score(list(candidates), list(references), model_type=model, num_layers=layer, batch_size=8)[
        2
    ].numpy()
    return {name: 100 * float((f1 * shares)[np.array(names) == name].sum()) / len(sets) for name in systems}
