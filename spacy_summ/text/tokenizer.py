"""A guard around a language's own tokenizer: linear time on any text, and a working cache."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from spacy.attrs import IDX, LENGTH, NORM, ORTH, SPACY
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.util import compile_infix_regex, compile_prefix_regex, compile_suffix_regex

from ..source import check_text

MAX_CHARACTERS = 50_000_000
_CACHE_SIZE = 200_000
# Without a space: over 200 characters, or 40 marks in a row.
_LONG_RUN = re.compile(r"(?<!\S)(?=\S{40})(\S{201,}|\S*?[^\w\s]{40}\S*)( ?)")
# A stop that spaCy leaves inside a token: "bag!It", "TV.The", and before a note's number, "salt.12".
_GLUED = re.compile(
    r"""[.!?؟।](?!\s)(?:
        (?<!\.)(?=[^\W\d_a-z])
      | (?:(?<=\w[A-Z]\.)|(?<=[^\n][\d)'"’”]\.)|(?<=\w[ ]\.))(?=[A-Z][a-z]|I[\s'’])
      | (?<=[ء-ي]{2}\.)(?=[ء-ي])
      | (?<=[a-z]{3}\.)(?=\[\d|[\d⁰¹²³⁴-⁹][\d⁰¹²³⁴-⁹,–-]{0,20}\s)
    )(?!\S{0,80}[/@=])""",
    re.VERBOSE,
)
_PIECE = re.compile(r"\w{1,64}|\W{1,64}")


def check_length(length: int, limit: int) -> None:
    """Refuse an input past the limit."""
    if length > limit:
        raise ValueError(
            f"The input has {length:,} characters, and this pipeline's limit (nlp.max_length) is {limit:,}. "
            "Summarize it in parts, or raise the limit if you have the memory."
        )


class GuardedTokenizer:
    """Gives the wrapped tokenizer's tokens, except at glued stops and in long runs that would stall it."""

    wrapped: Any
    _seen: set[str]

    def __init__(self, wrapped: Any) -> None:
        vars(self).update(wrapped=wrapped, _seen=set())
        if isinstance(wrapped, Tokenizer):
            wrapped.max_cache_size = _CACHE_SIZE

    def __call__(self, text: str) -> Doc:
        check_text(text, "The text")
        if not isinstance(self.wrapped, Tokenizer):
            return self.wrapped(text)
        unseen = set(text.split()) - self._seen
        long = {chunk for chunk in unseen if len(chunk) >= 40}
        if len(self._seen) < _CACHE_SIZE and not self.wrapped.vocab.in_memory_zone:
            self._fill_cache(unseen - long)
        if long and _would_stall(text):
            return _around_long_runs(self.wrapped, text)
        return _apart_at_stops(self.wrapped, text)

    def _fill_cache(self, unseen: set[str]) -> None:
        # spaCy stops caching for the rest of a text at its first special case ("don't", "Mr."), and so
        # splits most words anew each time. Short calls without those put them in its cache.
        self._seen.update(unseen)
        rules = self.wrapped.rules
        chunks = [chunk for chunk in unseen if chunk not in rules and "'" not in chunk and "’" not in chunk]
        for start in range(0, len(chunks), 16):
            self.wrapped(" ".join(chunks[start : start + 16]))

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        return map(self, texts)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.wrapped, name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self.wrapped, name, value)

    def __reduce__(self) -> tuple[Any, ...]:
        return GuardedTokenizer, (self.wrapped,)


def tokenize(nlp: Language, text: str) -> Doc:
    """Tokenize safely with any pipeline, guarded or not."""
    check_length(len(text), nlp.max_length)
    if not isinstance(nlp.tokenizer, Tokenizer):
        return nlp.make_doc(text)
    return (_around_long_runs if _would_stall(text) else _apart_at_stops)(nlp.tokenizer, text)


def _apart_at_stops(tokenizer: Tokenizer, text: str) -> Doc:
    """Tokenize as if a space followed each glued stop, so that a sentence can start there."""
    cuts = [match.end() for match in _GLUED.finditer(text)]
    if not cuts:
        return tokenizer(text)
    doc = tokenizer(" ".join(text[start:end] for start, end in pairwise([0, *cuts, len(text)])))
    orths, norms, spaces, starts, lengths = doc.to_array([ORTH, NORM, SPACY, IDX, LENGTH]).T.copy()
    del doc  # Two Docs at once would double the peak of memory.
    spaces[(starts + lengths).astype(int).searchsorted(np.arange(len(cuts)) + cuts)] = 0
    joined = Doc(tokenizer.vocab, words=orths.tolist(), spaces=spaces.astype(bool).tolist())
    return joined.from_array([NORM], norms)


def _would_stall(text: str) -> bool:
    """spaCy strips a run's affixes in quadratic time. A few rulers or links cost too little to matter."""
    return sum(len(match[1]) ** 2 for match in _LONG_RUN.finditer(text)) > 1_000_000 + 10 * len(text)


def _around_long_runs(tokenizer: Tokenizer, text: str) -> Doc:
    """Cut long runs by one regular expression, and leave the rest to the tokenizer."""
    words: list[str] = []
    spaces: list[bool] = []
    norms: list[int] = []
    parts = [*_LONG_RUN.split(text), "", ""]
    for plain, run, space in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        for token in tokenizer(plain):
            words.append(token.text)
            spaces.append(bool(token.whitespace_))
            norms.append(token.norm)
        if pieces := _PIECE.findall(run):
            words += pieces
            norms += [0] * len(pieces)
            spaces += [False] * (len(pieces) - 1) + [bool(space)]
    column: Any = np.array(norms, dtype=np.uint64)
    return Doc(tokenizer.vocab, words=words, spaces=spaces).from_array([NORM], column)


def make_english_tokenizer() -> Callable[[Language], Tokenizer]:
    """The English presets' tokenizer: spaCy's own tokens in less time."""
    return _english_tokenizer


def _english_tokenizer(nlp: Language) -> Tokenizer:
    usual: Any = nlp.Defaults
    # spaCy tries some hundred patterns at each letter of a new word. In English no suffix starts between
    # two letters and no infix on one, so a first test passes over most places.
    suffixes = f"(?!(?<=[a-zA-Z])[a-zA-Z])(?:{'|'.join(usual.suffixes)})"
    infixes = f"(?=[^a-zA-Z])(?:{'|'.join(usual.infixes)})"
    return Tokenizer(
        nlp.vocab,
        rules=usual.tokenizer_exceptions,
        prefix_search=compile_prefix_regex(usual.prefixes).search,
        suffix_search=compile_suffix_regex([suffixes]).search,
        infix_finditer=compile_infix_regex([infixes]).finditer,
        token_match=re.compile(r"[a-zA-Z]+$").match,  # a plain word needs no pattern at all
        url_match=usual.url_match,
    )


def make_guard() -> Callable[[Language], Language]:
    """The presets' `after_creation` callback. Unlike `nlp.max_length`, it survives saving."""
    return _guard


def _guard(nlp: Language) -> Language:
    nlp.tokenizer = GuardedTokenizer(nlp.tokenizer)
    nlp.max_length = MAX_CHARACTERS
    return nlp
