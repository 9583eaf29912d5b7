"""Retrain the `full` preset without each signal, and score each result.

    python benchmarks/ablation.py --train corpus/multiling_en.jsonl ... --test corpus/duc2004.jsonl ...

Signals are computed once. Cells are ROUGE-1 / ROUGE-2 by each corpus's own rules. Without --points, the
review-point regressors stay those of the shipped `full`, or of `fast` where embeddings are left out.
"""

from dataclasses import replace
from pathlib import Path
from statistics import fmean

from common import make_parser, print_table

from spacy_summ.corpora.corpus import KNOWN_CORPORA, corpus_name
from spacy_summ.evaluation.points import read_points
from spacy_summ.evaluation.rouge import Rouge
from spacy_summ.methods.coverage.method import Coverage
from spacy_summ.models.regressor import read_weights
from spacy_summ.training.coverage import train_weights
from spacy_summ.training.examples import Example, read_examples


def keep(examples: list[Example], signals: list[str]) -> list[Example]:
    return [
        replace(e, task=replace(e.task, signals={name: e.task.signals[name] for name in signals}))
        for e in examples
    ]


def score(method: Coverage, name: str, examples: list[Example]) -> str:
    rules = KNOWN_CORPORA[name]
    cut = rules.words if rules.measure == "recall" else None
    rouge = Rouge(rules.lang, words=cut, metrics=["rouge1", "rouge2"])
    scores = []
    for example in examples:
        chosen = method(replace(example.task, limit=rules.words)).chosen
        text = "\n".join(map(example.task.table.sentence_text, chosen))
        scores.append(rouge.score(text, example.item.references))
    means = (100 * fmean(getattr(row[metric], rules.measure) for row in scores) for metric in rouge.metrics)
    return " / ".join(f"{mean:.2f}" for mean in means)


def main() -> None:
    parser = make_parser(__doc__, clock=False)
    parser.add_argument("--train", type=Path, nargs="+", required=True)
    parser.add_argument("--test", type=Path, nargs="+", required=True, help="known corpora")
    parser.add_argument("--points", type=Path)
    args = parser.parse_args()
    signals = read_weights("full").signals
    points = read_points(args.points) if args.points else None
    train = read_examples(args.train, "full", signals)
    tests = {
        corpus_name(path): [e for e in read_examples([path], "full", signals) if e.group == str(path)]
        for path in args.test
    }

    def row(left_out: str) -> list[str]:
        kept = [name for name in signals if name != left_out]
        base = read_weights("full" if "summ_embedding" in kept else "fast")
        method = Coverage(train_weights(keep(train, kept), kept, base, points=points))
        return [left_out, *(score(method, name, keep(test, kept)) for name, test in tests.items())]

    print_table("The full preset, retrained", ["Without", *tests], map(row, ["nothing", *signals]))


if __name__ == "__main__":
    main()
