"""The reader for each kind of file. Each is imported on first use, to keep the command's start quick."""

import re
from pathlib import Path

from ..source import Source
from .columns import Rows
from .decode import decode
from .options import ReadOptions
from .paths import FORMAT_OF_SUFFIX, shown

TABLE_FORMATS = ("csv", "tsv", "xlsx", "json", "jsonl")
_SGML = re.compile(r"\s*(<[!?][^>]*>\s*)*<DOC[\s>]", re.IGNORECASE)
_HTML = re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html[\s>])", re.IGNORECASE)
# A short first line that stands alone, and is neither a sentence, a greeting nor a speaker's turn.
_HEADLINE = re.compile(r"\s{0,9}(\w[^\n:]{2,100}\w)[ \t]*\n[ \t]*\n\s*\S")
_SAVE_AS = {
    ".doc": ".docx",
    ".odt": ".docx",
    ".rtf": ".docx",
    ".xls": ".xlsx",
    ".ods": ".xlsx",
    ".pptx": "PDF",
}


def format_of(path: Path, data: bytes, options: ReadOptions) -> str:
    """Give the format that the user named, or else the file's own."""
    suffix = path.suffix.lower()
    if options.input_format:
        return options.input_format
    if suffix in _SAVE_AS:
        raise ValueError(f"{suffix} files are not supported. Save it as {_SAVE_AS[suffix]}.")
    return "pdf" if data.startswith(b"%PDF-") else FORMAT_OF_SUFFIX.get(suffix, "text")


def parse_document(data: bytes, kind: str, path: Path, options: ReadOptions) -> list[Source]:
    """Read a file of prose. Only SGML may hold more than one source."""
    if kind == "pdf":
        from .pdf import parse_pdf

        return [parse_pdf(data, shown(path))]
    if kind == "docx":
        from .docx import parse_docx

        return [parse_docx(data)]
    text = decode(data, options.encoding)
    unnamed = kind == "text" and not options.input_format
    if kind == "sgml" or (unnamed and _SGML.match(text)):
        from .sgml import parse_sgml

        sources = parse_sgml(text)
        if text.strip() and not any(source.text for source in sources):
            raise ValueError("It has no <DOC> with a <TEXT>. If it is not newswire, name its --input-format.")
        return sources
    if kind == "html" or (unnamed and _HTML.match(text)):
        from .html import parse_html

        return [parse_html(text)]
    if kind == "markdown":
        from .markdown import parse_markdown

        return [parse_markdown(text)]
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
