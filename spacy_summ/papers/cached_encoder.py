"""Embeddings kept on disk, as BERT takes minutes over a corpus."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..encoders.interface import Encoder


@dataclass(frozen=True)
class CachedEncoder:
    """Encodes only the texts that `model` has not met before."""

    encoder: Encoder
    model: str
    path: Path

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self.path, timeout=60)) as store, store:
            store.execute(
                "create table if not exists vectors_v1 (model, text, vector, primary key (model, text))"
            )
            select = "select vector from vectors_v1 where model = ? and text = ?"
            found = {text: row[0] for text in texts for row in store.execute(select, (self.model, text))}
            if missing := [text for text in texts if text not in found]:
                found.update(zip(missing, map(np.ndarray.tobytes, self.encoder(missing)), strict=True))
                rows = [(self.model, text, found[text]) for text in missing]
                store.executemany("insert or replace into vectors_v1 values (?, ?, ?)", rows)
        return np.array([np.frombuffer(found[text], dtype=np.float32) for text in texts])
