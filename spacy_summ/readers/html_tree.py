"""The headings, paragraphs and list items of an HTML tree, as a reader of the page would see them."""

import re
from collections.abc import Iterator
from typing import Any

import lxml.html
from lxml import etree

from .blocks import BULLET, Block, one_line
from .limits import MAX_HTML_NESTING, too_deep
from .notation import spell_formula, subscript, superscript

_STRUCK = ("//del", "//s", "//strike", "//*[contains(@style, 'line-through')]")
_UNSEEN = ("//rt", "//rp", "//annotation", "//annotation-xml", "//template[not(@shadowrootmode)]")
_CONTROLS = ("//a[.='¶' or .='#']", "//span[@class='mw-editsection' or @class='mw-cite-backlink']")
_HIDDEN = "//body//*[@hidden or @style]"
_HIDING = re.compile(r"display: *none|visibility: *hidden")
_NOTE_LINKS = "//sup[.//a[contains(@href, '#')] or parent::a[contains(@href, '#')]]"
_ALIGNMENT = re.compile(r"vertical-align: *(sup|sub)")
_NOT_TEXT = frozenset(["script", "style", "title", "svg", "select", "textarea", "button", "noscript"])
# HTML's names, and those that trafilatura gives them.
_BLOCK_NAMES = (
    "address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure "
    "footer form h1 h2 h3 h4 h5 h6 header hr legend li main ol p section summary table td th tr ul "
    "cell head item list quote row"
)
_BLOCKS = frozenset(_BLOCK_NAMES.split())
_PAGE_END = re.compile(r"</(?:body|html) *>", re.IGNORECASE)  # Browsers show what follows it. lxml does not.
_HEADING = re.compile(r"h([1-6])")
_NUMBERED_LINE = re.compile(r"((?:\d+\.)*\d+)\.? +[^\W\d_a-z].{1,70}[^.,:]")
_SENTENCE = re.compile(r"[^\W\d_][.!?](?:\s|$)|[。！？]")
_CODE = re.compile(r"[{}=<>_$|\\]|\w\(|;$", re.MULTILINE)
_PLAIN_ITEM = re.compile(r"(?:[-*•]|\d{1,2}[.)]) ")
_MARKER = re.compile(r"(?:\d+|[a-z])\. ")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")  # lxml reads these, but refuses to be given them.
_MATH_PARTS = {"msup": "power", "msub": "index", "msubsup": "both", "mfrac": "fraction", "mroot": "root"}
_MATH_PARTS |= {"msqrt": "square root", "munder": "index", "munderover": "both"}
_LEAST_PROSE = 40  # characters in one of a table's cells


def visible_tree(html: str) -> Any:
    """Parse HTML, and spell out in its text all that a plain copy would lose or falsify."""
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(_PAGE_END.sub("", html).encode(), parser)
    if any("depth" in error.message for error in parser.error_log):
        raise too_deep(MAX_HTML_NESTING)
    if root is None:
        return lxml.html.Element("html")
    # libxml2 takes quadratic time to unite the results of several paths.
    for path in (*_STRUCK, *_UNSEEN, *_CONTROLS, _NOTE_LINKS):
        for element in root.xpath(path):
            _drop(element)
    for element in root.xpath(_HIDDEN):
        is_hidden = element.get("hidden") is not None or _HIDING.search(element.get("style", ""))
        # Some pages hide their whole article until a script has run.
        if is_hidden and len(element.findall(".//p")) < 3 and element.find(".//math") is None:
            _drop(element)
    _spell_formulas(root)
    for element in list(root.iter("pre")):
        _unwrap_preformatted(element)
    for element in reversed(list(root.iter("table"))):
        _unwrap_table(element)
    for element in root.iter("ol"):
        _number_items(element)
    return root


def _drop(element: Any) -> None:
    if element.getparent() is not None:
        element.drop_tree()


def _set_text(element: Any, text: str) -> None:
    element.clear(keep_tail=True)
    element.tag, element.text = "span", _CONTROL.sub(" ", text)


def _spell_formulas(root: Any) -> None:
    for element in reversed(list(root.iter("sup", "sub", "span"))):
        aligned = _ALIGNMENT.search(element.get("style", ""))
        if (kind := aligned[1] if aligned else element.tag) != "span":
            _set_text(element, (superscript if kind == "sup" else subscript)(element.text_content()))
    for formula in list(root.iter("math")):
        for element in reversed(list(formula.iter())):
            parts = [child.text or "" for child in element] or [(element.text or "").strip()]
            _set_text(element, spell_formula(_MATH_PARTS.get(element.tag, ""), parts))
        if (wrapper := formula.getparent()) is not None and "display" in wrapper.get("style", ""):
            _set_text(wrapper, wrapper.text_content().strip())


def _unwrap_preformatted(element: Any) -> None:
    """Make paragraphs of prose in <pre>, as standards and mailing lists have it, and drop code."""
    for line_break in element.iter("br"):
        line_break.text = "\n"
    text = element.text_content()
    parts = [
        part for part in re.split(r"\n\s*\n", text) if len(_CODE.findall(part)) <= len(part.split()) / 10
    ]
    is_prose = any(map(_SENTENCE.search, parts)) and sum(map(len, parts)) > len(text) / 3
    if element.find(".//code") is not None or not is_prose:
        _drop(element)
        return
    element.clear(keep_tail=True)
    element.tag = "div"
    for part in parts:
        child = etree.SubElement(element, "p")
        numbered = _NUMBERED_LINE.fullmatch(part.strip("\n"))
        lines = [line.strip() for line in part.split("\n")]
        _set_text(child, "".join(("\u2028" if _PLAIN_ITEM.match(line) else " ") + line for line in lines))
        child.tag = f"h{min(2 + numbered[1].count('.'), 6)}" if numbered else "p"


def _unwrap_table(table: Any) -> None:
    """Old pages and e-mails lay out their prose in tables. A table of data has no sentences to quote."""
    cells = [*table.findall("tr/*"), *table.findall("*/tr/*")]
    if any(cell.tag == "th" for cell in cells):
        unwanted = [
            cell for cell in cells if not (_holds_prose(cell) and _SENTENCE.search(cell.text_content()))
        ]
    else:
        is_layout = len(cells) == 1 or table.get("role") == "presentation" or any(map(_holds_prose, cells))
        unwanted = [] if is_layout else cells
    for cell in unwanted:
        cell.clear()
    for element in [table, *table, *table.findall("*/tr"), *cells]:
        if element is table or element.tag in ("thead", "tbody", "tfoot", "tr", "td", "th"):
            element.tag = "div"


def _holds_prose(cell: Any) -> bool:
    text = one_line(cell.text_content())
    return len(text) >= _LEAST_PROSE or any(True for _ in cell.iter("p", "h1", "h2", "h3"))


def _number_items(ordered: Any) -> None:
    start = ordered.get("start", "1")
    for number, item in enumerate(ordered.findall("li"), int(start) if start.isdecimal() else 1):
        holder = item
        while not (holder.text or "").strip() and len(holder) and holder[0].tag in ("p", "div", "span"):
            holder = holder[0]
        if item.text_content().strip() and not _HEADING.fullmatch(str(item[0].tag) if len(item) else ""):
            label = chr(ord("a") + (number - 1) % 26) if ordered.get("type") in ("a", "A") else number
            text = _CONTROL.sub(" ", holder.text or "")
            holder.text = f"{label}. {text.lstrip()}"


def tree_blocks(root: Any) -> Iterator[tuple[Block, bool]]:
    """Give each block, and whether it is nothing but links."""
    parts: list[str] = []
    level = links = depth = 0
    opens_item = has_own_text = False
    walk = etree.iterwalk(root, ("start", "end"))
    for event, element in walk:
        tag, starts = element.tag, event == "start"
        if tag in _BLOCKS:
            lines = (one_line(line) for line in "".join(parts).split("\u2028"))
            for text in re.split(r"\n{2,}", "\n".join(lines).strip()):
                if any(map(str.isalnum, text)):
                    is_item = opens_item and not level
                    if is_item:
                        text = "  " * (depth - 1) + BULLET * (not _MARKER.match(text)) + text
                    yield Block(text, level, is_item), not has_own_text
                    opens_item = False
            parts, has_own_text = [], False
            if heading := _HEADING.fullmatch(element.get("rend", "") if tag == "head" else tag):
                level = int(heading[1]) if starts else 0
            elif tag in ("li", "item") and not element.get("rend", "").startswith("d"):
                opens_item = starts
                depth += 1 if starts else -1
        elif tag == "a" and element.get("href"):
            links += 1 if starts else -1
        elif tag in ("br", "lb") and starts:
            parts.append("\u2028")
        if starts and tag in _NOT_TEXT:
            walk.skip_subtree()
        elif text := (element.text if starts else element.tail):
            parts.append(text)
            has_own_text = has_own_text or (not links and any(map(str.isalpha, text)))
