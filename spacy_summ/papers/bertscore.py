"""BERTScore through the `bert-score` package."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..corpora.corpus import DocumentSet
from ..extras import require


def bertscore_f1(
    candidates: Sequence[str], references: Sequence[str], *, model: str, layer: int
) -> np.ndarray:
    """The F1 of each candidate against its reference (Zhang et al., 2020)."""
    scorer = require("bert_score", extra="papers").BERTScorer(model_type=model, num_layers=layer)
    # bert-score asks for this on each call, but transformers 5 heeds it only when a tokenizer is made.
    # Without it, RoBERTa reads a text's first word as other pieces than the published scores did.
    if any(kind.__name__ in ("GPT2Tokenizer", "RobertaTokenizer") for kind in type(scorer._tokenizer).mro()):
        scorer._tokenizer = type(scorer._tokenizer).from_pretrained(model, add_prefix_space=True)
    return scorer.score(list(candidates), list(references), batch_size=8)[2].numpy()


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
    f1 = bertscore_f1(candidates, references, model=model, layer=layer)
    return {name: 100 * float((f1 * shares)[np.array(names) == name].sum()) / len(sets) for name in systems}
