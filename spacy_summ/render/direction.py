"""Which way a text runs. Browsers go by its first letter, which a Latin brand name misleads."""

import re

_RIGHT_TO_LEFT_WORD = re.compile(r"[\u05d0-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+")
_OTHER_WORD = re.compile(r"[^\W\d_\u05d0-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+")
# Arabic and Hebrew borrow Latin words far more often than the reverse.
_FOREIGN_WORDS_PER_OWN = 2


def direction(text: str, around: str = "ltr") -> str:
    """Give "rtl" or "ltr". Within right-to-left text, one such word settles it."""
    if text.isascii() or not (own := len(_RIGHT_TO_LEFT_WORD.findall(text))):
        return "ltr"
    if around == "rtl" or len(_OTHER_WORD.findall(text)) <= _FOREIGN_WORDS_PER_OWN * own:
        return "rtl"
    return "ltr"
