"""What the coverage method prefers beyond its concepts, and the readings of a text that this rests on."""

from dataclasses import replace

import numpy as np
import pytest

import spacy_summ
from spacy_summ import summarize
from spacy_summ.kinds.articles import Articles
from spacy_summ.lang.readability import Readability
from spacy_summ.methods.coverage.concepts import Concepts
from spacy_summ.methods.coverage.method import weigh
from spacy_summ.models.regressor import read_weights
from spacy_summ.pipeline.sentences import get_table
from spacy_summ.pipeline.summarizer import find_summarizer

LEAD = "The city of Port Alder closed its harbour bridge after inspectors found cracks in two girders."


def task_of(nlp, sources):
    name, summarizer = find_summarizer(nlp)
    return summarizer.make_task(
        nlp(spacy_summ.make_doc(nlp, sources, words=100), disable=[name]), summarizer.method.signals
    )


@pytest.mark.parametrize(
    ("lang", "text", "quoted"),
    [
        ("en", 'He said "one two. "Three four," he added. Then he left.', "one two Three four"),
        ("en", '``One,\'\' she said ("two").\n\n"Three\n\nFour', "One two Three"),
        ("en", 'He said " one two " and left .', "one two"),
        ("fr", "Il dit « un deux » et part.", "un deux"),
    ],
)
def test_an_unclosed_quotation_does_not_invert_the_rest(lang, text, quoted):
    doc = spacy_summ.load(lang=lang).make_doc(text)
    table = get_table(doc)
    assert [doc[i].text for i in table.token[table.quoted].tolist()] == quoted.split()


@pytest.mark.parametrize(
    ("sentence", "leans"),
    [
        ("There was no sign of any damage.", True),
        ("Engineers have also found rust in five more girders under the roadway of the bridge.", True),
        ("Two older bridges in the north of the country fell into that category last winter.", True),
        ("Engineers expect that repairs such as welding will take four months and start this year.", False),
        ("The Port Alder council has hired two ferries for the summer.", False),
    ],
)
def test_a_sentence_leans_back_if_it_points_back_or_is_thin(fast, sentence, leans):
    table = get_table(fast.make_doc(f"{LEAD} {sentence}"))
    assert Readability(table).leans_back(np.array([1])).tolist() == [leans]


def test_a_thin_sentence_does_not_fill_a_gap_alone(fast):
    detail = "Divers spent most of a week under the deck with lamps, ropes and cameras."
    sources = [f"{LEAD} {detail} No rust was seen.", f"{LEAD.replace('closed', 'shut')} Ferries ran."]
    assert "No rust" not in summarize(sources, words=21, nlp=fast).text


def test_substance_beats_reporting_where_few_leads_fit(fast):
    told = "The bridge is unsafe, a spokesman said on Tuesday."
    task = task_of(fast, [f"{LEAD} {told}", f"{LEAD} The bridge has 12 cracked girders and rusty bolts."])
    kind = Articles(task, read_weights("fast"))
    tight, roomy = (kind.preference(weigh(kind, None, words)).bonus for words in (10, 100))
    assert tight[1] < 0 < tight[3]
    assert roomy[0] > roomy[1] == roomy[3] == 0


def test_a_phrase_in_use_from_first_date_to_last_counts_for_more(fast):
    sources = [
        {"text": f"{LEAD.replace('Alder', town)} {phrase} remain.", "date": f"2024-03-0{day}"}
        for day, town, phrase in [
            (1, "Ash", "Rusty bolts"),
            (2, "Elm", "Free ferries"),
            (3, "Oak", "Rusty bolts"),
        ]
    ]
    task = task_of(fast, sources)
    concepts = Concepts(task.table)
    dated, undated = (
        Articles(variant, read_weights("fast")).objective(concepts, np.full(concepts.size, 0.1), 10).alone
        for variant in (task, replace(task, dates=[None] * 3))
    )
    assert dated[1] > dated[3]
    assert undated[1] == pytest.approx(undated[3])


def test_undated_sources_keep_their_order_after_the_opener(sample_news):
    sources = [replace(source, date=None) for source in sample_news[::-1]]
    shown = list(dict.fromkeys(span._.summ_source for span in summarize(sources, words=150)))
    assert len(shown) == 3
    assert shown[1:] == [source.id for source in sources if source.id != shown[0]]


def test_a_whole_meeting_is_summarized_by_its_topics(sample_meeting):
    text = summarize(sample_meeting, words=60).text
    assert "launch" in text
    assert not any(filler in text for filler in ("Yeah", "Hmm", "Um"))


@pytest.mark.parametrize("words", ["النقود والنقود", "المتحدة المتحده", "أمريكي الامريكى", "كَتَبَ كتب"])
def test_arabic_spellings_of_a_word_are_one_term(words):
    assert get_table(spacy_summ.load(lang="ar").make_doc(words)).n_terms == 1


def test_arabic_has_joined_stop_words_and_dangling_openers():
    nlp = spacy_summ.load(lang="ar")
    assert get_table(nlp.make_doc("وقد وكان الى")).stop.all()
    table = get_table(nlp.make_doc("أغلق الرئيس جورج دبليو. بوش جسر الميناء. ومع ذلك تعمل العبارات كل ساعة."))
    assert [Readability(table).flaw(index) for index in range(len(table))] == [None, "connective"]
