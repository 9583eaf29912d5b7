"""The report, a self-contained page, and the short view that Jupyter shows."""

import base64
import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from spacy.util import get_lang_class

from ..source import Source
from .citations import UNANSWERED, Citation, cite, day, group_name, source_name, source_noun
from .reasons import explain
from .text import CONTROLS, one_line

if TYPE_CHECKING:
    from ..pipeline.summary import Summary

_MAX_QUOTATIONS = 50
_BLOCK_CHARACTERS = 10_000
# A line feed that only wraps a long line. A space takes its place, so offsets hold.
_HARD_WRAP = re.compile(r"\n(?<=[^\n]{45}[^\n.!?:。！？]\n)(?![\n\t*•-]|\d+[.)] |[^\n:]{1,30}: )")


class Piece(NamedTuple):
    """A run of a source's text. `start` is None unless it is marked; `number` is 0 for support."""

    text: str
    start: int | None = None
    number: int = 0


def render_html(summary: "Summary") -> str:
    """Give a page with the summary beside its sources."""
    return _page([_section(None, summary)])


def render_html_groups(summaries: Mapping[str, "Summary"]) -> str:
    """Give a page with a section for each named summary."""
    return _page([_section(group_name(name), summary) for name, summary in summaries.items()])


def render_notebook(summary: "Summary") -> str:
    """Give a fragment with no script, style sheet or source texts, which a notebook can store."""
    return _templates().get_template("notebook.html").render(summary=summary, citations=cite(summary))


def _page(sections: list[dict[str, Any]]) -> str:
    return _templates().get_template("report.html").render(sections=sections)


def _section(name: str | None, summary: "Summary") -> dict[str, Any]:
    citations = cite(summary)
    marks = _marks(citations)
    sources = summary.sources
    dates = sorted(filter(None, map(day, sources)))
    return {
        "name": name,
        "summary": summary,
        "direction": get_lang_class(summary.lang).Defaults.writing_system["direction"],
        "large": len(sources) > 200 or len(summary.doc) > 50_000,
        "noun": source_noun(sources),
        "dates": " to ".join(dict.fromkeys(dates[:1] + dates[-1:])),
        "sentences": list(zip(citations, explain(summary, citations), strict=True)),
        "sources": ((source, _blocks(source, marks.get(index, {}))) for index, source in enumerate(sources)),
        "reprints": summary.reprints,
    }


def _marks(citations: list[Citation]) -> dict[int, dict[int, tuple[int, int]]]:
    """For each source, the end and the number of each passage to mark, by its start."""
    marks: dict[int, dict[int, tuple[int, int]]] = defaultdict(dict)
    for number, citation in enumerate(citations, 1):
        marks[citation.passage.index][citation.passage.start] = citation.passage.end, number
        for passage in citation.support[:_MAX_QUOTATIONS]:
            marks[passage.index].setdefault(passage.start, (passage.end, 0))
    return marks


def _blocks(source: Source, marks: dict[int, tuple[int, int]]) -> Iterator[list[Piece]]:
    """Cut a long text at line ends, so that a browser need lay out only the blocks in view."""
    text = _HARD_WRAP.sub(" ", source.text).rstrip()
    done = len(text) - len(text.lstrip())
    headline = f"{source.title}\n\n"
    if (
        source.title
        and text.startswith(headline, done)
        and min(marks, default=len(text)) >= done + len(headline)
    ):
        done += len(headline)  # It is already the source's heading.
    block: list[Piece] = []
    for start, (end, number) in [*sorted(marks.items()), (len(text), (0, 0))]:
        while (cut := text.find("\n", done + _BLOCK_CHARACTERS, start)) > 0:
            yield [*block, Piece(text[done:cut])]
            block, done = [], cut + 1
        block.append(Piece(text[done:start]))
        if end:
            block.append(Piece(text[max(done, start) : end], start, number))
            done = max(done, end)
    yield block


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__, ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: CONTROLS.sub("", value) if type(value) is str else value,
    )
    style, script = ((files(__package__) / name).read_text("utf-8") for name in ("report.css", "report.js"))
    environment.globals.update(
        style=Markup(style),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        unanswered=UNANSWERED,
        max_quotations=_MAX_QUOTATIONS,
        source_name=source_name,
        label=lambda source: one_line(source.title or "") or source_name(source),
        day=day,
        count=lambda number, noun: f"{number:,} {noun}{'s' * (number != 1)}",
    )
    return environment
