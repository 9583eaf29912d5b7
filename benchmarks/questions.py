"""How often a summary keeps a question's answer, beside BM25 and a cross-encoder over all sentences.

    python benchmarks/questions.py corpus/nq_test.jsonl corpus/hotpot_test.jsonl corpus/xquad_de_dev.jsonl

All systems get the same sentences and budgets. Time is the mean for a question at 100 words, from text to
summary, after one to warm up. The systems take turns, so that a busy machine slows them alike.
`answered` is measured on each question with its own passages, with the next question's (unless they hold
its evidence too), and with its own less those that hold the evidence or an answer.
"""

from dataclasses import replace
from functools import cache, lru_cache
from itertools import product
from pathlib import Path
from statistics import fmean

from common import make_parser, print_machine, print_table, timed

# isort: split
import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

import spacy_summ
from spacy_summ.answers.relevance import Relevance
from spacy_summ.corpora.corpus import KNOWN_CORPORA, DocumentSet, corpus_name, read_corpus
from spacy_summ.evaluation.answers import holds_answer, holds_evidence
from spacy_summ.evaluation.baselines import BASELINES, baseline_pipeline
from spacy_summ.lang.detect import detect_language
from spacy_summ.models.regressor import read_weights
from spacy_summ.pipeline.state import get_state
from spacy_summ.pipeline.summarizer import find_summarizer
from spacy_summ.training.question_variants import without_answer

SYSTEMS = ("bm25-titles", "cross-encoder", "fast", "full")
TIMED_WORDS = 100


@cache
def pipeline(system: str, lang: str) -> Language:
    """Its cross-encoder remembers the last question, which spares the budgets that are not timed."""
    nlp = baseline_pipeline(system, lang) if system in BASELINES else spacy_summ.load(system, lang=lang)
    summarizer = find_summarizer(nlp)[1]
    if summarizer.reranker is not None:
        remembering = lru_cache(1)(summarizer.reranker)
        summarizer.reranker = lambda question, texts: remembering(question, tuple(texts))
    return nlp


def summarize(nlp: Language, item: DocumentSet) -> Doc:
    return spacy_summ.summarize(item.sources, item.query, words=TIMED_WORDS, nlp=nlp).doc


def kept_in(nlp: Language, doc: Doc, item: DocumentSet, words: int) -> tuple[bool, bool]:
    get_state(doc)["budget"] = ["words", words]
    summary = find_summarizer(nlp)[1](doc)._.summary.to_dict()
    return holds_answer(summary["text"], item.answers), holds_evidence(summary, item)


def measure(
    sets: list[DocumentSet], lang: str, systems: list[str], budgets: list[int], clock: str
) -> list[list]:
    """A row for each system: answer and evidence kept at each budget, then its time."""
    kept: dict[str, list] = {system: [] for system in systems}
    seconds = dict.fromkeys(systems, 0.0)
    for system in systems:
        summarize(pipeline(system, lang), sets[-1])
    for item, system in product(sets, systems):
        nlp = pipeline(system, lang)
        spent, doc = timed(clock, summarize, nlp, item)
        seconds[system] += spent
        kept[system].append([kept_in(nlp, doc, item, words) for words in budgets])
    return [
        [
            system,
            *(100 * np.mean(kept[system], axis=0)).T.ravel().tolist(),
            1000 * seconds[system] / len(sets),
            seconds[system] / seconds["cross-encoder"] if "cross-encoder" in seconds else "-",
        ]
        for system in systems
    ]


def verdicts(sets: list[DocumentSet], lang: str, system: str) -> list:
    nlp, weights = pipeline(system, lang), read_weights(system)

    def answered(item: DocumentSet) -> bool:
        doc = spacy_summ.make_doc(nlp, item.sources, query=item.query)
        return Relevance(find_summarizer(nlp)[1].make_task(doc, signals=()), weights).answered

    foreign = [
        replace(item, sources=other.sources)
        for item, other in zip(sets, [*sets[1:], sets[0]], strict=True)
        if not {item.sources[place].text for place, _, _ in item.evidence}
        & {each.text for each in other.sources}
    ]
    return [
        system,
        *(100 * fmean(map(answered, part)) for part in (sets, foreign, map(without_answer, sets))),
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
