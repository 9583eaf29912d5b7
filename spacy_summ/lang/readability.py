"""Whether a written sentence can stand alone. The rules of each language are data; see `rules.py`."""

import re
from functools import cache, cached_property

import numpy as np

from ..text.arrays import running_total
from ..text.layout import DATELINE, LIST_MARKER
from ..text.lists import find_lead_ins, is_item
from ..text.speakers import SPEAKER
from ..text.table import Query, Table, hashed_stems
from ..text.tokens import FIRST_PERSON, PRONOUN, QUOTE, WORD
from .rules import rules_for

# The sentence before cures these flaws.
DANGLING = frozenset({"pronoun", "connective", "attribution"})
EMPTY = frozenset({"dateline", "boilerplate", "filler"})
CLOSERS = "\"'’”»«“)]」 "
_END_MARKS = tuple(".!?。！？؟।۔։።")
ENDINGS = frozenset([*_END_MARKS, *CLOSERS])
_QUOTE_MARK = re.compile(r"""``|''|["“”„«»「」]""")
_OPENS_QUOTE = ("``", "''", '"', "“", "„", "«", "「")
_INCHES = re.compile(r'^[^"]*\d"')
_NAME = re.compile(r"[A-Z]\w")
_COMMON_OPENER = re.compile(r"\W*\w+")
_LONGEST_CONTEXT = 3  # sentences
_FEWEST_WORDS = 4
_THIN_WORDS, _THIN_WORDS_WITH_NAMES = 13, 10
_HABIT_SAMPLE, _HABIT_SHARE = 24, 1 / 3

_INNER_WORD = re.compile(r"(?<![\w'-])[a-z]{2,}(?![\w'-])")


@cache
def _stems_of_phrases(lang: str, phrases: tuple[str, ...]) -> tuple[np.ndarray, np.ndarray]:
    """For each plain word of the phrases, its phrase's place and its stem."""
    words = [_INNER_WORD.findall(phrase) for phrase in phrases]
    places = np.arange(len(phrases)).repeat(np.array(list(map(len, words)), dtype=int))
    return places, hashed_stems(lang, [word for each in words for word in each])


class Readability:
    """Names each sentence's flaw, on demand. A kind of input with other habits overrides a part."""

    def __init__(self, table: Table, query: Query | None = None) -> None:
        self.table, self.query = table, query
        self.rules = rules_for(table.lang)
        self._flaws: dict[int, str | None] = {}

    def flaw(self, index: int) -> str | None:
        """What keeps a sentence from standing alone, or None."""
        if index not in self._flaws:
            text = self.table.sentence_text(index)
            label = (SPEAKER if self.table.speakers[index] else LIST_MARKER).match(text)
            body = text[label.end() :] if label else text
            self._flaws[index] = self.unfit(index, body, bool(label)) or self.dangling(index, body)
        return self._flaws[index]

    def context(self, index: int) -> list[int] | None:
        """The sentences that it needs, in order, or None if nothing mends it."""
        needed: list[int] = []
        while (flaw := self.flaw(index)) is not None:
            if flaw not in DANGLING or len(needed) == _LONGEST_CONTEXT or not self.table.rank[index]:
                return None
            if lead_ins := self.lead_ins(index):
                return lead_ins + needed
            index -= 1
            needed.insert(0, index)
        return self.lead_ins(index) + needed

    def lead_ins(self, index: int) -> list[int]:
        """What a list item must never be shown without, outermost first."""
        if not is_item(self.table, index) or (lead_in := self._lead_ins.get(index)) is None:
            return []
        return [*self.lead_ins(lead_in), lead_in]

    def unfit(self, index: int, text: str, labelled: bool) -> str | None:
        """A flaw that no context cures. `text` lacks the speaker's label or list marker, if `labelled`."""
        bag = self.table.bag
        if bag.offsets[index] == bag.offsets[index + 1] or not text:
            return "fragment"
        if self.rules.pattern("boilerplate").match(text):
            return "boilerplate"
        # A question, like a colon, promises what comes next.
        if text.endswith((":", "：", "?", "？", "؟")) or self.rules.pattern("lead_in").match(text):
            return "lead-in"
        return self.broken(index, text, labelled)

    def broken(self, index: int, text: str, labelled: bool) -> str | None:
        """What edited prose would not count as a sentence of its own."""
        table = self.table
        if table.rank[index] <= 2 and DATELINE.fullmatch(text):
            return "dateline"
        if self._stock_phrases and self._is_boilerplate(index, text):
            return "boilerplate"
        closed = text.rstrip(CLOSERS)
        punctuated, capitalised = self._habits
        # An item takes its grammar from its lead-in.
        unfinished = not labelled and (
            (punctuated and (not closed.endswith(_END_MARKS) or closed.endswith("..")))
            or (capitalised and (text[0].islower() or text[0] in ",.;)_-"))
        )
        bracketed = text.count("(") != text.count(")") or (text[0] in "([" and text[-1] in ")]")
        if unfinished or bracketed or table.words[index] < _FEWEST_WORDS:
            return "fragment"
        if self._has_quotes[index] and len(_QUOTE_MARK.findall(text)) % 2 and not _INCHES.search(text):
            return "split quotation"
        return "split quotation" if self._inside_quotation[index] else None

    def _is_boilerplate(self, index: int, text: str) -> bool:
        return any(
            phrase in text.lower() and not (phrase in self.rules.footers and self._is_topic(index, phrase))
            for phrase in self._stock_phrases
        )

    def _is_topic(self, index: int, phrase: str) -> bool:
        """Whether a footer's phrase is asked about, or its sentence opens the source or ties in with it."""
        table, bag = self.table, self.table.bag
        if self.query is not None and any(word in self.query.text.lower() for word in phrase.split()[-2:]):
            return True
        first, last = table.source_offsets[table.source[index] :][:2]
        own = bag.term[bag.offsets[index] : bag.offsets[index + 1]]
        in_source = bag.term[bag.offsets[first] : bag.offsets[last]]
        return bool(np.isin(in_source, own).sum() - len(own) >= 2)

    def dangling(self, index: int, text: str) -> str | None:
        """A flaw that the sentence before would cure."""
        opening = text.lstrip("\"'`“‘„«( ")
        opening = opening[:1].upper() + opening[1:]
        if self.rules.pattern("connective").match(opening):
            return "connective"
        # A lone text's first sentence has no antecedent to lose.
        if not self.table.rank[index] and self.table.n_voices == 1:
            return None
        if self.rules.pattern("pronoun").match(opening):
            return "pronoun"
        return self.points_back(index, text, opening)

    def points_back(self, index: int, text: str, opening: str) -> str | None:
        """An opening "It" or "This", a quotation without its speaker, or a "his" without a name."""
        rules = self.rules
        if rules.pattern("pointer").match(opening):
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
        table, backward = self.table, self.rules.pattern("backward")
        names = np.bincount(table.sentence, table.is_name[table.term] & ~table.stop[table.term], len(table))
        thin = table.words < np.where(names < 2, _THIN_WORDS, _THIN_WORDS_WITH_NAMES)
        leans = thin[sentences]
        has_pointer = np.bincount(table.sentence, table.listed("backward")[table.term], len(table)) > 0
        for place in np.flatnonzero(~leans & has_pointer[sentences]).tolist():
            leans[place] = bool(backward.search(table.sentence_text(sentences[place])))
        return leans

    def substantial(self) -> np.ndarray:
        """False for sentences without a flaw that are still too thin for a short summary."""
        return np.diff(self.table.offsets) > 0

    @cached_property
    def _stock_phrases(self) -> list[str]:
        """Those of boilerplate and footers that the input may have, as it has all their words."""
        phrases = self.rules.boilerplate + self.rules.footers
        phrase, stems = _stems_of_phrases(self.table.lang, phrases)
        lacking = set(phrase[~self.table.find_stems(stems)[1]].tolist())
        return [each for place, each in enumerate(phrases) if place not in lacking]

    @cached_property
    def _lead_ins(self) -> dict[int, int]:
        return find_lead_ins(self.table)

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
        step = max(1, len(table) // _HABIT_SAMPLE)
        bounds = list(zip(table.start_char[::step].tolist(), table.end_char[::step].tolist(), strict=True))
        stops = sum(table.text[start:end].rstrip(CLOSERS).endswith(_END_MARKS) for start, end in bounds)
        lower = sum(table.text[start].islower() for start, _ in bounds)
        return stops >= _HABIT_SHARE * len(bounds), lower < _HABIT_SHARE * len(bounds)

    @cached_property
    def _inside_quotation(self) -> np.ndarray:
        """Sentences in the middle of a quotation, which have no mark of their own."""
        table = self.table
        unquoted = np.bincount(table.sentence[~table.quoted], minlength=len(table))
        speaks = table.count_flag(FIRST_PERSON) > 0
        return (unquoted == 0) & speaks & (table.tokens.flags[table.start] & WORD > 0)
