"""The main prose of a web page."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ..source import Source
from .cells import leading_date
from .limits import MAX_HTML_NESTING, too_deep

_NEVER_PROSE = (
    "script, style, noscript, template, svg, canvas, iframe, object, audio, video, pre, nav, aside, footer, "
    "figcaption, button, select, textarea, label, dialog, rt, rp, annotation, sup:has(> a[href^='#']), "
    "a.headerlink, [hidden], [aria-hidden=true], [style*='display:none'], [style*='display: none'], "
    "[role=navigation], [role=banner], [role=contentinfo], [role=complementary], [role=search], [role=dialog]"
)
# Page furniture by its usual names. Sites also put these words on wrappers of the whole article.
_FURNITURE = re.compile(
    r"(?:^|[\s_-])(?:nav|navbar|navigation|menu|breadcrumbs?|sidebar|footer|cookies?|consent|share|social|"
    r"related|newsletter|advert|advertisement|ads?|promo|toc|caption|editsection|comments)(?:$|[\s_-])",
    re.IGNORECASE,
)
_BLOCK_NAMES = (
    "address article blockquote body caption center dd details div dl dt fieldset figure form h1 h2 h3 "
    "h4 h5 h6 header hgroup hr legend li main ol p section summary table td th tr ul"
)
_BLOCKS = frozenset(_BLOCK_NAMES.split())
_CONTAINER_TAG = re.compile(
    r"<(/?)(?:article|blockquote|center|div|dl|ol|section|span|table|ul)\b", re.IGNORECASE
)
_STATEMENT_END = re.compile(r"(?<!\.)[.!。][\"'”’)]?$")
_DATES = "[property='article:published_time'], [itemprop=datePublished], meta[name=date i], article time"


def parse_html(html: str) -> Source:
    """Keep headings, paragraphs and list items, with the page's title and date."""
    page = _parse(html)
    title = page.css_first("main h1, article h1") or page.css_first("head > title") or page.css_first("h1")
    dates = (node.attrs.get("content") or node.attrs.get("datetime") or "" for node in page.css(_DATES))
    date = next(filter(None, map(leading_date, dates)), None)
    name = " ".join(title.text().split()) if title else None
    return Source("\n\n".join(_prose(page)), title=name or None, date=date)


def html_paragraphs(html: str) -> list[str]:
    """Give the prose of a fragment of HTML."""
    return list(_prose(_parse(html)))


def is_navigation(text: str, linked: int) -> bool:
    """Whether a block with `linked` characters in links is no prose. Sentences may be dense with links."""
    return not any(map(str.isalnum, text)) or (
        linked > 0.4 * len(text) and not _STATEMENT_END.search(text[-3:])
    )


def _parse(html: str) -> LexborHTMLParser:
    # HTML's parsing rules take quadratic time in the depth, so it is checked first.
    depth = 0
    for closing in _CONTAINER_TAG.findall(html):
        depth = max(0, depth + (-1 if closing else 1))
        if depth > MAX_HTML_NESTING:
            raise too_deep(MAX_HTML_NESTING)
    return LexborHTMLParser(html)


def _prose(page: LexborHTMLParser) -> Iterator[str]:
    if page.body is None:
        return
    for node in reversed(page.body.css(_NEVER_PROSE)):
        node.decompose()
    root = _main(page.body)
    half = _size(root) / 2
    for node in reversed(
        root.css("table, [class], [id]" + (", body > header" if root.tag == "body" else ""))
    ):
        if node.tag == "table":
            # Old pages and e-mails lay out their prose in a table.
            unwanted = node.css_first("th") is not None or _size(node) <= half
        else:
            names = f"{node.attrs.get('class') or ''} {node.attrs.get('id') or ''}"
            unwanted = _is_furniture(node, names) and _size(node) <= half
        if unwanted and node.mem_id != root.mem_id:
            node.insert_before(page.create_node("hr"))
            node.decompose()
    yield from _paragraphs(root)


def _is_furniture(node: LexborNode, names: str) -> bool:
    if node.tag == "header":
        return node.parent is not None and node.parent.tag == "body"
    # An id made from a heading, as in "social-effects", says nothing of the section's role.
    is_topic = node.tag in ("section", "article", "h1", "h2", "h3", "h4") and not node.attrs.get("class")
    return node.tag in _BLOCKS and not is_topic and _FURNITURE.search(names) is not None


def _main(body: LexborNode) -> LexborNode:
    """Narrow down to <main>, then to an <article> that holds most of what is left."""
    root = next((main for main in body.css("main, [role=main]") if _size(main)), body)
    articles = root.css("article")
    return articles[0] if len(articles) == 1 and _size(articles[0]) > _size(root) / 2 else root


def _size(node: LexborNode) -> int:
    return len(node.text(strip=True))


def _paragraphs(root: LexborNode) -> Iterator[str]:
    parts: list[str] = []
    linked = 0
    stack: list[tuple[LexborNode | None, bool]] = [(None, False), (root, False)]  # None ends a block
    while stack:
        node, in_link = stack.pop()
        if node is not None and node.is_text_node:
            text = node.text_content or ""
            parts.append(text.replace("\n", " "))
            linked += len(text.strip()) if in_link else 0
            continue
        tag = node.tag if node is not None else None
        if tag == "br":
            parts.append("\n")
        elif parts and (node is None or tag in _BLOCKS):
            lines = (" ".join(line.split()) for line in "".join(parts).split("\n"))
            text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines).strip())
            if not is_navigation(text, linked):
                yield text
            parts, linked = [], 0
        if node is not None and node.is_element_node:
            if tag in _BLOCKS:
                stack.append((None, False))
            in_link = in_link or (tag == "a" and "href" in node.attrs)
            stack.extend((child, in_link) for child in reversed(list(node.iter(include_text=True))))
