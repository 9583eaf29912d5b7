"""Newswire in NIST's SGML layout, as DUC and TAC distribute it."""

import html
import re
from collections import defaultdict
from html.parser import HTMLParser

from ..source import Source

_ENTITY = re.compile(r"&#?\w{1,32};")
_TYPESETTING = re.compile(r"&(UR|LR|QL|QR|QC|HT|TL|Cx\w\w);")
_DATE = re.compile(r"((?:19|20)\d\d)-?(0[1-9]|1[0-2])-?(0[1-9]|[12]\d|3[01])")
_BLANK_OR_INDENT = re.compile(r"\n(?=[ \t]*\n|\t| {2})")
_NOT_A_TAG = re.compile(r"<(?!/?[A-Za-z][^<>]*>|!--[^<>]*-->)")
_NOT_PROSE = {"annotation", "table"}
_PARAGRAPH = "\u2029"


def parse_sgml(sgml: str) -> list[Source]:
    """Make a Source of each <DOC>, with its <DOCNO>, <HEADLINE>, date and <TEXT>."""
    sources = []
    for fields in records(sgml, "doc", ("docno", "headline", "head", "hl", "date_time", "text")):
        name, body = plain(fields["docno"]), fields["text"]
        # Files without <P> mark a paragraph by a blank line or an indent.
        paragraphs = body.split(_PARAGRAPH) if _PARAGRAPH in body else _BLANK_OR_INDENT.split(body)
        date = _DATE.search(name) or _DATE.search(fields["date_time"])
        sources.append(
            Source(
                "\n\n".join(filter(None, map(plain, paragraphs))),
                id=name or None,
                title=plain(fields["headline"] or fields["head"] or fields["hl"]) or None,
                date="-".join(date.groups()) if date else None,
            )
        )
    return sources


def records(sgml: str, element: str, fields: tuple[str, ...]) -> list[dict[str, str]]:
    """For each `element`, give the raw text inside each of `fields`. Names are in lower case."""
    parser = _Records(element, fields)
    # HTML's rules would read "R&notes" as an entity, so entities pass through to `plain`.
    parser.feed(_NOT_A_TAG.sub("&lt;", sgml.replace("&", "&amp;")))
    parser.close()
    return [{name: "".join(record[name]) for name in fields} for record in parser.records]


def plain(raw: str) -> str:
    """Resolve entities, drop typesetting codes and collapse whitespace."""
    text = _TYPESETTING.sub(" ", raw).replace("&MD;", "--")
    return " ".join(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text).split())


class _Records(HTMLParser):
    def __init__(self, element: str, fields: tuple[str, ...]) -> None:
        super().__init__()
        self.element, self.fields = element, fields
        self.records: list[dict[str, list[str]]] = []
        self.field: str | None = None
        self.skipping = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag == self.element:
            self.records.append(defaultdict(list))
            self.field, self.skipping = None, False
        elif tag in self.fields and self.records:
            self.field = tag
        self._separate(tag)
        self.skipping |= tag in _NOT_PROSE

    def handle_endtag(self, tag: str) -> None:
        self.skipping &= tag not in _NOT_PROSE
        self._separate(tag)
        if tag in (self.field, self.element):
            self.field = None

    def handle_data(self, data: str) -> None:
        if self.field and not self.skipping:
            self.records[-1][self.field].append(data)

    def _separate(self, tag: str) -> None:
        self.handle_data(_PARAGRAPH if tag == "p" else "\n\n" if tag in (*_NOT_PROSE, "text") else " ")
