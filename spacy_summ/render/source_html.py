"""A source as HTML, with its quotations highlighted. There can be tens of thousands, so no template."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import escape

from ..source import Source
from .direction import direction
from .paragraphs import paragraphs
from .wording import day, printable, source_label, source_name

_BLOCK_CHARACTERS = 10_000
_DEEPEST_HEADING = 6


@dataclass(slots=True)
class Highlight:
    """A range to mark. `links` are the addresses and numbers of the summary's sentences that it holds."""

    start: int
    end: int
    id: str
    links: list[tuple[str, int]] = field(default_factory=list)


def safe(text: str) -> str:
    """Make users' text safe within an element or a quoted attribute."""
    return escape(printable(text))


def isolated(text: str, around: str = "ltr") -> str:
    """Give users' text so that it runs its own way, whatever is beside it."""
    return f'<bdi dir="{direction(text, around)}">{safe(text)}</bdi>'


def facts_html(source: Source, *, named: bool, note: str = "") -> str:
    """Give a source's id, date and rating."""
    rating = "" if source.rating is None else f"{source.rating:g}★"
    facts = (source_name(source) if named else "", day(source), rating, note)
    return " · ".join(isolated(fact) for fact in facts if fact)


def article_html(
    source: Source,
    id: str,
    highlights: Sequence[Highlight],
    *,
    note: str,
    level: int,
    around: str,
    is_talk: bool,
) -> str:
    """Give a whole source under its name, which is a heading of some `level`."""
    blocks = _blocks(source, highlights, level, around, is_talk)
    name = isolated(source_label(source), around)
    return (
        f'<article id="{id}" tabindex="-1"><header><h{level}>{name}</h{level}>'
        f'<p class="facts">{facts_html(source, named=bool(source.title), note=note)}</p></header>\n'
        + "".join(f'<div class="text">{block}</div>' for block in blocks)
        + "</article>\n"
    )


def _blocks(
    source: Source, highlights: Sequence[Highlight], level: int, around: str, is_talk: bool
) -> Iterator[str]:
    """Gather paragraphs into blocks, so that a browser need lay out only the blocks in view."""
    text = source.text
    waiting = list(reversed(highlights))
    block: list[str] = []
    block_start = 0
    for paragraph in paragraphs(source, [(one.start, one.end) for one in highlights], is_talk=is_talk):
        tag = f"h{min(level + paragraph.level, _DEEPEST_HEADING)}" if paragraph.level else "p"
        if paragraph.label:
            block.append(f'<p class="place">{isolated(paragraph.label)}</p>')
        done = paragraph.start
        block.append(f'<{tag} dir="{direction(text[done : paragraph.end], around)}">')
        while waiting and waiting[-1].start < paragraph.end:
            highlight = waiting.pop()
            block += [safe(text[done : highlight.start]), _mark(text, highlight)]
            done = highlight.end
        block.append(f"{safe(text[done : paragraph.end].rstrip())}</{tag}>\n")
        if paragraph.end - block_start > _BLOCK_CHARACTERS:
            yield "".join(block)
            block, block_start = [], paragraph.end
    if block:
        yield "".join(block)


def _mark(text: str, highlight: Highlight) -> str:
    kind = "" if highlight.links else ' class="echo"'
    quoted = safe(text[highlight.start : highlight.end])
    return f'<mark{kind} id="{highlight.id}" tabindex="-1">{quoted}</mark>' + "".join(
        f'<a class="back" href="#{address}" data-number="{number}" '
        f'aria-label="Back to sentence {number}"></a>'
        for address, number in highlight.links
    )
