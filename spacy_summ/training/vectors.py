"""Distil the static word vectors that ship with the core from a sentence encoder.

    python -m spacy_summ.training.vectors CORPUS... --output vectors.npz

Each stem starts from the teacher's embedding of its commonest word, weighted down if it is frequent.
Ridge regression then moves the vectors so that a sentence's sum points where the teacher puts it.
"""

import argparse
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import sparse

from ..api import load
from ..corpora.corpus import read_rows
from ..encoders.onnx_encoder import OnnxEncoder, make_onnx_encoder
from ..encoders.static import WordVectors, stems_of, words_of
from ..pipeline.sentences import get_table
from ..text.arrays import unit_length
from ..text.table import hashed

_WIDTH = 160
_STEMS = 26_000  # with the width, this keeps the file under 5 MB
_WORDS_PER_CORPUS = 350_000
_SENTENCE_WORDS = range(3, 41)
_SMOOTHING = 1e-3  # a stem starts with the weight smoothing / (smoothing + frequency)
_PENALTY = 0.5
_ROUNDS, _STEPS = 3, 25


def sample_sentences(path: Path, random: np.random.Generator) -> list[str]:
    """Distinct sentences and questions from all over a corpus."""
    nlp = load()
    rows = read_rows(path, lambda row: [row.get("query"), *map(_text, row.get("documents", [row]))])
    paragraphs = {part for row in rows for text in filter(None, row) for part in text.split("\n\n")}
    shuffled = sorted(paragraphs)
    random.shuffle(shuffled)
    kept = np.cumsum([len(part.split()) for part in shuffled]).searchsorted(_WORDS_PER_CORPUS)
    table = get_table(nlp.make_doc("\n\n".join(shuffled[: kept + 1])))
    usable = [index for index, words in enumerate(table.words.tolist()) if words in _SENTENCE_WORDS]
    return sorted(set(map(table.sentence_text, usable)))


def _text(document: str | dict[str, str]) -> str:
    return document if isinstance(document, str) else document["text"]


def choose_words(sentences: Sequence[str], teacher: OnnxEncoder) -> dict[str, str]:
    """A word for each stem: those that the teacher knows whole, then the commonest of the sentences."""
    counts = Counter(word for sentence in sentences for word in words_of(sentence))
    pieces = teacher.model.tokenizer.get_vocab()
    whole = {piece for piece in pieces if re.fullmatch("[a-z]+", piece)}
    words = sorted(whole | set(counts), key=lambda word: (-counts[word], word))
    by_stem: dict[str, str] = {}
    known = set(stems_of(sorted(whole)))
    for stem, word in zip(stems_of(words), words, strict=True):
        by_stem.setdefault(stem, word)
    return {stem: by_stem[stem] for stem in sorted(by_stem, key=lambda stem: stem not in known)[:_STEMS]}


def count_matrix(sentences: Sequence[str], stems: Sequence[str]) -> sparse.csr_array:
    """How often each sentence (row) uses each stem (column)."""
    column = {stem: index for index, stem in enumerate(stems)}
    cells = [
        (row, column[stem])
        for row, sentence in enumerate(sentences)
        for stem in stems_of(words_of(sentence))
        if stem in column
    ]
    ones = np.ones(len(cells), dtype=np.float32)
    return sparse.csr_array((ones, tuple(np.array(cells).T)), shape=(len(sentences), len(stems)))


def fit_vectors(counts: sparse.csr_array, sentences: np.ndarray, words: np.ndarray) -> np.ndarray:
    """One vector for each column of `counts`, from the teacher's embeddings of its rows and its columns."""
    sentences, words = (unit_length(rows) - unit_length(rows).mean(axis=0) for rows in (sentences, words))
    both = sentences.T @ sentences / len(sentences) + words.T @ words / len(words)
    axes = np.linalg.eigh(both)[1][:, ::-1][:, :_WIDTH]
    target = unit_length(sentences @ axes)
    frequency = counts.sum(axis=0) / counts.sum()
    prior = (unit_length(words @ axes) * (_SMOOTHING / (_SMOOTHING + frequency))[:, None]).astype(np.float32)
    vectors = prior
    for _ in range(_ROUNDS):
        # Only a sum's direction counts, so each sentence is rescaled to the length that it has now.
        lengths = np.maximum(np.linalg.norm(counts @ vectors, axis=1), 1)
        design = sparse.csr_array(counts.multiply(1 / lengths[:, None]))
        vectors = prior + _ridge(design, target - design @ prior)
    return vectors


def _ridge(design: sparse.csr_array, target: np.ndarray) -> np.ndarray:
    """Preconditioned conjugate gradients on the normal equations, for all columns at once."""
    diagonal = (design.power(2).sum(axis=0) + _PENALTY)[:, None]
    residual = design.T @ target
    solution, direction = np.zeros_like(residual), residual / diagonal
    size = (residual * direction).sum(axis=0)
    for _ in range(_STEPS):
        image = design.T @ (design @ direction) + _PENALTY * direction
        step = size / np.maximum((direction * image).sum(axis=0), 1e-12)
        solution += step * direction
        residual -= step * image
        size, before = (residual**2 / diagonal).sum(axis=0), size
        direction = residual / diagonal + size / np.maximum(before, 1e-12) * direction
    return solution


def distil(
    sentences: Sequence[str], stems: Sequence[str], embeddings: np.ndarray, word_embeddings: np.ndarray
) -> WordVectors:
    """Fit the vectors to the teacher's embeddings of the sentences and of a word for each stem."""
    counts = count_matrix(sentences, stems)
    vectors = fit_vectors(counts, embeddings, word_embeddings)
    sums = np.column_stack([unit_length(counts @ vectors), np.ones(len(sentences))])
    to_teacher = np.linalg.lstsq(sums, unit_length(embeddings), rcond=1e-4)[0]
    # The first word of a sentence has a capital anyway.
    inner = [sentence.partition(" ")[2] for sentence in sentences]
    lower = [" ".join(re.findall(r"\b[a-z]+", text)) for text in inner]
    common = 2 * count_matrix(lower, stems).sum(axis=0) > count_matrix(inner, stems).sum(axis=0)
    scales = np.abs(vectors).max(axis=1) / np.iinfo(np.int8).max
    values = np.round(vectors / scales[:, None]).astype(np.int8)
    keys = hashed(stems)
    order = keys.argsort()
    return WordVectors(
        keys[order],
        values[order],
        scales[order].astype(np.float32),
        common[order],
        to_teacher.astype(np.float16),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", nargs="+", type=Path, metavar="CORPUS")
    parser.add_argument("-o", "--output", type=Path, required=True)
    args = parser.parse_args()
    random, teacher = np.random.default_rng(0), make_onnx_encoder("en")
    sentences = [sentence for path in args.corpora for sentence in sample_sentences(path, random)]
    words = choose_words(sentences, teacher)
    vectors = distil(sentences, list(words), teacher(sentences), teacher(list(words.values())))
    np.savez(args.output, **vars(vectors))
    print(f"Fitted {len(words):,} stems on {len(sentences):,} sentences: {args.output}")


if __name__ == "__main__":
    main()
