"""What the `fast` and `full` summaries say."""

from dataclasses import replace

import pytest

import spacy_summ
from spacy_summ import summarize
from spacy_summ.evaluation.readability import find_flaws
from spacy_summ.lang.readability import Readability
from spacy_summ.pipeline.sentences import get_table


@pytest.fixture(params=["fast", "full"])
def preset(request):
    if request.param == "full":
        pytest.importorskip("onnxruntime")
    return request.param


def rows(summary):
    return summary.to_dict()["sentences"]


@pytest.mark.parametrize(
    ("sentence", "flaw"),
    [
        ("She declined to name a date.", "pronoun"),
        ("They run along the old welds.", "pronoun"),
        ("The cost of his plan is unknown.", "pronoun"),
        ("However, the ferries are full.", "connective"),
        ("The bridge is unsafe, he said.", "attribution"),
        ('"The bridge is unsafe for lorries."', "attribution"),
        ('The mayor said, "the bridge is unsafe.', "split quotation"),
        ("Bridge closed after cracks found", "fragment"),
        ("Drivers have three choices today:", "lead-in"),
        ("Following are excerpts from the report.", "lead-in"),
        ("Firstly, the ferries must be repaired.", "connective"),
        ("Photo: the bridge at dawn on Monday.", "boilerplate"),
        ("It is unclear when the bridge will reopen.", None),
        ("The mayor said that he would resign.", None),
    ],
)
def test_the_rules_name_each_flaw(fast, sentence, flaw):
    table = get_table(fast.make_doc(f"The city closed its bridge on Monday.\n\n{sentence}"))
    assert Readability(table).flaw(1) == flaw


@pytest.mark.parametrize("words", [30, 60, 100, 150])
def test_news_reads_by_itself_and_in_date_order(preset, sample_news, words):
    summary = summarize(sample_news[::-1], words=words, preset=preset)
    assert find_flaws(summary) == []
    assert "Port Alder" in summary[0].text
    assert not any(junk in summary.text for junk in ("Coast Wire", "Subscribe"))
    dates = {source.id: source.date for source in sample_news}
    places = [(dates[row["source"]], row["start"]) for row in rows(summary)]
    assert places == sorted(places)


def test_a_dangling_answer_comes_with_its_antecedent(sample_news):
    summary = summarize(sample_news, "Which welds date from the construction?", words=40)
    assert "transport department said. They run along welds" in summary.text


def test_reprints_count_once(sample_news):
    copies = [replace(sample_news[1], id=f"copy{i}", text=f"{sample_news[1].text}") for i in range(4)]
    summary, plain = summarize([*sample_news, *copies], words=60), summarize(sample_news, words=60)
    assert summary.reprints == {copy.id: sample_news[1].id for copy in copies}
    assert summary.text == plain.text
    assert not any(other["source"].startswith("copy") for row in rows(summary) for other in row["support"])


def test_a_shared_complaint_is_carried_once_with_its_support(preset, kettle_reviews):
    summary = summarize([replace(review, rating=None) for review in kettle_reviews], words=40, preset=preset)
    [leak] = [row for row in rows(summary) if "leaks" in row["text"]]
    assert {leak["source"], *(other["source"] for other in leak["support"])} == {"k2", "k4", "k6"}


@pytest.mark.parametrize(
    ("claim", "same", "opposite"),
    [
        ("I love that the jacket fits well.", "My jacket fits well too.", "My jacket does not fit well."),
        ("I found the sleeves run small.", "For me the sleeves run small.", "For me the sleeves run large."),
        (
            "The council approved the harbour plan.",
            "A harbour plan was approved by the council.",
            "The council rejected the harbour plan.",
        ),
        (
            "The flood killed 12 people in the valley.",
            "In the valley, the flood killed 12 people.",
            "The flood killed 90 people in the valley.",
        ),
    ],
)
def test_an_opposite_claim_is_never_support(preset, claim, same, opposite):
    others = ["Parcels arrive on Mondays.", "Paint dries slowly."]
    [row] = [
        r for r in rows(summarize([claim, same, opposite, *others], preset=preset)) if r["text"] == claim
    ]
    assert [other["source"] for other in row["support"]] == ["1"]


def test_a_question_finds_its_passage_without_filler(preset, sample_meeting):
    summary = summarize(sample_meeting, "Why was the launch delayed?", words=45, preset=preset)
    assert summary.answered
    assert "displays that flicker" in summary.text
    longer = summarize(sample_meeting, "What about the battery?", words=150, preset=preset)
    assert not any(filler in longer.text for filler in ("Yeah", "Hmm", "Mm-hmm", "Sure"))


def test_a_question_picks_among_passages(preset):
    vans = [" ".join(f"Van {i}x{n} took the coast road home." for n in range(30)) for i in range(3)]
    passages = [*vans, "The kettle lid leaks hot water."]
    assert summarize(passages, "Does the lid leak?", sentences=1, preset=preset).text == passages[-1]


def test_an_answer_that_nothing_mends_is_kept(preset, sample_news):
    passages = [*sample_news, "It sells lighthouse tickets at the north pier."]
    assert "north pier" in summarize(passages, "Who sells lighthouse tickets?", words=40, preset=preset).text


def test_an_unrelated_question_is_not_answered(preset, sample_meeting):
    assert summarize(sample_meeting, "Who won the football match?", preset=preset).answered is False
    assert summarize(sample_meeting, preset=preset).answered is None


def test_full_matches_meaning(sample_meeting):
    pytest.importorskip("onnxruntime")
    summary = summarize(sample_meeting, "cost", words=30, preset="full")
    assert summary.answered
    assert "price per box has doubled" in summary.text
    assert {"position", "keyword", "distribution", "relevance"} <= rows(summary)[0]["signals"].keys()


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "Great tacos al pastor!"),
        ("en", "ok"),
        ("en", "Best good nice Nice"),
        ("en", "zq0 xx0 zq1 xx1 zq2 xx2 zq3 xx3 zq4 xx4"),
        (
            "en",
            "Eleven people were hurt when a ferry sank off Alder. "
            "Twelve people were hurt when a ferry sank off Alder.",
        ),
        ("fr", "Le pont du port est fermé depuis lundi. Les réparations vont durer quatre mois."),
        ("id", "Jembatan pelabuhan ditutup sejak hari Senin. Perbaikan akan memakan waktu empat bulan."),
        ("cs", "Přístavní most je od pondělí uzavřen. Opravy potrvají čtyři měsíce a budou drahé."),
        ("ar", "أغلقت المدينة جسر الميناء يوم الاثنين. وستستغرق الإصلاحات أربعة أشهر."),
        ("hi", "शहर ने सोमवार को पुल बंद कर दिया। मरम्मत में चार महीने लगेंगे।"),
    ],
)
def test_the_language_is_detected(lang, text):
    summary = summarize(text, sentences=1)
    assert summary.lang == lang
    assert len(summary) == 1


def test_a_language_without_stop_words_or_stemmer_works():
    texts = ["Bamo kilu seta rafi. Zor vem pliq nuda.", "Bamo kilu seta wexo. Hun dal grosk tev."]
    assert spacy_summ.summarize(texts, sentences=1, lang="xx").text.startswith("Bamo kilu seta")
