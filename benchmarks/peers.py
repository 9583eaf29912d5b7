"""Speed and quality beside other summarizers and spaCy's bare tokenizer.

    python benchmarks/peers.py corpus/duc2004.jsonl
    python benchmarks/peers.py corpus/multiling_fr.jsonl --systems fast lead lexrank --processes 1

Each system loads in a new process, warms up on the last set, and is then timed from text in to
summary out on each other set once. The time is the median of the processes' means. Quality covers
every set, and differences are paired with the first system. Peers do not read queries.
"""

from pathlib import Path
from statistics import fmean, median

from common import in_new_process, make_parser, print_machine, print_table, timed
from systems import ENGLISH_ONLY, SYSTEMS

from spacy_summ.corpora.corpus import (
    KNOWN_CORPORA,
    CorpusRules,
    DocumentSet,
    corpus_name,
    read_corpus,
    write_rows,
)


def measure(name: str, sets: list[DocumentSet], rules: CorpusRules, clock: str) -> tuple[float, list[str]]:
    system = SYSTEMS[name](rules.lang, rules.words)
    last = system(sets[-1])
    seconds, summaries = zip(*(timed(clock, system, item) for item in sets[:-1]), strict=True)
    return fmean(seconds), [*summaries, last]


def quality(
    sets: list[DocumentSet], rules: CorpusRules, summaries: dict[str, list[str]]
) -> dict[str, list[str]]:
    """The ROUGE cells of each system."""
    from spacy_summ.evaluation.report import Answer, Scoring, build_report

    scoring = Scoring(rules.measure, rules.words if rules.measure == "recall" else None)
    answers = {name: list(map(Answer, texts)) for name, texts in summaries.items()}
    report = build_report(sets, [rules.lang] * len(sets), answers, scoring)
    figures = [f"rouge1_{rules.measure}", f"rouge2_{rules.measure}"]
    cells = {name: [f"{found[f]['mean']:.2f}" for f in figures] for name, found in report["systems"].items()}
    for name, found in report["differences"].items():
        cells[name] += ["{mean:+.2f} [{low:+.2f}, {high:+.2f}]".format(**found[f]) for f in figures]
    return cells


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, help="default: all that take the language")
    parser.add_argument("--sets", type=int, help="use only the first N sets")
    parser.add_argument("--processes", type=int, default=5)
    parser.add_argument("--lang", help="default: the corpus's, else en")
    parser.add_argument("--words", type=int, help="default: the corpus's budget, else 100")
    parser.add_argument("--summaries", type=Path, help="a folder for each system's summaries")
    args = parser.parse_args()
    sets = read_corpus(args.corpus)[: args.sets]
    rules = KNOWN_CORPORA.get(corpus_name(args.corpus), CorpusRules("en", 100))
    rules = rules._replace(lang=args.lang or rules.lang, words=args.words or rules.words)
    usable = [name for name in SYSTEMS if rules.lang == "en" or name not in ENGLISH_ONLY]
    names = args.systems or usable
    if len(sets) < 2 or not set(names) <= set(usable):
        parser.error(f"Give two sets or more, and systems that take {rules.lang!r}: {', '.join(usable)}.")

    # Taking turns spreads any drift in the machine's speed over all systems.
    rounds = [
        {name: in_new_process(measure, name, sets, rules, args.clock) for name in names}
        for _ in range(args.processes)
    ]
    seconds = {name: median(results[name][0] for results in rounds) for name in names}
    summaries = {name: rounds[0][name][1] for name in names if name != "tokenizer"}
    cells = quality(sets, rules, summaries) if summaries else {}
    first = next(iter(summaries), names[0])
    print_machine()
    print_table(
        f"{corpus_name(args.corpus)}: {len(sets)} sets, {rules.words} words, ROUGE {rules.measure}",
        [
            "System",
            "ms a set",
            f"× {first}",
            "ROUGE-1",
            "ROUGE-2",
            f"{first} ahead, -1",
            f"{first} ahead, -2",
        ],
        (
            [
                name,
                1000 * seconds[name],
                seconds[name] / seconds[first],
                *[*cells.get(name, []), *[""] * 4][:4],
            ]
            for name in names
        ),
    )
    for name, texts in summaries.items() if args.summaries else []:
        rows = ({"id": item.id, "summary": text} for item, text in zip(sets, texts, strict=True))
        write_rows(args.summaries / f"{name}.jsonl", rows)


if __name__ == "__main__":
    main()
