"""Which language a text is in."""

import re
import runpy
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import gcld3
from spacy.util import get_lang_class

from ..encoders.static import vectors_for
from ..text.table import hashed_stems
from .rules import UNSPACED

# CLD3 gives a mixed text any language, so pieces from all over the input vote.
_PIECES = 15
_PIECE_CHARACTERS = 300
# A piece of up to this many words needs two signs of another language: stop words or accented words.
_FEW_WORDS = 8
_ENGLISH_SHARE = 0.75  # of the words
_OWN_TOKENIZER = ("ja", "ko", "th", "vi")
_SPACY_CODES = {"iw": "he", "no": "nb", "fil": "tl", "ku": "kmr", "ms": "id"}
# What CLD3 answers, and the related language that it often or always is. Their stop words tell them apart.
_RELATIVES = {"bs": "hr", "am": "ti", "ne": "sa", "st": "tn", "ny": "lg", "ky": "tt"}
# CLD3 calls much Indonesian Malay, and spaCy gives both the same stop words. Indonesian has none of these.
_MALAY = re.compile(
    r"\b(?:kerana|iaitu|bahawa|sahaja|mahu|berbeza|selepas|semasa|sebarang|cuba|sila|nombor|tarikh|peratus"
    r"|syarikat|maklumat|telefon|sama ada)\b"
)
_PIECES_A_MALAY_WORD = 4
_NOT_TEXT = re.compile(r"(?:[^\w'’\u0300-\u1fff]|[\d_])+")
_PAST_LATIN = re.compile(r"[\u0370-\u1dff\u2e80-\U0003ffff]")


def detect_language(texts: Sequence[str]) -> str:
    """The spaCy code of the texts' main language, or "en" when unsure."""
    pieces = _sample(texts)
    detector = gcld3.NNetLanguageIdentifier(min_num_bytes=0, max_num_bytes=4 * _PIECE_CHARACTERS)
    votes: Counter[str] = Counter()
    for piece in pieces:
        votes[_language_of(piece, detector)] += len(piece)
    code = votes.most_common(1)[0][0] if votes else "en"
    if code == "id" and _PIECES_A_MALAY_WORD * len(_MALAY.findall(" ".join(pieces).lower())) >= len(pieces):
        code = "ms"
    return _usable(code)


def _sample(texts: Sequence[str]) -> list[str]:
    """Evenly spaced pieces, of letters only. Short texts are joined, and long ones give their opening."""
    texts = texts[:: max(1, len(texts) // 100)]
    text = " ".join(text[: 5 * _PIECES * _PIECE_CHARACTERS // len(texts)] for text in texts)
    step = max(_PIECE_CHARACTERS, len(text) // _PIECES)
    pieces = (text[start : start + _PIECE_CHARACTERS] for start in range(0, len(text), step))
    return [letters for piece in pieces if (letters := _NOT_TEXT.sub(" ", piece).strip())]


def _language_of(piece: str, detector: gcld3.NNetLanguageIdentifier) -> str:
    """CLD3's answer, checked against stop words: it takes names, dishes and brands for other languages."""
    if other_script := 3 * len(_PAST_LATIN.findall(piece)) > len(piece):
        piece = re.sub("[A-Za-z]+", " ", piece)
    found = detector.FindLanguage(piece)
    words = piece.lower().split()

    def stop_words(code: str) -> int:
        return sum(map(_stop_words(code).__contains__, words))

    code = _SPACY_CODES.get(found.language, found.language)
    if code in _RELATIVES:
        code = max(code, _RELATIVES[code], key=stop_words)
    if other_script:
        return code
    if code == "en" or code in UNSPACED or _is_english(words):
        return "en"
    lead = stop_words(code) - stop_words("en")
    if len(words) > _FEW_WORDS:
        return code if lead > 0 or (found.is_reliable and (lead == 0 or not _stop_words(code))) else "en"
    accented = sum(not word.isascii() for word in words)
    return code if lead >= 0 and lead + accented > 1 else "en"


def _is_english(words: list[str]) -> bool:
    """Whether nearly all are ordinary English words. Repetition and terse reviews mislead CLD3."""
    vectors = vectors_for("en")
    assert vectors is not None
    return bool(vectors.is_common(hashed_stems("en", words)).mean() > _ENGLISH_SHARE)


@cache
def _stop_words(code: str) -> frozenset[str]:
    """Read from spaCy's file: importing a language compiles its tokenizer's rules, which is slow."""
    file = files("spacy.lang") / code / "stop_words.py"
    return frozenset(runpy.run_path(str(file))["STOP_WORDS"] if file.is_file() else ())


@cache
def _usable(code: str) -> str:
    try:
        language = get_lang_class(code)
        if code in _OWN_TOKENIZER:
            language()
    except ImportError:
        # spaCy lacks the language or its tokenizer. Chinese's splits any unspaced script into characters.
        return "zh" if code in ("ja", "th") else "xx"
    return code
