import sys

import numpy as np
import pytest
import spacy

import spacy_summ
from spacy_summ import Source, summarize
from spacy_summ.pipeline.summarizer import find_summarizer

MUSEUM = (
    "The museum stands in a former mill beside the river. Its collection covers two centuries of weaving. "
    "Lockers are free. Guided tours leave from the courtyard every hour. The café serves soup and cake."
)
TOWERS = [
    Source("It is a round tower of granite. It was built in 1702.", "a", "Kelder Tower", meta={"url": "k"}),
    Source("It is a square tower of brick. It was built in 1911.", "b", "Maund Tower", meta={"url": "m"}),
    Source("A tower is a tall structure, often built for defence or to carry bells.", "c", "Towers"),
]
OTHERS = [
    "The valley is known for its apples, which are picked in September and sold at the roadside.",
    "A new bus line now links the station with the hospital and the two secondary schools.",
]


@pytest.fixture(scope="module", params=["fast", "full"])
def nlp(request):
    if request.param == "full":
        pytest.importorskip("onnxruntime")
    return spacy_summ.load(request.param)


def test_a_three_word_answer_is_kept(nlp):
    assert summarize(MUSEUM, "Are the lockers free?", sentences=1, nlp=nlp).text == "Lockers are free."
    assert "Lockers are free." in summarize(MUSEUM, "Are the lockers free?", words=20, nlp=nlp).text


@pytest.mark.parametrize(("name", "year", "other"), [("Kelder", "1702", "1911"), ("Maund", "1911", "1702")])
def test_the_title_says_whom_it_is_about(nlp, name, year, other):
    text = summarize(TOWERS, f"When was the {name} Tower built?", words=14, nlp=nlp).text
    assert year in text
    assert other not in text


def test_a_section_heading_counts_as_a_title(nlp):
    text = "\n\n".join(f"# {tower.title}\n\n{tower.text}" for tower in TOWERS)
    assert (
        summarize(text, "When was the Maund Tower built?", sentences=1, nlp=nlp).text
        == "It was built in 1911."
    )


def test_an_answer_brings_its_antecedent(nlp):
    passages = ["Irma Voss led the choir for years. She retired to Lisbon in 2004.", *OTHERS]
    assert passages[0] in summarize(passages, "Who retired to Lisbon?", words=16, nlp=nlp).text


def test_a_cut_off_chunk_can_answer(nlp):
    passages = [*OTHERS, "and so the warranty lasts for five years from the day of"]
    assert "five years" in summarize(passages, "How long does the warranty last?", words=25, nlp=nlp).text


def test_facts_that_differ_in_a_name_and_figure_are_both_kept(nlp):
    facts = [
        "The Rook model weighs 12 kilos and folds flat.",
        "The Wren model weighs 9 kilos and folds flat.",
    ]
    assert summarize(
        [*facts, *OTHERS], "Is the Rook or the Wren lighter?", words=20, nlp=nlp
    ).text == " ".join(facts)


def test_both_steps_of_a_two_step_question_are_kept(nlp):
    passages = [
        {"title": "Salt Hours", "text": "Salt Hours is a novel by Petra Lindqvist. It sold well in Norway."},
        {"title": "Petra Lindqvist", "text": "Petra Lindqvist was born in Umeå. She keeps bees."},
        {"title": "Tomas Reyl", "text": "Tomas Reyl was born in Graz. He paints landscapes."},
    ]
    summary = summarize(passages, "Where was the author of the novel Salt Hours born?", sentences=2, nlp=nlp)
    assert {span.text for span in summary} == {
        passage["text"].split(". ")[0] + "." for passage in passages[:2]
    }


def test_a_question_in_the_text_is_answered_by_what_follows(nlp):
    faq = "Can I bring my dog? Only on a lead.\n\nIs there a lift? Take the one by the shop.\n\n" + MUSEUM
    assert (
        summarize(faq, "Can I bring a dog?", words=10, nlp=nlp).text == "Can I bring my dog? Only on a lead."
    )


def test_a_word_is_found_inside_a_compound():
    text = (
        "Das Museum liegt am Fluss. Die Fahrradstellplätze liegen hinter dem Haus. Der Garten liegt im Süden."
    )
    assert "hinter dem Haus" in summarize(text, "Wo liegen die Stellplätze?", sentences=1, lang="de").text


def test_an_unanswered_question_gets_the_general_summary(nlp, sample_news):
    summary = summarize(sample_news, "Who composed the opera about a nightingale?", words=50, nlp=nlp)
    assert summary.answered is False
    assert summary.text == summarize(sample_news, words=50, nlp=nlp).text


def test_a_speakers_name_is_no_answer(nlp, sample_meeting):
    assert summarize(sample_meeting, "What did the Engineer say about pensions?", nlp=nlp).answered is False
    assert summarize(sample_meeting, "What did the Engineer say about the battery?", nlp=nlp).answered is True


def test_by_source_keeps_all_but_the_unchosen_text():
    summary = summarize(TOWERS, "When were the Maund Tower and the Kelder Tower built?", sentences=2)
    assert summary.by_source() == [
        Source("It was built in 1702.", "a", "Kelder Tower", meta={"url": "k"}),
        Source("It was built in 1911.", "b", "Maund Tower", meta={"url": "m"}),
    ]


def test_a_reranker_reads_only_a_shortlist_and_only_for_a_question(sample_news):
    nlp, read = spacy_summ.load("fast"), []
    find_summarizer(nlp)[1].reranker = lambda question, texts: read.append(len(texts)) or np.zeros(len(texts))
    summarize(sample_news, nlp=nlp)
    assert read == []
    summarize(sample_news, "When did the bridge close?", nlp=nlp)
    assert read == [10]
    find_summarizer(nlp)[1].reranker = lambda question, texts: [1.0]
    with pytest.raises(ValueError, match="one finite number for each"):
        summarize(sample_news, "When did the bridge close?", nlp=nlp)


def test_the_cross_encoder_is_saved_with_its_pipeline(tmp_path, monkeypatch):
    pytest.importorskip("onnxruntime")
    setting = {"components.summarizer.reranker": {"@misc": "spacy_summ.CrossEncoder.v1"}}
    nlp = spacy_summ.load("fast", config=setting)
    texts = ["Lockers are free.", "The café serves soup."]
    scores = find_summarizer(nlp)[1].reranker("What can I eat?", texts)
    assert scores[1] > scores[0]
    nlp.to_disk(tmp_path)
    monkeypatch.setitem(sys.modules, "huggingface_hub", None)
    assert find_summarizer(spacy.load(tmp_path))[1].reranker("What can I eat?", texts) == pytest.approx(
        scores
    )


def test_a_topic_is_summarized_from_the_sources_that_are_on_it(sample_news):
    harvest = [
        f"The apple harvest in {valley} began early this year. "
        f"Growers in {valley} expect a record apple crop."
        for valley in ("Arlen", "Brede", "Coyle", "Dunmore")
    ]
    summary = summarize(
        [*sample_news, *harvest], "Describe the apple harvest. Include what growers expect.", words=30
    )
    assert all("apple" in span.text for span in summary)
