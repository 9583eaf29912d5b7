"""The `summ_keywords` component."""

from collections import defaultdict
from itertools import pairwise

import numpy as np
from spacy.tokens import Doc

from ..lang.rules import UNSPACED
from ..signals.keywords import Extractor, keyword_sums, keyword_weight
from ..text.arrays import scaled
from ..text.table import Table
from .extensions import attach, register_extensions
from .sentences import get_table


class Keywords:
    """Finds each source's keywords.

    Sets `summ_keyword` on every sentence, scaled so that the input's highest is 1, and
    `doc._.summ_keywords` to the phrases, by their weight summed over the sources.
    """

    def __init__(self, extractor: Extractor, *, stop_words: frozenset[str]) -> None:
        register_extensions()
        self.extractor = extractor
        self.stop_words = stop_words

    def __call__(self, doc: Doc) -> Doc:
        table = get_table(doc)
        sums = np.zeros(len(table))
        totals: dict[str, float] = defaultdict(float)
        spellings: dict[str, str] = {}
        for first, last in pairwise(table.source_offsets.tolist()):
            if first == last:
                continue
            sentences = [_spaced_text(table, index) for index in range(first, last)]
            keywords = self.extractor(" ".join(sentences), table.lang, self.stop_words)
            sums[first:last] = keyword_sums(sentences, keywords)
            for phrase, score in keywords:
                phrase = phrase.replace(" ", "") if table.lang in UNSPACED else phrase
                totals[spellings.setdefault(phrase.lower(), phrase)] += keyword_weight(score)
        attach(doc, table, "summ_keyword", scaled(sums))
        doc._.summ_keywords = sorted(totals, key=totals.__getitem__, reverse=True)
        return doc


def _spaced_text(table: Table, index: int) -> str:
    """YAKE finds words by the spaces between them."""
    if table.lang not in UNSPACED:
        return table.sentence_text(index)
    tokens = slice(table.start[index], table.end[index])
    bounds = zip(table.tokens.start[tokens], table.tokens.end[tokens], strict=True)
    return " ".join(table.text[start:end] for start, end in bounds)
