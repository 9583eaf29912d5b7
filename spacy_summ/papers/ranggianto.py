"""Ranggianto et al.: Table III, the weight grid (figure 2) and the ablation (figure 3)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Any

from spacy.language import Language
from tqdm import tqdm

from ..api import load
from ..corpora.corpus import DocumentSet, corpus_name, read_corpus
from ..evaluation.rouge import Rouge
from ..methods.interface import Task
from ..methods.linear import PAPER_SIGNALS, PAPER_WEIGHTS, Linear
from ..pipeline.make_doc import make_doc
from ..pipeline.signals import read_signal
from .baselines import kmeans_over_embeddings, textrank, textteaser
from .bertscore import mean_bertscores
from .cached_encoder import CachedEncoder
from .plots import plot_rows
from .tables import Row, mean_rouge, write_summaries, write_table

SENTENCES = 5
# ROUGE-1, -2, -L and BERTScore, on DUC 2004 for news and on Amazon for reviews.
REPORTED = {
    "news": {
        "textteaser": "31.10 / 5.78 / 34.09 / 83.90",
        "textrank": "33.37 / 6.78 / 33.90 / 83.90",
        "bert-kmeans": "33.71 / 7.06 / 34.76 / 83.92",
        "centroid": "35.44 / 7.64 / 37.02 / 84.22",
    },
    "reviews": {
        "textteaser": "30.75 / 5.49 / 32.22 / 85.11",
        "textrank": "31.00 / 5.47 / 33.91 / 85.55",
        "bert-kmeans": "31.18 / 5.48 / 29.94 / 85.57",
        "centroid": "32.24 / 6.14 / 34.77 / 85.75",
    },
}
ABLATION = {"relevance + novelty": 2, "+ position": 3, "+ position + keyword": 4}


@dataclass(frozen=True)
class Corpus:
    """Document sets with their signals, computed once."""

    name: str
    kind: str  # "news" or "reviews"
    sets: list[DocumentSet]
    tasks: list[Task]

    def summaries(self, select: Any) -> list[str]:
        return ["\n".join(map(task.table.sentence_text, select(task))) for task in self.tasks]

    def weighted(self, weights: Sequence[float]) -> list[str]:
        method = Linear(dict(zip(PAPER_SIGNALS, weights, strict=False)))
        return self.summaries(lambda task: method(task).chosen)

    def scores(self, summaries: Sequence[str], *further: str) -> Row:
        return mean_rouge(Rouge(metrics=["rouge1", "rouge2", *further]), "f1", summaries, self.sets)


def weight_grid() -> Iterator[tuple[float, ...]]:
    """α + β + γ + δ = 1 and α > β > γ, δ; α and β in steps of 0.1; γ and δ from 0.05 to 0.2 by 0.05."""
    for weights in product(range(0, 101, 10), range(0, 101, 10), range(5, 21, 5), range(5, 21, 5)):
        if sum(weights) == 100 and weights[0] > weights[1] > max(weights[2:]):
            yield tuple(weight / 100 for weight in weights)


def reproduce(
    *,
    news: Sequence[Path],
    reviews: Sequence[Path],
    output: Path,
    model: str | None,
    cache: Path | None,
    bertscore_model: str,
    bertscore_layer: int,
) -> None:
    paths = {kind: files for kind, files in {"news": news, "reviews": reviews}.items() if files}
    if not paths:
        raise ValueError("No corpus is named. Give --news, --reviews or both.")
    sets = {kind: [item for path in files for item in read_corpus(path)] for kind, files in paths.items()}
    nlp = load("centroid", config={"components.summ_embeddings.encoder.model": model} if model else {})
    component: Any = nlp.get_pipe("summ_embeddings")
    component.encoder = CachedEncoder(
        component.encoder, component.encoder.name, cache or output / "embeddings.db"
    )
    corpora = [
        Corpus(" + ".join(map(corpus_name, files)), kind, sets[kind], _tasks(nlp, sets[kind]))
        for kind, files in paths.items()
    ]

    grid = [
        {"Corpus": corpus.name, "α, β, γ, δ": ", ".join(map(str, weights))}
        | corpus.scores(corpus.weighted(weights), "rougeLsum")
        for corpus, weights in product(corpora, weight_grid())
    ]
    write_table(
        output, "grid", grid, note="F1 of five uncut sentences. The grid reports, and chooses nothing."
    )
    plot_rows(output / "grid.png", grid, label="α, β, γ, δ")

    ablation = [
        {"Corpus": corpus.name, "Signals": name}
        | corpus.scores(corpus.weighted(list(PAPER_WEIGHTS[corpus.kind].values())[:count]), "rougeLsum")
        for corpus, (name, count) in product(corpora, ABLATION.items())
    ]
    write_table(output, "ablation", ablation, note="F1 of five uncut sentences, with the paper's weights.")
    plot_rows(output / "ablation.png", ablation, label="Signals")

    rows = [row for corpus in corpora for row in _compare(corpus, output, bertscore_model, bertscore_layer)]
    note = (
        f"F1 of five uncut sentences. BERTScore is {bertscore_model}, layer {bertscore_layer}, not rescaled. "
        "textteaser and bert-kmeans are written from their descriptions."
    )
    write_table(output, "table", rows, note=note)


def _tasks(nlp: Language, sets: Sequence[DocumentSet]) -> list[Task]:
    summarizer: Any = nlp.get_pipe("summarizer")
    tasks = []
    for item in tqdm(sets, desc="Signals", unit="set", disable=None):
        doc = nlp(make_doc(nlp, item.sources, sentences=SENTENCES), disable=["summarizer"])
        task = summarizer.make_task(doc)
        if not len(task.table):
            raise ValueError(f"The set {item.id!r} has no sentence. Remove it from the corpus.")
        embeddings = read_signal(doc, task.table, "summ_embedding")
        tasks.append(replace(task, signals={**task.signals, "summ_embedding": embeddings}))
    return tasks


def _compare(corpus: Corpus, output: Path, model: str, layer: int) -> Iterator[Row]:
    systems = {
        "textteaser": corpus.summaries(textteaser),
        "textrank": ["\n".join(textrank(item.sources, SENTENCES)) for item in corpus.sets],
        "bert-kmeans": corpus.summaries(kmeans_over_embeddings),
        "centroid": corpus.weighted(list(PAPER_WEIGHTS[corpus.kind].values())),
    }
    bertscores = mean_bertscores(systems, corpus.sets, model=model, layer=layer)
    for name, summaries in systems.items():
        write_summaries(output, f"{corpus.kind}-{name}", summaries, corpus.sets)
        yield {
            "Corpus": corpus.name,
            "System": name,
            **corpus.scores(summaries, "rougeLsum"),
            "BERTScore": bertscores[name],
            "Reported": REPORTED[corpus.kind][name],
        }
