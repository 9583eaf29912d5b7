import csv
import io
import json

import pytest
from markdown_it import MarkdownIt

from spacy_summ import Source
from spacy_summ.render.point_view import Share
from spacy_summ.render.points import render_point_groups, render_points

SOURCES = [
    Source("Fees are high.", "a", rating=1),
    Source("Easy to use, but the fees hurt.", "b", rating=2),
    Source("So easy to use.", "c", rating=5),
    Source("Easy enough.", "d", rating=5),
    Source("I came by bus.", "e", rating=3),
]


def point(label, polarity, spans, rating=None, by=None, sources=SOURCES):
    mentions = [{"source": id, "start": start, "end": end} for id, start, end in spans]
    (id, start, end), *_ = spans
    text = next(source.text for source in sources if source.id == id)[start:end]
    counts = {"count": len(spans), "rating": rating, "by": by, "mentions": mentions}
    return {"label": label, "polarity": polarity, "quote": {"text": text, **mentions[0]}, **counts}


def points(*found, n_sources=5, unplaced=1):
    return {"version": 1, "lang": "en", "n_sources": n_sources, "unplaced": unplaced, "points": list(found)}


EASE = [("c", 0, 15), ("b", 0, 11), ("d", 0, 12)]
DATA = points(
    point("ease", "positive", EASE, 4.0, {"2024-03": [20, 20], "2024-04": [10, 30]}),
    point(
        "high fees", "negative", [("a", 0, 14), ("b", 17, 31)], 1.5, {"2024-03": [0, 20], "2024-04": [20, 30]}
    ),
)


def rows(document):
    return list(csv.DictReader(io.StringIO(document)))


def test_text_puts_complaints_first_in_columns():
    assert render_points(DATA, SOURCES, "text").splitlines() == [
        "Complaints",
        '  2  high fees  "Fees are high."   1.5★  Mar 0%  Apr 67%',
        "Praise",
        '  3  ease       "So easy to use."  4.0★  Mar 100%  Apr 33%',
        "",
        "1 of 5 reviews was not placed: it makes none of these points.",
    ]


def test_many_shares_get_lines_of_their_own_and_months_their_years():
    by = {f"{year}-{month:02}": [10, 40] for year in (2023, 2024) for month in (1, 2, 3, 12)}
    lines = render_points(points(point("ease", "neutral", EASE, by=by)), SOURCES, "text").splitlines()
    assert lines[:2] == ["Neutral points", '  3  ease  "So easy to use."']
    assert lines[3].strip() == "Mar 2024: 25%  Dec 2024: 25%"


def test_a_share_of_few_sources_gives_its_counts_and_many_zeros_are_one():
    by = {f"2024-W{week:02}": [0, 50] for week in range(1, 9)} | {"2024-W09": [1, 1], "2024-W10": [5, 50]}
    document = render_points(points(point("ease", "neutral", EASE, by=by)), SOURCES, "text")
    assert "W09: 100% (1 of 1)  W10: 10%  all others 0%" in document


def test_records_that_were_not_counted_are_mentioned():
    assert "The counts leave out 2 repeated records." in render_points(
        DATA | {"n_sources": 3}, SOURCES, "text"
    )


def test_only_none_and_all_are_rounded_to_the_ends():
    shares = [Share("", *pair).percent for pair in [(0, 900), (1, 900), (899, 900), (900, 900), (0, 0)]]
    assert shares == ["0%", "<1%", ">99%", "100%", "–"]


def test_markdown_has_a_table_for_each_polarity():
    document = render_points(DATA, SOURCES, "markdown")
    assert "| 2 | high fees | “Fees are high.” | 1.5★ | Mar 0%, Apr 67% |" in document
    assert MarkdownIt().enable("table").render(document).count("<table>") == 2


def test_csv_has_a_row_for_each_point():
    _, fees = rows(render_points(DATA, SOURCES, "csv"))
    assert (fees["label"], fees["count"], fees["source"], fees["unplaced"]) == ("high fees", "2", "a", "1")
    assert (fees["count 2024-04"], fees["of 2024-04"]) == ("20", "30")


@pytest.mark.parametrize("text", ["=1+1", "+1 from me", "-2+3", "@SUM(A1)", "\t\x07 =1", "＝1"])
def test_no_csv_cell_is_a_formula(text):
    sources = [Source(text, text)]
    data = points(point(text, "neutral", [(text, 0, len(text))], by={text: [1, 1]}, sources=sources))
    (row,) = rows(render_point_groups({text: (data, sources)}, "csv"))
    assert {row[name] for name in ("group", "label", "quote", "source")} == {"'" + text.lstrip("\t\x07 ")}
    assert all(name[0].isalpha() for name in row)


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_too_few_sources_are_said_to_be(format):
    document = render_points(points(n_sources=1), SOURCES[:1], format)
    assert "Too few reviews to share a point: none was found in 1 review." in document


def test_groups_make_one_document():
    groups = {"App": (DATA, SOURCES), "": (points(n_sources=1), SOURCES[:1])}
    assert "\n== (blank) ==\nToo few" in render_point_groups(groups, "text")
    assert render_point_groups(groups, "markdown").startswith("## App\n\n### Complaints\n")
    assert json.loads(render_point_groups(groups, "json"))[0] == {"group": "App", **DATA}
    table = rows(render_point_groups(groups, "csv"))
    assert [(row["group"], row["count"], row["n_sources"]) for row in table[1:]] == [
        ("App", "2", "5"),
        ("", "", "1"),
    ]


def test_html_shows_users_text_as_text():
    text = '"><img src=x>\x07 & {{7*7}}'
    sources = [Source(text, text, title=text)]
    data = points(point(text, "neutral", [(text, 1, 9)], by={text: [1, 1]}, sources=sources))
    page = render_point_groups({text: (data, sources)}, "html")
    assert "<img" not in page
    assert "\x07" not in page
    assert "<mark>&gt;&lt;img sr</mark>c=x&gt; &amp; {{7*7}}" in page
