"""Sentence embeddings from the pipeline's own word vectors."""

from collections.abc import Sequence

import numpy as np
from spacy.language import Language
from spacy.vocab import Vocab
from thinc.api import to_numpy


def make_vectors_encoder() -> "VectorsEncoder":
    return VectorsEncoder()


def require_vectors(vocab: Vocab, user: str) -> None:
    """Refuse a pipeline without word vectors on behalf of `user`."""
    if not vocab.vectors.size:
        raise ValueError(
            f"{user} needs word vectors, and this pipeline has none. Start from a pipeline that has them, "
            "such as en_core_web_md, or name one in the config's paths.vectors."
        )


class VectorsEncoder:
    """The mean vector of the words that have one, as written or else in lower case."""

    name = "pipeline-vectors"
    nlp: Language

    def connect(self, nlp: Language) -> None:
        self.nlp = nlp

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        require_vectors(self.nlp.vocab, "The vectors encoder")
        vectors = self.nlp.vocab.vectors
        means = np.zeros((len(texts), vectors.shape[1]), dtype=np.float32)
        for index, text in enumerate(texts):
            written, lower = self.nlp.make_doc(text).to_array(["ORTH", "LOWER"]).reshape(-1, 2).T
            if vectors.mode == "floret":
                found = vectors.get_batch(written.tolist())
            else:
                rows = [
                    vectors.key2row.get(a, vectors.key2row.get(b))
                    for a, b in zip(written, lower, strict=True)
                ]
                found = vectors.data[[row for row in rows if row is not None]]
            if len(found):
                means[index] = to_numpy(found.mean(axis=0))
        return means
