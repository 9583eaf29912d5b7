"""Sentence bounds: the layout's breaks, then sentencex within each block, with its known slips mended."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import sentencex

from ..lang.rules import UNSPACED, Rules, rules_for
from .arrays import running_total
from .layout import layout_breaks
from .tokens import SPACE, WORD, Tokens

MAX_WORDS = 120
_PIECE_WORDS = 30
_BREAKS_TO_SPACES = str.maketrans("\n\r\v\x85\u2028", "     ")
_INCHES = re.compile(r'(?<=\d)"')
_OPENING_QUOTE = re.compile(r'(?<!\S)"')
_AFTER_BRACKET = re.compile(r"[(\[][^()\[\]]*[.!?][)\]]\s+(?=\S)")
_EXCLAIMED = re.compile(r"[!?](?<![!?].)([!?]*)\s+(?=[^\W\d_A-Z])")
_ORDINAL = re.compile(r"(?:^|\s)[^\W\d_]{1,5} \d\d?\.$")
_ITEM_NUMBER = re.compile(r"(?:#+ )?(?:\d{1,3}\.)+|[a-zA-Z]\.|[ivxIVX]{2,4}\.")
_DOTTED = re.compile(r"\w\.\w{1,4}$")


def word_starts(tokens: Tokens) -> np.ndarray:
    """True for each token that begins a word of the budget."""
    solid = tokens.flags & SPACE == 0
    if tokens.lang in UNSPACED:
        return solid
    starts = solid.copy()
    starts[1:] &= ~solid[:-1] | (tokens.start[1:] > tokens.end[:-1])
    return starts


def segment(tokens: Tokens, source_starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first and one past the last token of each sentence, without outer whitespace."""
    solid = np.flatnonzero(tokens.flags & SPACE == 0)
    if not len(solid):
        return solid, solid
    starts = layout_breaks(tokens, source_starts)
    # An earlier component that decided on most tokens has split the text already.
    if 2 * np.count_nonzero(tokens.sent_start[1:]) < len(tokens.sent_start):
        starts += _sentence_starts(tokens.text, starts, tokens.lang)
    offsets = np.concatenate([starts, tokens.start[tokens.sent_start == 1]])
    # Counted among solid tokens from here. A start inside a token moves to that token's own start.
    first = np.unique(tokens.end[solid].searchsorted(offsets, "right"))
    first = _split_long(tokens, solid, first[first < len(solid)])
    return solid[first], solid[np.append(first[1:], len(solid)) - 1] + 1


def _sentence_starts(text: str, breaks: list[int], lang: str) -> list[int]:
    rules = rules_for(lang)
    starts = []
    for offset, end in pairwise([*breaks, len(text)]):
        block = text[offset:end].rstrip()
        if not block.isprintable():
            block = block.translate(_BREAKS_TO_SPACES)
        if '"' in block and not _OPENING_QUOTE.search(block):
            # sentencex would take everything between two inch marks for one quotation.
            block = _INCHES.sub("″", block)
        at = 0
        before = ""
        for piece in sentencex.segment(lang, block):
            if not (piece := piece.strip()):
                continue
            at = max(at, block.find(piece, at))
            if before and not _continues(before, piece, rules):
                starts.append(offset + at)
            if piece[0] in "([" or "! " in piece or "? " in piece:
                starts += [offset + at + inner for inner in _missed_starts(piece)]
            at += len(piece)
            before = piece
    return starts


def _continues(before: str, piece: str, rules: Rules) -> bool:
    """Whether the mark that ends `before` belongs to an abbreviation, a number or a quotation."""
    if piece[0] in ",;" or (len(piece) < 4 and not any(map(str.isalnum, piece))):
        return True
    if before[-1] != ".":
        return False
    if _ITEM_NUMBER.fullmatch(before):
        return True
    if rules.pattern("continues").search(f"{before[-5:]}\n{piece[:12]}"):
        return True
    last = before[-24:-1].rstrip().rpartition(" ")[2].lstrip("(\"'`“").lower()
    if last in rules.word_list("abbreviations"):
        return True
    if piece[0].islower() and (last in rules.word_list("final_abbreviations") or _DOTTED.search(last)):
        return True
    return rules.ordinals and bool(_ORDINAL.search(before[-12:]))


def _missed_starts(piece: str) -> Iterator[int]:
    """Starts after a bracketed sentence, and after "!" or "?" in lower-case writing."""
    if (match := _AFTER_BRACKET.match(piece)) and not piece[match.end()].islower():
        yield match.end()
    if not any(mark in piece for mark in '"“`«('):
        for match in _EXCLAIMED.finditer(piece):
            word = piece[max(0, match.start() - 24) : match.start()].split()[-1:]
            # "Yahoo! said" is a name.
            if match[1] or not (word and word[0].istitle()) or match[0][0] == "?":
                yield match.end()


def _split_long(tokens: Tokens, solid: np.ndarray, first: np.ndarray) -> np.ndarray:
    """Cut runs of over MAX_WORDS words, at punctuation where there is some."""
    begins = word_starts(tokens)[solid]
    begins[first] = True
    total = running_total(begins)
    bounds = np.append(first, len(solid))
    cuts = [first]
    for run in np.flatnonzero(np.diff(total[bounds]) > MAX_WORDS).tolist():
        words = bounds[run] + np.flatnonzero(begins[bounds[run] : bounds[run + 1]])
        strength = np.zeros(len(words), dtype=int)
        previous = solid[words[1:] - 1]
        for word in np.flatnonzero(tokens.flags[previous] & WORD == 0).tolist():
            mark = tokens.text[tokens.end[previous[word]] - 1]
            strength[word + 1] = 3 if mark in ".!?。！？؟" else 2 if mark in ";:；" else mark in ",，،"
        chosen = []
        at = 0
        while len(words) - at > 2 * _PIECE_WORDS:
            window = strength[at + 8 : at + 2 * _PIECE_WORDS - 4]
            at += 8 + int(window.argmax()) if window.any() else _PIECE_WORDS
            chosen.append(at)
        cuts.append(words[chosen])
    return np.sort(np.concatenate(cuts)) if len(cuts) > 1 else first
