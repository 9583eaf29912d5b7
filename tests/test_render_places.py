"""Places, passages and support, rendered from plain data so that no method's choice matters."""

from types import SimpleNamespace

import pytest
from selectolax.lexbor import LexborHTMLParser

from spacy_summ import Source
from spacy_summ.render import render, render_groups
from spacy_summ.source import Mark


def quote(source, text, **more):
    start = source.text.index(text)
    place = {"source": source.id, "start": start, "end": start + len(text)}
    unknown = dict.fromkeys(("speaker", "page", "section", "time"))
    return {"text": text, "truncated": False, "support": [], **place, **unknown, **more}


def summary(kind, sources, sentences, reprints=None):
    data = {"lang": "en", "kind": kind, "query": None, "answered": None, "sentences": sentences}
    return SimpleNamespace(to_dict=lambda: data, sources=sources, reprints=reprints or {})


def shown(summary, selector):
    return [" ".join(node.text().split()) for node in LexborHTMLParser(render(summary, "html")).css(selector)]


def marked(*parts):
    """A source from its runs of text and the (kind, value) of the marks between them."""
    text, marks = "", []
    for part in parts:
        if isinstance(part, str):
            text += part
        else:
            marks.append(Mark(len(text), *part))
    return Source(text, "file", marks=tuple(marks))


def test_a_sentence_is_cited_by_section_and_page():
    paper = marked(("page", 13), ("section", "9.1 Evaluation", 2), "9.1 Evaluation\n\nIt works.")
    one = summary("document", [paper], [quote(paper, "It works.", section="9.1 Evaluation", page=13)])
    assert render(one, "markdown") == "- It works. *(§ 9.1 Evaluation, p. 13)*\n\n*From file*\n"
    assert shown(one, ".cited") == ["§ 9.1 Evaluation, p. 13"]
    assert shown(one, ".text > *") == ["p. 13", "9.1 Evaluation", "It works."]
    assert shown(one, ".text h5") == ["9.1 Evaluation"]


def test_a_long_summary_is_laid_out_under_the_outer_sections():
    text = "# Plan\nZero.\n## Aims\nOne. Two.\n## Costs\n### Staff\nThree.\n### Rent\nFour.\n## Risks\nFive."
    plan, note = Source(text, "plan", title="Plan"), Source("Six.", "note")
    sections = {"Two.": "Aims", "Zero.": "Plan", "Three.": "Staff", "Four.": "Rent", "Five.": "Risks"}
    rows = [*(quote(plan, text, section=name) for text, name in sections.items()), quote(note, "Six.")]
    long = summary("document", [plan, note], rows)
    assert "## Costs\n\n- Three. *(§ Staff, “Plan”, plan)*\n- Four. *(§ Rent," in render(long, "markdown")
    assert "\n### Costs\n" in render_groups({"A": long}, "markdown")
    assert shown(long, ".chapter") == ["Plan", "Aims", "Costs", "Risks", "note"]
    assert shown(long, ".sentence") == ["Zero.", "Two.", "Three.", "Four.", "Five.", "Six."]
    assert shown(long, ".text :is(h5, h6)") == ["Aims", "Costs", "Staff", "Rent", "Risks"]
    assert shown(summary("document", [plan], rows[:3]), ".chapter") == []


def test_consecutive_sentences_of_a_turn_are_one_passage_with_its_speaker():
    call = marked(
        *(
            ("speaker", "Chair"),
            ("time", 760.9),
            "We ship in May. ",
            ("time", 764.0),
            "Bo tests it. Well. Go. ",
        ),
        *(("speaker", "Bo"), ("time", 3723.0), "I will."),
    )
    said = [("We ship in May.", "Chair", 760.9), ("Bo tests it.", "Chair", 764.0), ("Go.", "Chair", 764.0)]
    rows = [quote(call, text, speaker=who, time=at) for text, who, at in [*said, ("I will.", "Bo", 3723.0)]]
    talk = summary("talk", [call], rows)
    assert render(talk) == "Chair: We ship in May. Bo tests it.\nChair: Go.\nBo: I will.\n"
    assert render(talk, "markdown").startswith("- We ship in May. Bo tests it. *(Chair, 12:40)*\n")
    assert shown(talk, ".cited") == ["Chair, 12:40", "Chair, 12:44", "Bo, 1:02:03"]
    assert shown(talk, ".text > *") == [
        "Chair, 12:40",
        "We ship in May. Bo tests it. Well. Go.",
        "Bo, 1:02:03",
        "I will.",
    ]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Ana: Go on.", "Ana: Go on."),
        ("[00:12:40] Ana: Go on.", "Ana: Go on."),
        ("Ana 12:40: Go on.", "Ana: Go on."),
        ("Ana (chair): Go on.", "Ana: Go on."),
        ("Ana   0:03\nGo on.", "Ana: Go on."),
        ("3:30 suits me.", "Ana: 3:30 suits me."),
    ],
)
def test_a_speaker_is_named_once(line, expected):
    call = marked(("speaker", "Ana"), line)
    assert render(summary("talk", [call], [quote(call, line, speaker="Ana")])) == f"{expected}\n"


def test_two_messages_of_one_speaker_are_not_run_together():
    chat = marked(("speaker", "Ana"), "Ana: I can come\n", ("speaker", "Ana"), "Ana: not Bo")
    rows = [quote(chat, line, speaker="Ana") for line in chat.text.splitlines()]
    assert render(summary("talk", [chat], rows)) == "Ana: I can come\nAna: not Bo\n"


def test_only_the_label_of_a_turn_is_dropped():
    call = Source("Ana: I go now.\nBo: Do you?\nAna: I do. Ask Ana: she knows.\nBo: I see.", "call")
    rows = [quote(call, text, speaker="Ana") for text in ("Ana: I go now.", "Ask Ana: she knows.")]
    assert render(summary("talk", [call], rows)) == "Ana: I go now.\nAna: Ask Ana: she knows.\n"


@pytest.mark.parametrize("kind", ["talk", "document"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_timestamped_turns_without_full_stops_stay_apart(kind, line_end):
    turns = [
        f"[00:0{n}:10] ana so the plan for week {n} is that we keep on testing the lid" for n in range(3)
    ]
    assert shown(summary(kind, [Source(line_end.join(turns), "call")], []), ".text p") == turns


def test_wrapped_lines_are_one_paragraph():
    lines = ["The ferry was late on Monday because a storm had closed", "the harbour.", "It sailed at noon."]
    one = summary("articles", [Source("\n".join(lines), "a")], [])
    assert shown(one, ".text p") == [" ".join(lines[:2]), lines[2]]


def test_a_badge_opens_into_as_many_quotations_as_it_counts():
    sources = [Source(f"Lid {n} leaks.", str(n), rating=1) for n in range(72)] + [Source(" ", "blank")]
    own, *others = (quote(source, source.text) for source in sources[:72])
    one = summary("reviews", sources, [own | {"support": others}], {"70": "0", "71": "1"})
    assert shown(one, ".support summary") == ["70 of 70 reviews"]
    assert shown(one, ".support a") == [f"Lid {n} leaks." for n in range(70)]
    page = LexborHTMLParser(render(one, "html"))
    assert page.css_first(page.css(".support a")[-1].attrs["href"]).text() == "Lid 69 leaks."
    for format in "html", "markdown":
        assert "Counts are out of 70: the 73 reviews less 2 reprints and 1 empty review." in render(
            one, format
        )


def test_overlapping_quotations_leave_the_source_whole_and_every_link_working():
    first, second = Source("Loud, and it leaks. Bye.", "a"), Source("It leaks.", "b")
    rows = [
        quote(first, "Loud, and it leaks."),
        quote(second, "It leaks.", support=[quote(first, "it leaks")]),
    ]
    one = summary("reviews", [first, second], rows)
    assert shown(one, ".text") == [first.text, second.text]
    page = LexborHTMLParser(render(one, "html"))
    assert all(page.css_first(link.attrs["href"]) for link in page.css("a"))


def test_groups_with_like_names_have_addresses_of_their_own():
    one = summary("articles", [Source("It leaks.", "a")], [])
    page = LexborHTMLParser(render_groups(dict.fromkeys(["A b", "a-b", "a b 2", "?", ""], one), "html"))
    assert [node.id for node in page.css("section")] == ["a_b", "a_b.2", "a_b_2", "group", "blank"]
