"""The same sources as a file in each format that we read."""

import csv
import json
import textwrap
from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path

from spacy_summ import Source
from spacy_summ.corpora.corpus import write_rows
from spacy_summ.extras import require


def paragraphs(sources: list[Source]) -> list[str]:
    return [part for source in sources for part in source.text.split("\n\n")]


def rows(sources: list[Source]) -> list[dict]:
    return [{"id": source.id, "text": source.text} for source in sources]


def write_text(path: Path, sources: list[Source]) -> None:
    path.write_text("\n\n".join(paragraphs(sources)), encoding="utf-8")


def write_html(path: Path, sources: list[Source]) -> None:
    body = "".join(f"<p>{escape(part)}</p>" for part in paragraphs(sources))
    path.write_text(f"<!doctype html><article>{body}</article>", encoding="utf-8")


def write_sgml(path: Path, sources: list[Source]) -> None:
    documents = (f"<DOC><DOCNO>{s.id}</DOCNO><TEXT>{escape(s.text)}</TEXT></DOC>" for s in sources)
    path.write_text("\n".join(documents), encoding="utf-8")


def write_csv(path: Path, sources: list[Source], delimiter: str = ",") -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, ["id", "text"], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows(sources))


def write_xlsx(path: Path, sources: list[Source]) -> None:
    book = require("openpyxl", extra="benchmark").Workbook()
    for row in [("id", "text"), *((source.id, source.text) for source in sources)]:
        book.active.append(row)
    book.save(path)


def write_docx(path: Path, sources: list[Source]) -> None:
    document = require("docx", extra="benchmark").Document()
    for part in paragraphs(sources):
        document.add_paragraph(part)
    document.save(path)


def write_pdf(path: Path, sources: list[Source]) -> None:
    canvas = require("reportlab.pdfgen.canvas", extra="benchmark").Canvas(str(path))
    lines = [line for part in paragraphs(sources) for line in [*textwrap.wrap(part, 80), ""]]
    for start in range(0, len(lines), 48):
        page = canvas.beginText(60, 770)
        page.textLines(lines[start : start + 48])
        canvas.drawText(page)
        canvas.showPage()
    canvas.save()


WRITERS: dict[str, Callable[[Path, list[Source]], object]] = {
    "txt": write_text,
    "md": write_text,
    "html": write_html,
    "sgml": write_sgml,
    "pdf": write_pdf,
    "docx": write_docx,
    "csv": write_csv,
    "tsv": partial(write_csv, delimiter="\t"),
    "xlsx": write_xlsx,
    "json": lambda path, sources: path.write_text(json.dumps(rows(sources))),
    "jsonl": lambda path, sources: write_rows(path, rows(sources)),
}
