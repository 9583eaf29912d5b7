"""What a sentence must bring with it, and words that are junk in one place and the topic in another."""

import re

import pytest

import spacy_summ
from spacy_summ import summarize
from spacy_summ.lang.readability import Readability
from spacy_summ.pipeline.sentences import get_table
from spacy_summ.text.tokens import FILLER

RULES = """These rules cover the use of the boats at Tarn rowing club.

Members may:

- take a club boat out between dawn and dusk on any day.
- bring one guest.

{lead_in}

1. Lend a club boat or the club boat trailer to anyone outside the rowing club.
2. Row a club boat past the weir. The current there is strong.
3. Store these in the boathouse:
   - petrol for the launch engine
   - wet clothing

The committee meets in March.
"""


@pytest.mark.parametrize("lead_in", ["Members must never:", "The following are forbidden.", "Not allowed"])
@pytest.mark.parametrize("query", [None, "Can I lend the trailer?", "petrol"])
@pytest.mark.parametrize(
    "budget", [{"words": n} for n in (8, 16, 25, 40, 60)] + [{"sentences": n} for n in (1, 2, 5)]
)
def test_a_list_item_never_comes_without_its_lead_in(lead_in, query, budget):
    text = summarize(RULES.format(lead_in=lead_in), query, **budget).text
    if any(item in text for item in ("Lend a", "Row a", "Store these", "petrol", "wet clothing")):
        assert lead_in in text
    assert "petrol" not in text or "Store these" in text
    assert "take a club boat" not in text or "Members may:" in text


def test_an_item_that_answers_is_shown_under_its_lead_in():
    text = summarize(RULES.format(lead_in="Members must never:"), "Can I lend the trailer?", words=20).text
    assert text.startswith("Members must never: 1. Lend a club boat")


def test_a_footers_phrase_is_boilerplate_only_where_it_is_not_the_topic(fast):
    def last_flaw(text):
        table = get_table(fast.make_doc(text))
        return Readability(table).flaw(len(table) - 1)

    assert (
        last_flaw("The lock gates were mended in May. Our partners use cookies to show adverts.")
        == "boilerplate"
    )
    assert (
        last_flaw("The regulator fined three news sites. The news sites use cookies without consent.") is None
    )


@pytest.mark.parametrize(
    ("text", "fillers"),
    [
        ("Mind the gap, then pause, and take the right door 5 mm in.", []),
        ("Right, so {gap} we [pause] um start, okay.", ["Right", "gap", "pause", "um", "okay"]),
    ],
)
def test_an_ordinary_word_is_filler_only_as_a_tag_or_an_interjection(text, fillers):
    doc = spacy_summ.load().make_doc(text)
    table = get_table(doc)
    assert [doc[index].text for index in table.token[table.flags & FILLER > 0].tolist()] == fillers


@pytest.mark.parametrize("words", range(20, 90, 10))
def test_the_text_never_puts_a_speakers_words_under_anothers_name(sample_meeting, words):
    summary = summarize(sample_meeting, words=words)
    rows = summary.to_dict()["sentences"]
    for row in rows:
        before = summary.text[: summary.text.index(row["text"].removeprefix(f"{row['speaker']}: "))]
        assert re.findall(r"\b([A-Z]\w+): ", before)[-1:] in ([], [row["speaker"].split()[-1]])
