"""Sentence bounds: the layout's breaks, then sentencex within each block, with its known slips mended."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
import sentencex

from ..lang.rules import UNSPACED, rules_for
from ..source import Mark
from .arrays import running_total
from .layout import layout_breaks, turn_labels
from .tokens import SPACE, STOP, WORD, Tokens, lexicon_for

MAX_WORDS = 120
_PIECE_WORDS = 30
_WINDOW = 20_000  # characters
_CONTEXT = 40  # characters on each side of a stop
# sentencex ends no sentence between two quotation marks or brackets. These only look like one.
_FALSE_OPENER = re.compile(
    r"""['‘`<(](?:(?<=<)|(?<=[:;]\()|(?<=[:;]-\()|(?<![\w'`.,!?].)(?<!\()(?=\w)"""
    r"""(?!(?:[^'’]|(?<=\w)['’](?=\w)){1,600}(?<=[.,!?])['’]))"""
)
_INCHES = re.compile(r'(?<=\d)"')
_OPENING_QUOTE = re.compile(r'(?<!\S)"')
_NOTE_NUMBER = re.compile(
    r"""(\.["”]?)((?:(?<=[^\W\dA-Z]{2}\.)|(?<=[)\]%]\.)|(?<=["”]))\d{1,3}(?:[,–-]\d{1,3})*"""
    r"""|[⁰¹²³⁴-⁹][⁰¹²³⁴-⁹,˒⁻–-]{0,20}|(?:\[[\d, –-]{1,20}\]){1,9}|[†‡*]{1,2})(?= +["“]?[^\W\d_a-z])"""
)
_AFTER_BRACKET = re.compile(r"[(\[][^()\[\]]*[.!?][)\]]\s+(?=\S)")
_STOP_OR_ENCLOSER = re.compile(r"""([.!?]+) +(?=["“`]*\w)|``|''|["“”«»()]""")
_ORDINAL = re.compile(r"(?:^|\s)[^\W\d_]{1,5} \d\d?\.$")
_ITEM_NUMBER = re.compile(r"(?:#+ )?(?:\d{1,3}\.)+|[a-zA-Z]\.|[ivxIVX]{2,4}\.")
_DOTTED = re.compile(r"\w\.\w{1,4}$")
_INITIALS = re.compile(r"(?:[A-Z]\.)+[A-Z]")
_FIRST_WORD = re.compile(r"[^\W\d_]*")
_LATIN = r"[\dA-Za-zÀ-ÖØ-öø-ɏ]"
_INSIDE_LATIN_WORD = re.compile(rf"(?<={_LATIN}){_LATIN}|(?<=\d)[.,:](?=\d)|(?<=\d[.,:])\d")
# Thai has no full stop. A space ends a sentence, but also sets off names, figures and joined clauses.
_THAI_GAP = re.compile(
    "(?<=[ก-ฮะ-ๅ็-์])(?<!ว่า)(?<!คือ)(?<!เช่น)(?<!ได้แก่) +(?=[ก-ฮเ-ไ])(?!และ|หรือ|ซึ่ง|ที่|เพื่อ|โดย|เช่น|ได้แก่)"
)
_THAI_LETTERS = 30  # the fewest in a sentence


def word_starts(tokens: Tokens) -> np.ndarray:
    """True for each token that begins a word of the budget."""
    solid = tokens.flags & SPACE == 0
    if tokens.lang in UNSPACED:
        # Chinese's tokenizer splits "ipv6" and "3.75" into characters, and a cut there would alter them.
        inner = [match.start() for match in _INSIDE_LATIN_WORD.finditer(tokens.text)]
        return solid & ~np.isin(tokens.start, inner)
    starts = solid.copy()
    starts[1:] &= ~solid[:-1] | (tokens.start[1:] > tokens.end[:-1])
    return starts


def segment(
    tokens: Tokens, source_starts: np.ndarray, marks: Mapping[int, Sequence[Mark]]
) -> tuple[np.ndarray, np.ndarray]:
    """The first and one past the last token of each sentence, without outer whitespace."""
    solid = np.flatnonzero(tokens.flags & SPACE == 0)
    if not len(solid):
        return solid, solid
    labels = turn_labels(tokens, source_starts, marks)
    breaks = layout_breaks(tokens, source_starts, marks, labels)
    # Counted among solid tokens from here. A break inside a token moves to that token's own start.
    ends = tokens.end[solid]
    first = [ends.searchsorted(breaks, "right"), np.flatnonzero(tokens.sent_start[solid] == 1)]
    # An earlier component that decided on most tokens has split the text already.
    if 2 * np.count_nonzero(tokens.sent_start[1:]) < len(tokens.sent_start):
        blocks = [(labels.get(start, start), end) for start, end in pairwise([*breaks, len(tokens.text)])]
        starts = np.fromiter(_Splitter(tokens.text, tokens.lang).starts(blocks), dtype=int)
        starts = starts[starts < ends[-1]]
        found = ends.searchsorted(starts, "right")
        # Where a tokenizer left "bag!It" whole, a cut would give a word to the wrong sentence.
        first.append(found[(tokens.start[solid[found]] >= starts) | (tokens.flags[solid[found]] & WORD == 0)])
    chosen = np.unique(np.concatenate(first))
    chosen = _split_long(tokens, solid, chosen[chosen < len(solid)])
    return solid[chosen], solid[np.append(chosen[1:], len(solid)) - 1] + 1


class _Splitter:
    """Finds the sentences that start inside a text's blocks."""

    def __init__(self, text: str, lang: str) -> None:
        self.text, self.lang = text, lang
        self.rules = rules_for(lang)
        self.flags = lexicon_for(lang).flags

    def starts(self, blocks: list[tuple[int, int]]) -> Iterator[int]:
        masked = _mask(self.text)
        for offset, end in blocks:
            block = masked[offset:end].strip()
            if '"' in block and not _OPENING_QUOTE.search(block):
                block = _INCHES.sub("″", block)
            offset, at = masked.find(block[:1], offset), 0
            before = ""
            for piece in _pieces(block, self.lang):
                if not (piece := piece.strip()):
                    continue
                at = max(at, block.find(piece, at))
                if before and not self._continues(before, piece):
                    yield offset + at
                if piece[0] in "([" or ". " in piece or "! " in piece or "? " in piece:
                    yield from (offset + at + inner for inner in self._missed_starts(piece))
                at += len(piece)
                before = piece
            if self.lang in UNSPACED:
                yield from _thai_starts(self.text, offset, end)

    def _continues(self, before: str, piece: str) -> bool:
        """Whether the mark that ends `before` belongs to an abbreviation, a number or a quotation."""
        rules = self.rules
        if piece[0] in ",;" or (len(piece) < 4 and not any(map(str.isalnum, piece))):
            return True
        if before[-1] != ".":
            # "et al. [4] found"
            return before[-1] == "]" and not (
                self._opens(piece) if " al. [" in before[-24:] else piece[0].isupper()
            )
        if _ITEM_NUMBER.fullmatch(before):
            return True
        if rules.pattern("continues").search(f"{before[-5:]}\n{piece[:12]}"):
            return True
        last = before[-24:-1].rstrip().rpartition(" ")[2].lstrip("(\"'`“")
        if last.lower() in rules.word_list("abbreviations"):
            return True
        if piece[0].islower():
            if last.lower() in rules.word_list("final_abbreviations") or _DOTTED.search(last):
                return True
        elif last in rules.word_list("titles") or _INITIALS.fullmatch(last):
            return (
                piece[0].isupper() and not self._opens(piece) and not self._ends_on_name(before[-_CONTEXT:-1])
            )
        return rules.ordinals and bool(_ORDINAL.search(before[-12:]))

    def _missed_starts(self, piece: str) -> Iterator[int]:
        """Starts after a bracketed sentence, after a word taken for an abbreviation, and in lower case."""
        if (match := _AFTER_BRACKET.match(piece)) and not piece[match.end()].islower():
            yield match.end()
        enclosed = False
        for match in _STOP_OR_ENCLOSER.finditer(piece):
            if not match[1]:
                enclosed = not enclosed
            elif not enclosed:
                before = piece[max(0, match.start() - _CONTEXT) : match.start()]
                if self._ends(before, match[1], piece[match.end() : match.end() + _CONTEXT]):
                    yield match.end()

    def _ends(self, before: str, stop: str, after: str) -> bool:
        """Whether a stop that sentencex passed over ends a sentence."""
        words = self.rules.word_list
        last = before.rpartition(" ")[2].rpartition("/")[2]
        if stop[0] != ".":
            # "Yahoo! said" is a name.
            return after[0].islower() and (stop != "!" or not last.istitle())
        if stop == "." and last in words("plain_words"):
            return True
        if stop != "." or not after.lstrip('"“`')[:1].isupper():
            return False
        if last.lower() in words("final_abbreviations"):
            is_subject = self.rules.pattern("after_company").match(f"{last}. {after}")
            return not after[0].isalpha() or self._opens(after) or bool(is_subject)
        return last in words("sentence_enders") or self._ends_on_name(before)

    def _opens(self, text: str) -> bool:
        """Whether the first word owes its capital to the start of a sentence, as "The" does."""
        word = _FIRST_WORD.findall(text[:24])[0]
        return bool(self.flags.get(word.lower(), 0) & STOP) and (word.istitle() and text[1:2] != ".")

    def _ends_on_name(self, before: str) -> bool:
        """As in "Hun Sen.", a stop follows a name, not a title, if the text also has it without the stop."""
        words = tuple(before.split()[-2:])
        return bool(words) and words[-1] in self.rules.word_list("titles") and words in self._names

    @cached_property
    def _names(self) -> set[tuple[str, ...]]:
        pattern = rf" (?:{'|'.join(sorted(self.rules.word_list('titles')))})(?![\w.])"
        spans = (match.span() for match in re.finditer(pattern, self.text))
        pairs = (tuple(self.text[max(0, start - 24) : end].split()[-2:]) for start, end in spans)
        return {pair for pair in pairs if pair[0].istitle()}


def _pieces(block: str, lang: str) -> list[str]:
    """sentencex's sentences, a window at a time: it takes quadratic time on text without spaces."""
    pieces: list[str] = []
    at = 0
    while len(block) - at > _WINDOW:
        found = sentencex.segment(lang, block[at : at + _WINDOW])
        # The window may have cut the last one short.
        pieces += found[:-1] or found
        at += _WINDOW - (len(found[-1]) if len(found) > 1 else 0)
    return pieces + sentencex.segment(lang, block[at:])


def _mask(text: str) -> str:
    """The text at its own length, without what misleads sentencex."""
    for line_break in "\n\r\v\x85\u2028":
        text = text.replace(line_break, " ")
    text = _FALSE_OPENER.sub("′", text)
    return _NOTE_NUMBER.sub(lambda match: match[1] + " " * len(match[2]), text)


def _thai_starts(text: str, start: int, end: int) -> Iterator[int]:
    for match in _THAI_GAP.finditer(text, start, end):
        if min(match.start() - start, end - match.end()) >= _THAI_LETTERS:
            yield (start := match.end())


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
