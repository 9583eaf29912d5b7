"""How many stories of a mixed folder a summary tells.

    python benchmarks/mixed_stories.py corpus/duc2003.jsonl

Each folder mixes the articles of four sets, 8 : 4 : 3 : 2, in random order. A story is told if the
summary, of 150 words, quotes one of its articles.
"""

import random
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from common import make_parser

import spacy_summ
from spacy_summ.corpora.corpus import read_corpus

SIZES = (8, 4, 3, 2)


def main() -> None:
    parser = make_parser(__doc__, clock=False)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--preset", default="fast")
    parser.add_argument("--folders", type=int, default=100)
    args = parser.parse_args()
    sets, draw, told = read_corpus(args.corpus), random.Random(0), []
    for _ in range(args.folders):
        sources = [
            replace(source, id=f"{story} {source.id}")
            for story, (item, size) in enumerate(zip(draw.sample(sets, len(SIZES)), SIZES, strict=True))
            for source in item.sources[:size]
        ]
        draw.shuffle(sources)
        summary = spacy_summ.summarize(sources, words=150, preset=args.preset)
        told.append(len({span._.summ_source.split()[0] for span in summary}) / len(SIZES))
    print(f"{args.preset}: {100 * fmean(told):.1f}% of the stories of {args.folders} folders are told")


if __name__ == "__main__":
    main()
