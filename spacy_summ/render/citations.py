"""A summary's sentences with their sources and support, as every labelled format shows them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..source import Source
from .text import one_line, sentence_text

if TYPE_CHECKING:
    from ..pipeline.summary import Summary

UNANSWERED = "Nothing in the sources bears on the question."


@dataclass(frozen=True)
class Passage:
    """A range of the source at `index` among the summary's sources."""

    source: Source
    index: int
    start: int
    end: int

    @property
    def text(self) -> str:
        return one_line(self.source.text[self.start : self.end])


@dataclass(frozen=True)
class Citation:
    """One sentence of a summary. `agreement` is such as "4 of 8 reviews", or empty without support."""

    text: str
    passage: Passage
    speaker: str
    score: float
    signals: dict[str, Any]
    support: list[Passage]
    agreement: str


def cite(summary: "Summary") -> list[Citation]:
    """Resolve each sentence's source and support."""
    sources = summary.sources
    indices = {source.id: index for index, source in enumerate(sources)}
    reprints = summary.reprints
    total = sum(bool(source.text.strip()) and source.id not in reprints for source in sources)
    noun = source_noun(sources)

    def passage(row: dict[str, Any]) -> Passage:
        index = indices[row["source"]]
        return Passage(sources[index], index, row["start"], row["end"])

    citations = []
    for row in summary.to_dict()["sentences"]:
        agreeing = len({reprints.get(item["source"], item["source"]) for item in (row, *row["support"])})
        speaker = one_line(row["speaker"] or "")
        citations.append(
            Citation(
                text=sentence_text(row).removeprefix(f"{speaker}: " if speaker else ""),
                passage=passage(row),
                speaker=speaker,
                score=row["score"],
                signals=row["signals"],
                support=[passage(item) for item in row["support"]],
                agreement=f"{agreeing:,} of {total:,} {noun}s" if agreeing > 1 else "",
            )
        )
    return citations


def source_noun(sources: list[Source]) -> str:
    """Sources with ratings are reviews."""
    return "review" if any(source.rating is not None for source in sources) else "source"


def source_name(source: Source) -> str:
    """Give the id, worded so that a bare number is understood."""
    name = one_line(source.id or "")
    return f"source {name}" if name.isdecimal() else name


def day(source: Source) -> str:
    """Give the date without its time."""
    return (source.date or "")[:10]


def group_name(name: str) -> str:
    """Give the heading of a group, whose value may be blank."""
    return one_line(name) or "(blank)"
