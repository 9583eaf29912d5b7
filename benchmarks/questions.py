"""How often a summary keeps a question's answer, beside BM25 and a cross-encoder over all sentences.

    python benchmarks/questions.py corpus/nq_test.jsonl corpus/hotpot_test.jsonl corpus/xquad_de_dev.jsonl

All systems get the same sentences and budgets. Time is the mean for a question at 100 words, from text to
summary, after one to warm up. The systems take turns, so that a busy machine slows them alike.
`answered` is measured on each question with its own passages, with the next question's, and with its own
less those that hold the evidence or an answer.
"""

from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import fmean

from common import make_parser, print_machine, print_table, timed
from spacy.language import Language

import spacy_summ
from spacy_summ.corpora.corpus import KNOWN_CORPORA, DocumentSet, corpus_name, read_corpus
from spacy_summ.evaluation.answers import holds_answer, holds_evidence
from spacy_summ.evaluation.baselines import BASELINES, baseline_pipeline
from spacy_summ.lang.detect import detect_language
from spacy_summ.training.question_variants import without_answer

SYSTEMS = ("bm25-titles", "cross-encoder", "fast", "full")
TIMED_WORDS = 100


@cache
def pipeline(system: str, lang: str) -> Language:
    return baseline_pipeline(system, lang) if system in BASELINES else spacy_summ.load(system, lang=lang)


def summarize(system: str, lang: str, item: DocumentSet, words: int = TIMED_WORDS) -> dict:
    return spacy_summ.summarize(item.sources, item.query, words=words, nlp=pipeline(system, lang)).to_dict()


def percent(values: list[bool]) -> float:
    return 100 * fmean(values)


def measure(
    sets: list[DocumentSet], lang: str, systems: list[str], budgets: list[int], clock: str
) -> list[list]:
    """A row for each system: answer and evidence kept at each budget, then its time."""
    kept: dict[tuple[str, int], list[tuple[bool, bool]]] = {}
    seconds = dict.fromkeys(systems, 0.0)
    for system in systems:
        summarize(system, lang, sets[-1])
    for words in [TIMED_WORDS, *(words for words in budgets if words != TIMED_WORDS)]:
        for item in sets:
            for system in systems:
                spent, summary = timed(clock, summarize, system, lang, item, words)
                seconds[system] += spent * (words == TIMED_WORDS)
                found = holds_answer(summary["text"], item.answers), holds_evidence(summary, item)
                kept.setdefault((system, words), []).append(found)
    return [
        [
            system,
            *(percent([row[part] for row in kept[system, words]]) for part in (0, 1) for words in budgets),
            1000 * seconds[system] / len(sets),
            seconds[system] / seconds["cross-encoder"] if "cross-encoder" in seconds else "-",
        ]
        for system in systems
    ]


def verdicts(sets: list[DocumentSet], lang: str, system: str) -> list:
    foreign = [
        replace(item, sources=other.sources) for item, other in zip(sets, [*sets[1:], sets[0]], strict=True)
    ]
    trials = sets, foreign, list(map(without_answer, sets))
    return [
        system,
        *(percent([summarize(system, lang, item)["answered"] for item in part]) for part in trials),
    ]


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=list(SYSTEMS))
    parser.add_argument("--words", nargs="+", type=int, default=[50, 100, 200])
    parser.add_argument("--sets", type=int, help="use only the first N questions")
    args = parser.parse_args()
    print_machine()
    for path in args.corpora:
        name, sets = corpus_name(path), read_corpus(path)[: args.sets]
        rules = KNOWN_CORPORA.get(name)
        lang = rules.lang if rules else detect_language([source.text for source in sets[0].sources])
        figures = [f"{part}, {words} words" for part in ("Answer", "Evidence") for words in args.words]
        print_table(
            f"{name}: percent kept, of {len(sets)} questions",
            ["System", *figures, "ms", "Time over the cross-encoder's"],
            measure(sets, lang, args.systems, args.words, args.clock),
        )
        print_table(
            f"{name}: percent `answered`",
            ["System", "Own passages", "Another question's", "Answer removed"],
            (verdicts(sets, lang, system) for system in args.systems if system not in BASELINES),
        )


if __name__ == "__main__":
    main()
