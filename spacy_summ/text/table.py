"""The arrays that every signal and method works on: one table per Doc."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from spacy.strings import get_string_id

from ..lang.rules import rules_for
from ..source import Mark
from .arrays import find_sorted, first_equal, offsets_of, ranges, run_starts, running_total
from .segment import word_starts
from .structure import Structure
from .tokens import (
    ASKING,
    BLANK_LINE,
    CAPITAL,
    FILLER,
    NEGATION,
    QUOTE,
    SPACE,
    STOP,
    WORD,
    Tokens,
    lexicon_for,
)

_TAGS = ("{}", "[]", "()", "<>")


@cache
def _stems_of_list(lang: str, name: str) -> np.ndarray:
    return hashed_stems(lang, sorted(rules_for(lang).word_list(name)))


def hashed(stems: Sequence[str]) -> np.ndarray:
    return np.array(list(map(get_string_id, stems)), dtype=np.uint64)


def hashed_stems(lang: str, words: list[str]) -> np.ndarray:
    """Lower-case words as `Table.stems` has them."""
    return hashed(lexicon_for(lang).stem(words))


class Bag(NamedTuple):
    """The distinct content terms of each sentence, sorted by sentence and then by term."""

    sentence: np.ndarray
    term: np.ndarray
    counts: np.ndarray
    offsets: np.ndarray  # sentence i has the rows offsets[i]:offsets[i + 1]
    keys: np.ndarray  # each row's sentence * width + term, so in rising order
    width: int

    def rows_of(self, sentences: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The rows of these sentences, end to end, and for each row its sentence's place in `sentences`."""
        lengths = self.offsets[sentences + 1] - self.offsets[sentences]
        return ranges(self.offsets[sentences], lengths), np.arange(len(sentences)).repeat(lengths)

    def find(self, sentences: np.ndarray, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The row of each sentence's term, and whether the sentence has it at all."""
        return find_sorted(self.keys, sentences * self.width + terms)


@dataclass(frozen=True)
class Query:
    """The words of a text from outside the input, in order."""

    text: str
    term: np.ndarray  # the table's term, or -1 where the input lacks it
    flags: np.ndarray
    lengths: np.ndarray  # in characters

    @property
    def topical(self) -> np.ndarray:
        """The words that say what a query is about, unlike "what", "the" or "summarize"."""
        return self.flags & (STOP | FILLER | ASKING) == 0


class Table:
    """Sentences and their terms. A term is a lower-cased stem; punctuation has none.

    Per sentence: `start`, `end` (tokens), `start_char`, `end_char`, `source`, `words` (as a budget counts
    them) and `offsets`, where sentence i has the occurrences offsets[i]:offsets[i + 1].
    Per occurrence of a term, in text order: `token`, `term`, `sentence` and `flags`.
    Per term: `stems` (sorted hashes) and `stop`.
    """

    def __init__(
        self,
        tokens: Tokens,
        start: np.ndarray,
        end: np.ndarray,
        source_starts: np.ndarray,
        marks: Mapping[int, Sequence[Mark]],
    ) -> None:
        self.marks = marks  # of the sources that have any, by their index
        self.tokens, self.text, self.lang = tokens, tokens.text, tokens.lang
        self.start, self.end = start, end
        self.start_char, self.end_char = tokens.start[start], tokens.end[end - 1]
        self.source_starts = source_starts
        self.n_sources = len(source_starts)
        self.source = source_starts.searchsorted(self.start_char, "right") - 1

        self.begins_word = word_starts(tokens)
        self.begins_word[start] = True
        total = running_total(self.begins_word)
        self.words = total[end] - total[start]

        self.token = np.flatnonzero(tokens.flags & WORD)
        self.flags = tokens.flags[self.token]
        self.offsets = np.append(self.token.searchsorted(start), len(self.token))
        self.sentence = np.arange(len(start)).repeat(np.diff(self.offsets))
        self.stems, self.term = np.unique(tokens.stem[self.token], return_inverse=True)
        self.n_terms = len(self.stems)
        self.counts = np.bincount(self.term)
        self._mark_fillers()
        self.stop = 2 * np.bincount(self.term, self.flags & (STOP | FILLER) > 0) > self.counts

    def _mark_fillers(self) -> None:
        """An ordinary word is filler only where it stands apart ("Right, so") or is a tag ("{pause}")."""
        tokens = self.tokens
        is_word = np.concatenate([[False], tokens.flags & (WORD | FILLER) == WORD, [False]])
        rows = np.flatnonzero(self.listed("interjections")[self.term])
        self.flags[rows[~is_word[self.token[rows]] & ~is_word[self.token[rows] + 2]]] |= FILLER
        for row in np.flatnonzero(self.listed("transcript_tags")[self.term]).tolist():
            start, end = tokens.start[self.token[row]], tokens.end[self.token[row]]
            if (
                self.text[max(start - 2, 0) : start].strip()[-1:] + self.text[end : end + 2].strip()[:1]
                in _TAGS
            ):
                self.flags[row] |= FILLER

    def listed(self, name: str) -> np.ndarray:
        """For each term, whether it is in one of the language's word lists."""
        term, found = self.find_stems(_stems_of_list(self.lang, name))
        listed = np.zeros(self.n_terms, dtype=bool)
        listed[term[found]] = True
        return listed

    def __len__(self) -> int:
        return len(self.start)

    def sentence_text(self, index: int) -> str:
        """A sentence with its whitespace collapsed."""
        return " ".join(self.text[self.start_char[index] : self.end_char[index]].split())

    def count_flag(self, flag: int) -> np.ndarray:
        """How many words of each sentence have one of the bits of `flag`."""
        return np.bincount(self.sentence[self.flags & flag > 0], minlength=len(self))

    def find_stems(self, stems: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each stem's term, and whether the input has it at all."""
        return find_sorted(self.stems, stems)

    def query(self, tokens: Tokens) -> Query:
        """Find another text's words among the terms."""
        words = tokens.flags & WORD > 0
        term, found = self.find_stems(tokens.stem[words])
        return Query(
            tokens.text, np.where(found, term, -1), tokens.flags[words], (tokens.end - tokens.start)[words]
        )

    @cached_property
    def source_offsets(self) -> np.ndarray:
        """Source s has the sentences source_offsets[s]:source_offsets[s + 1]."""
        return offsets_of(self.source, self.n_sources)

    @cached_property
    def rank(self) -> np.ndarray:
        """Each sentence's place in its source, from 0."""
        return np.arange(len(self)) - self.source_offsets[self.source]

    @cached_property
    def source_length(self) -> np.ndarray:
        """For each sentence, how many sentences its source has."""
        return np.diff(self.source_offsets)[self.source]

    @cached_property
    def paragraph(self) -> np.ndarray:
        """Each sentence's paragraph, counted from 0 over the input."""
        blank_lines = np.flatnonzero(self.tokens.flags & BLANK_LINE)
        return run_starts(blank_lines.searchsorted(self.start) + self.source).cumsum() - 1

    @cached_property
    def original(self) -> np.ndarray:
        """For each sentence, the first one with the same text, apart from case and spacing."""
        solid = self.tokens.flags & SPACE == 0
        offsets = running_total(solid)[np.append(self.start, len(solid))]
        return first_equal(self.tokens.lower[solid], offsets)

    @cached_property
    def same_words(self) -> np.ndarray:
        """As `original`, but blind to punctuation and inflection too."""
        return first_equal(self.stems[self.term], self.offsets)

    @cached_property
    def first_print(self) -> np.ndarray:
        """For each source, the earlier one that it reprints, or itself."""
        first = np.arange(self.n_sources)
        if self.n_sources < 2:
            return first
        earlier = self.source[self.same_words]
        copied = earlier != self.source
        pairs, pair = np.unique(self.source[copied] * self.n_sources + earlier[copied], return_inverse=True)
        shared = np.bincount(pair, self.words[copied])
        sizes = np.bincount(self.source, self.words, self.n_sources)
        copy, original = np.divmod(pairs, self.n_sources)
        small, large = np.sort([sizes[copy], sizes[original]], axis=0)
        # Two short reviews can be the same by chance.
        is_reprint = (shared >= 15) & (shared >= 0.75 * small) & (shared >= 0.5 * large)
        for source, earlier_source in zip(copy[is_reprint], original[is_reprint], strict=True):
            first[source] = first[earlier_source]
        return first

    @cached_property
    def counted(self) -> np.ndarray:
        """False for the sentences that a reprint copies, so that they count once."""
        in_reprint = self.first_print[self.source] != self.source
        return (
            ~in_reprint | (self.source[self.same_words] == self.source) if in_reprint.any() else ~in_reprint
        )

    @cached_property
    def n_voices(self) -> int:
        """How many sources have text and are not reprints."""
        return len(np.unique(self.first_print[self.source]))

    @cached_property
    def quoted(self) -> np.ndarray:
        """For each occurrence, whether a quotation is open. Each paragraph starts afresh."""
        tokens = self.tokens
        marks = np.flatnonzero(tokens.flags & QUOTE)
        # `` is two tokens.
        starts = run_starts(marks - np.arange(len(marks)))
        first, last = marks[starts], marks[np.roll(starts, -1)]
        solid = tokens.flags & SPACE == 0
        joined = np.concatenate(
            [[False], (tokens.start[1:] == tokens.end[:-1]) & solid[1:] & solid[:-1], [False]]
        )
        # A mark that touches only what follows opens, one that touches only what precedes closes, and any
        # other does the opposite of the last. So one unclosed quotation does not invert the rest.
        paragraphs = self.start[run_starts(self.paragraph)]
        order = np.concatenate([paragraphs, first]).argsort(kind="stable")
        resets = np.ones(len(paragraphs), dtype=bool)  # a paragraph's start acts as a closing mark
        at = np.concatenate([paragraphs, first])[order]
        known = np.concatenate([resets, joined[first] != joined[last + 1]])[order]
        opens = np.concatenate([~resets, joined[last + 1]])[order]
        events = np.arange(len(at))
        anchor = np.maximum.accumulate(events * known)
        is_open = opens[anchor] ^ ((events - anchor) & 1 > 0)
        return is_open[at.searchsorted(self.token, "right") - 1]

    @cached_property
    def has_negation(self) -> np.ndarray:
        """For each sentence, whether it holds a negation."""
        return self.count_flag(NEGATION) > 0

    @cached_property
    def is_name(self) -> np.ndarray:
        """For each term, whether it always has a capital."""
        return np.bincount(self.term, self.flags & CAPITAL > 0) == self.counts

    @cached_property
    def bag(self) -> Bag:
        content = ~self.stop[self.term]
        width = max(self.n_terms, 1)
        keys = self.sentence[content] * width + self.term[content]
        keys.sort()
        first = np.flatnonzero(run_starts(keys))
        sentence, term = np.divmod(keys[first], width)
        return Bag(
            sentence,
            term,
            np.diff(first, append=len(keys)),
            offsets_of(sentence, len(self)),
            keys[first],
            width,
        )

    @cached_property
    def rarity(self) -> np.ndarray:
        """Each term's inverse sentence frequency within the input."""
        holders = np.bincount(self.bag.term, self.counted[self.bag.sentence], self.n_terms)
        return np.log((self.counted.sum() + 1) / (holders + 0.5))

    @cached_property
    def term_vectors(self) -> np.ndarray:
        """Each sentence as a unit vector of rarity-weighted terms: one value per row of `bag`."""
        values = self.rarity[self.bag.term]
        return values / np.sqrt(np.bincount(self.bag.sentence, values * values))[self.bag.sentence]

    @cached_property
    def source_counts(self) -> np.ndarray:
        """For each content term, how many sources use it."""
        cells = np.sort(self.bag.term * self.n_sources + self.source[self.bag.sentence])
        return np.bincount(cells[run_starts(cells)] // self.n_sources, minlength=self.n_terms)

    @cached_property
    def structure(self) -> Structure:
        """Each sentence's page, section, speaker and time."""
        return Structure(self)

    @property
    def speakers(self) -> list[str | None]:
        """Who says each sentence, in the sources that are transcripts."""
        return self.structure.speakers
