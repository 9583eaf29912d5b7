"""Score the HTML reader on a clone of github.com/scrapinghub/article-extraction-benchmark.

As there, a page's text is compared with the labelled article by runs of four words. Precision and recall
are averaged over pages, and F1 is their harmonic mean.
"""

import gzip
import json
import re
from collections import Counter
from pathlib import Path
from statistics import harmonic_mean, mean

from common import make_parser, print_table, timed

from spacy_summ.readers.decode import decode
from spacy_summ.readers.html import parse_html


def runs_of_words(text: str) -> Counter:
    words = re.findall(r"\w+", text)
    return Counter(tuple(words[start : start + 4]) for start in range(max(len(words) - 3, bool(words))))


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("clone", type=Path)
    args = parser.parse_args()
    labels = json.loads((args.clone / "ground-truth.json").read_text("utf-8"))
    precisions, recalls, sources, seconds = [], [], [], []
    for key, label in labels.items():
        html = decode(gzip.decompress((args.clone / "html" / f"{key}.html.gz").read_bytes()))
        time, source = timed(args.clock, parse_html, html)
        found, wanted = runs_of_words(source.text), runs_of_words(label["articleBody"])
        precisions += [(found & wanted).total() / found.total()] if found else []
        recalls += [(found & wanted).total() / wanted.total()] if wanted else []
        sources.append(source)
        seconds.append(time)
    scores = [mean(precisions), mean(recalls)]
    row = [len(sources), *(f"{score:.3f}" for score in (harmonic_mean(scores), *scores))]
    row += [
        sum(bool(one.title) for one in sources),
        sum(bool(one.date) for one in sources),
        1000 * mean(seconds),
    ]
    header = ["Pages", "F1", "Precision", "Recall", "With a title", "With a date", "ms a page"]
    print_table("Main text of web pages", header, [row])


if __name__ == "__main__":
    main()
