"""Which language a text is in."""

import re
from collections.abc import Sequence
from functools import cache

import pycld2
from spacy.util import get_lang_class

_SAMPLE = 20_000
_OWN_TOKENIZER = ("ja", "ko", "th", "vi")
_SPACY_CODES = {"iw": "he", "no": "nb", "zh-Hant": "zh"}
# The detector raises on control characters and noncharacters.
_NOT_TEXT = re.compile(r"[^\w.,'’\u0300-\u1fff]+")
_HAN = re.compile(r"[\u4e00-\u9fff]")


def detect_language(texts: Sequence[str]) -> str:
    """The spaCy code of the texts' main language, or "en" when unsure."""
    texts = texts[:: max(1, len(texts) // 100)]
    sample = _NOT_TEXT.sub(" ", " ".join(text[: _SAMPLE // len(texts)] for text in texts))
    reliable, _, ((_, code, share, _), *others) = pycld2.detect(sample, isPlainText=True)
    if not reliable:
        # A short Chinese text is never reliable, and English would take it for one word.
        return "zh" if len(_HAN.findall(sample)) > len(sample) / 2 else "en"
    # Dishes, brands and names can outvote the few words of a short English review.
    if any(other == "en" and 2 * part >= share for _, other, part, _ in others):
        return "en"
    return _usable(_SPACY_CODES.get(code, code))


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
