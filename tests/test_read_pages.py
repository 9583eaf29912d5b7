import pytest

from spacy_summ import read


@pytest.fixture
def parse(tmp_path):
    def parse(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read(tmp_path / name)[0]

    return parse


def test_markdown_gives_prose_alone(parse):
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
    source = parse("a.md", markdown)
    assert (source.title, source.date) == ("Bridge news", "2024-03-01")
    expected = [
        "Reopening",
        "The bridge reopened on Monday.",
        "- Run open first\n- Paint it",
        "Tolls & fees stay.",
    ]
    assert source.text.split("\n\n") == expected


def test_html_gives_the_main_prose_with_its_title_and_date(parse):
    source = parse(
        "a.html",
        """<!doctype html><title>Reopening | Gazette</title><style>p {}</style>
<meta property="article:published_time" content="2044-03-01T09:00:00Z">
<nav><a href=a>Home</a></nav><div class="cookie-banner">We use cookies.</div>
<article><h1>Reopening</h1><p>The <b>bridge</b> <a href="a">reopened</a> on <time>Monday</time>,
and shares rose to <span class="share-price">$4</span>.<sup><a href="#n1">1</a></sup>
<script>track()</script></p>
<pre>x = f(y);</pre><table><tr><td>2024<td>4</table><p>Shops are busy.<p>So are cafés.<p hidden>Secret.
</article><div id="comments"><p>Buy cheap pills from my cousin, who has plenty of them.</div>
<footer>All rights reserved.</footer>""",
    )
    assert (source.title, source.date) == ("Reopening", "2044-03-01")
    assert source.text.split("\n\n") == [
        "Reopening",
        "The bridge reopened on Monday, and shares rose to $4.",
        "Shops are busy.",
        "So are cafés.",
    ]


@pytest.mark.parametrize("name", ["a.html", "a.md"])
@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (
            "It held 10<sup>6</sup> of 2<sup>k+1</sup> by the 3<sup>rd</sup>.",
            "It held 10⁶ of 2^(k+1) by the 3rd.",
        ),
        ('Take log<sub>2</sub>8 m<span style="vertical-align: super">3</span>.', "Take log₂8 m³."),
        (
            'Do <del>not</del> pay <s>$5</s> <span style="text-decoration:line-through">$6</span> $7.',
            "Do pay $7.",
        ),
        ("Add <math><mfrac><mn>1</mn><msup><mi>x</mi><mn>2</mn></msup></mfrac></math> now.", "Add 1/x² now."),
    ],
)
def test_markup_keeps_its_meaning(parse, name, markup, text):
    assert parse(name, markup).text == text


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.md",
            "# Rules\nGuests must not:\n- smoke\n  - indoors\n- sing\n## Fees\n3. Pay first.\n4. Then eat.",
        ),
        (
            "a.html",
            "<h1>Rules</h1><p>Guests must not:<ul><li>smoke<ul><li>indoors</ul><li><p>sing</ul>"
            "<h2>Fees</h2><ol start=3><li>Pay first.<li>Then eat.</ol>",
        ),
    ],
)
def test_headings_are_marked_and_items_follow_their_lead_in(parse, name, content):
    source = parse(name, content)
    assert (
        source.text
        == "Rules\n\nGuests must not:\n- smoke\n  - indoors\n- sing\n\nFees\n\n3. Pay first.\n4. Then eat."
    )
    assert source.marks == ((0, "section", "Rules", 1), (source.text.index("Fees"), "section", "Fees", 2))


def test_html_keeps_prose_that_a_table_lays_out(parse):
    html = "<table><tr><td><a href=a>Home</a><td><p>The bridge reopened.<p>Shops are busy.</table>"
    assert parse("a.htm", html).text == "The bridge reopened.\n\nShops are busy."


def test_html_keeps_preformatted_prose_and_what_follows_its_end(parse):
    html = "<pre>\n2.1  Gates\n\n   A gate must close\n   at dusk.\n</pre></body></html><p>It may creak."
    source = parse("a.html", html)
    assert source.text == "2.1 Gates\n\nA gate must close at dusk.\n\nIt may creak."
    assert source.marks == ((0, "section", "2.1 Gates", 3),)


def test_a_tag_that_markdown_only_mentions_swallows_nothing(parse):
    text = "Set the <title> and the <s> tag.\n\nThen save."
    assert parse("a.md", text).text == text


def test_markdown_keeps_links_that_a_heading_introduces(parse):
    source = parse("a.md", "[Home](a)\n\n## Contents\n- [Fees](#fees)\n## Fees\nPay first.")
    assert source.text == "Contents\n\n- Fees\n\nFees\n\nPay first."


def test_line_ends_stay_in_markdown_and_add_no_space_to_chinese(parse):
    assert parse("a.md", "**Ana:** Shall we?\n**Ben:** Yes.").text == "Ana: Shall we?\nBen: Yes."
    assert parse("a.html", "<p>磨坊在春天\n  卖掉了。").text == "磨坊在春天卖掉了。"
