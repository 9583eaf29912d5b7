"""Compare our PDF reader with layout libraries, on a folder of papers that have bookmarks.

The bookmarks are taken out of each file and serve as its true headings. A paragraph of 25 words or more
is broken if it starts or ends in the middle of a sentence. Libraries that are not installed are left out.
"""

import io
import re
import unicodedata
from importlib.util import find_spec
from pathlib import Path
from statistics import mean

from common import make_parser, print_table, timed

from spacy_summ.extras import require
from spacy_summ.readers.pdf import parse_pdf

LEAST_BOOKMARKS, MOST_PAGES, LEAST_WORDS = 6, 45, 25
SELDOM_BOOKMARKED = {"abstract", "references", "acknowledgments", "acknowledgements"}
Layout = tuple[list[str], list[str]]  # headings and paragraphs


def ours(data: bytes) -> Layout:
    source = parse_pdf(data, "paper")
    return [str(mark.value) for mark in source.marks if mark.kind == "section"], source.text.split("\n\n")


def liteparse(data: bytes) -> Layout:
    from liteparse import LiteParse

    parser = LiteParse(ocr_enabled=False, quiet=True, output_format="markdown", extract_links=False)
    return from_markdown(parser.parse(data).text)


def pdf_inspector(data: bytes) -> Layout:
    from pdf_inspector import process_pdf_bytes

    return from_markdown(process_pdf_bytes(data).markdown or "")


def pdf_oxide(data: bytes) -> Layout:
    from pdf_oxide import PdfDocument

    return from_markdown(PdfDocument.from_bytes(data).to_markdown_all(detect_headings=True))


def from_markdown(markdown: str) -> Layout:
    blocks = [block.strip() for block in re.split(r"\n\s*\n|\n(?=#)", markdown) if block.strip()]
    headings = [block.split("\n")[0].strip("#* ") for block in blocks if block[0] == "#"]
    return headings, [block.replace("*", "") for block in blocks if block[0] not in "#|`"]


def letters(heading: str) -> str:
    """A heading without its number, case and spacing."""
    unnumbered = re.sub(r"^\W*([A-Z]\.|[IVX]+(-[A-Z]|\.)?|[A-Z]?[.\d]+)\s", "", heading)
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKC", unnumbered).lower()))


def papers(folder: Path) -> list[tuple[bytes, set[str]]]:
    pdfium = require("pypdfium2", extra="files")
    found = []
    for path in sorted(folder.rglob("*.pdf"), key=lambda path: path.name):
        document = pdfium.PdfDocument(path)
        titles = [bookmark.get_title() for bookmark in document.get_toc()]
        if len(titles) >= LEAST_BOOKMARKS and len(document) <= MOST_PAGES:
            (copy := pdfium.PdfDocument.new()).import_pages(document)
            copy.save(file := io.BytesIO())
            found.append((file.getvalue(), set(map(letters, titles))))
    return found


def scores(reader, files: list[tuple[bytes, set[str]]], clock: str) -> list[str]:
    precisions, recalls, broken, total = [], [], [], 0.0
    for data, true in files:
        seconds, (headings, paragraphs) = timed(clock, reader, data)
        total += seconds
        found = [one for one in map(letters, headings) if one in true or one not in SELDOM_BOOKMARKED]
        precisions.append(sum(one in true for one in found) / max(len(found), 1))
        recalls.append(len(true.intersection(found)) / len(true))
        long = (text for text in paragraphs if len(text.split()) >= LEAST_WORDS)
        broken += [text[0].islower() or text[-1].islower() or text[-1] in ",-" for text in long]
    shares = (f"{mean(values):.2f}" for values in (precisions, recalls, broken))
    return [reader.__name__, *shares, f"{total:.1f}"]


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--half", type=int, choices=(0, 1), help="every second paper. 0 was used to develop")
    args = parser.parse_args()
    files = papers(args.folder)[args.half :: 1 if args.half is None else 2]
    readers = [ours, *(one for one in (liteparse, pdf_inspector, pdf_oxide) if find_spec(one.__name__))]
    header = ["Reader", "Heading precision", "Heading recall", "Broken paragraphs", "Seconds"]
    print_table(f"{len(files)} papers", header, (scores(reader, files, args.clock) for reader in readers))


if __name__ == "__main__":
    main()
