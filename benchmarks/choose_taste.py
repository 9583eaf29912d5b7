"""Choose the constants for several articles on development sets.

    python benchmarks/choose_taste.py corpus/duc2003.jsonl corpus/duc2006.jsonl

Each constant of `kinds.articles.TASTE` is tried at nothing, at half and at one and a half times its value.
A change is kept if the paired 95% interval of its gain in ROUGE-1 plus twice ROUGE-2 lies above zero.
Copy the kept values into kinds/articles.py, and delete a constant whose absence loses nothing.
"""

from dataclasses import asdict, replace
from functools import cache
from pathlib import Path

import numpy as np
from common import make_parser, print_table

from spacy_summ.corpora.corpus import KNOWN_CORPORA, corpus_name
from spacy_summ.evaluation.rouge import Rouge
from spacy_summ.kinds import articles
from spacy_summ.methods.coverage.method import Coverage
from spacy_summ.models.regressor import SHIPPED
from spacy_summ.training.examples import read_examples

# These serve truth and not ROUGE. mixed_stories.py measures the first two.
FIXED = ("same_story", "story_lead", "latest_figure")


def main() -> None:
    parser = make_parser(__doc__, clock=False)
    parser.add_argument("corpora", type=Path, nargs="+", help="known corpora, and never test sets")
    parser.add_argument("--preset", choices=SHIPPED, default="fast")
    parser.add_argument("--only", nargs="+", help="the constants to try; default: all")
    args = parser.parse_args()
    method = Coverage(args.preset)
    examples = [
        e for e in read_examples(args.corpora, args.preset, method.signals) if Path(e.group) in args.corpora
    ]
    budgets = [KNOWN_CORPORA[corpus_name(example.group)].words for example in examples]

    @cache
    def score(place: int, chosen: tuple[int, ...]) -> float:
        example, rouge = examples[place], Rouge(words=budgets[place], metrics=["rouge1", "rouge2"])
        found = rouge.score("\n".join(map(example.task.table.sentence_text, chosen)), example.item.references)
        return 100 * (found["rouge1"].recall + 2 * found["rouge2"].recall)

    def scores(taste: articles.Taste) -> np.ndarray:
        articles.TASTE = taste
        tasks = (replace(example.task, limit=words) for example, words in zip(examples, budgets, strict=True))
        return np.array([score(place, tuple(method(task).chosen)) for place, task in enumerate(tasks)])

    def rows():
        best = articles.TASTE
        before = scores(best)
        for name, value in asdict(best).items():
            if name in FIXED or name not in (args.only or [name]):
                continue
            trials = [replace(best, **{name: value * factor}) for factor in (0, 0.5, 1.5)]
            gains = [scores(trial) - before for trial in trials]
            sure = [gain.mean() - 1.96 * gain.std() / len(gain) ** 0.5 for gain in gains]
            if max(sure) > 0:
                best, before = trials[np.argmax(sure)], before + gains[np.argmax(sure)]
            yield [name, f"{value:g}", *(f"{gain.mean():+.2f}" for gain in gains), f"{getattr(best, name):g}"]

    print_table(
        f"{args.preset}: {len(examples)} sets", ["Constant", "Was", "× 0", "× 0.5", "× 1.5", "Kept"], rows()
    )


if __name__ == "__main__":
    main()
