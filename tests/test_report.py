"""The report in headless Chromium."""

import shutil

import pytest
import spacy
from playwright.sync_api import expect, sync_playwright

from spacy_summ import Source, make_doc, summarize
from spacy_summ.render import render_groups

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on PATH")
PHONE = {"width": 320, "height": 640}
DESKTOP = {"width": 1280, "height": 720}


def filler(source, count):
    return "\n\n".join(f"Van{source}x{n} 🚚 on road{source}x{n}." for n in range(count))


def kettle_summary(sources):
    """The sentence that starts with "The kettle", whatever the shipped weights prefer."""
    nlp = spacy.blank("en")
    nlp.add_pipe("summ_sentences")
    doc = nlp(make_doc(nlp, sources, sentences=1))
    for sentence in doc._.summ_sentences:
        sentence._.summ_position = float(sentence.text.startswith("The kettle"))
    method = {"@misc": "spacy_summ.Linear.v1", "weights": {"summ_position": 1.0}}
    return nlp.add_pipe("summarizer", config={"method": method})(doc)._.summary


@pytest.fixture(scope="module")
def summary():
    leaks = ["The kettle lid leaks hot water badly.", "Sadly the kettle lid leaks hot water too."]
    sources = [
        Source(f"{filler(i, 30)}\n\n{leak}\n\n{filler(i + 5, 30)}", date="2024-03-01")
        for i, leak in enumerate(leaks)
    ]
    return kettle_summary([Source("Delivery took nine days. " * 99, "x" * 200), *sources])


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def show(browser, tmp_path):
    """Open a report. It must log nothing, open no dialog and ask for nothing but itself."""
    events, pages = [], []

    def show(html, viewport=DESKTOP, **settings):
        path = tmp_path / "report.html"
        path.write_text(html, encoding="utf-8")
        page = browser.new_page(viewport=viewport, offline=True, **settings)
        pages.append(page)
        for name in ("console", "pageerror", "dialog"):
            page.on(name, lambda event: events.append(event))
        page.on("request", lambda request: request.url == path.as_uri() or events.append(request))
        page.goto(path.as_uri())
        return page

    yield show
    for page in pages:
        page.close()
    assert events == []


def background(locator):
    return locator.evaluate("element => getComputedStyle(element).backgroundColor")


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
def test_a_click_shows_the_sentence_highlighted_in_its_source(show, summary, viewport, scripts):
    page = show(summary.to_html(), viewport, java_script_enabled=scripts)
    mark = page.locator("mark:not(.echo)")
    before = background(mark)
    expect(mark).not_to_be_in_viewport()
    page.locator(".sentence").click()
    expect(mark).to_be_in_viewport(ratio=1)
    expect(mark).to_have_text(summary.text)
    assert background(mark) != before


def test_the_summary_stays_beside_its_sources(show, summary):
    page = show(summary.to_html())
    page.locator(".sentence").click()
    expect(page.locator(".sentence")).to_be_in_viewport(ratio=1)
    assert page.locator(".sentence").bounding_box()["x"] < 640 <= page.locator(".sources").bounding_box()["x"]


def test_everything_works_by_keyboard(show, summary):
    page = show(summary.to_html())

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    quote, signals = page.locator(".support li a"), page.locator(".why table")
    expect(quote).to_be_hidden()
    expect(signals).to_be_hidden()
    press("Tab", "Enter")
    expect(page.locator("mark:not(.echo)")).to_be_focused()
    press("Escape", "Tab", "Tab")
    expect(page.get_by_text("2 of 3 sources")).to_be_focused()
    press("Enter", "Tab", "Enter")
    expect(page.locator("mark.echo")).to_be_in_viewport()
    expect(page.locator("mark.echo")).to_have_text(quote.inner_text())
    press("Escape", "Tab", "Space")
    expect(signals).to_be_visible()
    (row,) = summary.to_dict()["sentences"]
    for text in (f"{row['score']:.2f}", *row["signals"]):
        expect(signals).to_contain_text(text)


def test_a_phone_needs_no_sideways_scrolling_and_has_a_way_back(show, summary):
    page = show(summary.to_html(), PHONE)
    for badge in page.locator("summary").all():
        badge.click()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.locator(".sentence").click()
    page.get_by_role("button", name="Summary").click()
    expect(page.locator(".sentence")).to_be_in_viewport()


def test_a_sentence_is_found_among_many_sources_and_in_a_later_group(show, summary):
    many = [*(Source(filler(i, 1 + i % 7)) for i in range(500)), Source("The kettle lid leaks.")]
    last = kettle_summary([*many, *many[:50]])
    page = show(render_groups({"First": summary, "Second": last}, "html"))
    page.get_by_role("link", name="Second").click()
    page.locator("#g2 .sentence").click()
    expect(page.locator("mark.current")).to_have_text("The kettle lid leaks.")
    expect(page.locator("mark.current")).to_be_in_viewport()
    expect(page.locator("#g2 .sentence")).to_be_in_viewport()


def test_dark_mode_is_dark(show, summary):
    assert background(show(summary.to_html(), color_scheme="dark").locator("body")) == "rgb(26, 29, 35)"


def test_arabic_runs_right_to_left(show):
    page = show(summarize("أعيد فتح الجسر يوم الاثنين.", lang="ar").to_html())
    expect(page.locator(".sentence")).to_have_css("direction", "rtl")
    assert page.locator(".sources").bounding_box()["x"] < page.locator(".summary").bounding_box()["x"]


def test_users_text_stays_text(show):
    markup = "\"'></title><script>alert(1)</script><img src=x onerror=alert(1)>{{7*7}}"
    summary = summarize(
        Source(f"It has {markup} inside.", f"id{markup}", f"title{markup}"), markup, lang="en"
    )
    for html in summary.to_html(), render_groups({markup: summary}, "html"):
        page = show(html)
        assert (page.locator("script").count(), page.locator("img").count(), page.title()) == (1, 0, markup)
        for text in f"It has {markup} inside.", f"id{markup}", f"title{markup}":
            expect(page.locator("article")).to_contain_text(text)
