"""The reader for each kind of file. Each is imported on first use, to keep the command's start quick."""

import re
from pathlib import Path

from ..source import Source
from .columns import Rows
from .decode import decode
from .options import ReadOptions
from .paths import FORMAT_OF_SUFFIX, shown

TABLE_FORMATS = ("csv", "tsv", "xlsx", "json", "jsonl")
# How each format starts, for files whose suffix says nothing.
_OPENINGS = {
    "sgml": r"(?i:(<[!?][^>]*>\s*)*<DOC[\s>])",
    "html": r"(?i:(<\?xml[^>]*>\s*|<!--[^>]*>\s*)*<(!doctype html|html[\s>]))",
    "vtt": r"WEBVTT\b",
    "srt": r"\d+ *\n[\d:]+,\d+ --> ",
    "mbox": r"From \S+ +\w{3} \w{3} +\d+ [^\n]*\n[\w-]+: ",
    "eml": r"(?i:([\w-]+:.*\n([ \t].*\n)*){0,200}(MIME-Version|Message-ID|Received): )",
}
_UNREADABLE_OPENINGS = {
    ".rtf": r"\{\\rtf",
    ".ps": r"%!PS",
    ".tex": r"(%.*\n\s*)*\\documentclass",
    ".xml": r"<\?xml ",
    ".ass": r"\[Script Info\]",
}
_SAVE_AS = {
    suffix: remedy
    for remedy, suffixes in {
        ".docx": ".doc .dot .odt .fodt .rtf .pages .wpd",
        ".xlsx": ".xls .xlsb .ods .numbers",
        "PDF": ".ppt .pptx .odp .key .epub .mobi .ps .tex .xps .djvu",
        ".html": ".mht .mhtml .webarchive .ipynb",
        ".eml or .mbox": ".msg .pst .ost .emlx",
        ".vtt or .srt": ".ass .ssa .sbv .sub .ttml .dfxp",
        "text, CSV or JSON": ".xml .rss .atom .yaml .yml .ics .vcf .parquet",
    }.items()
    for suffix in suffixes.split()
}
# A short first line that stands alone, and is neither a sentence, a greeting nor a speaker's turn.
_HEADLINE = re.compile(r"\s{0,9}(\w[^\n:]{2,100}\w)[ \t]*\n[ \t]*\n\s*\S")
_OPENING_BYTES = 20_000


def format_of(path: Path, data: bytes, options: ReadOptions) -> str:
    """Give the format that the user named, or else the file's own."""
    suffix = path.suffix.lower()
    if options.input_format:
        return options.input_format
    if data.startswith(b"%PDF-"):
        return "pdf"
    if (kind := FORMAT_OF_SUFFIX.get(suffix, "text")) != "text":
        return kind
    # Every opening is in ASCII, which UTF-16 only pads with zeros.
    opening = data[:_OPENING_BYTES].decode("ascii", "ignore").replace("\0", "").replace("\r\n", "\n").lstrip()

    def matching(openings: dict[str, str]) -> str | None:
        return next((name for name, pattern in openings.items() if re.match(pattern, opening)), None)

    found = matching(_OPENINGS)
    refused = suffix if suffix in _SAVE_AS else matching(_UNREADABLE_OPENINGS)
    if refused and found not in ("sgml", "html"):
        raise ValueError(f"{refused} files are not supported. Save it as {_SAVE_AS[refused]}.")
    return found or "text"


def parse_document(data: bytes, kind: str, path: Path, name: str, options: ReadOptions) -> list[Source]:
    """Read a file of prose. SGML and a mailbox may hold more than one source."""
    if kind == "pdf":
        from .pdf import parse_pdf

        return [parse_pdf(data, shown(path))]
    if kind == "docx":
        from .docx import parse_docx

        return [parse_docx(data)]
    if kind in ("eml", "mbox"):
        from .mail import parse_mailbox, parse_message

        if kind == "mbox":
            return parse_mailbox(data, name, options.encoding)
        return [parse_message(data, options.encoding)]
    return _parse_text(decode(data, options.encoding), kind)


def _parse_text(text: str, kind: str) -> list[Source]:
    if kind == "sgml":
        from .sgml import parse_sgml

        sources = parse_sgml(text)
        if text.strip() and not any(source.text for source in sources):
            raise ValueError("It has no <DOC> with a <TEXT>. If it is not newswire, name its --input-format.")
        return sources
    if kind == "html":
        from .html import parse_html

        return [parse_html(text)]
    if kind == "markdown":
        from .markdown import parse_markdown

        return [parse_markdown(text)]
    if kind in ("vtt", "srt"):
        from .captions import parse_captions

        return [parse_captions(text, kind)]
    headline = _HEADLINE.match(text)
    return [Source(text, title=headline and " ".join(headline[1].split()))]


def parse_tables(data: bytes, kind: str, options: ReadOptions) -> list[Rows]:
    """Read a file of rows. Only a workbook may hold more than one table."""
    from .grids import parse_csv, parse_xlsx
    from .json import parse_json

    if kind == "xlsx":
        return parse_xlsx(data, options)
    text = decode(data, options.encoding)
    return [
        parse_json(text, options)
        if kind in ("json", "jsonl")
        else parse_csv(text, options, tabs=kind == "tsv")
    ]
