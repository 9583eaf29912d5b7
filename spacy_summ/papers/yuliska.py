"""Table 2 of Yuliska and Syaliman: Bi-LSTM against CNN+LSTM, each also with signals."""

from collections.abc import Sequence
from pathlib import Path

from ..api import load
from ..corpora.corpus import read_corpus
from ..evaluation.rouge import Rouge
from .tables import mean_rouge, summarize_sets, write_summaries, write_table

REPORTED = {"spacy_summ.BiLSTM.v1": "43.53 / 11.40 / 18.67", "spacy_summ.CNNLSTM.v1": "41.89 / 10.24 / 17.93"}
WORDS = 250


def reproduce(*, corpus: Path, pipelines: Sequence[Path], output: Path) -> None:
    sets = read_corpus(corpus)
    rouge = Rouge(words=WORDS, metrics=["rouge1", "rouge2", "rougeL"])
    rows = []
    for number, path in enumerate(pipelines, 1):
        nlp = load(path)
        settings = nlp.get_pipe_config("summ_bilstm")
        network = settings["model"]["@architectures"]
        summaries = summarize_sets(nlp, sets, words=WORDS)
        write_summaries(output, f"row-{number}", summaries, sets)
        rows.append(
            {
                "Network": network.removeprefix("spacy_summ."),
                "Inputs": "words and signals" if settings["signals"] else "words",
                **mean_rouge(rouge, "recall", summaries, sets),
                "Reported on DUC 2007": None if settings["signals"] else REPORTED.get(network),
            }
        )
    write_table(output, "table", rows, note=f"Recall at {WORDS} words on {corpus.name}.")
