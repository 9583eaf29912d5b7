"""Markdown: a list of sentences, each with its speaker, source, date and support."""

import re
from typing import TYPE_CHECKING

from .citations import UNANSWERED, Citation, cite, day, source_name
from .text import one_line

if TYPE_CHECKING:
    from ..pipeline.summary import Summary

# Inline markup and GitHub's mathematics anywhere, and what would open a nested list at the start.
_MARKUP = re.compile(r"[\\`*\[\]<>|~$#]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|^[-+]")
_NUMBERED = re.compile(r"^(\d+)([.)](?: |$))")


def render_markdown(summary: "Summary") -> str:
    """Give the question, if any, and a list of labelled sentences."""
    blocks = [f"**Question:** {escape(summary.query)}\n"] if summary.query else []
    if summary.answered is False:
        blocks.append(f"> {UNANSWERED}\n")
    return "\n".join([*blocks, "".join(map(_item, cite(summary)))])


def escape(text: str) -> str:
    """Make users' text one line that Markdown shows as it is."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", one_line(text)))


def _item(citation: Citation) -> str:
    source = citation.passage.source
    title = one_line(source.title or "")
    labels = (citation.speaker, title and f"“{title}”", source_name(source), day(source), citation.agreement)
    return f"- {escape(citation.text)} *({escape(', '.join(filter(None, labels)))})*\n"
