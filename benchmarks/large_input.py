"""Time and peak memory on one large input, beside spaCy's bare tokenizer.

    python benchmarks/large_input.py corpus/duc*.jsonl corpus/squality_*.jsonl
    python benchmarks/large_input.py corpus/duc2006.jsonl --preset full --sentences 10000

The input is distinct sentences from English corpora, as one text and as sources of five sentences.
Each figure comes from a new process that has loaded its pipeline and warmed up on five sentences.
"""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import median

import sentencex
from common import in_new_process, make_parser, peak_megabytes, print_machine, print_table, timed
from systems import SYSTEMS, preset

from spacy_summ import Source
from spacy_summ.corpora.corpus import DocumentSet, read_corpus


def distinct_sentences(corpora: list[Path], count: int) -> list[str]:
    texts = dict.fromkeys(s.text for path in corpora for item in read_corpus(path) for s in item.sources)
    sentences = dict.fromkeys(part.strip() for text in texts for part in sentencex.segment("en", text))
    return list(filter(None, sentences))[:count]


def measure(name: str, texts: list[str], words: int, clock: str) -> tuple[float, float, float, int]:
    """Seconds, megabytes once loaded and at the peak, and the words in the summary."""
    system = SYSTEMS[name]("en", words) if name in SYSTEMS else preset(name, "en", words)
    system(DocumentSet("warm-up", [Source("The pipeline has loaded. " * 5)], []))
    loaded = peak_megabytes()
    seconds, summary = timed(clock, system, DocumentSet("large", list(map(Source, texts)), []))
    return seconds, loaded, peak_megabytes(), len(summary.split())


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--preset", default="fast")
    parser.add_argument("--sentences", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--words", type=int, nargs="+", default=[100, 4000])
    parser.add_argument("--processes", type=int, default=1, help="report the median time of N")
    args = parser.parse_args()
    # A child starts from its parent's peak, so the corpora are read elsewhere.
    sentences = in_new_process(distinct_sentences, args.corpora, max(args.sentences))
    if len(sentences) < max(args.sentences):
        parser.error(f"These corpora hold {len(sentences):,} distinct sentences. Add more, or ask for fewer.")

    def run(name: str, texts: list[str], words: int) -> tuple[float, float, float, int]:
        results = [in_new_process(measure, name, texts, words, args.clock) for _ in range(args.processes)]
        return median(result[0] for result in results), *results[0][1:]

    def rows() -> Iterator[list]:
        smallest: dict[tuple[bool, int], float] = {}
        for count, whole in product(sorted(args.sentences), [True, False]):
            texts = [" ".join(sentences[start : min(start + 5, count)]) for start in range(0, count, 5)]
            texts = ["\n\n".join(texts)] if whole else texts
            bare = run("tokenizer", texts, 1)[0]
            for words in args.words:
                seconds, loaded, peak, filled = run(args.preset, texts, words)
                growth = seconds / smallest.setdefault((whole, words), seconds)
                yield [count, len(texts), words, filled, seconds, bare, seconds / bare, growth, loaded, peak]

    print_machine()
    header = "Sentences,Sources,Budget,Words,Seconds,Tokenizer,× tokenizer,× smallest,Loaded MB,Peak MB"
    print_table(f"One large input, {args.preset}", header.split(","), rows())


if __name__ == "__main__":
    main()
