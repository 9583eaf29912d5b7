"""Markdown: a list of sentences, each with its speaker, place, source, date and support."""

from ..source import Source
from .citations import Citation, SummaryView
from .formats import escape_markdown
from .wording import day, one_line, source_name


def render_markdown(view: SummaryView, hashes: str) -> str:
    """Give the question, if any, and the labelled sentences. `hashes` open a section's heading."""
    blocks = [f"**Question:** {escape_markdown(view.query)}"] if view.query else []
    if view.notice:
        blocks.append(f"> {view.notice}")
    for heading, citations in view.parts:
        if heading:
            blocks.append(f"{hashes} {escape_markdown(heading)}")
        blocks.append("\n".join(_item(view, citation) for citation in citations))
    if view.is_one_file:
        blocks.append(f"*From {escape_markdown(_origin(view.sources[0]))}*")
    blocks.append(view.counting_note)
    return "\n".join(f"{block}\n" for block in blocks if block)


def _item(view: SummaryView, citation: Citation) -> str:
    origin = "" if view.is_one_file else _origin(citation.quotation.source)
    labels = ", ".join(filter(None, (citation.speaker, citation.place, origin, view.agreement(citation))))
    return f"- {escape_markdown(citation.text.removeprefix('- '))}" + (
        f" *({escape_markdown(labels)})*" if labels else ""
    )


def _origin(source: Source) -> str:
    title = one_line(source.title or "")
    return ", ".join(filter(None, (title and f"“{title}”", source_name(source), day(source))))
