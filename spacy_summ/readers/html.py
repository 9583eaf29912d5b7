"""The main prose of a web page."""

import re
import warnings
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from ..source import Source
from .blocks import UNSPACED, Block, join_blocks, one_line
from .html_tree import tree_blocks, visible_tree

# Its downloader, which is never used here, warns of a missing proxy library and adds warning filters.
with warnings.catch_warnings(action="ignore"):
    from trafilatura import bare_extraction, extract_metadata
    from trafilatura.settings import DEFAULT_CONFIG, Document

_UNSPACED_WRAP = re.compile(rf"(?<={UNSPACED.pattern})\n[ \t]*(?={UNSPACED.pattern})")
_INLINE = ("span", "time", "label", "data", "output")
# Take only a date that the page states, even one still to come.
_DATE_SEARCH = {"original_date": True, "extensive_search": False, "max_date": "2999-12-31"}
# Below its least size, trafilatura gives the whole page's text without its structure.
_CONFIG = deepcopy(DEFAULT_CONFIG)
_CONFIG["DEFAULT"]["MIN_EXTRACTED_SIZE"] = "1"


def parse_html(html: str) -> Source:
    """Keep the headings, paragraphs and list items of the main content, with the page's title and date."""
    root = visible_tree(_UNSPACED_WRAP.sub("", html))
    about = extract_metadata(root, date_config=dict(_DATE_SEARCH))
    _protect_sentences(root)
    page = bare_extraction(root, include_comments=False, config=_CONFIG)
    shown = list(tree_blocks(root))
    kept = [block for block, _ in tree_blocks(page.body)] if isinstance(page, Document) else []
    # A fragment can be too bare to have a main part.
    blocks = _with_omissions(kept, shown) if kept else (block for block, is_link in shown if not is_link)
    return join_blocks(blocks, title=about.title, date=about.date)


def _protect_sentences(root: Any) -> None:
    """Trafilatura drops a <time>, or a <span class="share-price">, even from the middle of a sentence."""
    for parent in {element.getparent() for element in root.iter(*_INLINE)}:
        if (parent.text or "").strip() or any((child.tail or "").strip() for child in parent):
            for element in parent.iterchildren(*_INLINE):
                element.tag = "span"
                element.attrib.clear()
    for element in list(root.iter("nav", "noscript")):
        if element.find(".//p") is None:
            element.drop_tree()


def _with_omissions(kept: list[Block], shown: list[tuple[Block, bool]]) -> Iterator[Block]:
    """Put back the headings right above a kept block, and the items right below a kept item or lead-in.

    Without them the wrong section would be cited, and a list would seem complete.
    """
    seen = {one_line(block.text) for block in kept}
    around: dict[str, list[Block]] = {}
    headings: list[Block] = []
    open_list: list[Block] = []
    for block, is_link in shown:
        text = one_line(block.text)
        is_lost = text not in seen and not is_link
        if is_lost and block.level:
            headings, open_list = [*(outer for outer in headings if outer.level < block.level), block], []
        elif is_lost and block.is_item and open_list:
            open_list.append(block)
        else:
            group = around.setdefault(text, [*headings, block])
            leads_on = text in seen and (block.is_item or text.endswith(":"))
            headings, open_list = [], group if leads_on else []
    for block in kept:
        yield from around.pop(one_line(block.text), [block])
