import json
import pickle

import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from spacy_summ import Source, summarize
from spacy_summ.render import FORMATS, render, render_groups
from spacy_summ.render.formats import escape_markdown

LEAK = "The kettle lid leaks hot water"
REVIEWS = [
    Source(f"{LEAK} badly.", "a", title="Wet", date="2024-03-01T09:00:00", rating=2),
    Source(f"Sadly {LEAK.lower()} too.", "b", rating=1),
    Source("Delivery took nine days.", "c", rating=5),
]


def test_text_has_a_sentence_a_line_and_an_ellipsis_on_a_cut_one():
    text = "The ferry was\nlate on Monday. A storm had closed the harbour."
    assert render(summarize(text)) == "The ferry was late on Monday.\nA storm had closed the harbour.\n"
    assert render(summarize("The ferry was late.", words=2)) == "The ferry…\n"


@pytest.mark.parametrize("format", FORMATS)
def test_no_format_carries_control_codes(format):
    text = "The \x1b[31mferry\x07 was\x9b late\u202e on\x00 Monday."
    output = render_groups({"\x1b]0;x\x07": summarize(Source(text, "\x1b", "\x07"), "ferry\x1b")}, format)
    assert set(output).isdisjoint("\x1b\x07\x9b\u202e\x00")
    assert "ferry" in output


def test_json_is_to_dict():
    summary = summarize("The café\x9b closed.")
    assert json.loads(render(summary, "json")) == summary.to_dict()


def test_markdown_labels_source_date_and_support():
    lines = summarize(REVIEWS, sentences=3).to_markdown().splitlines()
    assert f"- {LEAK} badly. *(“Wet”, a, 2024-03-01, 2 of 3 reviews)*" in lines
    assert "- Delivery took nine days. *(c)*" in lines


def test_a_reprint_counts_neither_as_support_nor_in_the_total():
    story = " ".join(f"Courier {number} drove the parcel to depot {number + 50}." for number in range(8))
    summary = summarize([*REVIEWS[:2], Source(story, "x"), Source(story, "y")], ratio=1)
    assert "2 of 3 reviews" in summary.to_markdown()
    assert "reprint of x" in summary.to_html()


def test_a_transcript_is_labelled_with_its_speakers():
    turns = ["Ana: The launch moves to June.", "Bo: Our supplier missed two deadlines."]
    summary = summarize("\n\n".join([*turns, "Ana: We need another supplier.", "Bo: I will call three."]))
    assert "- The launch moves to June. *(Ana)*" in summary.to_markdown()
    assert LexborHTMLParser(summary.to_html()).css_first(".speaker").text() == "Ana"


@pytest.mark.parametrize(
    "text",
    [
        "<script>x</script>",
        "![a](b) [c](d)",
        "1. *a* _b_ `c` ~~d~~",
        "# a_b &amp; R&D \\",
        "- > a",
        "---",
        "2)",
    ],
)
def test_markdown_shows_text_as_it_is(text):
    item = LexborHTMLParser(
        MarkdownIt().enable("strikethrough").render(f"- {escape_markdown(text)}")
    ).css_first("li")
    assert (item.text(), list(item.iter())) == (text, [])


def test_an_unanswered_question_is_stated():
    summary = summarize(REVIEWS, "Who won the chess tournament?", lang="en")
    notice = (
        "No sentence of the 3 sources was judged to answer the question. What follows is a general summary."
    )
    for format in FORMATS:
        assert notice in render(summary, format)
        assert notice in render_groups({"Kettle": summary}, format)
        assert "No sentence" not in render(summarize(REVIEWS), format)
    assert notice in summary._repr_html_()


def test_groups_make_one_document():
    groups = {"Kettle": summarize("It leaks."), "": summarize("It burns.")}
    assert render_groups(groups) == "== Kettle ==\nIt leaks.\n\n== (blank) ==\nIt burns.\n"
    assert render_groups(groups, "markdown").startswith("## Kettle\n\n- It leaks.")
    rows = json.loads(render_groups(groups, "json"))
    assert [(row["group"], row["text"]) for row in rows] == [("Kettle", "It leaks."), ("", "It burns.")]
    page = LexborHTMLParser(render_groups(groups, "html"))
    ids = [node.id for node in page.css("[id]")]
    assert len(ids) == len(set(ids))
    assert {link.attrs["href"][1:] for link in page.css("a")} <= set(ids)


def test_the_report_holds_all_of_a_long_source():
    text = "\n".join(f"Ferry {number} was late." for number in range(2000))
    blocks = LexborHTMLParser(summarize(text).to_html()).css(".text")
    assert len(blocks) > 1
    assert " ".join(block.text() for block in blocks).split() == text.split()


def test_empty_input_renders_in_every_format():
    assert [render(summarize(""), format) for format in ("text", "markdown")] == ["", ""]
    assert "0 sentences" in render(summarize([]), "html")
    assert json.loads(render_groups({}, "json")) == []
    assert LexborHTMLParser(render_groups({}, "html")).css_first("h1").text() == "Summaries"


def test_a_stored_summary_gives_the_same_report_and_none_holds_metadata():
    summary = summarize([{"text": "It leaks. It is loud.", "email": "private"}])
    assert pickle.loads(pickle.dumps(summary)).to_html() == summary.to_html()
    assert "private" not in summary.to_html()


def test_the_notebook_view_is_an_inert_fragment():
    view = LexborHTMLParser(summarize(Source("It <script>x</script> leaks.", "<style>"))._repr_html_())
    assert not view.css("script, style")
    assert "It <script>x</script> leaks." in view.text()


def test_an_unknown_format_is_named():
    with pytest.raises(ValueError, match="'pdf'. Use one of text, json"):
        render(summarize("It leaks."), "pdf")
