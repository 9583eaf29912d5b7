"""A summary's passages with their sources, places and support, as every format shows them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from ..source import Source
from .outline import chapters, speech_starts
from .wording import clock, counted, one_line, source_label, source_noun

_FEWEST_UNDER_SECTIONS = 6


class Quotation(NamedTuple):
    """A range of the source at `position` among the summary's sources."""

    source: Source
    position: int
    start: int
    end: int

    @property
    def text(self) -> str:
        return one_line(self.source.text[self.start : self.end])


@dataclass(frozen=True, slots=True)
class Citation:
    """A sentence of a summary or, in talk, a run of one turn's sentences.

    `voices` quotes each source that makes its point, its own first. `chapter` is the heading that it is
    laid out under, if any.
    """

    text: str
    voices: list[Quotation]
    speaker: str
    section: str
    page: int | None
    time: float | None
    chapter: str = ""

    @property
    def quotation(self) -> Quotation:
        return self.voices[0]

    @property
    def place(self) -> str:
        """Such as "§ 9.1 Evaluation, p. 13" or "12:40"."""
        parts = (
            f"§ {self.section}" if self.section and self.section != self.chapter else "",
            "" if self.page is None else f"p. {self.page}",
            "" if self.time is None else clock(self.time),
        )
        return ", ".join(filter(None, parts))


class SummaryView:
    """`Summary.to_dict()`, its sources and its reprints, ready to show."""

    def __init__(
        self, data: Mapping[str, Any], sources: Sequence[Source], reprints: Mapping[str, str]
    ) -> None:
        self.lang: str = data["lang"]
        self.kind: str = data["kind"]
        self.query: str | None = data["query"]
        self.notice = unanswered_notice(data)
        self.sources = sources
        self.reprints = reprints
        self.noun = source_noun(sources)
        self._positions = {source.id: position for position, source in enumerate(sources)}
        self._speech_starts: dict[int, dict[int, int]] = {}
        self.citations: list[Citation] = []
        for row in data["sentences"]:
            citation = self._cite(row)
            if self.kind == "talk" and self.citations and self._continues(self.citations[-1], citation):
                citation = _joined(self.citations.pop(), citation)
            self.citations.append(citation)

    def _cite(self, row: Mapping[str, Any]) -> Citation:
        voices: dict[str, Quotation] = {}
        for item in (row, *row["support"]):
            position = self._positions[item["source"]]
            quotation = Quotation(self.sources[position], position, item["start"], item["end"])
            voices.setdefault(self.reprints.get(item["source"], item["source"]), quotation)
        speaker, section = one_line(row["speaker"] or ""), one_line(row["section"] or "")
        quotations = list(voices.values())
        in_turn = speaker or row["time"] is not None
        text = (self._speech(quotations[0]) if in_turn else one_line(row["text"])) + "…" * row["truncated"]
        if section and section == source_label(quotations[0].source):
            section = ""  # The title is cited anyway.
        return Citation(text, quotations, speaker, section, row["page"], row["time"])

    def _speech(self, quotation: Quotation) -> str:
        """Drop an opening such as "Ana:" or "[12:40] Ana (chair):", which the citation gives."""
        if quotation.position not in self._speech_starts:
            self._speech_starts[quotation.position] = speech_starts(quotation.source, self.lang)
        start = self._speech_starts[quotation.position].get(quotation.start, quotation.start)
        return quotation._replace(start=start).text or quotation.text

    def _continues(self, before: Citation, after: Citation) -> bool:
        """Whether one sentence comes right after another, in the same turn."""
        first, second = before.quotation, after.quotation
        return (
            bool(before.speaker)
            and (before.speaker, first.position) == (after.speaker, second.position)
            and first.end <= second.start
            and second.start not in self._speech_starts[second.position]
            and not first.source.text[first.end : second.start].strip()
        )

    @cached_property
    def parts(self) -> list[tuple[str, list[Citation]]]:
        """The citations under their headings. Only a long summary of a document has any."""
        if self.kind != "document" or len(self.citations) < _FEWEST_UNDER_SECTIONS:
            return [("", self.citations)]
        placed: list[Citation] = []
        in_order = sorted(self.citations, key=lambda one: one.quotation[1:])
        for position, run in groupby(in_order, lambda one: one.quotation.position):
            source, citations = self.sources[position], list(run)
            names = chapters(source, [one.quotation.start for one in citations])
            for citation, name in zip(citations, names, strict=True):
                # What has no heading must not seem to fall under the one before.
                other = source_label(source) if placed and placed[-1].chapter else ""
                placed.append(replace(citation, chapter=one_line(name) or other))
        parts = [(chapter, list(run)) for chapter, run in groupby(placed, lambda one: one.chapter)]
        return parts if len(parts) > 1 else [("", self.citations)]

    @cached_property
    def n_voices(self) -> int:
        """The sources that can agree: those with text that repeat no other."""
        return sum(bool(source.text.strip()) and source.id not in self.reprints for source in self.sources)

    def agreement(self, citation: Citation) -> str:
        """Such as "4 of 8 reviews", or empty without support."""
        agreeing = len(citation.voices)
        return f"{agreeing:,} of {counted(self.n_voices, self.noun)}" if agreeing > 1 else ""

    @property
    def counting_note(self) -> str:
        """Explains why agreement is out of fewer sources than were given, if it is."""
        if self.n_voices == len(self.sources) or not any(map(self.agreement, self.citations)):
            return ""
        empty = sum(not source.text.strip() for source in self.sources)
        left_out = {"reprint": len(self.sources) - self.n_voices - empty, f"empty {self.noun}": empty}
        reasons = " and ".join(counted(number, noun) for noun, number in left_out.items() if number)
        everything = counted(len(self.sources), self.noun)
        return f"Counts are out of {self.n_voices:,}: the {everything} less {reasons}."

    @cached_property
    def is_one_file(self) -> bool:
        """Whether places within the only source say all, so that it need be named just once."""
        return len(self.sources) == 1 and any(
            one.speaker or one.section or one.place for one in self.citations
        )


def unanswered_notice(data: Mapping[str, Any]) -> str:
    """Says what was checked, if `Summary.to_dict()` has a question that was not answered."""
    if data["answered"] is not False:
        return ""
    n_sources = len(data["sources"])
    checked = "source" if n_sources == 1 else counted(n_sources, "source")
    general = " What follows is a general summary." if data["sentences"] else ""
    return f"No sentence of the {checked} was judged to answer the question.{general}"


def _joined(before: Citation, after: Citation) -> Citation:
    """A run keeps only the support that holds for all of it."""
    shared = {voice.position for voice in after.voices}
    support = [voice for voice in before.voices[1:] if voice.position in shared]
    whole = before.quotation._replace(end=after.quotation.end)
    return replace(before, text=f"{before.text} {after.text}", voices=[whole, *support])
