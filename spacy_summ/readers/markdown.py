"""The prose of a Markdown file."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ..source import Source
from .blocks import Block, join_blocks, opening_heading
from .cells import leading_date
from .html_tree import tree_blocks, visible_tree
from .limits import MAX_MARKDOWN_NESTING, too_deep

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(?=#|[\w-]+ *[:=])(.{0,10000}?)\n\1[ \t]*(?:\n|$)", re.DOTALL
)
_FIELD = re.compile(r"^(title|date) *[:=](.*)$", re.MULTILINE | re.IGNORECASE)
# Footnote marks, task boxes, GitHub's alert labels and headings' ids, which CommonMark leaves in the text.
_MARKS = re.compile(
    r"\[\^[^\]\s]{1,40}\]|(?<=^- )\[[ xX]\] |(?<=  - )\[[ xX]\] |^\[![A-Z]+\]\s*| \{#[\w-]+\}$"
)
_TAG = re.compile(r"<(/?)([\w-]+)")
_FOOTNOTE = re.compile(r"\[\^[^\]\s]+\]:")


def parse_markdown(markdown: str) -> Source:
    """Keep headings, paragraphs and list items. The title and date come from front matter."""
    fields = {}
    if front := _FRONT_MATTER.match(markdown):
        fields = {key.lower(): value.strip(" \t\"'") for key, value in _FIELD.findall(front[2])}
        markdown = markdown[front.end() :]
    # The parser drops what lies deeper than its own limit, so that limit stays above ours.
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_MARKDOWN_NESTING + 3, "breaks": True}).enable(
        ["table", "strikethrough"]
    )
    tokens = parser.parse(markdown)
    if any(token.level > MAX_MARKDOWN_NESTING for token in tokens):
        raise too_deep(MAX_MARKDOWN_NESTING)
    for token in tokens:
        token.children = token.children and _without_stray_tags(token.children)
    blocks = list(_prose(parser.renderer.render(tokens, parser.options, {})))
    title = fields.get("title") or opening_heading(blocks)
    return join_blocks(blocks, title=title, date=leading_date(fields.get("date", "")))


def _without_stray_tags(tokens: list[Token]) -> list[Token]:
    """A tag such as <title> that its paragraph never closes is a word, and must not swallow the rest."""
    tags = [_TAG.match(token.content.lower()) if token.type == "html_inline" else None for token in tokens]
    closed = {"br", "img", "wbr", *(tag[2] for tag in tags if tag and tag[1])}
    return [
        token.copy(type="text")
        if tag and tag[2] not in closed and not token.content.endswith("/>")
        else token
        for token, tag in zip(tokens, tags, strict=True)
    ]


def _prose(html: str) -> Iterator[Block]:
    """Bare links are navigation, unless a subheading or a lead-in says what they list."""
    is_introduced = False
    for block, is_link in tree_blocks(visible_tree(html)):
        is_listed = block.is_item and is_introduced
        if (block.level or is_listed or not is_link) and not _FOOTNOTE.match(block.text):
            yield block._replace(text=_MARKS.sub("", block.text))
        is_introduced = is_listed or block.level > 1 or block.text.endswith(":")
