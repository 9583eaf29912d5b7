"""The HTML that exports leave in a cell. Unlike a page, a cell keeps its line breaks and other brackets."""

import html.entities
import re

from .notation import subscript, superscript

_BLOCKS = "p|div|li|ul|ol|h[1-6]|blockquote|table|tr|hr|pre"
_INLINE = "a|b|i|u|em|strong|span|font|small|big|code|mark|ins|img|wbr|tbody|thead|html|head|body"
_ATTRIBUTES = r"(?:\s[^<>=]{0,80}=[^<>]*)?\s*/?>"
# "Use the <b> tag" is about markup, and has none.
_IS_MARKUP = re.compile(rf"(?i)<(?:br{_ATTRIBUTES}|/[a-z]+\d?>|img\s+\w+=)|^<p>|[.!?]\s*<p>")
_ELEMENT = re.compile(rf"(?is)<(s|del|strike|script|style|sup|sub){_ATTRIBUTES}((?:(?!<\1\b).)*?)</\1>")
_TAG = re.compile(rf"(?i)</?(?:({_BLOCKS})|(br)|(t[dh])|{_INLINE}){_ATTRIBUTES}|<!--[^<>]*-->")
# Without its semicolon, "&copy" is more often part of a link.
_ENTITY = re.compile(r"&(?:amp;)?(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z]\w{1,30});")
_BLANK_LINES = re.compile(r"\n\s*\n[ \t]*")


def plain_text(cell: str) -> str:
    """Give the text that a browser would show."""
    if "<" in cell and _IS_MARKUP.search(cell):
        cell = _BLANK_LINES.sub("\n\n", _TAG.sub(_in_place_of_tag, _ELEMENT.sub(_in_place_of_element, cell)))
    return (_ENTITY.sub(_character, cell) if "&" in cell else cell).strip()


def _in_place_of_element(match: re.Match[str]) -> str:
    spell = {"sup": superscript, "sub": subscript}.get(match[1].lower())
    return spell(html.unescape(_TAG.sub("", match[2]))) if spell else ""


def _in_place_of_tag(match: re.Match[str]) -> str:
    return "\n\n" if match[1] else "\n" if match[2] else " " if match[3] else ""


def _character(match: re.Match[str]) -> str:
    known = match[1][0] == "#" or f"{match[1]};" in html.entities.html5
    return html.unescape(f"&{match[1]};") if known else match[0].replace("&amp;", "&")
