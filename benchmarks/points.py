"""How true the counts of `find_points` are, and how fast it is.

    python benchmarks/points.py corpus/points_banking_dev.jsonl ... [--preset full]
    python benchmarks/points.py --reviews reviews.csv [--bertopic]

The first gives F1 and precision on labelled sets. The second times a table of reviews, each size in a new
process, without loading. A size beyond the table repeats its reviews with their sentences in new company.
BERTopic is no dependency of ours: install it yourself, best in an environment of its own.
"""

import random
from pathlib import Path
from statistics import fmean

from common import CLOCKS, in_new_process, make_parser, peak_megabytes, print_machine, print_table, timed

import spacy_summ
from spacy_summ.corpora.corpus import corpus_name, read_rows
from spacy_summ.evaluation.points import count_scores

SIZES = (1_000, 5_000, 10_000, 50_000)
WARM_UP = 200
SIDE_BY_SIDE = 10_000


def quality(path: Path, preset: str) -> list[object]:
    scores = []
    for row in read_rows(path, dict):
        points = spacy_summ.find_points(row["documents"], preset=preset).to_dict()["points"]
        scores.append(count_scores([item["text"] for item in row["documents"]], row["mentions"], points))
    precision, recall = (100 * fmean(column) for column in zip(*scores, strict=True))
    return [corpus_name(path), 2 * precision * recall / (precision + recall), precision, recall]


def reviews(path: Path, size: int) -> list[dict]:
    sources, draw = spacy_summ.read(path), random.Random(0)
    rows = [{"text": source.text, "rating": source.rating} for source in draw.sample(sources, len(sources))]
    while len(rows) < size:
        first, second = draw.sample(sources, 2)
        halves = first.text.split(". ")[::2] + second.text.split(". ")[1::2]
        rows.append({"text": ". ".join(halves), "rating": first.rating})
    return rows[:size]


def time_ours(path: Path, size: int, preset: str, clock: str) -> tuple[float, float]:
    rows = reviews(path, size + WARM_UP)
    spacy_summ.find_points(rows[size:], preset=preset)
    seconds, _ = timed(clock, lambda: spacy_summ.find_points(rows[:size], preset=preset).to_dict())
    return seconds, peak_megabytes()


def time_bertopic(path: Path, size: int, clock: str) -> tuple[float, float]:
    """Its default steps: MiniLM, UMAP, HDBSCAN and c-TF-IDF. A first run compiles UMAP, and is not timed."""
    import torch
    from bertopic import BERTopic
    from sentence_transformers import SentenceTransformer

    torch.set_num_threads(1)
    encoder = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    texts = [row["text"] for row in reviews(path, size)]
    start = CLOCKS[clock]()
    embeddings = encoder.encode(texts)
    encoding = CLOCKS[clock]() - start
    # UMAP takes another path, and so compiles other code, from 4,096 rows on.
    BERTopic(embedding_model=encoder).fit(texts[:4200], embeddings[:4200])
    seconds, _ = timed(clock, BERTopic(embedding_model=encoder).fit, texts, embeddings)
    return encoding + seconds, peak_megabytes()


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("corpora", type=Path, nargs="*")
    parser.add_argument("--reviews", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=SIZES)
    parser.add_argument("--preset", default="fast")
    parser.add_argument("--bertopic", action="store_true")
    args = parser.parse_args()
    if args.corpora:
        rows = (quality(path, args.preset) for path in args.corpora)
        print_table(
            f"Counts of the top ten points, {args.preset}", ["Sets", "F1", "Precision", "Recall"], rows
        )
    if args.reviews:
        print_machine()
        runs = [(args.preset, size, (time_ours, args.reviews, size, args.preset)) for size in args.sizes]
        runs += [("BERTopic", SIDE_BY_SIDE, (time_bertopic, args.reviews, SIDE_BY_SIDE))] * args.bertopic
        timings = ([name, size, *in_new_process(*call, args.clock)] for name, size, call in runs)
        print_table(f"Points of {args.reviews.name}", ["System", "Reviews", "Seconds", "Peak MB"], timings)


if __name__ == "__main__":
    main()
