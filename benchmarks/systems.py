"""Each summarizer as a function from a document set to its summary, one sentence a line."""

import contextlib
from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from typing import Any

import regex
import sentencex
import spacy

import spacy_summ
from spacy_summ.corpora.corpus import DocumentSet
from spacy_summ.extras import require
from spacy_summ.lang.rules import UNSPACED

System = Callable[[DocumentSet], str]


def joined(item: DocumentSet) -> str:
    return "\n\n".join(source.text for source in item.sources)


def fit(ranked: Iterable[Any], lang: str, words: int, text: Callable[[Any], str] = str) -> list[Any]:
    """The best sentences that fit the budget together. Peers count sentences, so all get this rule."""
    chosen = []
    for sentence in ranked:
        length = len(text(sentence) if lang in UNSPACED else text(sentence).split())
        if length <= words:
            chosen.append(sentence)
            words -= length
    return chosen


def lines(sentences: Iterable[Any]) -> str:
    return "\n".join(" ".join(str(sentence).split()) for sentence in sentences)


def tokenizer(lang: str, words: int) -> System:
    tokenize = spacy.blank(lang).tokenizer

    def run(item: DocumentSet) -> str:
        tokenize(joined(item))
        return ""

    return run


def ours(nlp: spacy.Language, words: int) -> System:
    def run(item: DocumentSet) -> str:
        summary = spacy_summ.summarize(item.sources, item.query, words=words, nlp=nlp)
        return "\n".join(sentence["text"] for sentence in summary.to_dict()["sentences"])

    return run


def preset(name: str, lang: str, words: int) -> System:
    return ours(spacy_summ.load(name, lang=lang), words)


def lead(lang: str, words: int) -> System:
    from spacy_summ.evaluation.baselines import baseline_pipeline

    return ours(baseline_pipeline("lead", lang), words)


class SumyTokenizer:
    """Far quicker than sumy's own, which also needs NLTK's data and knows few languages."""

    def __init__(self, lang: str) -> None:
        self.language = lang
        self.word = regex.compile(r"\p{L}" if lang in UNSPACED else r"\p{L}[\p{L}\p{M}'-]*")

    def to_sentences(self, paragraph: str) -> list[str]:
        return [sentence.strip() for sentence in sentencex.segment(self.language, paragraph)]

    def to_words(self, sentence: str) -> list[str]:
        return self.word.findall(sentence)


def sumy(module: str, name: str, lang: str, words: int) -> System:
    require("sumy", extra="benchmark")
    from sumy.nlp.stemmers import Stemmer, null_stemmer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.utils import get_stop_words

    # Where sumy lacks the language, it gets no stemmer and spaCy's stop words.
    stemmer, stop_words = null_stemmer, spacy.util.get_lang_class(lang).Defaults.stop_words
    with contextlib.suppress(LookupError):
        stemmer = Stemmer(lang)
    with contextlib.suppress(LookupError):
        stop_words = get_stop_words(lang)
    summarizer = getattr(import_module(f"sumy.summarizers.{module}"), name)(stemmer)
    summarizer.stop_words = stop_words
    splitter = SumyTokenizer(lang)
    select = partial(fit, lang=lang, words=words, text=lambda rated: str(rated.sentence))
    return lambda item: lines(
        summarizer(PlaintextParser.from_string(joined(item), splitter).document, select)
    )


def summa(lang: str, words: int) -> System:
    summarize = require("summa.summarizer", extra="benchmark").summarize

    def run(item: DocumentSet) -> str:
        scored = summarize(joined(item), ratio=1.0, scores=True)
        return lines(fit((text for text, _ in sorted(scored, key=lambda pair: -pair[1])), lang, words))

    return run


def pytextrank(lang: str, words: int) -> System:
    require("pytextrank", extra="benchmark")
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("textrank")

    def run(item: DocumentSet) -> str:
        return lines(fit(nlp(joined(item))._.textrank.summary(limit_sentences=words), lang, words))

    return run


SYSTEMS: dict[str, Callable[[str, int], System]] = {
    "fast": partial(preset, "fast"),
    "full": partial(preset, "full"),
    "cluster": partial(preset, "cluster"),
    "tokenizer": tokenizer,
    "lead": lead,
    "luhn": partial(sumy, "luhn", "LuhnSummarizer"),
    "sumbasic": partial(sumy, "sum_basic", "SumBasicSummarizer"),
    "lsa": partial(sumy, "lsa", "LsaSummarizer"),
    "lexrank": partial(sumy, "lex_rank", "LexRankSummarizer"),
    "textrank": partial(sumy, "text_rank", "TextRankSummarizer"),
    "summa": summa,
    "pytextrank": pytextrank,
}
ENGLISH_ONLY = {"summa", "pytextrank"}
