"""Table 5 of Wahib et al.: the local-distribution pick against SIDeKiCK."""

from pathlib import Path

from ..api import load
from ..corpora.corpus import read_corpus
from ..evaluation.rouge import Rouge
from .tables import mean_rouge, summarize_sets, write_summaries, write_table

REPORTED = {"distribution": "39.8 / 12", "sidekick": "39.2 / 10.6"}
METRICS = ("rouge1", "rouge2")
# The budget in words, and the scoring. The paper names neither.
SETTINGS = {
    "within 100 words": (100, Rouge(words=100, metrics=METRICS)),
    "cut at 665 bytes, best reference": (250, Rouge(max_bytes=665, best="recall", metrics=METRICS)),
}


def reproduce(*, corpus: Path, output: Path) -> None:
    sets = read_corpus(corpus)
    rows = []
    for pick, reported in REPORTED.items():
        nlp = load("cluster", config={"components.summarizer.method.pick": pick})
        for setting, (words, rouge) in SETTINGS.items():
            summaries = summarize_sets(nlp, sets, words=words)
            write_summaries(output, f"{pick}-{words}", summaries, sets)
            scores = mean_rouge(rouge, "recall", summaries, sets)
            rows.append({"Pick": pick, "Setting": setting, **scores, "Reported on DUC 2004": reported})
    write_table(output, "table", rows, note=f"Recall on {corpus.name}. Our SIDeKiCK is a reconstruction.")
