"""The same sources as a file in each format that we read."""

import csv
import json
import mailbox
import textwrap
from collections.abc import Callable
from contextlib import closing
from email.message import EmailMessage
from functools import partial
from html import escape
from pathlib import Path

import sentencex

from spacy_summ import Source
from spacy_summ.corpora.corpus import write_rows
from spacy_summ.extras import require

SPEAKERS = ("Ana", "Ben", "Chen")
GROUP_SIZE = 5


def paragraphs(sources: list[Source]) -> list[str]:
    return [part for source in sources for part in source.text.split("\n\n")]


def sentences(sources: list[Source]) -> list[str]:
    found = (" ".join(part.split()) for text in paragraphs(sources) for part in sentencex.segment("en", text))
    return list(filter(None, found))


def turns(sources: list[Source]) -> list[tuple[str, str]]:
    """Each sentence with a speaker, who changes after every second one."""
    return [(SPEAKERS[place // 2 % len(SPEAKERS)], text) for place, text in enumerate(sentences(sources))]


def grouped_rows(sources: list[Source]) -> list[dict]:
    """Each sentence as a row, and each five rows as a group."""
    return [
        {"group": str(place // GROUP_SIZE), "text": text} for place, text in enumerate(sentences(sources))
    ]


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


def write_captions(path: Path, sources: list[Source], kind: str) -> None:
    label, point = ("<v {}>", ".") if kind == "vtt" else ("{}: ", ",")

    def stamp(seconds: int) -> str:
        return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{point}000"

    lines = [label.format(name) + line for name, text in turns(sources) for line in textwrap.wrap(text, 80)]
    cues = [f"{i + 1}\n{stamp(4 * i)} --> {stamp(4 * i + 4)}\n{line}\n" for i, line in enumerate(lines)]
    path.write_text("\n".join(["WEBVTT\n"] * (kind == "vtt") + cues), encoding="utf-8")


def message(sources: list[Source]) -> EmailMessage:
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "Ana <ana@example.org>", "The news"
    mail["Date"] = "Mon, 4 Mar 2024 09:00:00 +0000"
    mail.set_content("\n\n".join(textwrap.fill(part, 72) for part in paragraphs(sources)))
    return mail


def write_mbox(path: Path, sources: list[Source]) -> None:
    with closing(mailbox.mbox(path)) as box:
        for source in sources:
            box.add(message([source]))


WRITERS: dict[str, Callable[[Path, list[Source]], object]] = {
    "txt": write_text,
    "md": write_text,
    "html": write_html,
    "sgml": write_sgml,
    "pdf": write_pdf,
    "docx": write_docx,
    "vtt": partial(write_captions, kind="vtt"),
    "srt": partial(write_captions, kind="srt"),
    "eml": lambda path, sources: path.write_bytes(bytes(message(sources))),
    "mbox": write_mbox,
    "csv": write_csv,
    "tsv": partial(write_csv, delimiter="\t"),
    "xlsx": write_xlsx,
    "json": lambda path, sources: path.write_text(json.dumps(rows(sources))),
    "jsonl": lambda path, sources: write_rows(path, rows(sources)),
}
