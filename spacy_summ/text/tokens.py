"""A Doc's tokens as arrays. Each distinct word is described once and remembered."""

import re
import struct
import unicodedata
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, product
from typing import Any

import numpy as np
import Stemmer
from spacy.attrs import IDX, LENGTH, ORTH, SENT_START, SPACY
from spacy.strings import get_string_id
from spacy.tokens import Doc
from spacy.util import get_lang_class

from ..lang.rules import rules_for

# Bit flags of a token.
WORD, SPACE, LINE_BREAK, BLANK_LINE, STOP, CAPITAL, DIGIT, QUOTE = (1 << bit for bit in range(8))
FIRST_PERSON, NEGATION, NEGATIVE, POSITIVE, FILLER, ASKING, ARTICLE, CONTRAST, PRONOUN = (
    1 << bit for bit in range(8, 17)
)
REPORTING, RELATIVE_TIME, LISTING = (1 << bit for bit in range(17, 20))
_LISTS = {
    "first_person": FIRST_PERSON,
    "negation": NEGATION,
    "negative": NEGATIVE,
    "positive": POSITIVE,
    "filler": FILLER,
    "asking": ASKING,
    "articles": ARTICLE,
    "contrast": CONTRAST,
    "pronouns": PRONOUN,
    "reporting": REPORTING,
    "relative_time": RELATIVE_TIME,
    "listing": LISTING,
}
_QUOTES = frozenset(['"', "`", "``", "''", *"“”„«»「」"])
_LINE_BREAK = re.compile("\r\n|[\n\r\v\x85\u2028]")
_ALPHANUMERIC = re.compile(r"[^\W_]")
_QUESTION_LABEL = re.compile(r"(?m)^[ \t]*(Q)\. ")
_ANSWER_LABEL = re.compile(r"(?:\n|[.?!] )[ \t]*(A)\. ")
_ROW = struct.Struct("=3Q")
_REMEMBERED = 100_000


@dataclass(frozen=True)
class Tokens:
    """One row per token."""

    text: str
    lang: str
    start: np.ndarray  # in characters
    end: np.ndarray
    flags: np.ndarray
    lower: np.ndarray  # hash of the lower-cased form
    stem: np.ndarray  # hash of the stem
    sent_start: np.ndarray  # 1, -1, or 0 for unset


class Lexicon:
    """Stems and flags of one language's words."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.known: dict[int, tuple[str, bytes]] = {}
        self.rules = rules = rules_for(lang)
        self.flags: dict[str, int] = {}
        lists = [(get_lang_class(lang).Defaults.stop_words, STOP)]
        for words, flag in lists + [(rules.word_list(name), flag) for name, flag in _LISTS.items()]:
            for clitic, word in product(("", *rules.word_list("clitics")), words):
                word = rules.respell(clitic + word)
                self.flags[word] = self.flags.get(word, 0) | flag

    def stem(self, words: list[str]) -> list[str]:
        try:
            # A stemmer is cheap to make and cannot be shared between threads.
            return Stemmer.Stemmer("no" if self.lang in ("nb", "nn") else self.lang, 0).stemWords(words)
        except KeyError:
            return words

    def look_up(self, doc: Doc, orths: list[int]) -> tuple[tuple[str, ...], np.ndarray]:
        """Each word's text, and a row of its flags, lower-case hash and stem hash."""
        if len(self.known) > _REMEMBERED:
            self.known = {}
        known = self.known
        entries: list[Any] = list(map(known.get, orths))
        if missing := [place for place, entry in enumerate(entries) if entry is None]:
            strings = doc.vocab.strings
            words = [strings[orths[place]] for place in missing]
            lowers = [word.lower() if word.isascii() else _plain_lower(word) for word in words]
            if self.rules.spellings:
                lowers = list(map(self.rules.respell, lowers))
            for place, word, lower, stem in zip(missing, words, lowers, self.stem(lowers), strict=True):
                row = _ROW.pack(self._flags(word, lower), get_string_id(lower), get_string_id(stem))
                entries[place] = known[orths[place]] = word, row
        texts, rows = zip(*entries, strict=True) if entries else ((), ())
        return texts, np.frombuffer(b"".join(rows), dtype=np.uint64).reshape(-1, 3)

    def _flags(self, word: str, lower: str) -> int:
        if word.isalnum() or _ALPHANUMERIC.search(word):
            shape = CAPITAL if word[0].isupper() else DIGIT if word[0].isdigit() else 0
            return WORD | shape | self.flags.get(lower, 0)
        if word.isspace():
            breaks = len(_LINE_BREAK.findall(word)) + 2 * ("\f" in word or "\u2029" in word)
            return SPACE | (BLANK_LINE if breaks > 1 else LINE_BREAK if breaks else 0)
        return QUOTE if word in _QUOTES else 0


def _plain_lower(word: str) -> str:
    return unicodedata.normalize("NFKC", word).lower().replace("’", "'")


@cache
def lexicon_for(lang: str) -> Lexicon:
    return Lexicon(lang)


def read_tokens(doc: Doc) -> Tokens:
    """Describe every token of `doc`."""
    lang = doc.lang_ or "xx"
    array = doc.to_array([ORTH, IDX, LENGTH, SPACY, SENT_START]).reshape(-1, 5).T.copy()
    start, length, spaced, sent_start = array[1:].view(np.int64)
    orths, kind = np.unique(array[0], return_inverse=True)
    words, rows = lexicon_for(lang).look_up(doc, orths.tolist())
    # Doc.text makes a Token for every token, which takes several times as long.
    pieces = np.array([*words, "", " "], dtype=object)
    text = "".join(pieces[np.column_stack([kind, len(words) + spaced]).ravel()].tolist())
    flags = rows[:, 0].astype(np.uint32)[kind]
    if "Q. " in text:
        for letter in start.searchsorted(_answer_labels(text)).tolist():
            flags[letter : start.searchsorted(start[letter] + len("Q."))] = SPACE
    return Tokens(text, lang, start, start + length, flags, rows[:, 1][kind], rows[:, 2][kind], sent_start)


def _answer_labels(text: str) -> list[int]:
    """Where "Q." and its "A." stand. They count as white space, and so are part of no sentence."""
    questions = [match.start(1) for match in _QUESTION_LABEL.finditer(text)]
    answers = (_ANSWER_LABEL.search(text, start, end) for start, end in pairwise([*questions, len(text)]))
    pairs = zip(questions, answers, strict=True)
    return [place for question, answer in pairs if answer for place in (question, answer.start(1))]
