"""Complaints, points and support in review summaries, cross-validated by product.

    python benchmarks/review_points.py POINTS PAIRS --train corpus/multiling_en.jsonl ... --preset fast

The sets that POINTS labels must be among the training corpora. For each fold, every regressor that reviews
teach is retrained without the fold's products, which are then summarized without their ratings.
"""

from dataclasses import replace
from pathlib import Path

from common import make_parser, print_table

import spacy_summ
from spacy_summ.corpora.corpus import KNOWN_CORPORA, corpus_name
from spacy_summ.evaluation.points import point_counts, point_figures, read_points
from spacy_summ.methods.coverage.method import Coverage
from spacy_summ.models.regressor import SHIPPED, read_weights
from spacy_summ.pipeline.summarizer import find_summarizer
from spacy_summ.points.support import Support
from spacy_summ.training.coverage import train_weights
from spacy_summ.training.examples import read_examples
from spacy_summ.training.judge import read_pairs


def main() -> None:
    parser = make_parser(__doc__, clock=False)
    parser.add_argument("points", type=Path)
    parser.add_argument("pairs", type=Path)
    parser.add_argument("--train", type=Path, nargs="+", required=True)
    parser.add_argument("--preset", choices=SHIPPED, default="fast")
    parser.add_argument("--folds", type=int, default=6)
    args = parser.parse_args()
    points, base = read_points(args.points), read_weights(args.preset)
    examples = read_examples(args.train, args.preset, base.signals)
    labelled = [example for example in examples if example.item.id in points]
    nlp = spacy_summ.load(args.preset)
    summarizer = find_summarizer(nlp)[1]
    counts = []
    for fold in range(args.folds):
        held = {example.item.id: example for example in labelled[fold :: args.folds]}
        rest = [example for example in examples if example.item.id not in held]
        weights = train_weights(rest, base.signals, base, points=points, pairs=read_pairs(args.pairs))
        summarizer.method, summarizer.support = Coverage(weights), Support(weights)
        for name, example in held.items():
            sources = [replace(source, rating=None) for source in example.item.sources]
            words = KNOWN_CORPORA[corpus_name(example.group)].words
            counts.append(
                point_counts(spacy_summ.summarize(sources, words=words, nlp=nlp).to_dict(), points[name])
            )
    rows = [[name.replace("_", " "), 100 * (share or 0.0)] for name, share in point_figures(counts).items()]
    print_table(f"{args.preset}: {len(counts)} sets, {args.folds} folds", ["Figure", "Percent"], rows)


if __name__ == "__main__":
    main()
