import json
from functools import cache

import pytest
import spacy

import spacy_summ
from spacy_summ.text.tokenizer import make_english_tokenizer

load = cache(lambda lang: spacy_summ.load(lang=lang))


def split(text, lang="en"):
    return [span.text for span in load(lang)(text)._.summ_sentences]


@pytest.mark.parametrize(
    ("lang", "marked"),
    [
        ("en", "Prof. Hale left at 9 a.m. Tuesday by car. |It rained."),
        ("en", "The crew worked through the night to\nclear the line near\nEastfield. |Trains run\nagain."),
        ("en", "The crew worked through the night to\r\nclear the line. |Trains run again."),
        ("en", "Results\n|The second trial gave a much higher yield than the first one did. |We stopped."),
        ("en", "# Results\n|the yield rose"),
        ("en", "You need:\n|- flour\n|- two eggs\n\n|Mix them."),
        ("en", "1. Open the lid.\n|2. Pour the water."),
        ("en", "ANA: shall we start\n|BO: yes please\n|ANA: good"),
        ("en", "It was full. |(The annex was shut.) |We went home."),
        ("en", "so good!! |would buy again. |why not? |it works"),
        ("en", "He met Ms. Hale in Ft. Worth. |She left."),
        ("en", "Yahoo! said that it would appeal."),
        ("en", 'It is 5" wide. |It fits. |The other is 6" wide.'),
        ("en", '"We sail. They stay," she said. |Nobody moved.'),
        ("en", "OSLO, Norway (Wire) -- |The port reopened on Monday."),
        ("en", "The box was dented.|The lamp was fine."),
        ("id", "Kantornya di Jl. Mawar No. 4. |Tiketnya Rp. 5.000 saja."),
        ("de", "Wir treffen uns am 4. Mai zum 2. Mal. |Es regnet."),
        ("zh", "今天下雨。|我们不出门。"),
        ("en", "It opened in May. |Crowds came. |They thanked me. |Critics called it art. |Sales rose."),
        (
            "en",
            "It shut in May. |20 people left. |Too loud for me. |it hums.† |I sold Tarn Corp. |Shares fell.",
        ),
        ("en", "Tarn Corp. Friday said so. |Hale et al. [5] BERT scores rose."),
        ("en", "Ana  0:03\nso we begin\n|Bo  0:09\nit is late\n|Ana  0:13\nyes we know"),
        ("en", "It opened on Jan. 5 as No. 4 in the chain."),
        ("en", "I like '80s songs. |The bar has none. |The singers' voices were thin."),
        ("en", "Get ‘em early. |They sell out. |We kept goin’ back."),
        ("en", "'We sail. They stay,' she said. |Nobody moved."),
        ("en", "She called it 'fine' at first. |Then it broke. |It is 'junk' now."),
        ("en", "It broke :( so I wrote. |They sent another :) at once."),
        ("en", "Loss was < 2 in one run. |It grew. |It was > 5 in the next."),
        ("en", "Is it loud?|Yes, very.|Skip this fan!!|It hums on my TV.|It cost $5.|The end."),
        ("en", "See https://example.org/find?Query=Fans for more."),
        ("en", "Hale et al. [4] found it. |Rook et al. [5, 6], too. |So did Finch et al. (2020) later."),
        ("en", "Tea stains teeth.3 |Coffee does too.4,5 |Milk helps.¹² |Water is best.[7][8] |Drink it."),
        ("en", "Version 2.12 Beta is in Fig.3 Panel B."),
        ("en", "He runs Tarn Inc. |``We grew,'' he said. |Tarn Inc. Chairman Bo Rook agreed."),
        ("en", "Lim Sen spoke first. |They cheered Lim Sen. |Rook left with Ohio Sen. Max Hale."),
        ("en", "The survey by K.D. Rook came late. |It was short."),
        ("en", "A. Rook wrote it. |Q. Hale read it."),
        ("en", "[00:01] so we begin\n|[00:07] the budget is late\n|[00:12] and we know why"),
        ("en", "0:01\nSo we begin\n|0:07\nThe budget is late"),
        ("en", "Dr. Hale:\n\nWe start. |Sit down.\n\n|Bo Jr.:\n\nYes.\n\n|Dr. Hale:\n\nGood."),
        (
            "zh",
            "市政府昨天宣布大桥将在下个月\n关闭维修。|工程预计持续四个月\n左右，期间渡轮免费。|市民表示\n理解。",
        ),
        ("zh", "大桥关闭\n|市政府昨天宣布大桥将在下个月关闭维修。|渡轮免费。"),
        (
            "zh",
            "ห้องพักสะอาดมากและพนักงานต้อนรับยิ้มแย้มดี |"
            "อาหารเช้ามีให้เลือก 20 อย่างทุกวันไม่ซ้ำกัน ซึ่งอร่อยมากจนอยากกลับมาพักที่นี่อีกครั้ง",
        ),
    ],
)
def test_sentences_start_at_the_marks(lang, marked):
    assert split(marked.replace("|", ""), lang) == [part.strip() for part in marked.split("|")]


def test_the_labelled_cases(shared):
    cases = map(json.loads, (shared / "cases" / "sentence_splits.jsonl").read_text("utf-8").splitlines())
    assert sum(split(case["text"], case["lang"]) == case["sentences"] for case in cases) >= 44


def test_a_long_run_is_split_and_loses_no_word():
    words = [f"word{i}" for i in range(500)]
    sentences = split(" ".join(words))
    assert max(len(sentence.split()) for sentence in sentences) <= 120
    assert " ".join(sentences).split() == words


def test_a_very_long_paragraph_is_split_like_a_short_one():
    sentences = [f"Dr. Hale saw ship {number} at noon." for number in range(1500)]
    assert split(" ".join(sentences)) == sentences


def test_no_sentence_crosses_two_sources(fast):
    doc = fast(spacy_summ.make_doc(fast, ["  it ends with Dr.", "", "smith goes on \n"]))
    assert [(span.text, span._.summ_source) for span in doc._.summ_sentences] == [
        ("it ends with Dr.", "0"),
        ("smith goes on", "2"),
    ]


def test_a_sentence_starts_at_each_speaker_and_section_mark(fast):
    marks = [(0, "speaker", "Ana"), (12, "speaker", "Bo"), (19, "section", "costs"), (25, "time", 4.0)]
    doc = fast(
        spacy_summ.make_doc(
            fast, ["First.", spacy_summ.Source("shall we go yes do costs are up", marks=marks)]
        )
    )
    assert [span.text for span in doc._.summ_sentences] == ["First.", "shall we go", "yes do", "costs are up"]


def test_a_stop_inside_another_pipelines_token_moves_no_word():
    nlp = spacy.blank("en")
    nlp.add_pipe("summ_sentences")
    text = "Skip this fan!It hums."
    assert [span.text for span in nlp(text)._.summ_sentences] == [text]
    assert [span.text for span in nlp(spacy_summ.make_doc(nlp, text)).sents] == ["Skip this fan!", "It hums."]


def test_the_letters_of_questions_and_answers_are_part_of_no_sentence():
    text = "Q. Why did it close?\n\nA. The roof fell in.\nQ. Who is next? A. Bo A. Rook is."
    assert split(text) == ["Why did it close?", "The roof fell in.", "Who is next?", "Bo A. Rook is."]


def test_the_english_tokenizer_gives_spacys_own_tokens(sample_news):
    quick, usual = make_english_tokenizer()(spacy.blank("en")), spacy.blank("en")
    odd = "5km 3US$ 20°C. it's IT'S a.B a,b x/y 1-2 U.S.A. well...no (ok) é-è 4mbar, ©x"
    for text in [odd, *(source.text for source in sample_news)]:
        assert [token.text for token in quick(text)] == [token.text for token in usual(text)]


def test_an_earlier_components_start_is_kept(fast):
    doc = fast.make_doc("The tide was high; the boats stayed in. Nobody fished.")
    doc[5].is_sent_start = True
    expected = ["The tide was high;", "the boats stayed in.", "Nobody fished."]
    assert [span.text for span in fast(doc)._.summ_sentences] == expected
    assert [span.text for span in doc.sents] == expected


def test_a_trained_pipeline_keeps_its_parse(sample_news):
    pytest.importorskip("en_core_web_sm")
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("summarizer", config={"sentences": 3})
    parsed = nlp(spacy_summ.make_doc(nlp, sample_news), disable=["summarizer"])
    doc = nlp(spacy_summ.make_doc(nlp, sample_news))
    assert len(doc._.summary) == 3
    assert [span.start for span in doc.sents] == [span.start for span in parsed.sents]


def test_speakers_carry_through_a_turn(fast):
    talk = "Ana: We start now. The budget is first.\nBo: It is too small.\nAna: Then we cut the travel."
    sentences = fast(talk)._.summary.to_dict()["sentences"]
    assert [sentence["speaker"] for sentence in sentences] == ["Ana", "Ana", "Bo", "Ana"]
    review = fast("Pros: light and cheap\nCons: the strap broke")._.summary.to_dict()["sentences"]
    assert [sentence["speaker"] for sentence in review] == [None, None]


def test_the_guard_gives_spacys_own_tokens(sample_news, sample_meeting):
    guarded, bare = spacy_summ.load(), spacy.blank("en")
    for text in [sample_meeting, *(source.text for source in sample_news)] * 2:
        assert [token.text for token in guarded.make_doc(text)] == [token.text for token in bare(text)]
    guarded.tokenizer.add_special_case("ferries", [{"ORTH": "fer"}, {"ORTH": "ries"}])
    assert [token.text for token in guarded.make_doc("ferries")] == ["fer", "ries"]
