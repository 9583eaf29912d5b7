import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from spacy_summ import read


@pytest.fixture(autouse=True)
def in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def paragraphs(path):
    return read(path)[0].text.split("\n\n")


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def term(name, text):
    return f"<m:{name}><m:r><m:t>{text}</m:t></m:r></m:{name}>"


def save(*contents):
    document = docx.Document()
    for index, content in enumerate(contents):
        document.element.body.insert(index, parse_xml(f"<w:p {nsdecls('w', 'm')}>{content}</w:p>"))
    document.save("a.docx")
    return "a.docx"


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


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (run("10") + run("1", raised := '<w:vertAlign w:val="superscript"/>') + run("2", raised), "10¹²"),
        (run("Do ") + run("not ", "<w:dstrike/>") + run("pay", '<w:strike w:val="0"/>'), "Do pay"),
        (run("Do ") + run("not", "<w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>"), "Do not"),
        ('<w:r><w:sym w:font="Symbol" w:char="F0B3"/><w:t>5</w:t></w:r>', "≥5"),
        (run("5 ") + run("W", '<w:rFonts w:ascii="Symbol"/>'), "5 Ω"),
        (
            f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>"
            f"<w:sdtContent>{run('Click here')}</w:sdtContent></w:sdt>" + run("Paid"),
            "Paid",
        ),
        (f"<m:oMath><m:f>{term('num', 'a+b')}{term('den', '2')}</m:f></m:oMath>", "(a+b)/2"),
        (
            f"<m:oMath><m:rad><m:deg/>{term('e', 'x')}</m:rad>"
            f"<m:sSup>{term('e', 'y')}{term('sup', '3')}</m:sSup></m:oMath>",
            "√xy³",
        ),
        (f"<m:oMath><m:d>{term('e', 'a-b')}</m:d></m:oMath>", "(a-b)"),
    ],
    ids=lambda value: value[-12:],
)
def test_formatting_symbols_and_equations_keep_their_meaning(content, text):
    assert paragraphs(save(content)) == [text]


def test_a_deleted_paragraph_mark_joins_two_paragraphs():
    assert paragraphs(save("<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>" + run("Pay "), run("later."))) == [
        "Pay later."
    ]


@pytest.mark.parametrize("strict", [False, True])
def test_headings_are_marked_and_items_get_their_markers(strict):
    document = docx.Document()
    document.add_heading("Rules", 1)
    document.add_paragraph("Guests must not:")
    document.add_paragraph("smoke", "List Bullet")
    document.add_heading("Fees", 2)
    document.add_paragraph("Pay first.", "List Number")
    document.add_paragraph("Then eat.", "List Number")
    document.save("usual.docx")
    names = {
        b"schemas.openxmlformats.org/wordprocessingml/2006/": b"purl.oclc.org/ooxml/wordprocessingml/",
        b"schemas.openxmlformats.org/officeDocument/2006/": b"purl.oclc.org/ooxml/officeDocument/",
    }
    with zipfile.ZipFile("usual.docx") as usual, zipfile.ZipFile("a.docx", "w") as archive:
        for name in usual.namelist():
            data = usual.read(name)
            for old, new in names.items() if strict else ():
                data = data.replace(old, new)
            archive.writestr(name, data)
    (source,) = read("a.docx")
    assert source.text == "Rules\n\nGuests must not:\n- smoke\n\nFees\n\n1. Pay first.\n2. Then eat."
    assert source.marks == ((0, "section", "Rules", 1), (source.text.index("Fees"), "section", "Fees", 2))


def test_a_bold_line_is_a_heading_where_no_style_makes_one():
    (source,) = read(save(run("Fees", "<w:b/>"), run("Pay first.", "<w:b/>"), run("Then eat")))
    assert source.marks == ((0, "section", "Fees", 1),)
