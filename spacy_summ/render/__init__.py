"""Summaries out: text, JSON, Markdown and HTML."""

import json
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from .citations import group_name
from .markdown import escape, render_markdown
from .text import render_text

if TYPE_CHECKING:
    from ..pipeline.summary import Summary

FORMATS = ("text", "json", "markdown", "html")
_UNESCAPED_CONTROL = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def render(summary: "Summary", format: str = "text") -> str:
    """Give a summary as a document in one of `FORMATS`."""
    _check(format)
    if format == "json":
        return _json(summary.to_dict())
    if format == "html":
        from .html import render_html  # It imports spaCy, which the command's help and errors do without.

        return render_html(summary)
    return render_markdown(summary) if format == "markdown" else render_text(summary)


def render_groups(summaries: Mapping[str, "Summary"], format: str = "text") -> str:
    """Give named summaries as one document."""
    _check(format)
    if format == "json":
        return _json([{"group": name, **summary.to_dict()} for name, summary in summaries.items()])
    if format == "html":
        from .html import render_html_groups

        return render_html_groups(summaries)
    if format == "markdown":
        parts = (
            f"## {escape(group_name(name))}\n\n{render_markdown(one)}" for name, one in summaries.items()
        )
    else:
        parts = (f"== {group_name(name)} ==\n{render_text(one)}" for name, one in summaries.items())
    return "\n".join(parts)


def _check(format: str) -> None:
    if format not in FORMATS:
        raise ValueError(f"Unknown format {format!r}. Use one of {', '.join(FORMATS)}.")


def _json(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, indent=2)
    return _UNESCAPED_CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text) + "\n"
