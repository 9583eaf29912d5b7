import textwrap

import pytest
from PIL import Image
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate

from spacy_summ import read

STYLES = getSampleStyleSheet()
MILL = (
    "The mill was sold in the spring to a family from the coast, who mended the wheel and the roof "
    "and now grind flour for most of the bakers in the valley."
)
FARM = (
    "Two farms on the hill have given up their sheep, since the price of wool no longer pays for "
    "the shearing, and both will plant apple trees instead."
)
INN = (
    "An inn by the ford has opened six rooms for walkers, with a kitchen that serves until late and "
    "a shed in which wet boots and coats can dry overnight."
)


@pytest.fixture(autouse=True)
def in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def canvas(in_tmp_path):
    canvas = Canvas("a.pdf")
    canvas.setFont("Helvetica", 10)
    return canvas


def paragraphs(path="a.pdf"):
    return read(path)[0].text.split("\n\n")


def marks(kind):
    (source,) = read("a.pdf")
    return [(mark.value, mark.level, source.text[mark.start :]) for mark in source.marks if mark.kind == kind]


def draw(canvas, lines, left=72, top=500):
    for index, line in enumerate(lines):
        canvas.drawString(left, top - 12 * index, line)


def build(*story):
    SimpleDocTemplate("a.pdf").build([Paragraph(text, STYLES[style]) for style, text in story])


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


def test_headings_have_levels_and_the_largest_words_are_the_title():
    build(
        ("Title", "The valley"),
        *(("Heading2", "1 Trade"), ("Heading3", "1.1 Flour"), ("BodyText", MILL)),
        *(("BodyText", "<b>Figure 1: The wheel</b>"), ("BodyText", FARM)),
        *(("Heading2", "2 Visitors"), ("BodyText", INN)),
    )
    found = marks("section")
    assert [mark[:2] for mark in found] == [
        ("The valley", 1),
        ("1 Trade", 1),
        ("1.1 Flour", 2),
        ("2 Visitors", 1),
    ]
    assert all(text.startswith(f"{heading}\n\n") for heading, _, text in found)
    assert read("a.pdf")[0].title == "The valley"


def test_a_bookmark_makes_a_plain_line_a_heading(canvas):
    draw(canvas, ["Flour", "", *textwrap.wrap(MILL, 60)])
    canvas.bookmarkPage("flour")
    canvas.addOutlineEntry("Flour", "flour")
    canvas.save()
    assert [mark[:2] for mark in marks("section")] == [("Flour", 1)]


def test_pages_are_marked_within_a_sentence_that_passes_a_footnote_and_a_blank_page(canvas):
    *first, last = textwrap.wrap(MILL, 60)
    draw(canvas, first)
    canvas.setFontSize(7)
    draw(canvas, ["Prices are those of last year."], top=100)
    canvas.showPage()
    canvas.showPage()
    canvas.setFont("Helvetica", 10)
    draw(canvas, [last])
    canvas.save()
    assert paragraphs() == [MILL, "Prices are those of last year."]
    assert [(page, text[:9]) for page, _, text in marks("page")] == [
        (1, MILL[:9]),
        (3, last[:9]),
        (1, "Prices ar"),
    ]


@pytest.mark.parametrize("texts", [(MILL, FARM), (MILL, FARM, INN)])
@pytest.mark.parametrize("offset", [0, 5])
def test_columns_that_are_drawn_straight_across_are_parted(canvas, texts, offset):
    for row in range(8):
        for column, text in enumerate(texts):
            draw(
                canvas,
                textwrap.wrap(text, 32)[row : row + 1],
                40 + 180 * column,
                500 - 12 * row - offset * column,
            )
    canvas.save()
    assert " ".join(paragraphs()) == " ".join(texts)


def test_a_table_keeps_its_rows(canvas):
    rows = [(f"Flour from the mill in {town}", f"Sold to bakers for {town} market") for town in "ABCD"]
    for index, row in enumerate(rows):
        for column, cell in enumerate(row):
            draw(canvas, [cell], 72 + 200 * column, 500 - 12 * index)
    canvas.save()
    assert paragraphs() == [" ".join(row) for row in rows]


@pytest.mark.parametrize("page_turn", [0, 90, 180, 270])
@pytest.mark.parametrize("text_turn", [0, 90, 180, 270])
def test_rotated_pages_keep_their_paragraphs(page_turn, text_turn):
    canvas = Canvas("a.pdf", (800, 800))
    canvas.setFont("Helvetica", 10)
    canvas.setPageRotation(page_turn)
    canvas.translate(400, 400)
    canvas.rotate(text_turn)
    lines = [line for text in (MILL, FARM, INN) for line in [*textwrap.wrap(text, 60), ""]]
    for row, line in enumerate(lines):
        left = -200
        for word in line.split():
            canvas.drawString(left, -12 * row, word)
            left += canvas.stringWidth(f"{word} ")
    canvas.save()
    assert paragraphs() == [MILL, FARM, INN]


@pytest.mark.parametrize(("left", "step"), [(40, 1), (540, 1), (40, 5)])
def test_line_numbers_and_a_watermark_are_dropped(canvas, left, step):
    text = f"{MILL} {FARM} It has 12 hands. {INN}"
    for row, line in enumerate(textwrap.wrap(text, 24), 1):
        draw(canvas, [str(row)] * (row % step == 0), left, 700 - 12 * row)
        draw(canvas, [line], top=700 - 12 * row)
    canvas.rotate(45)
    canvas.drawString(300, 100, "DRAFT")
    canvas.save()
    assert " ".join(paragraphs()) == text


def test_raised_lowered_and_struck_text_keep_their_meaning():
    build(
        (
            "BodyText",
            "It gave 10<super>-3</super> g of CO<sub>2</sub> on the 4<super>th</super>, "
            "and may <strike>not</strike> be <u>sold</u> for $<strike>5</strike>7.",
        )
    )
    assert paragraphs() == ["It gave 10⁻³ g of CO₂ on the 4th, and may be sold for $7."]


def test_ranges_and_short_prefixes_keep_their_hyphens(canvas):
    draw(
        canvas,
        ["The family said that it would like to re-", "cover the roof, at a cost of some 20-", "30 sacks."],
    )
    canvas.save()
    assert paragraphs() == [
        "The family said that it would like to re-cover the roof, at a cost of some 20-30 sacks."
    ]


def test_an_unspaced_script_gets_no_spaces(canvas):
    text = "磨坊在春天卖给了一户来自海边的人家，他们修好了水车和屋顶，现在为山谷里的面包师磨面粉。"
    registerFont(UnicodeCIDFont("STSong-Light"))
    canvas.setFont("STSong-Light", 10)
    draw(canvas, textwrap.wrap(text, 16))
    canvas.save()
    assert paragraphs() == [text]


def test_list_items_follow_their_lead_in_as_lines(canvas):
    draw(canvas, ["Visitors must not:", "", "• feed the sheep;", "• climb the wheel."])
    canvas.save()
    assert paragraphs() == ["Visitors must not:\n- feed the sheep;\n- climb the wheel."]


def test_a_drawn_dot_is_a_bullet(canvas):
    draw(canvas, ["Visitors must not:"], top=520)
    draw(canvas, ["feed the sheep", "climb the wheel"], left=90)
    for top in 503, 491:
        canvas.circle(82, top, 1.5, stroke=0, fill=1)
    canvas.save()
    assert paragraphs() == ["Visitors must not:\n- feed the sheep\n- climb the wheel"]
