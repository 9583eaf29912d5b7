"""The prose of a Markdown file."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ..source import Source
from .cells import leading_date
from .html import html_paragraphs, is_navigation
from .limits import MAX_MARKDOWN_NESTING, too_deep

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(?=#|[\w-]+ *[:=])(.{0,10000}?)\n\1[ \t]*(?:\n|$)", re.DOTALL
)
_FIELD = re.compile(r"^(title|date) *[:=](.*)$", re.MULTILINE | re.IGNORECASE)
# Footnote marks, task boxes and GitHub's alert labels, which CommonMark leaves in the text.
_MARKS = re.compile(r"\[\^[^\]\s]{1,40}\]|^\[[ xX]\] |^\[![A-Z]+\]")
_FOOTNOTE = re.compile(r"\[\^[^\]\s]+\]:")


def parse_markdown(markdown: str) -> Source:
    """Keep headings, paragraphs and list items. The title and date come from front matter."""
    fields = {}
    if front := _FRONT_MATTER.match(markdown):
        fields = {key.lower(): value.strip(" \t\"'") for key, value in _FIELD.findall(front[2])}
        markdown = markdown[front.end() :]
    # The parser drops what lies deeper than its own limit, so that limit stays above ours.
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_MARKDOWN_NESTING + 3}).enable(
        ["table", "strikethrough"]
    )
    title = fields.get("title")
    paragraphs: list[str] = []
    opened = ""
    for token in parser.parse(markdown):
        if token.level > MAX_MARKDOWN_NESTING:
            raise too_deep(MAX_MARKDOWN_NESTING)
        if token.type == "html_block":
            paragraphs += (
                [] if token.content.lstrip().startswith("<table") else html_paragraphs(token.content)
            )
        elif token.type != "inline":
            opened = token.tag
        elif opened not in ("th", "td") and not _FOOTNOTE.match(token.content) and (text := _plain(token)):
            title = title or (text if opened == "h1" and not paragraphs else None)
            paragraphs.append(text)
    return Source("\n\n".join(paragraphs), title=title or None, date=leading_date(fields.get("date", "")))


def _plain(inline: Token) -> str:
    """Give a block's text, or nothing if it is mostly links, as a table of contents does."""
    parts = []
    linked, in_link, struck = 0, False, False
    for token in inline.children or []:
        if token.tag == "a":
            in_link = token.nesting > 0
        elif token.tag == "s":
            struck = token.nesting > 0
        elif token.type in ("text", "code_inline") and not struck:
            parts.append(token.content)
            linked += len(token.content) if in_link else 0
        elif token.tag == "br" or token.content.startswith("<br"):
            parts.append("\n")
    text = _MARKS.sub("", "".join(parts)).strip()
    return "" if is_navigation(text, linked) else text
