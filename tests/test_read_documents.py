import io
import sys
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate

from spacy_summ import read
from spacy_summ.readers.limits import MAX_FILE_BYTES, MAX_UNPACKED_BYTES

TEXT = "The café by the bridge reopened on Monday.\n\n“It’s busy,” the owner said. Repairs cost €4 million.\n"


@pytest.fixture(autouse=True)
def in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write(tmp_path):
    def write(name, content=TEXT):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return write


def paragraphs(path):
    (source,) = read(path)
    return source.text.split("\n\n")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings_and_line_ends_give_the_same_text(write, encoding, newline):
    assert read(write("a.txt", TEXT.replace("\n", newline).encode(encoding)))[0].text == TEXT


def test_a_named_encoding_is_used_and_checked(write):
    write("a.txt", "Größe".encode("cp850"))
    assert read("a.txt", encoding="cp850")[0].text == "Größe"
    with pytest.raises(ValueError, match="a.txt: Byte 2 is not valid utf-8"):
        read("a.txt", encoding="utf-8")
    with pytest.raises(ValueError, match="'latin-99' is unknown"):
        read("a.txt", encoding="latin-99")


def test_a_short_file_in_a_doubtful_code_page_is_refused_not_garbled(write):
    write("a.txt", "Naïve plans fail.".encode("cp1252"))
    with pytest.raises(ValueError, match="a.txt: It could be in Windows-1252 or .*--encoding"):
        read("a.txt")
    assert read("a.txt", encoding="cp1252")[0].text == "Naïve plans fail."
    assert read(write("b.txt", "Příliš žluťoučký kůň.".encode("cp1250")))[0].text == "Příliš žluťoučký kůň."


def test_a_folder_gives_its_documents_in_natural_order_and_names_what_it_skips(write):
    for name in (
        "part10.txt",
        "part2.TXT",
        "sub/README",
        ".hidden.txt",
        ".git/a.txt",
        "~$a.docx",
        "logo.png",
    ):
        write(f"news/{name}")
    with pytest.warns(UserWarning, match="Skipped logo.png"):
        assert [source.id for source in read("news")] == ["part2.TXT", "part10.txt", "README"]


def test_patterns_expand_each_file_is_read_once_and_ids_stay_apart(write):
    write("a/x.txt"), write("b/x.txt"), write("b/y [1].txt")
    assert [source.id for source in read("b/y [1].txt", "**/*.txt", "a")] == [
        "y [1].txt",
        "a/x.txt",
        "b/x.txt",
    ]


def test_a_file_name_may_give_the_date(write):
    sources = read(write("2024-03-01-bridge.txt"), write("2024-13-01.txt"))
    assert [source.date for source in sources] == ["2024-03-01", None]


def test_a_headline_is_the_title_and_a_sentence_or_a_turn_is_not(write):
    starts = ["Bridge reopens", "It reopened.", "Ana: it reopened", "Dear Ana,"]
    titles = [read(write("a.txt", f"{start}\n\n{TEXT}"))[0].title for start in starts]
    assert titles == ["Bridge reopens", None, None, None]


def test_a_dash_reads_standard_input_in_a_named_format(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"id,text\n7,It works.\n")))
    assert [(source.id, source.text) for source in read("-", input_format="csv")] == [("7", "It works.")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "binary"),
        ("a.pdf", b"%PDF-1.4 cut short", "corrupt"),
        ("a.docx", b"PK\x03\x04 cut short", "corrupt"),
        ("a.xlsx", b"PK\x05\x06" + bytes(18), "corrupt"),
        ("a.docx", b"PK\x05\x06" + bytes(18), "corrupt"),
        ("a.rtf", rb"{\rtf1 Hello}", "Save it as .docx"),
        ("a.sgml", b"<topic>Bridges</topic>", "no <DOC>"),
        ("a.html", b"<div>" * 100_000, "nested more than 2,000"),
        ("a.md", b">" * 500 + b" Deep.", "nested more than 32"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_in_one_line(write, name, content, message):
    with pytest.raises(ValueError, match=f"^{name}: .*{message}.*$"):
        read(write(name, content))


def test_a_missing_path_or_an_empty_folder_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"\*.txt: No such file"):
        read("*.txt")
    with pytest.raises(ValueError, match="no documents or tables"):
        read(tmp_path)


def test_an_empty_file_is_reported(write):
    with pytest.warns(UserWarning, match="a.txt: It has no text"):
        assert read(write("a.txt", ""))[0].text == ""


def test_a_file_over_the_limit_is_refused_unread():
    with open("big.txt", "wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(ValueError, match="limit of 200 MB"):
        read("big.txt")


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx"])
def test_an_archive_that_unpacks_past_the_limit_is_refused(name):
    with zipfile.ZipFile(name, "w") as archive:
        archive.writestr("part.xml", "<a/>")
        archive.filelist[0].file_size = MAX_UNPACKED_BYTES + 1
    with pytest.raises(ValueError, match="unpacks to 500 MB, over the limit"):
        read(name)


def test_a_missing_extra_is_named_with_the_file(write, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    with pytest.raises(ImportError, match="a.pdf: .*'files' extra"):
        read(write("a.pdf", b"%PDF-1.4"))


def test_markdown_gives_prose_alone(write):
    markdown = """---
title: "Bridge news"
date: 2024-03-01
---
# Reopening
The **bridge** [reopened][city] on ~~Sunday~~Monday.[^1] ![photo](a.png)

- [Costs](#costs)
- Run `open` first
- [x] Paint it

```python
print("code")
```

| Year | Cost |
|---|---|
| 2024 | 4 |

<p>Tolls &amp; fees stay.</p>

[city]: city.html
[^1]: A long footnote.
"""
    (source,) = read(write("a.md", markdown))
    assert (source.title, source.date) == ("Bridge news", "2024-03-01")
    expected = [
        "Reopening",
        "The bridge reopened on Monday.",
        "Run open first",
        "Paint it",
        "Tolls & fees stay.",
    ]
    assert source.text.split("\n\n") == expected


def test_html_gives_the_main_prose_alone(write):
    html = """<!doctype html><title>Bridge | Gazette</title><style>p {}</style>
<meta property="article:published_time" content="2024-03-01T09:00:00Z">
<header>The Gazette</header><nav>Home</nav><div class="cookie-banner">We use cookies.</div>
<div class="has-sidebar"><h1>Reopening</h1>The <b>bridge</b> <a href="a">reopened</a>
on Monday.<sup><a href="#n1">1</a></sup><script>track()</script><pre>code</pre>
<table><tr><td>2024<td>4</table><ul><li>Tolls &amp; fees stay<li><a href="b">More news</a></ul>
<section id="social-effects"><p>Shops are busy.<br><br>So are cafés.<p hidden>Secret.</section></div>
<footer>All rights reserved.</footer>"""
    (source,) = read(write("a.html", html))
    assert (source.title, source.date) == ("Bridge | Gazette", "2024-03-01")
    assert source.text.split("\n\n") == [
        "Reopening",
        "The bridge reopened on Monday.",
        "Tolls & fees stay",
        "Shops are busy.",
        "So are cafés.",
    ]


def test_html_keeps_prose_that_a_table_lays_out(write):
    html = "<table><tr><td><a href=a>Home</a><td><p>The bridge reopened.<p>Shops are busy.</table>"
    assert paragraphs(write("a.htm", html)) == ["The bridge reopened.", "Shops are busy."]


def test_sgml_gives_each_doc_with_its_id_title_and_date(write):
    sgml = """<DOC><DOCNO> APW19981016.0240 </DOCNO><HEADLINE>R&D &AMP; more</HEADLINE><TEXT>
<P>The bridge
reopened. &QL;</P><ANNOTATION>(OPTIONAL TRIM)</ANNOTATION><P>Shops are busy.</P></TEXT>
<TRAILER>AP</TRAILER></DOC>
<DOC><DOCNO>B</DOCNO><TEXT>One.\n\tTwo.</TEXT></DOC>"""
    assert [(s.id, s.title, s.date, s.text) for s in read(write("APW19981016.0240", sgml))] == [
        ("APW19981016.0240", "R&D & more", "1998-10-16", "The bridge reopened.\n\nShops are busy."),
        ("B", None, None, "One.\n\nTwo."),
    ]


def test_docx_accepts_tracked_changes_and_keeps_tables():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Internal"
    document.add_heading("Reopening", 0)
    paragraph = document.add_paragraph("It reopened on ")
    paragraph.add_run("secret").font.hidden = True
    for change in ("del", "<w:delText>Sunday.</w:delText>"), ("ins", "<w:t>Monday.</w:t>"):
        paragraph._p.append(parse_xml("<w:{0} {2}><w:r>{1}</w:r></w:{0}>".format(*change, nsdecls("w"))))
    document.add_table(1, 1).cell(0, 0).text = "Shops are busy."
    document.save("a.docx")
    assert paragraphs("a.docx") == ["Reopening", "It reopened on Monday.", "Shops are busy."]
    assert read("a.docx")[0].title == "Reopening"


def test_pdf_gives_back_its_paragraphs_across_pages_without_running_heads():
    def margins(canvas, document):
        canvas.drawString(72, 810, "Harbour report")
        canvas.drawString(300, 30, f"Page {document.page}")

    styles = getSampleStyleSheet()
    expected, story = [], []
    for number in range(1, 13):
        body = " ".join(f"the crew of ferry {number} loaded {crates} crates and" for crates in range(25))
        expected += [f"Section {number}", f"On Monday {body} left."]
        story += [Paragraph(expected[-2], styles["Heading2"]), Paragraph(expected[-1], styles["BodyText"])]
    SimpleDocTemplate("a.pdf").build(story, onFirstPage=margins, onLaterPages=margins)
    assert paragraphs("a.pdf") == expected


def test_pdf_joins_split_words_and_parts_a_plain_heading_from_its_text():
    canvas = Canvas("a.pdf")
    lines = [
        "Reopening",
        "The well-known bridge reopened, and the city gave more infor-",
        "mation on Monday about repairs to the deck and to the well-",
        "known towers.",
    ]
    for index, line in enumerate(lines):
        canvas.drawString(72, 700 - 14 * index, line)
    canvas.save()
    assert paragraphs("a.pdf") == [
        "Reopening",
        "The well-known bridge reopened, and the city gave more information on Monday about repairs to the "
        "deck and to the well-known towers.",
    ]


def test_scanned_pages_are_named():
    for name, text in ("scan.pdf", ""), ("mixed.pdf", "The bridge reopened."):
        canvas = Canvas(name)
        canvas.drawImage(ImageReader(Image.new("L", (8, 8))), 0, 0, 500, 800)
        canvas.showPage()
        canvas.drawString(72, 700, text)
        canvas.save()
    with pytest.raises(ValueError, match="scan.pdf: .*scanned"):
        read("scan.pdf")
    with pytest.warns(UserWarning, match="mixed.pdf: .*OCR to be read: 1"):
        assert paragraphs("mixed.pdf") == ["The bridge reopened."]
