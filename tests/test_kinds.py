"""The kind of an input, and what several articles prefer."""

import json

import pytest
import spacy

import spacy_summ
from spacy_summ import summarize
from spacy_summ.cli.main import main


def test_each_kind_is_detected(sample_news, kettle_reviews, sample_meeting):
    unrated = [review.text for review in kettle_reviews]
    inputs = [sample_news, sample_news[0], unrated, sample_meeting]
    assert [summarize(each).kind for each in inputs] == ["articles", "document", "reviews", "talk"]


def test_rated_sources_are_reviews_in_any_language():
    texts = ["De deksel lekt na een week.", "Het water kookt snel.", "Het snoer is te kort."]
    assert summarize(texts, lang="nl").kind == "articles"
    assert summarize([{"text": text, "rating": 3} for text in texts], lang="nl").kind == "reviews"


def test_the_kind_can_be_set_through_every_interface(sample_news, tmp_path, capsys):
    assert summarize(sample_news, kind="reviews").to_dict()["kind"] == "reviews"
    spacy_summ.load(kind="talk").to_disk(tmp_path / "saved")
    nlp = spacy.load(tmp_path / "saved")
    assert nlp(sample_news[0].text)._.summary.kind == "talk"
    assert nlp(spacy_summ.make_doc(nlp, sample_news, kind="document"))._.summary.kind == "document"
    (tmp_path / "a.txt").write_text(sample_news[0].text, encoding="utf-8")
    assert main(["summarize", str(tmp_path / "a.txt"), "--kind", "articles", "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out)["kind"] == "articles"
    with pytest.raises(ValueError, match="articles, document, reviews, talk"):
        summarize(sample_news, kind="news")


def dated(*texts):
    return [{"text": text, "date": f"2030-06-{day + 1:02}"} for day, text in enumerate(texts)]


LANDSLIDE = "a landslide buried the mountain road above Kestrel Pass and swept two lorries into the gorge"


@pytest.mark.parametrize(
    "update",
    [
        "The death toll from the Kestrel Pass landslide has risen to 11.",
        "Rescuers now say that the Kestrel Pass landslide killed eleven drivers.",
    ],
)
@pytest.mark.parametrize("query", [None, "How many people died in the landslide?"])
def test_a_corrected_figure_is_not_shown_without_the_latest(update, query):
    sources = dated(
        f"Four people died when {LANDSLIDE}. Snow is slowing the search for more vehicles.",
        f"At least 4 people were killed when {LANDSLIDE}. The road will stay closed until the spring.",
        f"{update} Geologists blame a month of heavy rain for the disaster.",
    )
    assert update in summarize(sources, query, words=28).text


def test_a_figure_of_another_event_or_measure_corrects_nothing():
    first = f"Four people died when {LANDSLIDE}."
    sources = dated(
        f"{first} Snow is slowing the search for more vehicles.",
        f"Nine people were injured when {LANDSLIDE}. The road will stay closed until the spring.",
        "Six people died when a landslide hit a village near Lake Orrin, far from the mountain road.",
    )
    assert summarize(sources, "How many died at Kestrel Pass?", sentences=1).text == first


@pytest.mark.parametrize("words", [75, 410])
def test_each_story_of_a_mixed_folder_is_told(sample_news, words):
    small = [
        "A rare orchid has flowered at the Linden botanic garden after thirty years. Queues formed at dawn.",
        "Chess champion Oda Brandt retired after losing her title match in Vienna. A rematch is unlikely.",
    ]
    padding = [
        f"The harbour bridge repairs in Port Alder will need crane {n} for girder {n} under the roadway."
        for n in range(words // 10)
    ]
    text = summarize([*(source.text for source in sample_news), *padding, *small], words=words).text
    assert all(story in text for story in ("bridge", "rare orchid", "Oda Brandt"))


def test_dates_are_ordered_as_instants():
    sources = [
        {"id": "third", "date": "2030-02", "text": "Repairs to the lock gates were finished at last."},
        {"id": "second", "date": "2030-01-09T23:00:00-05:00", "text": "Barges waited in a long queue."},
        {"id": "first", "date": "2030-01-10T08:00:00+10:00", "text": "The canal froze along its length."},
    ]
    assert [span._.summ_source for span in summarize(sources)] == ["first", "second", "third"]
