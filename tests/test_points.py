import json
import pickle
import random

import pytest
import spacy
from conftest import ROOT
from spacy.tokens import DocBin

import spacy_summ
from spacy_summ import find_points
from spacy_summ.cli.main import main
from spacy_summ.evaluation.points import count_scores
from spacy_summ.lang.opinion import OpinionWords
from spacy_summ.pipeline.sentences import get_table
from spacy_summ.text.clauses import Clauses

DELIVERY = ROOT / "assets" / "delivery_reviews.csv"
ZIPPER = ["The zipper broke after a week.", "My zipper broke on the first trip.", "Broken zipper."]
STRAPS = ["The straps are comfortable.", "Very comfortable straps.", "Comfortable padded straps."]
PRAISE = ["Great!", "I love this bag.", "Excellent bag", "Very good, I recommend this bag."]
BLAME = ["Terrible.", "Awful bag.", "Very disappointing."]


@pytest.fixture(scope="module")
def delivery():
    return spacy_summ.read(DELIVERY)


def counts(points):
    return {(point.polarity, point.label.lower()): point.count for point in points}


def point_with(points, word, polarity):
    (found,) = [p for p in points if p.polarity == polarity and any(word in m.text for m in p.mentions)]
    return found


@pytest.mark.parametrize(
    ("clauses", "text"),
    [
        (["Good for tea", "very bad for soup."], "Good for tea but very bad for soup."),
        (["Great view", "rude staff."], "Great view, rude staff."),
        (["The lid leaks", "the cord is flimsy."], "The lid leaks and the cord is flimsy."),
        (["It boils water fast", "it is quiet."], "It boils water fast and it is quiet."),
        (None, "The staff were friendly and helpful."),
        (None, "The rooms and the halls were dirty."),
        (None, "I sent the form but nothing happened."),
        (None, "If the water is dirty, the filter fails."),
    ],
)
def test_a_sentence_is_split_only_between_two_claims(fast, clauses, text):
    table = get_table(fast.make_doc(text))
    found = Clauses(table, OpinionWords(table))
    assert list(map(found.text, range(len(found)))) == (clauses or [text])


def test_each_claim_is_one_point_and_so_are_general_praise_and_general_blame():
    points = find_points([*ZIPPER, *STRAPS, *PRAISE, *BLAME, "I bought it in Leeds."])
    for texts, polarity in (
        (ZIPPER, "negative"),
        (STRAPS, "positive"),
        (PRAISE, "positive"),
        (BLAME, "negative"),
    ):
        assert {mention.text for mention in point_with(points, texts[0], polarity).mentions} == set(texts)
    assert (len(points), points.unplaced) == (4, 1)
    assert "zipper" in point_with(points, "zipper", "negative").label


def test_a_mixed_sentence_counts_for_both_of_its_points_and_is_quoted_by_clause():
    texts = ["The battery is great but the screen is terrible."] * 4 + ["The screen is great."] * 3
    points = find_points(texts)
    assert counts(points) == {
        ("positive", "battery"): 4,
        ("negative", "screen"): 4,
        ("positive", "screen"): 3,
    }
    assert point_with(points, "terrible", "negative").quote.text == "the screen is terrible."


def test_a_negation_turns_praise_and_a_wish_is_none():
    texts = ["The seat is comfortable."] * 2 + ["The seat is not comfortable."] * 3
    assert [(p.polarity, p.count) for p in find_points(texts)] == [("negative", 3), ("positive", 2)]
    assert {p.polarity for p in find_points(["Please make the seat comfortable."] * 2)} == {"neutral"}


def test_a_rating_settles_what_the_words_leave_open():
    low = [{"text": "The fan runs all night.", "rating": 1}] * 3
    high = [{"text": "The kettle boils in a minute.", "rating": 5}] * 2
    assert [(p.polarity, p.count, p.rating) for p in find_points(low + high)] == [
        ("negative", 3, 1.0),
        ("positive", 2, 5.0),
    ]


def test_tickets_without_opinions_are_neutral_points():
    tickets = [
        "How do I export to CSV?",
        "Is there a CSV export?",
        "Where is my invoice?",
        "Send my invoice.",
    ]
    assert [(point.polarity, point.count) for point in find_points(tickets)] == [("neutral", 2)] * 2


def test_counts_open_into_their_mentions_and_all_words_are_the_sources(delivery):
    data = find_points(delivery, by="month").to_dict()
    texts = {source.id: source.text for source in delivery}
    placed = set()
    for point in data["points"]:
        makers = [mention["source"] for mention in point["mentions"]]
        assert point["count"] == len(makers) == len(set(makers)) == sum(n for n, _ in point["by"].values())
        quote = dict(point["quote"])
        assert quote.pop("text") == texts[quote["source"]][quote["start"] : quote["end"]]
        assert quote in point["mentions"]
        assert 1 <= len(point["label"].split()) <= 3
        assert any(point["label"] in texts[maker] for maker in makers)
        placed.update(makers)
    assert data["unplaced"] == data["n_sources"] - len(placed)
    assert [p["count"] for p in data["points"]] == sorted((p["count"] for p in data["points"]), reverse=True)
    assert json.loads(json.dumps(data)) == data


@pytest.mark.parametrize("words", [("late", "slow"), ("cold",), ("fee",), ("crash",)])
def test_a_complaint_in_many_wordings_is_one_point_that_counts_only_its_makers(delivery, words):
    true = {source.id for source in delivery if any(word in source.text.lower() for word in words)}
    counted = {
        mention._.summ_source for mention in point_with(find_points(delivery), words[0], "negative").mentions
    }
    assert counted <= true
    assert len(true - counted) <= 1


def test_a_source_counts_once_and_top_limits_each_polarity(delivery):
    assert [p.count for p in find_points(["The lid leaks. The lid leaks badly.", "The lid leaks."])] == [2]
    firsts = {point.polarity: point.label for point in reversed(list(find_points(delivery)))}
    assert sorted((p.polarity, p.label) for p in find_points(delivery, top=1)) == sorted(firsts.items())


def test_a_rare_complaint_is_found_beyond_the_sample_that_is_clustered():
    draw = random.Random(0)
    things = ["room", "bed", "pool", "garden", "breakfast", "view", "staff", "bar", "terrace", "shower"]
    texts = [f"The {draw.choice(things)} was lovely on day {day}." for day in range(3000)]
    points = find_points(texts + [f"The lift was broken for {hours} hours." for hours in range(20)])
    assert point_with(points, "lift", "negative").count == 20
    assert point_with(points, "garden", "positive").count == sum("garden" in text for text in texts)


@pytest.mark.parametrize(
    ("record", "voices"),
    [
        ({"text": "Good app", "date": "2024-03-01", "rating": 5}, 3),
        ({"text": "Good app", "date": "2024-03-01T09:14:02"}, 1),
        ({"text": "Good app", "author": "kim"}, 1),
        ({"text": "The lid leaks " + "and hot water runs all down the side of it " * 2}, 1),
    ],
)
def test_equal_texts_are_separate_voices_unless_they_are_plainly_one_record(record, voices):
    others = [{"text": f"Order {number}.", "author": f"buyer {number}"} for number in range(9)]
    points = find_points([record] * 3 + others)
    assert (points.n_sources, len(points.duplicates)) == (9 + voices, 3 - voices)


@pytest.mark.parametrize(
    ("by", "expected"),
    [
        ("week", {"2024-W52": [1, 1], "2025-W01": [1, 2]}),
        ("month", {"2024-12": [1, 2], "2025-01": [1, 1]}),
        ("rating", {"1": [1, 1], "2": [1, 1], "10": [0, 1]}),
        ("version", {"1.9.1": [1, 1], "1.10.0": [1, 1]}),
    ],
)
def test_by_gives_each_values_share_in_order(by, expected):
    sources = [
        {"text": "The lid leaks.", "date": "2025-01-02", "rating": 2, "version": "1.10.0"},
        {"text": "The lid leaks.", "date": "2024-12-24", "rating": 1, "version": "1.9.1"},
        {"text": "A gift.", "date": "2024-12-30", "rating": 10},
    ]
    assert list(find_points(sources, by=by)[0].by.items()) == list(expected.items())


@pytest.mark.parametrize(
    ("call", "message"),
    [({"by": "week"}, "full date"), ({"by": "shop"}, "rating, city"), ({"top": 0}, "1 or more")],
)
def test_bad_settings_name_the_remedy(call, message):
    with pytest.raises(ValueError, match=message):
        find_points([{"text": "The lid leaks.", "city": "Leeds"}], **call)


@pytest.mark.parametrize(
    "texts", [[], [""], ["👍", "!!"], ["The lid leaks."], ["The lid leaks.", "I like red."]]
)
def test_too_few_sources_give_no_point_and_say_so(texts):
    points = find_points(texts)
    assert (len(points), points.unplaced) == (0, len(texts))
    assert "Too few" in str(points)


def test_other_languages_work_on_words_with_their_lists_or_with_ratings():
    german = [
        "Der Akku ist schlecht.",
        "Schlechter Akku, aber schnelle Lieferung.",
        "Die Lieferung war schnell.",
    ]
    assert [(p.polarity, p.count) for p in find_points(german, lang="de")] == [
        ("positive", 2),
        ("negative", 2),
    ]
    texts = {"Аккумулятор быстро садится.": 1, "Аккумулятор садится за час.": 2, "Экран яркий.": 5}
    (point,) = find_points([{"text": text, "rating": rating} for text, rating in texts.items()], lang="ru")
    assert (point.polarity, point.count) == ("negative", 2)


def test_the_grammar_of_a_second_language_makes_no_point():
    foreign = ["yeh bahut kharab hai bhai", "paisa nahi aaya hai bhai", "yeh bahut dheere chalta hai"]
    assert [point.count for point in find_points(ZIPPER + foreign, lang="en")] == [3]


def test_the_component_survives_saving_and_processes(tmp_path, delivery):
    nlp = spacy.blank("en")
    nlp.add_pipe("summ_points", config={"top": 2, "by": "month"})
    nlp.to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    expected = find_points(delivery, top=2, by="month").to_dict()
    docs = list(nlp.pipe([spacy_summ.make_doc(nlp, delivery) for _ in range(2)], n_process=2, batch_size=1))
    stored = DocBin().from_bytes(DocBin(docs=docs, store_user_data=True).to_bytes())
    for doc in [*docs, *stored.get_docs(nlp.vocab)]:
        assert doc._.summ_points.to_dict() == expected
    assert pickle.loads(pickle.dumps(docs[0]._.summ_points)).to_dict() == expected
    assert nlp.make_doc("Not run.")._.summ_points is None


def test_an_encoder_in_the_pipeline_adds_meaning():
    spacy.registry.misc.register("tests.ByTopic.v1", func=lambda: _by_topic)
    nlp = spacy.blank("fi")
    texts = ["Akku tyhjenee.", "Paristo loppuu.", "Näyttö välkkyy."]
    assert len(find_points(texts, nlp=nlp)) == 0
    nlp.add_pipe("summ_embeddings", config={"encoder": {"@misc": "tests.ByTopic.v1"}})
    assert {mention.text for mention in find_points(texts, nlp=nlp)[0].mentions} == set(texts[:2])


def _by_topic(texts):
    return [[0.0, 1.0] if "Näyttö" in text else [1.0, 0.0] for text in texts]


def test_the_command_groups_and_chooses_the_format_by_the_suffix(tmp_path):
    arguments = ["points", str(ROOT / "assets" / "reviews.csv"), "--group-by", "product", "--by", "month"]
    assert main([*arguments, "-o", str(tmp_path / "points.json")]) == 0
    kettle, backpack = json.loads((tmp_path / "points.json").read_text())
    for group, word, count in ((kettle, "lid", 3), (backpack, "zipper", 2)):
        (complaint,) = [point for point in group["points"] if point["polarity"] == "negative"]
        assert word in complaint["label"]
        assert complaint["count"] == count


def test_batch_finds_points_and_refuses_the_other_jobs_options(tmp_path, capsys):
    source, target = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    source.write_text(json.dumps({"id": "bag", "documents": ZIPPER + STRAPS}) + "\n")
    arguments = ["batch", str(source), str(target), "--workers", "1"]
    assert main([*arguments, "--top", "1"]) == main([*arguments, "--points", "--words", "9"]) == 1
    assert "Add --points" in capsys.readouterr().err
    assert main([*arguments, "--points", "--top", "1"]) == 0
    assert json.loads(target.read_text()) == {"id": "bag", **find_points(ZIPPER + STRAPS, top=1).to_dict()}


def test_a_summary_of_many_reviews_has_each_commonest_complaint_once_with_its_count(delivery):
    sentences = spacy_summ.summarize(delivery, words=45).to_dict()["sentences"]
    for word in ("late", "cold", "fee"):
        (sentence,) = [row for row in sentences if word in row["text"].lower()]
        assert len(sentence["support"]) + 1 == point_with(find_points(delivery), word, "negative").count


def test_general_praise_does_not_support_a_mixed_verdict():
    mixed = "Good for recipes but very bad for shopping lists."
    sources = [{"text": text, "rating": 5} for text in ["Good.", "Very good", "Good for recipes."] * 10]
    summary = spacy_summ.summarize([*sources, {"text": mixed, "rating": 2}], "shopping lists", sentences=1)
    assert [(row["text"], row["support"]) for row in summary.to_dict()["sentences"]] == [(mixed, [])]


def test_count_scores_by_hand():
    gold = [[0, 0, 4, "lid"], [1, 0, 4, "lid"], [2, 0, 4, "cord"], [3, 0, 4, "lid"], [4, 0, 4, "cord"]]
    mentions = [{"source": str(source), "start": 0, "end": 4} for source in range(3)]
    assert count_scores(["text"] * 5, gold, [{"quote": mentions[0], "mentions": mentions}]) == (2 / 3, 2 / 5)
