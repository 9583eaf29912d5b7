"""The `summ_keywords` component and its two extractors."""

import pickle

import pytest
import spacy

import spacy_summ
from spacy_summ.signals.keywords import keyword_sums, make_yake, make_yake_rust

EXTRACTORS = ["spacy_summ.Yake.v1", "spacy_summ.YakeRust.v1"]
DAM = "The Kariba Dam is failing. Engineers say the Kariba Dam needs repairs. It is so."
VOTE = "Parliament delayed the budget vote. The budget vote moves to March, after talk of the Kariba Dam."


def pipeline(extractor, lang="en", **settings):
    nlp = spacy.blank(lang)
    nlp.add_pipe("summ_keywords", config={"extractor": {"@misc": extractor, **settings}})
    return nlp


def test_a_sentence_sums_the_weights_of_the_whole_phrases_it_holds():
    keywords = [("Kariba Dam", 0.25), ("dam", 1.0), ("repair", 3.0)]
    sums = keyword_sums(["The KARIBA dam, that dam!", "Damp repairs", "Repair it"], keywords)
    assert sums == pytest.approx([1 / 1.25 + 1 / 2, 0, 1 / 4])


@pytest.mark.parametrize("extractor", EXTRACTORS)
def test_each_source_has_its_own_keywords(extractor):
    nlp = pipeline(extractor, top=1, ngrams=2)
    doc = nlp(
        spacy_summ.make_doc(nlp, [DAM, "", "Cats purr. Dogs chase cats, and cats purr by the kariba dam."])
    )
    assert sorted(doc._.summ_keywords) == ["Cats purr", "Kariba Dam"]
    scores = [sentence._.summ_keyword for sentence in doc._.summ_sentences]
    assert max(scores) == scores[0] == scores[1] == 1
    assert scores[2] == 0
    assert 0 < scores[3] == scores[4]


def test_the_extractors_agree_with_the_yake_package():
    import yake

    reference = yake.KeywordExtractor(lan="en", n=3, top=5)
    phrases, scores = zip(*reference.extract_keywords(VOTE), strict=True)
    for extractor in (make_yake(top=5), make_yake_rust(top=5)):
        found = dict(extractor(VOTE, "en", frozenset(reference.stopword_set)))
        assert [found[phrase] for phrase in phrases] == pytest.approx(scores)


@pytest.mark.parametrize("extractor", EXTRACTORS)
@pytest.mark.parametrize(
    ("lang", "text", "phrase"),
    [
        ("cs", "Řeka zaplavila staré město. Lidé opustili staré město.", "staré město"),
        ("ko", "서울시청 앞에서 집회가 열렸다. 서울시청 직원들이 나왔다.", "서울시청"),
        ("xx", "Wasi mayu. Hatun wasi mayu.", "Wasi mayu"),
    ],
)
def test_any_language_has_keywords(extractor, lang, text, phrase):
    nlp = spacy.blank(lang, config={"nlp": {"tokenizer": {"@tokenizers": "spacy.Tokenizer.v1"}}})
    nlp.add_pipe("summ_keywords", config={"extractor": {"@misc": extractor}})
    assert phrase in nlp(text)._.summ_keywords


@pytest.mark.parametrize("extractor", EXTRACTORS)
def test_a_script_without_spaces_has_keywords(extractor):
    assert "河水" in pipeline(extractor, "zh")("河水淹没老城。救援队到达老城。")._.summ_keywords


HARD = {
    "empty": "",
    "symbols": "!" * 100_000,
    "emoji": "😀 " * 3000,
    "one token": "a" * 1_000_000,
    "controls": "Flood\0 water\x1b rose\x85 today.\u2028İİ ǅ ß ﬁ",
    "stop words": "It is so. And it was.",
    "repeats": "The river rose again. " * 6000,
    "transcript": " ".join(f"word{number % 700} and" for number in range(12_000)),
}


@pytest.mark.parametrize("extractor", EXTRACTORS)
@pytest.mark.parametrize("name", HARD)
def test_no_input_makes_an_extractor_panic(extractor, name):
    nlp = pipeline(extractor)
    doc = nlp(spacy_summ.make_doc(nlp, HARD[name]))
    assert len(doc._.summ_keywords) <= 20
    assert all(0 <= sentence._.summ_keyword <= 1 for sentence in doc._.summ_sentences)


@pytest.mark.parametrize("extractor", EXTRACTORS)
def test_a_used_pipeline_pickles(extractor):
    nlp = pipeline(extractor)
    phrases = nlp(DAM)._.summ_keywords
    assert pickle.loads(pickle.dumps(nlp))(DAM)._.summ_keywords == phrases


def test_yake_rust_gives_the_same_keywords_every_time(sample_meeting):
    from spacy.lang.en.stop_words import STOP_WORDS

    from spacy_summ.signals.keywords import make_yake_rust

    # Every line of it is full of ties, which the library orders by a freshly seeded hash.
    extract, stop_words = make_yake_rust(top=5), frozenset(STOP_WORDS)
    runs = [[extract(line, "en", stop_words) for line in sample_meeting.splitlines()] for _ in range(5)]
    assert all(run == runs[0] for run in runs)
