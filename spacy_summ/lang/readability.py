"""Whether a sentence can stand alone. The rules of each language are data; see `language.py`."""

import re
from functools import cached_property

import numpy as np

from ..text.arrays import running_total
from ..text.layout import DATELINE, LIST_MARKER
from ..text.speakers import SPEAKER
from ..text.table import Table
from ..text.tokens import FILLER, FIRST_PERSON, PRONOUN, QUOTE, WORD
from .rules import rules_for

# The sentence before cures these flaws.
DANGLING = frozenset({"pronoun", "connective", "attribution"})
EMPTY = frozenset({"dateline", "boilerplate", "filler"})
_END_MARKS = tuple(".!?。！？؟।۔։።")
_CLOSERS = "\"'’”»«“)]」 "
_ENDINGS = frozenset([*_END_MARKS, *_CLOSERS])
_QUOTE_MARK = re.compile(r"""``|''|["“”„«»「」]""")
_OPENS_QUOTE = ("``", "''", '"', "“", "„", "«", "「")
_INCHES = re.compile(r'^[^"]*\d"')
_NAME = re.compile(r"[A-Z]\w")
_THIN_WORDS = 13
_THIN_WORDS_WITH_NAMES = 10
_COMMON_OPENER = re.compile(r"\W*\w+")


class Readability:
    """Names each sentence's flaw, on demand."""

    def __init__(self, table: Table, genre: str) -> None:
        self.table = table
        self.genre = genre
        self.rules = rules_for(table.lang)
        self._flaws: dict[int, str | None] = {}

    def flaw(self, index: int) -> str | None:
        """What keeps a sentence from standing alone, or None."""
        if index not in self._flaws:
            text = self.table.sentence_text(index)
            label = (SPEAKER if self.table.speakers[index] else LIST_MARKER).match(text)
            body = text[label.end() :] if label else text
            self._flaws[index] = self._unfit(index, body, bool(label)) or self._dangling(index, body)
        return self._flaws[index]

    def context(self, index: int) -> list[int] | None:
        """The sentences just before that it needs, in order, or None if nothing mends it."""
        needed: list[int] = []
        while (flaw := self.flaw(index)) is not None:
            if flaw not in DANGLING or len(needed) == 3 or not self.table.rank[index]:
                return None
            index -= 1
            needed.insert(0, index)
        return needed

    def _unfit(self, index: int, text: str, labelled: bool) -> str | None:
        table = self.table
        if self.genre == "talk":
            spoken, content = self._spoken_words
            return "filler" if spoken[index] < (3 if content[index] else 6) else None
        if table.bag.offsets[index] == table.bag.offsets[index + 1] or not text:
            return "fragment"
        if self.rules.pattern("boilerplate").match(text):
            return "boilerplate"
        closed = text.rstrip(_CLOSERS)
        # A question, like a colon, promises what comes next.
        if text.endswith((":", "：", "?", "？", "؟")) or self.rules.pattern("lead_in").match(text):
            return "lead-in"
        if self.genre == "reviews":
            unfinished = closed.endswith(",") or text[0] in ",.)" or text.count("(") != text.count(")")
            return "fragment" if unfinished or table.words[index] < 3 else None
        if table.rank[index] < 3 and DATELINE.fullmatch(text):
            return "dateline"
        if any(map(text.lower().__contains__, self.rules.boilerplate)):
            return "boilerplate"
        punctuated, capitalised = self._habits
        if (
            table.words[index] < 4
            or (punctuated and not labelled and (not closed.endswith(_END_MARKS) or closed.endswith("..")))
            or (capitalised and (text[0].islower() or text[0] in ",.;)_-"))
            or text.count("(") != text.count(")")
            or (text[0] in "([" and text[-1] in ")]")
        ):
            return "fragment"
        if self._has_quotes[index] and len(_QUOTE_MARK.findall(text)) % 2 and not _INCHES.search(text):
            return "split quotation"
        return "split quotation" if self._inside_quotation[index] else None

    def _dangling(self, index: int, text: str) -> str | None:
        if self.genre == "talk":
            return None
        rules = self.rules
        words = text.lstrip("\"'`“‘„«( ")
        words = words[:1].upper() + words[1:]
        if rules.pattern("connective").match(words):
            return "connective"
        opens = not self.table.rank[index] and self.table.n_voices == 1
        if rules.pattern("pronoun").match(words) and not opens:
            return "pronoun"
        # In a review or a lone text's first sentence, "it" and "this" have no antecedent to lose.
        if opens or self.genre == "reviews":
            return None
        if rules.pattern("pointer").match(words):
            return "pronoun"
        if self._has_pronoun[index] and rules.pattern("attribution").search(text):
            return "attribution"
        if text.startswith(_OPENS_QUOTE) and text.rstrip(".").endswith(tuple("\"'”»“」")):
            return None if rules.pattern("speech").search(text) else "attribution"
        if self._has_pronoun[index] and (pronoun := rules.pattern("personal").search(text)):
            opener = _COMMON_OPENER.match(text)
            opens_on_name = not self.table.stop[self.table.term[self.table.offsets[index]]]
            before = text[opener.end() if opener else 0 : pronoun.start()]
            # In "the mayor said that he", the speaker is the antecedent.
            if not (opens_on_name or _NAME.search(before) or rules.pattern("speech").search(before)):
                return "pronoun"
        return None

    def leans_back(self, sentences: np.ndarray) -> np.ndarray:
        """Which read better after the one before, as they point back in passing or are very short."""
        if self.genre != "prose":
            return np.zeros(len(sentences), dtype=bool)
        table, backward = self.table, self.rules.pattern("backward")
        names = np.bincount(table.sentence, table.is_name[table.term] & ~table.stop[table.term], len(table))
        thin = table.words < np.where(names < 2, _THIN_WORDS, _THIN_WORDS_WITH_NAMES)
        points = [bool(backward.search(table.sentence_text(index))) for index in sentences.tolist()]
        return thin[sentences] | points

    def substantial(self) -> np.ndarray:
        """False for spoken sentences that are no filler, but too thin or broken for a short summary."""
        table = self.table
        if self.genre != "talk":
            return np.ones(len(table), dtype=bool)
        finished = np.array([table.text[end - 1] in _ENDINGS for end in table.end_char.tolist()])
        fluent = 5 * table.count_flag(FILLER) <= table.words
        return (self._spoken_words[1] > 2) & fluent & (finished | (3 * finished.sum() < len(table)))

    @cached_property
    def _spoken_words(self) -> tuple[np.ndarray, np.ndarray]:
        """Each sentence's words other than fillers, and its content words. A speaker's label has neither."""
        table = self.table
        starts = table.start_char.tolist()
        after_label = np.array(
            [match.end() if (match := SPEAKER.match(table.text, at)) else at for at in starts]
        )
        said = (table.tokens.start[table.token] >= after_label[table.sentence]) & (table.flags & FILLER == 0)
        content = said & ~table.stop[table.term]
        return np.bincount(table.sentence, said, len(table)), np.bincount(table.sentence, content, len(table))

    @cached_property
    def _has_quotes(self) -> np.ndarray:
        marks = running_total(self.table.tokens.flags & QUOTE > 0)
        return marks[self.table.end] > marks[self.table.start]

    @cached_property
    def _has_pronoun(self) -> np.ndarray:
        """Spares most sentences the patterns that search all of their text."""
        return self.table.count_flag(PRONOUN) > 0

    @cached_property
    def _habits(self) -> tuple[bool, bool]:
        """Whether most sentences end in a stop, and start with a capital. If not, lacking one is no flaw."""
        table = self.table
        step = max(1, len(table) // 24)
        bounds = list(zip(table.start_char[::step].tolist(), table.end_char[::step].tolist(), strict=True))
        stops = sum(table.text[start:end].rstrip(_CLOSERS).endswith(_END_MARKS) for start, end in bounds)
        lower = sum(table.text[start].islower() for start, _ in bounds)
        return 3 * stops >= len(bounds), 3 * lower < len(bounds)

    @cached_property
    def _inside_quotation(self) -> np.ndarray:
        """Sentences in the middle of a quotation, which have no mark of their own."""
        table = self.table
        unquoted = np.bincount(table.sentence[~table.quoted], minlength=len(table))
        speaks = table.count_flag(FIRST_PERSON) > 0
        return (unquoted == 0) & speaks & (table.tokens.flags[table.start] & WORD > 0)
