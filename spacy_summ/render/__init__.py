"""Summaries out: text, JSON, Markdown and HTML."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from ..source import Source
from .citations import SummaryView, unanswered_notice
from .formats import check_format, join_groups, to_json
from .markdown import render_markdown
from .text import render_text

FORMATS = ("text", "json", "markdown", "html")


class SummaryData(Protocol):
    """The plain data that renderers read of a `Summary`."""

    @property
    def sources(self) -> Sequence[Source]: ...

    @property
    def reprints(self) -> Mapping[str, str]: ...

    def to_dict(self) -> dict[str, Any]: ...


@dataclass(frozen=True, slots=True)
class PlainSummary:
    """A summary without its Doc, which takes several times the memory."""

    data: dict[str, Any]
    sources: Sequence[Source]
    reprints: Mapping[str, str]

    @classmethod
    def of(cls, summary: SummaryData) -> "PlainSummary":
        return cls(summary.to_dict(), summary.sources, summary.reprints)

    def to_dict(self) -> dict[str, Any]:
        return self.data


def render(summary: SummaryData, format: str = "text") -> str:
    """Give a summary as a document in one of `FORMATS`."""
    check_format(format, FORMATS)
    if format == "json":
        return to_json(_with_notice(summary))
    if format == "html":
        from .html import summary_page  # Jinja is slow to import.

        return summary_page({None: _view(summary)})
    return render_markdown(_view(summary), "##") if format == "markdown" else render_text(_view(summary))


def render_groups(summaries: Mapping[str, SummaryData], format: str = "text") -> str:
    """Give named summaries as one document."""
    check_format(format, FORMATS)
    if format == "json":
        return to_json([{"group": name, **_with_notice(summary)} for name, summary in summaries.items()])
    views = {name: _view(summary) for name, summary in summaries.items()}
    if format == "html":
        from .html import summary_page

        return summary_page(views)
    if format == "markdown":
        return join_groups({name: render_markdown(view, "###") for name, view in views.items()}, format)
    return join_groups({name: render_text(view) for name, view in views.items()}, format)


def render_notebook(summary: SummaryData) -> str:
    """Give an HTML fragment with no script, style sheet or source texts, which a notebook can store."""
    from .html import notebook_fragment

    return notebook_fragment(_view(summary))


def _view(summary: SummaryData) -> SummaryView:
    return SummaryView(summary.to_dict(), summary.sources, summary.reprints)


def _with_notice(summary: SummaryData) -> dict[str, Any]:
    data = summary.to_dict()
    return {"notice": notice, **data} if (notice := unanswered_notice(data)) else data
