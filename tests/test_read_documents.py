import io
import subprocess
import sys
import zipfile

import pytest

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
        ("a.txt", rb"{\rtf1 Hello}", "Save it as .docx"),
        ("a.txt", b"% draft\n\\documentclass{article}", "Save it as PDF"),
        ("a.xml", b"<feed><entry>Hello</entry></feed>", "not supported"),
        ("a.msg", b"Hello", "Save it as .eml"),
        ("a.txt", b" \n", "no text"),
        ("a.md", b"```\ncode\n```", "no text"),
        ("a.html", b"<nav><a href=a>Home</a></nav><noscript>Turn scripts on.</noscript>", "no text"),
        ("a.html", b"", "no text"),
        ("a.eml", b"Just a note.", "no e-mail headers"),
        ("a.mbox", b"", "no text"),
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


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Most byl v pondělí uzavřen, protože se v něm našly trhliny. Žáci pojedou přívozem.", "iso-8859-2"),
        ("Most byl v pondělí uzavřen, protože se v něm našly trhliny. Žáci pojedou přívozem.", "cp1250"),
        ("Мост закрыли в понедельник, потому что нашли трещины.", "iso-8859-5"),
        ("Άνοιξε ξανά η γέφυρα τη Δευτέρα, μετά από τέσσερις μήνες.", "iso-8859-7"),
        ("Le café a rouvert lundi, près du pont.", "cp1252"),
        ("Die Brücke ist für vier Monate gesperrt.", "cp1252"),
        ("It’s busy – the owner paid £40.", "cp1252"),
        ("橋は月曜日に閉鎖されました。修理には四か月かかります。", "shift_jis"),
    ],
)
def test_legacy_encodings_are_detected(write, text, encoding):
    assert read(write("a.txt", text.encode(encoding)))[0].text == text


@pytest.mark.parametrize(
    ("name", "head", "comma"),
    [("a.vtt", "WEBVTT\n\n", "."), ("a.txt", "WEBVTT\n\n", "."), ("a.srt", "", ","), ("a.txt", "", ",")],
)
def test_captions_are_known_by_suffix_or_by_their_opening(write, name, head, comma):
    cue = f"{head}1\n00:00:01{comma}000 --> 00:00:03{comma}000\nThe bridge reopened.\n"
    assert read(write(name, cue))[0].text.strip() == "The bridge reopened."


def test_reading_changes_no_setting_of_the_process(write):
    names = [write("a.html", "<p>It reopened."), write("a.md"), write("a.eml", f"Subject: Hi\n\n{TEXT}")]
    names.append(write("a.csv", "text\nIt works.\n"))
    script = f"""
import csv, locale, logging, numpy, socket, sys, warnings, spacy_summ
def settings():
    return (csv.field_size_limit(), locale.setlocale(locale.LC_ALL), logging.root.level,
            [*logging.root.handlers],
            socket.getdefaulttimeout(), sys.getrecursionlimit(), [*warnings.filters])
read = spacy_summ.read
before = settings()
read(*{names})
assert settings() == before, (before, settings())
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
