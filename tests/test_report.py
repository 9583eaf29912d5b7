"""The report in headless Chromium."""

import shutil
from urllib.parse import unquote

import pytest
import spacy
from playwright.sync_api import expect, sync_playwright

from spacy_summ import Source, make_doc, summarize
from spacy_summ.render import render_groups
from spacy_summ.render.points import render_points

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
        page.on("request", lambda request: request.url.startswith(path.as_uri()) or events.append(request))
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
    page.locator(".sentence" if scripts else ".number").click()
    expect(mark).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("heading", name="source 1")).to_be_in_viewport(ratio=1)
    expect(mark).to_have_text(summary.text)
    assert background(mark) != before
    page.go_back()
    expect(page.locator(".sentence")).to_be_in_viewport(ratio=1)
    assert "#" not in page.url


def test_summary_text_can_be_selected_with_the_mouse(show, summary):
    page = show(summary.to_html())
    box = page.locator(".sentence").bounding_box()
    page.mouse.move(box["x"] + 1, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 1, box["y"] + 10, steps=3)
    page.mouse.up()
    assert page.evaluate("getSelection().toString()") == summary.text
    expect(page.locator("mark.current")).to_have_count(0)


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

    own, other = page.locator(".support li a").all()
    expect(other).to_be_hidden()
    press("Tab", "Enter")
    expect(page.locator("mark:not(.echo)")).to_be_focused()
    press("Escape", "Tab", "Tab")
    expect(page.get_by_text("2 of 3 sources")).to_be_focused()
    press("Enter", "Tab")
    expect(own).to_be_focused()
    press("Tab", "Enter")
    expect(page.locator("mark.echo")).to_be_in_viewport()
    expect(page.locator("mark.echo")).to_have_text(other.inner_text())
    page.go_back()
    expect(other).to_be_focused()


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
    page.locator("#second .sentence").click()
    expect(page.locator("mark.current")).to_have_text("The kettle lid leaks.")
    expect(page.locator("mark.current")).to_be_in_viewport()
    expect(page.locator("#second .sentence")).to_be_in_viewport()


def test_a_group_has_an_address_and_a_way_back_to_the_list(show, summary):
    page = show(render_groups({f"Théière {number}": summary for number in range(30)}, "html"))
    link, heading = (page.get_by_role(role, name="Théière 25") for role in ("link", "heading"))
    link.click()
    expect(heading).to_be_in_viewport()
    assert unquote(page.url).endswith("#théière_25")
    page.reload()
    expect(heading).to_be_in_viewport()
    page.locator("#théière_25").get_by_role("link", name="All groups").click()
    expect(link).to_be_in_viewport()


@pytest.mark.parametrize("media", ["screen", "print"])
def test_long_names_are_shown_whole(show, media):
    name = "Stainless steel cordless kettle with a keep-warm setting, " * 2 + "blue"
    page = show(render_groups({name: summarize([Source("It leaks.", name), "It is loud."])}, "html"), PHONE)
    page.emulate_media(media=media)
    for element in page.locator("nav li, .title, .origin, article header").all():
        assert element.evaluate("e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight + 2")
    expect(page.locator(".origin", has_text=name)).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False])
def test_a_point_opens_by_keyboard_into_exactly_its_mentions(show, scripts):
    sources = [Source(f"Order {number}: the fees hurt. Bye.", str(number)) for number in range(130)]
    mentions = [{"source": one.id, "start": len(one.text) - 19, "end": len(one.text) - 5} for one in sources]
    point = {
        "label": "fees",
        "polarity": "negative",
        "count": 120,
        "rating": None,
        "mentions": mentions[:120],
    }
    point |= {"by": {"2024-03": [20, 30], "2024-04": [100, 100]}, "quote": {"text": "the fees hurt."}}
    data = {"lang": "en", "n_sources": 130, "unplaced": 10, "points": [point]}
    page = show(render_points(data, sources, "html"), PHONE, java_script_enabled=scripts)
    expect(page.locator(".trend")).to_have_text("Mar 67% Apr 100%")
    march, april = (column.bounding_box()["height"] for column in page.locator(".columns i").all())
    assert march / april == pytest.approx(2 / 3, abs=0.02)
    expect(page.locator(".mention").first).to_be_hidden()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".mention").first).to_be_in_viewport()
    expect(page.locator(".mention mark")).to_have_text(["the fees hurt."] * 120)
    expect(page.locator(".mention p").last).to_have_text("Order 119: the fees hurt. Bye.")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_dark_mode_is_dark(show, summary):
    assert background(show(summary.to_html(), color_scheme="dark").locator("body")) == "rgb(26, 29, 35)"


@pytest.mark.parametrize("text", ["iPhone هاتف ممتاز جدا.", "Google Maps עובד מצוין."])
def test_arabic_and_hebrew_run_right_to_left_whatever_their_first_word(show, text):
    page = show(
        summarize(Source(f"{text}\n\nMade in China.", title=f"{text}!"), lang="ar", words=4).to_html()
    )
    for selector in "article h3 bdi", ".text p >> nth=0":
        expect(page.locator(selector)).to_have_css("direction", "rtl")
    expect(page.locator(".text p").last).to_have_css("direction", "ltr")
    page = show(summarize(text, lang="ar").to_html())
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
