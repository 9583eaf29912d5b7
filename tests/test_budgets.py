import random

import pytest
import spacy

import spacy_summ
from spacy_summ import summarize


@pytest.mark.parametrize("sources", ["", " \n\t", [], ["", " "]])
def test_blank_input_gives_an_empty_summary(sources):
    summary = summarize(sources)
    assert (summary.text, list(summary), summary.to_dict()["sentences"]) == ("", [], [])


@pytest.mark.parametrize("text", ["One sentence only.", "it is the of and", "no stops here " * 80, "7"])
@pytest.mark.parametrize("budget", [{"words": 5}, {"ratio": 0.001}, {"sentences": 1}])
def test_odd_input_still_gives_a_summary(text, budget):
    summary = summarize(text, **budget)
    assert 1 <= len(summary.text.split()) <= budget.get("words", 1 if "ratio" in budget else 120)


def test_sentences_gives_exactly_that_many(fast, sample_news, sample_meeting):
    for sources in (sample_news, sample_meeting):
        total = len(summarize(sources, ratio=1, nlp=fast))
        assert [len(summarize(sources, sentences=k, nlp=fast)) for k in range(1, total + 2)] == [
            *range(1, total + 1),
            total,
        ]


def test_ratio_one_drops_only_repeats():
    assert (
        summarize("Yes. But it fell. YES.  It fell. But it\nfell.", ratio=1).text
        == "Yes. But it fell. It fell."
    )


@pytest.mark.parametrize("opener", ["The", "But"])
def test_a_large_budget_is_filled(opener):
    choose = random.Random(0)
    words = ["".join(choose.choices("bdgklmaeiou", k=6)) for _ in range(900)]
    text = " ".join(f"{opener} {' '.join(choose.sample(words, choose.randint(8, 30)))}." for _ in range(700))
    assert 3800 <= len(summarize(text, words=4000, lang="en").text.split()) <= 4000


def test_a_sentence_that_cannot_fit_is_cut_and_keeps_its_attributes():
    summary = summarize("The harbour bridge, built in 1968, closed on Monday.", words=3)
    [sentence] = summary.to_dict()["sentences"]
    assert (sentence["text"], sentence["end"], sentence["truncated"]) == ("The harbour bridge,", 19, True)
    assert summary[0]._.summ_score == sentence["score"]
    assert summary[0]._.summ_position == 0.5


def test_chinese_is_counted_in_tokens():
    summary = summarize("今天早上下了大雨。村口的路封了。孩子们都留在家里。", words=10)
    assert summary.lang == "zh"
    assert len(summary) == 1
    assert len(summary.text) <= 10


@pytest.mark.parametrize("word", ["Fold5", "3.75", "12,000", "Citroën"])
def test_a_cut_in_chinese_leaves_a_latin_word_or_a_figure_whole(word):
    assert summarize(f"价格是{word}元左右而已。", words=4, lang="zh").text == f"价格是{word}"


def test_a_docs_budget_replaces_the_components(sample_news):
    nlp = spacy_summ.load(sentences=1)
    assert len(nlp(spacy_summ.make_doc(nlp, sample_news))._.summary) == 1
    assert len(nlp(spacy_summ.make_doc(nlp, sample_news, words=100))._.summary) > 2


@pytest.mark.parametrize("limit", [12, 60, 150, 400])
@pytest.mark.parametrize("count", [len, lambda text: 2 + len(text) // 3 + text.count(". ") ** 2])
def test_tokens_are_exact_for_any_counter(sample_news, count, limit):
    summary = summarize(sample_news, tokens=limit, count_tokens=count)
    assert limit / 4 <= count(summary.text) <= limit


def test_a_hugging_face_tokenizer_is_a_setting_and_is_saved(sample_news, tmp_path):
    tokenizers = pytest.importorskip("tokenizers")
    counter = {"@misc": "spacy_summ.HuggingFaceTokens.v1", "name": "openai-community/gpt2"}
    spacy_summ.load(tokens=80, config={"components.summarizer.count_tokens": counter}).to_disk(tmp_path)
    text = summarize(sample_news, nlp=spacy.load(tmp_path)).text
    assert 60 <= len(tokenizers.Tokenizer.from_pretrained("openai-community/gpt2").encode(text)) <= 80


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"words": 5, "sentences": 2}, "words=5 and sentences=2"),
        ({"words": 0}, "words=0"),
        ({"sentences": -1}, "sentences=-1"),
        ({"words": 2.5}, "words=2.5"),
        ({"ratio": 1.5}, "ratio=1.5"),
        ({"tokens": 50}, "count_tokens"),
        ({"tokens": 2, "count_tokens": len}, "Not one word fits"),
        ({"preset": "quick"}, "'quick'"),
        ({"preset": "bilstm"}, "spacy project run bilstm-open"),
        ({"lang": "klingon"}, "'klingon'"),
    ],
)
def test_a_bad_argument_is_named(arguments, named):
    with pytest.raises(ValueError, match=named):
        summarize("Something happened.", **arguments)


@pytest.mark.parametrize(
    ("config", "named"),
    [
        ({"wrods": 5}, "wrods"),
        ({"method": {"wieghts": "fast"}}, "wieghts"),
        ({"method": {"weights": "quick"}}, "quick"),
        ({"method": {"@misc": "spacy_summ.Best.v1"}}, "Best"),
        ({"method": "coverage"}, "method"),
    ],
)
def test_a_bad_setting_is_named(config, named):
    with pytest.raises((ValueError, OSError), match=named):
        spacy.blank("en").add_pipe("summarizer", config=config)(spacy.blank("en")("A text."))
